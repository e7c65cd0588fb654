#include "tuner/profile/grouping.h"

#include <math.h>
#include <stdlib.h>

/* A call's time includes the pauses between its kernels, as CUDA events do. In a longer pause than this, the
 * GPU waited for the host or did other work. */
enum { LONGEST_PAUSE_NANOSECONDS = 20000 };

struct node_update {
    uint64_t after;
    const struct call *call; /* Null if it is not known. */
    const struct node_update *earlier;
};

/* A call that runs once, or a captured one that graphs run. */
struct call_run {
    struct call call;
    const struct call_run *replayed;  /* Null, or the captured call that this is one run of. */
    const struct node_update *update; /* Null, or the latest that any of its nodes had had. */
    bool is_captured;
    bool is_open; /* Its thread may add kernels. */

    size_t awaited;
    struct interval *intervals;
    size_t interval_count;
};

struct pending_launch {
    struct launch launch;
    struct origin_of_kernel origin;
};

struct thread {
    struct call_run *run;
    struct pending_launch preparation; /* It waits for the kernel that tells which call it belongs to. */
};

struct node {
    struct call_run *captured;
    const struct node_update *update; /* The latest, or null. */
};

static int by_start(const void *a, const void *b) {
    const struct interval *left = a;
    const struct interval *right = b;
    return (left->start > right->start) - (left->start < right->start);
}

/* Kernels overlap where one is launched as dependent on the last. */
static double seconds_of(struct call_run *run) {
    qsort(run->intervals, run->interval_count, sizeof *run->intervals, by_start);
    uint64_t reached = run->intervals[0].start;
    uint64_t total = 0;
    for (const struct interval *next = run->intervals; next < run->intervals + run->interval_count; next++) {
        const uint64_t end = next->start + next->length;
        reached = next->start > reached + LONGEST_PAUSE_NANOSECONDS ? next->start : reached;
        total += end > reached ? end - reached : 0;
        reached = end > reached ? end : reached;
    }
    return 1e-9 * (double)total;
}

static void run_free(struct call_run *run) {
    call_free(&run->call);
    free(run->intervals);
    free(run);
}

static void count_run(struct grouping *grouping, struct call_run *run) {
    const struct call *call = run->replayed ? &run->replayed->call : &run->call;
    const bool is_timed = run->intervals && run->interval_count == call->count;
    const struct call *updated = run->update ? run->update->call : call;
    totals_add(grouping->totals, updated ? updated : call, is_timed ? seconds_of(run) : NAN, updated != NULL);
    run_free(run);
}

static void count_if_complete(struct grouping *grouping, struct call_run *run) {
    if (!run->is_open && !run->awaited && !run->is_captured)
        count_run(grouping, run);
}

static void stop_awaiting(struct grouping *grouping, struct call_run *run) {
    run->awaited--;
    count_if_complete(grouping, run);
}

static void close_run(struct grouping *grouping, struct thread *thread) {
    if (thread->run) {
        thread->run->is_open = false;
        count_if_complete(grouping, thread->run);
    }
    thread->run = NULL;
}

static void set_node(struct grouping *grouping, uint64_t id, struct node node) {
    struct node *copy = xcalloc(1, sizeof *copy);
    *copy = node;
    free(map_swap(&grouping->nodes, id, 0, copy));
}

static void add_launch(struct grouping *grouping, struct thread *thread, const struct pending_launch *next) {
    if (!thread->run) {
        thread->run = xcalloc(1, sizeof *thread->run);
        *thread->run = (struct call_run){.is_open = true, .is_captured = next->origin.node != 0};
        if (thread->run->is_captured)
            map_swap(&grouping->captured, (uintptr_t)thread->run, 0, thread->run);
    }
    struct call_run *run = thread->run;
    call_add(&run->call, &next->launch);
    if (run->is_captured) {
        set_node(grouping, next->origin.node, (struct node){.captured = run});
        return;
    }
    struct interval *early = map_swap(&grouping->early, next->origin.correlation, 0, NULL);
    if (early) {
        *APPEND(run->intervals, run->interval_count) = *early;
        free(early);
        return;
    }
    run->awaited++;
    struct call_run *displaced = map_swap(&grouping->awaited, next->origin.correlation, 0, run);
    if (displaced)
        stop_awaiting(grouping, displaced);
}

static void add_preparation(struct grouping *grouping, struct thread *thread) {
    if (thread->preparation.launch.kernel)
        add_launch(grouping, thread, &thread->preparation);
    thread->preparation.launch.kernel = NULL;
}

