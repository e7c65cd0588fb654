/* An exit status with a message. Functions that can fail return false or null and leave the cause here. */
#pragma once

#include <stdbool.h>

enum exit_status {
    EXIT_DONE = 0,
    EXIT_FINDING = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_ENVIRONMENT = 3,
};

/* Starts zeroed. The first failure is kept. */
struct error {
    enum exit_status status;
    char message[4096];
};

void error_set(struct error *error, enum exit_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Takes on the cause, if that is a failure and there is none yet. Returns whether the cause is none. */
bool error_adopt(struct error *error, const struct error *cause);
/* Puts "PLACE: " before the message. */
void error_locate(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Both are false, so that a function can end with `return FAIL(...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_AT(...) (error_locate(__VA_ARGS__), false)

/* On a terminal: a line that the next one overwrites. */
void note_in_passing(const char *line);
/* Sets what this thread's notes begin with. The text is borrowed. */
void note_with_prefix(const char *prefix);
/* Prints a heading for this thread's notes, and repeats it whenever other notes have come between. The text
 * is borrowed until the next call, which may give null. */
void note_heading(const char *heading);
/* One line on stderr. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
