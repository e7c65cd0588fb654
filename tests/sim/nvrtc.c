/* NVRTC for the simulated GPU. The "cubin" is the source; two of the policy's flaws trouble the compiler. */
#include <signal.h>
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
    *size = strlen(program) + 1;
    return 0;
}

int nvrtcGetCUBIN(const char *program, char *cubin) {
    memcpy(cubin, program, strlen(program) + 1);
    return 0;
}

int nvrtcDestroyProgram(char **program) {
    free(*program);
    return 0;
}
