#include "tuner/confirm/verify.h"

#include "tuner/space/axes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    REPEATS = 300,     /* One racing histogram first miscounted at its 128th run. */
    EDGE_RUNS = 3,     /* The first run of a case is cold, and a race may need a warm one. */
    ODD_SIZE = 100003, /* A prime, and so a multiple of no tile. */
    /* For a space with no [shape]: those of a typical CUB policy. */
    USUAL_TILE = 4096,
    USUAL_THREADS = 256,
    /* CUB launches up to five times the blocks that fit, so with six waves each has a second tile. By then a
     * block's warps have also drifted apart, as a race between them needs. */
    MANY_WAVES = 6,
    /* Only one block meets the partial tile, so a race there gets one chance a run. */
    MOST_WRAPPING_RUNS = 32,
};

/* A workload gets all of the repeats if they take under 0.1 s, and otherwise what fits in a small budget. */
static const double quick_seconds = 250e-6;
static const double repeat_budget = 0.012;
/* Gives an edge case a time-out of 5 s: its time can't be told from the suite's. */
static const double edge_seconds = 0.025;
static const double slow_seconds = 1e-3;     /* Beyond this, a run costs more than asking for it. */
static const double wrapping_seconds = 5e-3; /* About what making a case's input costs. */

void trial_add_check(struct trial *trial, const char *check) {
    char *checks = xformat("%s%s%s", trial->checks ? trial->checks : "", trial->checks ? "; " : "", check);
    free(trial->checks);
    trial->checks = checks;
}

static bool run_checked(struct target_session *session, const struct batch *batch, struct trial *trial,
                        struct error *error) {
    struct outcome outcome;
    seat_share(&session->gpu.seat, USUAL_TURN);
    bool ok = gpu_run(&session->gpu, batch, &outcome, error);
    if (ok && outcome.status != STATUS_OK)
        trial_fail(trial, outcome.status, outcome.reason, outcome.log);
    outcome_free(&outcome);
    return ok && trial->status == STATUS_OK;
}

static bool conclude(struct trial *trial, char *check, const struct error *error) {
    if (trial->status == STATUS_OK && !error->status)
        trial_add_check(trial, check);
    free(check);
    return !error->status;
}

bool verify_repeats(struct target_session *session, const struct subject *subject, struct trial *trial,
                    struct error *error) {
    double quickest = INFINITY;
    long runs = 0;
    for (size_t i = 0; i < session->suite->count; i++)
        quickest = fmin(quickest, session->default_seconds[i]);
    for (size_t i = 0; i < session->suite->count; i++) {
        double seconds = session->default_seconds[i];
        if (isnan(seconds))
            continue;
        struct batch batch = {.subject = subject,
                              .workload = session->suite->workloads[i],
                              .keep = true,
                              .expected_seconds = seconds};
        batch.untimed =
            seconds < quick_seconds || seconds == quickest ? REPEATS : (int)(repeat_budget / seconds);
        runs += batch.untimed;
        if (batch.untimed && !run_checked(session, &batch, trial, error))
            break;
    }
    return conclude(trial, xformat("%ld repeated runs", runs), error);
}

static double shape_value(const struct target_session *session, const struct policy *policy, const char *name,
                          int64_t otherwise) {
    return (double)policy_shape(session->target, policy, name, otherwise);
}

double tile_items(const struct target_session *session, const struct policy *policy) {
    return shape_value(session, policy, "tile", USUAL_TILE);
}

/* So many full tiles for each block that the GPU can hold, then one more, and then a partial one. */
static double items_of_waves(const struct target_session *session, const struct policy *policy, int waves) {
    const struct device *device = &session->context->device;
    double blocks =
        floor(device->threads_per_multiprocessor / shape_value(session, policy, "threads", USUAL_THREADS));
    return floor((waves * device->multiprocessors * blocks + 1.5) * tile_items(session, policy)) + 1;
}

double wrapping_items(const struct target_session *session, const struct policy *policy) {
    return items_of_waves(session, policy, 1);
}

static struct numbers tile_sizes(const struct target_session *session, const struct policy *policies,
                                 size_t count) {
    const struct formulas *shape = &session->target->space->shape;
    struct numbers sizes = {0};
    numbers_insert(&sizes, 0);
    numbers_insert(&sizes, 1);
    numbers_insert(&sizes, ODD_SIZE);
    for (const struct policy *policy = policies; policy < policies + count; policy++) {
        for (size_t i = 0; i <= shape->count; i++) {
            const char *name = i < shape->count ? shape->items[i].name : "tile";
            for (int step = -1; step <= 1 && strcmp(name, "threads") != 0 && strcmp(name, "shared") != 0;
                 step++)
                numbers_insert(&sizes, shape_value(session, policy, name, USUAL_TILE) + step);
        }
    }
    return sizes;
}

/* A policy is not to blame for a case that CUB's default fails too. Some of CUB's algorithms mishandle empty
 * input whatever the policy; that is noted, and true is returned. Any other such case leaves the check in
 * doubt. */
