/* Child processes. Arguments go to the program as they are; no shell sees them. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/text.h"

#include <jansson.h>
#include <sys/types.h>

struct command {
    const struct strings *arguments;
    const char *folder;             /* Optional. */
    const char *input_path;         /* Optional; otherwise the child reads what process_send() writes. */
    const char *output_path;        /* Optional; otherwise process_receive() reads the child's stdout. */
    const char *log_path;           /* For stderr; optional, and may equal `output_path`. */
    const char *const *environment; /* Optional NAME=VALUE additions, ending in null. */
    bool gives_way;                 /* To any other work on its core. */
    bool has_fixed_addresses;       /* They are the same in every run, where the system allows that. */
};

/* A child leads its own process group, and is killed if this process dies. Zeroed means not running. */
struct process {
    pid_t pid;
    int socket; /* Becomes readable when the child answers or ends. */
    struct text received;
};

enum receipt { RECEIVED, NOTHING_YET, ENDED };

bool process_start(struct process *process, const struct command *command, struct error *error);
/* Messages are JSON, one to a line. Takes over the reference. */
void process_send(struct process *process, json_t *message);
/* Never blocks. The caller owns a received message. */
enum receipt process_receive(struct process *process, json_t **message);
/* Both return the wait status. Stopping kills the whole group, and accepts a process that is not running. */
int process_wait(struct process *process);
int process_stop(struct process *process);
char *describe_wait_status(int status);
/* Whether a signal ended it that a user, a scheduler or a limit sends, and that no fault of its own raises.
 */
bool was_ended_from_outside(int status);

/* Its number and start time, which no later process shares. Null if it has ended. */
char *process_identity(pid_t pid);

/* Runs a program to its end. Returns its stdout, or null if it failed. */
char *process_output(const struct strings *arguments);
/* The child's side: answers each line of stdin with one line, until stdin ends. */
void serve_messages(json_t *(*answer)(void *state, json_t *request), void *state);
/* Replaces what is not valid UTF-8, which JSON can't hold. */
json_t *json_text(const char *text);
/* A member's string, or "". */
const char *json_member_text(const json_t *object, const char *key);

/* After SIGINT or SIGTERM, long jobs see stop_requested() and end early. A second signal kills. */
void catch_stop_signals(void);
/* They do so too from this time on, on the clock of now(). It is infinite at first. */
void stop_at(double deadline);
bool stop_requested(void);
bool stop_was_signalled(void);
/* Monotonic seconds. */
double now(void);
size_t core_count(void);
/* One for each core, as far as the memory that is available now allows. */
size_t compilers_that_fit(void);
