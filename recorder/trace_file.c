#include "trace_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Only a window of the file is mapped. What follows the last line is zeros. */
enum { WINDOW = 1 << 20, ROOM_FOR_PROBLEM = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int file = -1;
static char *window;
static off_t window_start;
static size_t used;

/* Moves the window on to the page that is being written. Its blocks are allocated first, since a write to a
 * mapping has no way to fail. */
static bool move_window(void) {
    size_t in_page = used % (size_t)sysconf(_SC_PAGESIZE);
    off_t start = window_start + (off_t)(used - in_page);
    errno = posix_fallocate(file, start, WINDOW);
    char *next = errno ? MAP_FAILED : mmap(NULL, WINDOW, PROT_READ | PROT_WRITE, MAP_SHARED, file, start);
    if (next == MAP_FAILED)
        return false;
    if (window)
        munmap(window, WINDOW);
    window = next;
    window_start = start;
    used = in_page;
    return true;
}

bool trace_open(const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%d-XXXXXX.trace", folder, (int)getpid());
    file = mkostemps(path, (int)strlen(".trace"), O_CLOEXEC);
    return file >= 0 && move_window();
}

static bool append(const char *format, va_list values) {
    size_t room = WINDOW - ROOM_FOR_PROBLEM - used;
    size_t length = (size_t)vsnprintf(window + used, room, format, values);
    if (length >= room) {
        memset(window + used, 0, room);
        return false;
    }
    window[used + length] = '\n';
    used += length + 1;
    return true;
}

static void give_up(int cause) {
    snprintf(window + used, ROOM_FOR_PROBLEM, "problem the trace could not grow: %s\n", strerror(cause));
    munmap(window, WINDOW);
    window = NULL;
}

void trace_line(const char *format, ...) {
    int programs_errno = errno;
    pthread_mutex_lock(&lock);
    for (int attempt = 0; window; attempt++) {
        va_list values;
        va_start(values, format);
        bool fits = append(format, values);
        va_end(values);
        if (fits)
            break;
        if (attempt || !move_window())
            give_up(attempt ? ENAMETOOLONG : errno);
    }
    pthread_mutex_unlock(&lock);
    errno = programs_errno;
}