static bool run_edge(struct target_session *session, struct batch batch, struct trial *trial,
                     struct error *error) {
    struct outcome own = {0};
    struct outcome usual = {0};
    bool is_empty = batch.workload.values[session->target->space->size_axis] == 0;
    seat_share(&session->gpu.seat, USUAL_TURN);
    bool fails = gpu_run(&session->gpu, &batch, &own, error) && own.status != STATUS_OK;
    batch.subject = &session->gpu.default_subject;
    if (fails && is_empty)
        gpu_run(&session->gpu, &batch, &usual, error);
    else if (fails)
        session_run_default(session, batch, &usual, error);
    bool fails_alike = own.is_inconclusive ? usual.status >= STATUS_FAULT : usual.status == own.status;
    bool is_excused = fails && is_empty && !error->status && fails_alike;
    if (is_excused) {
        char *check = xformat("fails on empty input, as CUB's default does: %s", usual.reason);
        if (!session->has_told_of_empty_input)
            note("  a policy %s", check);
        session->has_told_of_empty_input = true;
        trial_add_check(trial, check);
        free(check);
    } else if (fails && !error->status) {
        trial_fail(trial, own.status, own.reason, own.log);
    }
    outcome_free(&own);
    outcome_free(&usual);
    return is_excused;
}

/* How the cases of one size are run. */
enum edge_kind {
    EDGE_TILE,      /* A few tiles at most. */
    EDGE_ONE_WAVE,  /* Some block gets a full tile and then a partial one. */
    EDGE_MANY_WAVES /* Every block gets several tiles. Left out unless it is cheap. */
};

struct edge_case {
    struct workload workload;
    enum edge_kind kind;
};

/* Quick, and no larger than a workload that is known to fit in memory. */
static bool is_cheap(const struct target_session *session, const struct workload *workload) {
    size_t size_axis = session->target->space->size_axis;
    bool fits = false;
    for (size_t i = 0; i < session->suite->count; i++)
        fits |= !isnan(session->default_seconds[i]) &&
                session->suite->workloads[i].values[size_axis] >= workload->values[size_axis];
    return fits && session_expected_seconds(session, workload) <= slow_seconds;
}

static void add_cases(const struct target_session *session, struct numbers sizes, enum edge_kind kind,
                      struct edge_case **cases, size_t *count) {
    const struct space *space = session->target->space;
    struct numbers axes[MAX_AXES];
    struct workload *workloads = NULL;
    size_t workload_count = 0;
    memcpy(axes, session->suite->axes, sizeof axes);
    axes[space->size_axis] = sizes;
    /* The adapter's own data allows the strictest check. */
    struct numbers *data = &axes[data_axis(space)];
    const struct numbers chosen = *data;
    *data = (struct numbers){0};
    for (size_t i = 0; i <= chosen.count; i++)
        numbers_insert(data, i < chosen.count ? chosen.items[i] : STANDARD_DATA);
    workloads_combine(session->target, axes, &workloads, &workload_count);
    for (size_t i = 0; i < workload_count; i++)
        if (kind != EDGE_MANY_WAVES || is_cheap(session, &workloads[i]))
            *APPEND(*cases, *count) = (struct edge_case){workloads[i], kind};
    free(workloads);
    free(data->items);
    free(sizes.items);
}

static struct edge_case *list_cases(const struct target_session *session, const struct policy *policies,
                                    size_t policy_count, size_t *count) {
    struct numbers one_wave = {0};
    struct numbers many_waves = {0};
    struct edge_case *cases = NULL;
    for (const struct policy *policy = policies; policy < policies + policy_count; policy++) {
        numbers_insert(&one_wave, wrapping_items(session, policy));
        numbers_insert(&many_waves, items_of_waves(session, policy, MANY_WAVES));
    }
    add_cases(session, tile_sizes(session, policies, policy_count), EDGE_TILE, &cases, count);
    add_cases(session, one_wave, EDGE_ONE_WAVE, &cases, count);
    add_cases(session, many_waves, EDGE_MANY_WAVES, &cases, count);
    return cases;
}

/* None if the case is left out. Slow cases of a few tiles are run misaligned or aligned by turns. */
static int runs_of_case(const struct target_session *session, const struct edge_case *edge,
                        bool is_its_turn) {
    double seconds = session_expected_seconds(session, &edge->workload);
    if (edge->kind != EDGE_TILE)
        return (int)fmin(runs_within(wrapping_seconds, seconds), MOST_WRAPPING_RUNS);
    return seconds <= slow_seconds ? EDGE_RUNS : is_its_turn;
}

bool verify_edges(struct target_session *session, const struct subject *subject,
                  const struct policy *policies, size_t count, struct trial *trial, struct error *error) {
    size_t edge_count = 0;
    struct edge_case *edges = list_cases(session, policies, count, &edge_count);
    size_t passed = 0;
    bool skips_empty = false;
    for (size_t i = 0; i < edge_count; i++) {
        bool is_empty = edges[i].workload.values[session->target->space->size_axis] == 0;
        for (int misalign = 0; misalign < 2 && trial->status == STATUS_OK && !error->status; misalign++) {
            const struct batch batch = {subject, edges[i].workload, misalign,
                                        .untimed =
                                            runs_of_case(session, &edges[i], (size_t)misalign == i % 2),
                                        .expected_seconds = edge_seconds};
            if (!batch.untimed || (is_empty && skips_empty))
                continue;
            if (run_edge(session, batch, trial, error))
                skips_empty = true;
            else
                passed++;
        }
    }
    free(edges);
    return conclude(trial, xformat("%zu edge and misaligned cases", passed), error);
}