/* A call with no items launches nothing but its preparation. */
static void close_lone_preparation(struct grouping *grouping, struct thread *thread) {
    close_run(grouping, thread);
    add_preparation(grouping, thread);
    close_run(grouping, thread);
}

void grouping_launch(struct grouping *grouping, uint64_t thread_number, struct origin_of_kernel origin,
                     const struct launch *launch) {
    const struct pending_launch next = {*launch, origin};
    struct thread *thread = map_get(&grouping->threads, thread_number, 0);
    if (!thread)
        map_swap(&grouping->threads, thread_number, 0, thread = xcalloc(1, sizeof *thread));
    if (launch->kernel->prepares) {
        if (thread->preparation.launch.kernel)
            close_lone_preparation(grouping, thread);
        thread->preparation = next;
        return;
    }
    if (thread->run &&
        (thread->run->is_captured != (origin.node != 0) || !call_takes(&thread->run->call, launch)))
        close_run(grouping, thread);
    add_preparation(grouping, thread);
    add_launch(grouping, thread, &next);
}

static void count_as_other(struct grouping *grouping, struct interval interval) {
    grouping->totals->other_seconds += 1e-9 * (double)interval.length;
    totals_warn(grouping->totals,
                xstrdup("some of CUB's kernels ran with no launch seen, as in a graph that was not "
                        "captured from a stream; their time counts as other work"));
}

static void time_replay(struct grouping *grouping, struct origin_of_kernel origin, struct interval interval) {
    const struct node *node = map_get(&grouping->nodes, origin.node, 0);
    if (!node) {
        count_as_other(grouping, interval);
        return;
    }
    struct call_run *run = map_swap(&grouping->replays, origin.correlation, (uintptr_t)node->captured, NULL);
    run = run ? run : xcalloc(1, sizeof *run);
    run->replayed = node->captured;
    const struct node_update *update = node->update;
    while (update && update->after >= origin.correlation)
        update = update->earlier;
    if (update && (!run->update || update->after > run->update->after ||
                   (update->after == run->update->after && !update->call)))
        run->update = update;
    *APPEND(run->intervals, run->interval_count) = interval;
    if (run->interval_count == node->captured->call.count)
        count_run(grouping, run);
    else
        map_swap(&grouping->replays, origin.correlation, (uintptr_t)node->captured, run);
}

void grouping_time(struct grouping *grouping, struct origin_of_kernel origin, struct interval interval) {
    if (origin.node) {
        time_replay(grouping, origin, interval);
        return;
    }
    struct call_run *run = map_swap(&grouping->awaited, origin.correlation, 0, NULL);
    if (run) {
        *APPEND(run->intervals, run->interval_count) = interval;
        stop_awaiting(grouping, run);
        return;
    }
    struct interval *copy = xcalloc(1, sizeof *copy);
    *copy = interval;
    struct interval *displaced = map_swap(&grouping->early, origin.correlation, 0, copy);
    if (displaced)
        count_as_other(grouping, *displaced);
    free(displaced);
}

void grouping_clone_node(struct grouping *grouping, uint64_t node, uint64_t original) {
    const struct node *known = map_get(&grouping->nodes, original, 0);
    if (known)
        set_node(grouping, node, *known);
}

void grouping_update_node(struct grouping *grouping, uint64_t node, uint64_t source, uint64_t after) {
    struct node *known = map_get(&grouping->nodes, node, 0);
    const struct node *from = map_get(&grouping->nodes, source, 0);
    if (!known)
        return;
    struct node_update *update = arena_keep(&grouping->updates, xcalloc(1, sizeof *update));
    *update =
        (struct node_update){after, from && !from->update ? &from->captured->call : NULL, known->update};
    known->update = update;
}

void grouping_finish(struct grouping *grouping) {
    for (struct thread *thread; (thread = map_take_any(&grouping->threads)); free(thread))
        close_lone_preparation(grouping, thread);
    for (struct call_run *run; (run = map_take_any(&grouping->awaited));)
        stop_awaiting(grouping, run);
    for (struct call_run *run; (run = map_take_any(&grouping->replays));)
        count_run(grouping, run);
    for (struct interval *interval; (interval = map_take_any(&grouping->early)); free(interval))
        count_as_other(grouping, *interval);
    for (struct call_run *run; (run = map_take_any(&grouping->captured));)
        run_free(run);
    for (struct node *node; (node = map_take_any(&grouping->nodes));)
        free(node);
    arena_free(&grouping->updates);
}
