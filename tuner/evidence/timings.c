#include "tuner/evidence/timings.h"

#include "tuner/base/alloc.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The search takes few samples, of NVRTC's code, so a loss near the usual limit may well be noise. */
static const double clear_search_loss = 0.05;
/* Intervals of equal effort differ by chance, but seldom by a factor of two. */
static const double widest_ratio = 2;
/* An interval this narrow, a third of the usual limit each way, is as good as any. */
static const double narrow_width = 0.02;

bool timing_is_disturbed(struct timing timing) {
    return is_disturbance(timing.measurement->other_processes, timing.measurement->throttle);
}

/* Timings of the usual build, by how many samples they have. Other builds compare only with themselves. */
static int rank_of(enum stage stage) {
    return stage == STAGE_CONFIRM ? 2 : stage == STAGE_SEARCH ? 0 : 1;
}

static bool is_same_build(enum stage a, enum stage b) {
    return a == b || (a < STAGE_RDC && b < STAGE_RDC);
}

/* A data file's items are part of the adapter's hash, and not of the workload's name. */
static bool is_same_input(struct timing a, struct timing b) {
    const char *data = strstr(a.measurement->workload, "data=");
    bool reads_file = data && strcspn(data, "./") < strcspn(data, ",");
    return !reads_file || strcmp(a.record->study->adapter_hash, b.record->study->adapter_hash) == 0;
}

static bool is_less_precise(const struct measurement *a, const struct measurement *b) {
    double width = log(a->high / a->low);
    return width > narrow_width && width > widest_ratio * log(b->high / b->low);
}

bool timing_replaces(struct timing better, struct timing other, bool in_any_order) {
    const struct record *a = better.record;
    const struct record *b = other.record;
    int lead = rank_of(a->trial->stage) - rank_of(b->trial->stage);
    int calm = timing_is_disturbed(other) - timing_is_disturbed(better);
    if (a == b || a->trial->stage == STAGE_SEARCH || lead < 0 || calm < 0 ||
        (b->is_chosen && !a->is_chosen) || !is_same_build(a->trial->stage, b->trial->stage) ||
        strcmp(a->study->cccl_hash, b->study->cccl_hash) != 0 ||
        strcmp(a->study->gpu_name, b->study->gpu_name) != 0 || !is_same_input(better, other) ||
        (a->study->origin == ORIGIN_REPLAYED && b->study->origin == ORIGIN_MEASURED))
        return false;
    return lead > 0 || calm > 0 ||
           ((in_any_order || record_succeeds(a, b)) && strcmp(a->study->gpu_uuid, b->study->gpu_uuid) == 0 &&
            !is_less_precise(better.measurement, other.measurement));
}

bool timings_conflict(struct timing low, struct timing high) {
    return fmax(low.measurement->high, low.measurement->speedup) * (1 + DEFAULT_MAX_REGRESSION) <
           fmin(high.measurement->low, high.measurement->speedup);
}

void timing_keep_lower(struct timing *lowest, struct timing timing) {
    if (!lowest->record || timing.measurement->speedup < lowest->measurement->speedup)
        *lowest = timing;
}

static int compare_subjects(const struct timing *a, const struct timing *b) {
    int order = strcmp(a->measurement->workload, b->measurement->workload);
    return order ? order : strcmp(a->record->trial->policy, b->record->trial->policy);
}

static int compare_timings(const void *left, const void *right) {
    const struct timing *a = left;
    const struct timing *b = right;
    int order = compare_subjects(a, b);
    return order ? order : (a->record > b->record) - (a->record < b->record);
}

void timings_sort(struct timing_list *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_timings);
}

size_t timings_of_one_workload(const struct timing_list *list, size_t first) {
    size_t end = first + 1;
    while (end < list->count &&
           strcmp(list->items[first].measurement->workload, list->items[end].measurement->workload) == 0)
        end++;
    return end - first;
}

void timings_add_standing(struct timing_list *list, const struct record *record) {
    for (size_t i = 0; i < record->trial->measurement_count; i++)
        if (record->stands[i])
            *APPEND(list->items, list->count) = (struct timing){record, &record->trial->measurements[i]};
}

static bool is_usable(struct timing timing) {
    const struct trial *trial = timing.record->trial;
    return !timing.record->row->lift.reason &&
           (trial->status == STATUS_OK || trial->status == STATUS_DROPPED) &&
           (trial->stage != STAGE_SEARCH ||
            (loss_of(timing.measurement->speedup) > clear_search_loss && !timing_is_disturbed(timing)));
}

void timings_settle(struct record *records, size_t count) {
    struct timing_list all = {0};
    for (struct record *record = records; record < records + count; record++) {
        record->stands = xcalloc(record->trial->measurement_count + 1, sizeof *record->stands);
        for (size_t i = 0; i < record->trial->measurement_count; i++)
            if (is_usable((struct timing){record, &record->trial->measurements[i]}))
                *APPEND(all.items, all.count) = (struct timing){record, &record->trial->measurements[i]};
    }
    timings_sort(&all);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && compare_subjects(&all.items[first], &all.items[end]) == 0)
            end++;
        for (size_t i = first; i < end; i++) {
            const struct timing timing = all.items[i];
            bool stands = true;
            for (size_t j = end; stands && j-- > first;)
                stands = !timing_replaces(all.items[j], timing, false);
            timing.record->stands[timing.measurement - timing.record->trial->measurements] = stands;
        }
    }
    free(all.items);
}
