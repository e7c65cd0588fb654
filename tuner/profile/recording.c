#include "tuner/profile/recording.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/profile/cupti.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char injection_variable[] = "CUDA_INJECTION64_PATH";

/* What the terminal sends has reached the program already, since that is in the same group. */
static int wait_passing_signals(pid_t program, const sigset_t *blocked) {
    int status = 0;
    while (waitpid(program, &status, WNOHANG) == 0) {
        siginfo_t cause;
        int number = sigwaitinfo(blocked, &cause);
        if (number > 0 && number != SIGCHLD && cause.si_code != SI_KERNEL && cause.si_pid != program)
            kill(program, number);
    }
    while (sigtimedwait(blocked, NULL, &(struct timespec){0}) >
           0) /* One that ended both must not end us now. */
        continue;
    return status;
}

static bool run(const struct strings *words, int *status, struct error *error) {
    static const int passed[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGCHLD};
    char **arguments = xcalloc(words->count + 1, sizeof *arguments);
    sigset_t blocked;
    sigset_t before;
    sigset_t restored;
    posix_spawnattr_t attributes;
    pid_t program = 0;
    memcpy(arguments, words->items, words->count * sizeof *arguments);
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(passed); i++)
        sigaddset(&blocked, passed[i]);
    sigemptyset(&restored);
    sigaddset(&restored, SIGXFSZ); /* Which cubtune ignores. */
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigmask(&attributes, &before);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    int cause = posix_spawnp(&program, arguments[0], NULL, &attributes, arguments, environ);
    if (!cause)
        *status = wait_passing_signals(program, &blocked);
    sigprocmask(SIG_SETMASK, &before, NULL);
    posix_spawnattr_destroy(&attributes);
    free(arguments);
    return !cause || FAIL(error, EXIT_BAD_INPUT, "can't run %s: %s", words->items[0], strerror(cause));
}

/* Told before the toolkit is looked for. */
static bool check_start(const char *program, struct error *error) {
    const char *injected = getenv(injection_variable);
    char *on_path = strchr(program, '/') ? NULL : find_on_path(program);
    const bool exists = on_path || file_exists(program);
    free(on_path);
    if (injected && *injected)
        return FAIL(
            error, EXIT_BAD_INPUT,
            "%s already names %s, and CUDA injects only one library; unset it, or leave the other tool",
            injection_variable, injected);
    return exists || FAIL(error, EXIT_BAD_INPUT, "can't run %s: there is no such program", program);
}

/* Its path is whole, since the program may change its folder. */
static char *temporary_folder(struct error *error) {
    const char *parent = getenv("TMPDIR");
    char *name = xformat("%s/cubtune-profile-XXXXXX", parent && *parent ? parent : "/tmp");
    char *folder = mkdtemp(name) ? realpath(name, NULL) : NULL;
    if (!folder)
        error_set(error, EXIT_ENVIRONMENT, "can't create %s: %s", name, strerror(errno));
    free(name);
    return folder;
}

static bool write_readable_arguments(const char *folder, const struct call_rules *rules,
                                     struct error *error) {
    char *path = xformat("%s/arguments", folder);
    char *text = readable_arguments(rules);
    bool ok = file_write(path, text, strlen(text), error);
    free(text);
    free(path);
    return ok;
}

bool program_record(struct program_recording *recording, const struct strings *words,
                    const char *toolkit_root, const struct call_rules *rules, struct error *error) {
    struct toolkit toolkit = {0};
    char *recorder = NULL;
    if (check_start(words->items[0], error) && toolkit_find(&toolkit, toolkit_root, 0, error) &&
        (recording->folder = temporary_folder(error)) &&
        write_readable_arguments(recording->folder, rules, error) &&
        (recorder = recorder_build(&toolkit, recording->folder, error))) {
        setenv(injection_variable, recorder, 1);
        setenv("CUBTUNE_TRACE_FOLDER", recording->folder, 1);
        run(words, &recording->wait_status, error);
        folder_list(recording->folder, ".trace", &recording->traces);
    }
    free(recorder);
    toolkit_free(&toolkit);
    return !error->status;
}

void program_recording_free(struct program_recording *recording) {
    if (recording->folder)
        folder_remove(recording->folder);
    free(recording->folder);
    strings_free(&recording->traces);
}
