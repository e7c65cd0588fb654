#include "tuner/compile/lane.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum {
    NICENESS = 10,             /* The GPU's worker must never wait for a core. */
    COMPILES_PER_SERVER = 400, /* NVRTC's memory only grows. */
    KINDS_PER_SERVER = 3,      /* Each leaves over 100 MB of precompiled headers on the disk. */
    /* Some fifty times a usual build: only a compiler that is stuck takes so long. */
    NVRTC_SECONDS = 120,
    NVCC_SECONDS = 900,
};

static bool start_server(struct lane *lane, const char *log, struct error *error) {
    struct strings arguments = {0};
    strings_add(&arguments, own_executable());
    strings_add(&arguments, "__nvrtc");
    process_stop(&lane->server);
    lane->compiles = 0;
    strings_free(&lane->kinds);
    char *headers = xformat("%s/%s", lane->folder, PCH_FOLDER);
    folder_remove(headers);
    const struct command command = {
        .arguments = &arguments, .folder = lane->folder, .log_path = log, .niceness = NICENESS};
    bool ok = folder_create(headers, error) && process_start(&lane->server, &command, error);
    free(headers);
    strings_free(&arguments);
    return ok;
}

bool lane_start(struct lane *lane, const struct compiler_setup *setup, const struct invocation *const *kin,
                size_t count, struct error *error) {
    char *log = xformat("%s/log", lane->folder);
    bool ok = file_write(log, "", 0, error) && invocations_lay_out(kin, count, lane->folder, error);
    lane->route = kin[0]->route;
    lane->started = now();
    if (ok && lane->route == ROUTE_NVCC) {
        static const char *const environment[] = {"TMPDIR=.",
                                                  "NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", NULL};
        const struct command command = {&kin[0]->arguments, lane->folder, "/dev/null", log, log,
                                        environment,        NICENESS};
        ok = process_start(&lane->nvcc, &command, error);
    } else if (ok) {
        bool is_new = !strings_contain(&lane->kinds, kin[0]->kin.hex);
        if (!lane->server.pid || lane->compiles >= COMPILES_PER_SERVER ||
            lane->kinds.count + is_new > KINDS_PER_SERVER)
            ok = start_server(lane, log, error);
        if (!strings_contain(&lane->kinds, kin[0]->kin.hex))
            strings_add(&lane->kinds, kin[0]->kin.hex);
        lane->compiles += (int)count;
        if (ok)
            process_send(&lane->server, invocations_request(kin, count, setup));
    }
    free(log);
    return ok;
}

struct process *lane_process(struct lane *lane) {
    return lane->route == ROUTE_NVCC ? &lane->nvcc : &lane->server;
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

static struct compiled end_process(struct lane *lane, bool timed_out) {
    struct process *process = lane_process(lane);
    double before = children_seconds();
    int status = timed_out ? process_stop(process) : process_wait(process);
    bool is_nvcc = lane->route == ROUTE_NVCC;
    bool ended_itself = is_nvcc && WIFEXITED(status);
    struct compiled compiled = {.ok = ended_itself && status == 0,
                                .seconds = is_nvcc ? children_seconds() - before : now() - lane->started};
    char *path = xformat("%s/log", lane->folder);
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

bool lane_collect(struct lane *lane, struct compiled *compiled) {
    json_t *reply = NULL;
    enum receipt receipt = process_receive(lane_process(lane), &reply);
    double elapsed = now() - lane->started;
    if (receipt == RECEIVED)
        *compiled = read_reply(reply, elapsed);
    else if (receipt == ENDED || elapsed > (lane->route == ROUTE_NVCC ? NVCC_SECONDS : NVRTC_SECONDS))
        *compiled = end_process(lane, receipt != ENDED);
    else
        return false;
    json_decref(reply);
    return true;
}

void lane_close(struct lane *lane) {
    process_stop(&lane->server);
    process_stop(&lane->nvcc);
    strings_free(&lane->kinds);
    free(lane->folder);
}
