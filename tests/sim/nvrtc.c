/* NVRTC for the simulated GPU. The machine code is the source up to the policy's flaw, and two of the flaws
 * trouble the compiler. */
#include <elf.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

int nvrtcCreateProgram(char **program, const char *source, const char *name, int headers,
                       const char *const *contents, const char *const *names);
int nvrtcAddNameExpression(const char *program, const char *expression);
int nvrtcCompileProgram(const char *program, int count, const char *const *options);
int nvrtcGetProgramLogSize(const char *program, size_t *size);
int nvrtcGetProgramLog(const char *program, char *log);
int nvrtcGetCUBINSize(const char *program, size_t *size);
int nvrtcGetCUBIN(const char *program, char *cubin);
int nvrtcDestroyProgram(char **program);

struct cubin {
    Elf64_Ehdr file;
    Elf64_Shdr sections[2];
    char names[16];
    char code[1024];
};

static const char *log_of(const char *program) {
    if (strstr(program, "Flaw::rejected"))
        return "candidate.cu(7): error: static assertion failed\n";
    return "ptxas info : Compiling entry function '_Z6KernelI17cubtune_candidateEvv' for 'sm_90'\n"
           "0 bytes stack frame, 8 bytes spill stores, 8 bytes spill loads\n"
           "ptxas info : Used 40 registers, used 1 barriers, 1024 bytes smem\n";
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
    (void)count, (void)options;
    if (strstr(program, "Flaw::kills_compiler"))
        raise(SIGKILL);
    return strstr(program, "Flaw::rejected") ? 6 : 0;
}

int nvrtcGetProgramLogSize(const char *program, size_t *size) {
    *size = strlen(log_of(program)) + 1;
    return 0;
}

int nvrtcGetProgramLog(const char *program, char *log) {
    memcpy(log, log_of(program), strlen(log_of(program)) + 1);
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
                                  .e_shnum = 2},
                         .sections = {{.sh_type = SHT_STRTAB,
                                       .sh_offset = offsetof(struct cubin, names),
                                       .sh_size = sizeof made.names},
                                      {.sh_name = 1,
                                       .sh_type = SHT_PROGBITS,
                                       .sh_offset = offsetof(struct cubin, code),
                                       .sh_size = sizeof made.code}},
                         .names = "\0.text.Kernel"};
    const char *flaw = strstr(program, ".flaw");
    memcpy(made.code, program, flaw ? (size_t)(flaw - program) % sizeof made.code : 0);
    memcpy(cubin, &made, sizeof made);
    return 0;
}

int nvrtcDestroyProgram(char **program) {
    free(*program);
    return 0;
}
