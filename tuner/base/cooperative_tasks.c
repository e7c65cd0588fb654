#include "tuner/base/cooperative_tasks.h"

#include "tuner/base/alloc.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Tickets, because a plain mutex would let a busy task take every turn. */
static struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    pthread_cond_t woken;
    unsigned long wakings;
    unsigned long issued;
    unsigned long serving;
    size_t unfinished;
    bool is_shared;
} queue = {.mutex = PTHREAD_MUTEX_INITIALIZER,
           .changed = PTHREAD_COND_INITIALIZER,
           .woken = PTHREAD_COND_INITIALIZER};

struct player {
    pthread_t thread;
    void (*task)(void *state, size_t index);
    void *state;
    size_t index;
};

static void take_turn(void) {
    pthread_mutex_lock(&queue.mutex);
    unsigned long ticket = queue.issued++;
    while (queue.serving != ticket)
        pthread_cond_wait(&queue.changed, &queue.mutex);
    pthread_mutex_unlock(&queue.mutex);
}

static void end_turn(bool is_last) {
    pthread_mutex_lock(&queue.mutex);
    queue.serving++;
    queue.unfinished -= is_last;
    pthread_cond_broadcast(&queue.changed);
    /* A child process is killed when the thread that started it ends, and other tasks may still use it. */
    while (is_last && queue.unfinished)
        pthread_cond_wait(&queue.changed, &queue.mutex);
    pthread_mutex_unlock(&queue.mutex);
}

static void *play(void *state) {
    const struct player *player = state;
    take_turn();
    player->task(player->state, player->index);
    end_turn(true);
    return NULL;
}

bool tasks_run(void (*task)(void *state, size_t index), void *state, size_t count, struct error *error) {
    if (count == 1) {
        task(state, 0);
        return true;
    }
    struct player *players = xcalloc(count, sizeof *players);
    int code = 0;
    size_t started = 0;
    queue.is_shared = true;
    take_turn();
    while (started < count && !code) {
        players[started] = (struct player){.task = task, .state = state, .index = started};
        code = pthread_create(&players[started].thread, NULL, play, &players[started]);
        started += !code;
    }
    queue.unfinished = started;
    end_turn(false);
    for (size_t i = 0; i < started; i++)
        pthread_join(players[i].thread, NULL);
    queue.is_shared = false;
    free(players);
    return !code || FAIL(error, EXIT_ENVIRONMENT, "can't start a thread: %s", strerror(code));
}

int tasks_poll(struct pollfd *waits, size_t count, double seconds) {
    if (queue.is_shared)
        end_turn(false);
    int ready = poll(waits, count, (int)(1000 * seconds));
    if (queue.is_shared)
        take_turn();
    return ready;
}

void tasks_aside(void (*function)(void *state), void *state) {
    if (queue.is_shared)
        end_turn(false);
    function(state);
    if (queue.is_shared)
        take_turn();
}

void tasks_sleep(void) {
    assert(queue.is_shared);
    unsigned long wakings = queue.wakings;
    end_turn(false);
    pthread_mutex_lock(&queue.mutex);
    while (queue.wakings == wakings)
        pthread_cond_wait(&queue.woken, &queue.mutex);
    pthread_mutex_unlock(&queue.mutex);
    take_turn();
}

void tasks_wake(void) {
    pthread_mutex_lock(&queue.mutex);
    queue.wakings++;
    pthread_cond_broadcast(&queue.woken);
    pthread_mutex_unlock(&queue.mutex);
}
