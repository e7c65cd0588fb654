#include "tuner/confirm/verify.h"

#include "tuner/space/axes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 300 };

void trial_add_check(struct trial *trial, const char *check) {
    char *checks = xformat("%s%s%s", trial->checks ? trial->checks : "", trial->checks ? "; " : "", check);
    free(trial->checks);
    trial->checks = checks;
}

static bool run_checked(struct lab *lab, const struct batch *batch, struct trial *trial,
                        struct error *error) {
    struct outcome outcome;
    bool ok = gpu_run(&lab->gpu, batch, &outcome, error);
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

bool verify_repeats(struct lab *lab, const struct subject *subject, struct trial *trial,
                    struct error *error) {
    double quickest = INFINITY;
    long runs = 0;
    for (size_t i = 0; i < lab->suite->count; i++)
        quickest = fmin(quickest, lab->default_seconds[i]);
    for (size_t i = 0; i < lab->suite->count; i++) {
        double seconds = lab->default_seconds[i];
        if (isnan(seconds))
            continue;
        struct batch batch = {.subject = subject,
                              .workload = lab->suite->workloads[i],
                              .keep = true,
                              .expected_seconds = seconds};
        batch.untimed = seconds < 250e-6 || seconds == quickest ? REPEATS : (int)(0.012 / seconds);
        runs += batch.untimed;
        if (batch.untimed && !run_checked(lab, &batch, trial, error))
            break;
    }
    return conclude(trial, xformat("%ld repeated runs", runs), error);
}

static double shape_value(const struct lab *lab, const struct policy *policy, const char *name,
                          int64_t otherwise) {
    return (double)policy_shape(lab->target, policy, name, otherwise);
}

double tile_items(const struct lab *lab, const struct policy *policy) {
    return shape_value(lab, policy, "tile", 4096);
}

double wrapping_items(const struct lab *lab, const struct policy *policy) {
    const struct device *device = &lab->site->device;
    double blocks = floor(device->threads_per_multiprocessor / shape_value(lab, policy, "threads", 256));
    return floor((device->multiprocessors * blocks + 1.5) * tile_items(lab, policy)) + 1;
}

static void list_edge_sizes(const struct lab *lab, const struct policy *policies, size_t count,
                            struct numbers *sizes) {
    const struct formulas *shape = &lab->target->space->shape;
    numbers_insert(sizes, 0);
    numbers_insert(sizes, 1);
    numbers_insert(sizes, 100003);
    for (const struct policy *policy = policies; policy < policies + count; policy++) {
        numbers_insert(sizes, wrapping_items(lab, policy));
        for (size_t i = 0; i <= shape->count; i++) {
            const char *name = i < shape->count ? shape->items[i].name : "tile";
            for (int step = -1; step <= 1 && strcmp(name, "threads") != 0 && strcmp(name, "shared") != 0;
                 step++)
                numbers_insert(sizes, shape_value(lab, policy, name, 4096) + step);
        }
    }
}

/* A policy is not to blame for a case that CUB's default fails too. Some of CUB's algorithms mishandle empty
 * input whatever the policy; that is noted, and true is returned. Any other such case leaves the check in
 * doubt. */
static bool run_edge(struct lab *lab, struct batch batch, struct trial *trial, struct error *error) {
    struct outcome own = {0};
    struct outcome usual = {0};
    bool is_empty = batch.workload.values[lab->target->space->size_axis] == 0;
    bool fails = gpu_run(&lab->gpu, &batch, &own, error) && own.status != STATUS_OK;
    batch.subject = &lab->gpu.default_subject;
    if (fails && is_empty)
        gpu_run(&lab->gpu, &batch, &usual, error);
    else if (fails)
        lab_run_default(lab, batch, &usual, error);
    bool is_excused = fails && is_empty && !error->status && usual.status == own.status;
    if (is_excused) {
        char *check = xformat("fails on empty input, as CUB's default does: %s", usual.reason);
        note("  the policy %s", check);
        trial_add_check(trial, check);
        free(check);
    } else if (fails && !error->status) {
        trial_fail(trial, own.status, own.reason, own.log);
    }
    outcome_free(&own);
    outcome_free(&usual);
    return is_excused;
}

bool verify_edges(struct lab *lab, const struct subject *subject, const struct policy *policies, size_t count,
                  struct trial *trial, struct error *error) {
    struct numbers axes[MAX_AXES];
    struct numbers *sizes = &axes[lab->target->space->size_axis];
    struct workload *workloads = NULL;
    size_t workload_count = 0;
    memcpy(axes, lab->suite->axes, sizeof axes);
    *sizes = (struct numbers){0};
    /* The adapter's own data allows the strictest check. */
    struct numbers *data = &axes[data_axis(lab->target->space)];
    const struct numbers chosen = *data;
    *data = (struct numbers){0};
    for (size_t i = 0; i <= chosen.count; i++)
        numbers_insert(data, i < chosen.count ? chosen.items[i] : STANDARD_DATA);
    list_edge_sizes(lab, policies, count, sizes);
    workloads_combine(lab->target, axes, &workloads, &workload_count);
    size_t cases = 0;
    bool skips_empty = false;
    for (size_t i = 0; i < workload_count && trial->status == STATUS_OK && !error->status; i++) {
        /* Slow workloads are run misaligned or aligned by turns, and quick ones both ways. */
        bool is_slow = lab_expected_seconds(lab, &workloads[i]) > 1e-3;
        bool is_empty = workloads[i].values[lab->target->space->size_axis] == 0;
        for (int misalign = 0; misalign < 2 && trial->status == STATUS_OK && !error->status; misalign++) {
            if ((is_slow && (size_t)misalign != i % 2) || (is_empty && skips_empty))
                continue;
            const struct batch batch = {subject, workloads[i], misalign, .untimed = is_slow ? 1 : 3,
                                        .expected_seconds = 0.025};
            if (run_edge(lab, batch, trial, error))
                skips_empty = true;
            else
                cases++;
        }
    }
    free(workloads);
    free(data->items);
    free(sizes->items);
    return conclude(trial, xformat("%zu edge and misaligned cases", cases), error);
}
