#include "tuner/compile/compiler.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/compile/precompiled.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum {
    COMPILES_PER_SERVER = 400, /* NVRTC's memory only grows. */
    /* Some fifty times a usual build: only a compiler that is stuck takes so long. */
    NVRTC_SECONDS = 120,
    NVCC_SECONDS = 900,
};

/* Compilers give way, because the GPU's worker must never wait for a core. */
static bool start_server(struct compiler *compiler, const char *log, struct error *error) {
    struct strings arguments = {0};
    strings_add(&arguments, own_executable());
    strings_add(&arguments, "__nvrtc");
    process_stop(&compiler->server);
    compiler->compiles = 0;
    compiler->has_precompiled = false;
    const struct command command = {.arguments = &arguments,
                                    .folder = compiler->folder,
                                    .log_path = log,
                                    .gives_way = true,
                                    .has_fixed_addresses = true};
    bool ok = process_start(&compiler->server, &command, error);
    strings_free(&arguments);
    return ok;
}

bool compiler_start(struct compiler *compiler, const struct compiler_setup *setup,
                    const struct invocation *const *joint, size_t count, struct error *error) {
    char *log = xformat("%s/log", compiler->folder);
    bool ok = file_write(log, "", 0, error) && invocations_lay_out(joint, count, compiler->folder, error);
    compiler->route = joint[0]->route;
    compiler->started = now();
    if (ok && compiler->route == ROUTE_NVCC) {
        static const char *const environment[] = {"TMPDIR=.",
                                                  "NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", NULL};
        const struct command command = {&joint[0]->arguments, compiler->folder, "/dev/null", log, log,
                                        environment,          .gives_way = true};
        ok = process_start(&compiler->nvcc, &command, error);
    } else if (ok) {
        if (!compiler->server.pid || compiler->compiles >= COMPILES_PER_SERVER)
            ok = start_server(compiler, log, error);
        if (!compiler->has_precompiled || strcmp(compiler->kind.hex, joint[0]->joint_key.hex) != 0)
            compiler->has_precompiled =
                precompiled_fetch(setup->scratch, joint[0]->joint_key.hex, compiler->folder);
        compiler->scratch = setup->scratch;
        compiler->kind = joint[0]->joint_key;
        compiler->compiles += (int)count;
        if (ok)
            process_send(&compiler->server, invocations_request(joint, count, setup));
    }
    free(log);
    return ok;
}

struct process *compiler_process(struct compiler *compiler) {
    return compiler->route == ROUTE_NVCC ? &compiler->nvcc : &compiler->server;
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* How nvcc, gcc and the shell say that one of their programs was killed or had no memory. */
static bool tells_of_interruption(const char *log) {
    static const char *const phrases[] = {"died due to signal 9 ",
                                          "died due to signal 15 ",
                                          "died due to signal 2 ",
                                          "Killed signal terminated",
                                          "Terminated signal terminated",
                                          "Killed\n",
                                          "Terminated\n",
                                          "out of memory",
                                          "Cannot allocate memory",
                                          "virtual memory exhausted",
                                          "std::bad_alloc"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(log, phrases[i]))
            return true;
    return false;
}

static struct compiled end_process(struct compiler *compiler, bool timed_out) {
    struct process *process = compiler_process(compiler);
    double before = children_seconds();
    int status = timed_out ? process_stop(process) : process_wait(process);
    bool is_nvcc = compiler->route == ROUTE_NVCC;
    bool ended_itself = is_nvcc && WIFEXITED(status);
    struct compiled compiled = {.ok = ended_itself && status == 0,
                                .seconds = is_nvcc ? children_seconds() - before : now() - compiler->started};
    char *path = xformat("%s/log", compiler->folder);
    char *output = file_read(path, 16 << 20, NULL, &(struct error){0});
    char *ending = timed_out ? xstrdup("ran out of time") : describe_wait_status(status);
    compiled.log = ended_itself ? xstrdup(output ? output : "")
                                : xformat("error: the compiler %s\n%s", ending, output ? output : "");
    compiled.timed_out = timed_out;
    /* An error in the source is never silent. */
    compiled.interrupted = !compiled.ok && (timed_out || stop_requested() || was_ended_from_outside(status) ||
                                            !*compiled.log || tells_of_interruption(compiled.log));
    free(ending);
    free(output);
    free(path);
    return compiled;
}

static struct compiled read_reply(const json_t *reply, double seconds) {
    struct compiled compiled = {.ok = json_is_true(json_object_get(reply, "ok")),
                                .rejected = json_is_true(json_object_get(reply, "rejected")),
                                .broken = json_is_true(json_object_get(reply, "broken")),
                                .log = xstrdup(json_member_text(reply, "log")),
                                .seconds = seconds};
    compiled.rejected = compiled.rejected && !tells_of_interruption(compiled.log);
    compiled.interrupted = !compiled.ok && !compiled.rejected;
    return compiled;
}

bool compiler_collect(struct compiler *compiler, struct compiled *compiled) {
    json_t *reply = NULL;
    enum receipt receipt = process_receive(compiler_process(compiler), &reply);
    double elapsed = now() - compiler->started;
    if (receipt == RECEIVED)
        *compiled = read_reply(reply, elapsed);
    else if (receipt == ENDED || elapsed > (compiler->route == ROUTE_NVCC ? NVCC_SECONDS : NVRTC_SECONDS))
        *compiled = end_process(compiler, receipt != ENDED);
    else
        return false;
    if (receipt == RECEIVED && compiled->ok && !compiler->has_precompiled)
        compiler->has_precompiled =
            precompiled_share(compiler->scratch, compiler->kind.hex, compiler->folder);
    json_decref(reply);
    return true;
}

void compiler_close(struct compiler *compiler) {
    process_stop(&compiler->server);
    process_stop(&compiler->nvcc);
    free(compiler->folder);
}
