#include "tuner/base/process.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NICENESS = 10, CORES_TO_SPARE = 8 };

static bool redirect(const char *path, int flags, int otherwise, int target) {
    int file = path ? open(path, flags | O_CLOEXEC, 0666) : otherwise;
    return file >= 0 && dup2(file, target) >= 0;
}

/* A nice process still ends its time slice when another wakes, which takes about a millisecond. An idle one
 * does not, but on a few cores any other job would starve it. */
static void give_way(void) {
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    if (core_count() >= CORES_TO_SPARE)
        sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
}

_Noreturn static void become_child(const struct command *command, int socket, pid_t parent) {
    const int append = O_WRONLY | O_CREAT | O_APPEND;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (command->gives_way)
        give_way();
    if (command->has_fixed_addresses)
        personality(ADDR_NO_RANDOMIZE);
    for (const char *const *setting = command->environment; setting && *setting; setting++)
        putenv(xstrdup(*setting));
    char **arguments = xcalloc(command->arguments->count + 1, sizeof *arguments);
    memcpy(arguments, command->arguments->items, command->arguments->count * sizeof *arguments);
    /* The socket stays open even when nothing is redirected to it: its closing tells of the child's end. */
    if (getppid() == parent && fcntl(socket, F_SETFD, 0) == 0 &&
        redirect(command->log_path ? command->log_path : "/dev/null", append, -1, STDERR_FILENO) &&
        redirect(command->input_path, O_RDONLY, socket, STDIN_FILENO) &&
        redirect(command->output_path, append, socket, STDOUT_FILENO) &&
        (!command->folder || chdir(command->folder) == 0))
        execvp(arguments[0], arguments);
    fprintf(stderr, "can't run %s: %s\n", arguments[0], strerror(errno));
    _exit(127);
}

bool process_start(struct process *process, const struct command *command, struct error *error) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return FAIL(error, EXIT_ENVIRONMENT, "can't start %s: %s", command->arguments->items[0],
                    strerror(errno));
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0)
        become_child(command, sockets[1], parent);
    int cause = errno;
    close(sockets[1]);
    if (pid < 0) {
        close(sockets[0]);
        return FAIL(error, EXIT_ENVIRONMENT, "can't start %s: %s", command->arguments->items[0],
                    strerror(cause));
    }
    setpgid(pid, pid);
    *process = (struct process){.pid = pid, .socket = sockets[0]};
    return true;
}

/* A child that has died shows as ENDED at the next receive. */
void process_send(struct process *process, json_t *message) {
    char *json = json_dumps(message, JSON_COMPACT);
    char *line = xformat("%s\n", json ? json : "{}");
    for (size_t sent = 0, length = strlen(line); sent < length;) {
        ssize_t count = send(process->socket, line + sent, length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            break;
        sent += count > 0 ? (size_t)count : 0;
    }
    free(line);
    free(json);
    json_decref(message);
}

enum receipt process_receive(struct process *process, json_t **message) {
    struct text *received = &process->received;
    for (;;) {
        const char *end = received->length ? memchr(received->data, '\n', received->length) : NULL;
        if (end) {
            size_t length = (size_t)(end - received->data) + 1;
            *message = json_loadb(received->data, length, 0, NULL);
            received->length -= length;
            memmove(received->data, end + 1, received->length + 1);
            if (*message)
                return RECEIVED;
            continue;
        }
        char chunk[65536];
        ssize_t count = recv(process->socket, chunk, sizeof chunk, MSG_DONTWAIT);
        if (count <= 0)
            return count < 0 && (errno == EAGAIN || errno == EINTR) ? NOTHING_YET : ENDED;
        text_add_bytes(received, chunk, (size_t)count);
    }
}

int process_wait(struct process *process) {
    int status = 0;
    close(process->socket);
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    free(process->received.data);
    *process = (struct process){0};
    return status;
}

int process_stop(struct process *process) {
    if (!process->pid)
        return 0;
    kill(-process->pid, SIGKILL);
    return process_wait(process);
}

char *describe_wait_status(int status) {
    if (WIFSIGNALED(status))
        return xformat("was ended by signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    return xformat("exited with status %d", WEXITSTATUS(status));
}

bool was_ended_from_outside(int status) {
    static const int signals[] = {SIGKILL, SIGTERM, SIGINT,  SIGHUP, SIGQUIT,
                                  SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (WIFSIGNALED(status) && WTERMSIG(status) == signals[i])
            return true;
    return false;
}

char *process_identity(pid_t pid) {
    enum { STATE = 0, START_TIME = 19 }; /* Fields after the program's name. */
    char *path = xformat("/proc/%d/stat", pid);
    char *text = file_read(path, 4096, NULL, &(struct error){0});
    struct strings fields = {0};
    if (text && strrchr(text, ')'))
        strings_split(&fields, strrchr(text, ')') + 1, " ");
    char *identity = fields.count > START_TIME && fields.items[STATE][0] != 'Z'
                         ? xformat("%d@%s", pid, fields.items[START_TIME])
                         : NULL;
    strings_free(&fields);
    free(text);
    free(path);
    return identity;
}

char *process_output(const struct strings *arguments) {
    struct process process = {0};
    struct error ignored = {0};
    if (!process_start(&process, &(struct command){.arguments = arguments, .input_path = "/dev/null"},
                       &ignored))
        return NULL;
    struct text output = {0};
    char chunk[4096];
    ssize_t count = 0;
    while ((count = read(process.socket, chunk, sizeof chunk)) > 0)
        text_add_bytes(&output, chunk, (size_t)count);
    if (process_wait(&process) == 0)
        return text_take(&output);
    free(output.data);
    return NULL;
}

void serve_messages(json_t *(*answer)(void *state, json_t *request), void *state) {
    /* Whatever a loaded library prints goes to the log, not into the conversation. */
    int channel = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        json_t *request = json_loads(line, 0, NULL);
        json_t *reply = answer(state, request);
        char *json = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(9));
        dprintf(channel, "%s\n", json ? json : "{}");
        free(json);
        json_decref(reply);
        json_decref(request);
    }
    free(line);
    close(channel);
}

json_t *json_text(const char *text) {
    json_t *string = json_string(text ? text : "");
    if (string || !text)
        return string;
    char *ascii = xstrdup(text);
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > 127)
            *c = '?';
    string = json_string(ascii);
    free(ascii);
    return string;
}

const char *json_member_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static volatile sig_atomic_t stop_signal;

static void remember_stop(int number) {
    stop_signal = number;
}

void catch_stop_signals(void) {
    struct sigaction action = {.sa_handler = remember_stop, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static double stop_deadline = INFINITY;

void stop_at(double deadline) {
    stop_deadline = deadline;
}

bool stop_requested(void) {
    return stop_was_signalled() || now() > stop_deadline;
}

bool stop_was_signalled(void) {
    return stop_signal != 0;
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

size_t compilers_that_fit(void) {
    const double kilobytes_each = 1e6; /* nvcc takes 635 MB for a segmented sort of pairs. */
    char *facts = file_read("/proc/meminfo", 1 << 16, NULL, &(struct error){0});
    const char *line = facts ? strstr(facts, "MemAvailable:") : NULL;
    double fitting = line ? strtod(line + strlen("MemAvailable:"), NULL) / kilobytes_each : INFINITY;
    free(facts);
    return (size_t)fmax(1, fmin((double)core_count(), fitting));
}
