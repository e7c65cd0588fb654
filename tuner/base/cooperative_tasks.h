/* Tasks that take turns. Each has a thread, but only one runs at a time, and it gives way only inside
 * these functions. So tasks share the database and the compilers with no locks of their own. */
#pragma once

#include "tuner/base/error.h"

#include <poll.h>
#include <stddef.h>

/* Calls `task(state, i)` for every i below the count, and returns when all have ended. */
bool tasks_run(void (*task)(void *state, size_t index), void *state, size_t count, struct error *error);
/* poll(), during which other tasks run. */
int tasks_poll(struct pollfd *waits, size_t count, double seconds);
/* Calls a function that touches nothing of the other tasks', during which they run. */
void tasks_aside(void (*function)(void *state), void *state);
/* Lets the others run until one calls tasks_wake(). Never for a task that is alone. */
void tasks_sleep(void);
void tasks_wake(void);
