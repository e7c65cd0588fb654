/* NVRTC for the simulated GPU. A selector's machine code is its source up to the policy's flaw, and two of
 * the flaws trouble the compiler. So does the file $SIM_COMPILER_TROUBLE, for a policy of 2 items: it holds
 * "killed", "killed once", or an error message. */
#include <dlfcn.h>
#include <elf.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int nvrtcVersion(int *major, int *minor);
int nvrtcCreateProgram(char **program, const char *source, const char *name, int headers,
                       const char *const *contents, const char *const *names);
int nvrtcAddNameExpression(const char *program, const char *expression);
int nvrtcCompileProgram(const char *program, int count, const char *const *options);
int nvrtcGetProgramLogSize(const char *program, size_t *size);
int nvrtcGetProgramLog(const char *program, char *log);
int nvrtcGetCUBINSize(const char *program, size_t *size);
int nvrtcGetCUBIN(const char *program, char *cubin);
int nvrtcDestroyProgram(char **program);

enum { MOST_SELECTORS = 4, LOG_BYTES = 2048 };

struct cubin {
    Elf64_Ehdr file;
    Elf64_Shdr sections[1 + MOST_SELECTORS];
    char names[1 + MOST_SELECTORS][64];
    char code[MOST_SELECTORS][512];
};

static char overlay[64]; /* Altered headers alter the machine code. */

static char trouble[128];

static void meet_trouble(const char *program) {
    const char *path = getenv("SIM_COMPILER_TROUBLE");
    FILE *file = path && strstr(program, "items = 2") ? fopen(path, "re") : NULL;
    if (!file || !fgets(trouble, sizeof trouble, file))
        trouble[0] = '\0';
    if (file)
        fclose(file);
    if (file && strcmp(trouble, "killed once") == 0)
        remove(path);
    if (strncmp(trouble, "killed", strlen("killed")) == 0)
        raise(SIGKILL);
}

/* The next selector's name, or null. */
static const char *next_selector(const char *from, int *length) {
    const char *found = strstr(from, "struct cubtune_candidate");
    found = found ? found + strlen("struct ") : NULL;
    *length = found ? (int)strcspn(found, " ") : 0;
    return found;
}

/* As in the real one, by a name that the loader can't find on its own. */
static bool has_builtins(void) {
    return dlopen("libsimulated_builtins.so", RTLD_NOW) != NULL;
}

int nvrtcVersion(int *major, int *minor) {
    *major = 13;
    *minor = 5;
    return 0;
}

int nvrtcCreateProgram(char **program, const char *source, const char *name, int headers,
                       const char *const *contents, const char *const *names) {
    (void)name, (void)headers, (void)contents, (void)names;
    *program = strdup(source);
    return 0;
}

int nvrtcAddNameExpression(const char *program, const char *expression) {
    return !program || !expression;
}

int nvrtcCompileProgram(const char *program, int count, const char *const *options) {
    if (!has_builtins())
        return 7;
    overlay[0] = '\0';
    for (int i = 0; i < count; i++)
        if (strstr(options[i], "overlay-"))
            snprintf(overlay, sizeof overlay, "%s", options[i]);
    if (strstr(program, "Flaw::kills_compiler"))
        raise(SIGKILL);
    meet_trouble(program);
    return *trouble || strstr(program, "Flaw::rejected") ? 6 : 0;
}

int nvrtcGetProgramLogSize(const char *program, size_t *size) {
    (void)program;
    *size = LOG_BYTES;
    return 0;
}

int nvrtcGetProgramLog(const char *program, char *log) {
    if (!has_builtins()) {
        snprintf(log, LOG_BYTES, "nvrtc: error: failed to open the builtins\n");
        return 0;
    }
    if (*trouble) {
        snprintf(log, LOG_BYTES, "%s\n", trouble);
        return 0;
    }
    if (strstr(program, "Flaw::rejected")) {
        snprintf(log, LOG_BYTES, "candidate.cu(7): error: static assertion failed\n");
        return 0;
    }
    int length = 0;
    for (const char *name = program; (name = next_selector(name, &length));)
        log += snprintf(log, LOG_BYTES / MOST_SELECTORS,
                        "ptxas info : Compiling entry function '_Z6KernelI%d%.*sEvv' for 'sm_90'\n"
                        "0 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads\n"
                        "ptxas info : Used 40 registers, used 1 barriers, 1024 bytes smem\n",
                        length, length, name);
    return 0;
}

int nvrtcGetCUBINSize(const char *program, size_t *size) {
    (void)program;
    *size = sizeof(struct cubin);
    return 0;
}

int nvrtcGetCUBIN(const char *program, char *cubin) {
    struct cubin made = {.file = {.e_ident = ELFMAG,
                                  .e_machine = EM_CUDA,
                                  .e_shoff = offsetof(struct cubin, sections),
                                  .e_shnum = 1},
                         .sections = {{.sh_type = SHT_STRTAB,
                                       .sh_offset = offsetof(struct cubin, names),
                                       .sh_size = sizeof made.names}}};
    int length = 0;
    for (const char *name = program; (name = next_selector(name, &length));) {
        size_t number = made.file.e_shnum++;
        const char *flaw = strstr(name, ".flaw");
        snprintf(made.names[number], sizeof made.names[0], ".text.Kernel%d%.*s", length, length, name);
        memcpy(made.code[number - 1], name + length,
               flaw ? (size_t)(flaw - name - length) % sizeof made.code[0] : 0);
        memcpy(made.code[number - 1] + sizeof made.code[0] - sizeof overlay, overlay, strlen(overlay) + 1);
        made.sections[number] =
            (Elf64_Shdr){.sh_name = (Elf64_Word)(number * sizeof made.names[0]),
                         .sh_type = SHT_PROGBITS,
                         .sh_offset = offsetof(struct cubin, code) + (number - 1) * sizeof made.code[0],
                         .sh_size = sizeof made.code[0]};
    }
    memcpy(cubin, &made, sizeof made);
    return 0;
}

int nvrtcDestroyProgram(char **program) {
    free(*program);
    return 0;
}
