#include "tuner/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

void error_set(struct error *error, enum exit_status status, const char *format, ...) {
    if (error->status != EXIT_DONE)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool error_adopt(struct error *error, const struct error *cause) {
    if (cause->status && !error->status)
        *error = *cause;
    return !cause->status;
}

void error_locate(struct error *error, const char *format, ...) {
    char place[1024];
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    memcpy(cause, error->message, sizeof cause);
    snprintf(error->message, sizeof error->message, "%s: %.3000s", place, cause);
}

static _Thread_local const char *note_prefix = "";
static _Thread_local const char *own_heading;
static const char *latest_heading;

void note_with_prefix(const char *prefix) {
    note_prefix = prefix;
}

void note_heading(const char *heading) {
    own_heading = latest_heading = heading;
    if (heading)
        note("%s", heading);
}

void note_in_passing(const char *line) {
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    int room = (size.ws_col ? size.ws_col : 80) - 1 - (int)strlen(note_prefix);
    fprintf(stderr, "\r\033[K%s%.*s", note_prefix, room > 0 ? room : 0, line);
}

void note(const char *format, ...) {
    fflush(stdout); /* The two may lead to one file. */
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr); /* A progress line may be standing there. */
    if (own_heading && own_heading != latest_heading)
        fprintf(stderr, "%s%s\n", note_prefix, own_heading);
    latest_heading = own_heading;
    fputs(note_prefix, stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}
