#include "tuner/search/duplicates.h"

#include "tuner/space/grid_setting.h"

enum { MOST_COMPARED = 6 };

/* Zero if the launches can't be told. */
static int64_t launches_of(const struct race *race, const struct subject *subject, size_t workload,
                           struct error *error) {
    struct outcome outcome;
    const struct batch batch = {.subject = subject,
                                .workload = race->session->suite->workloads[workload],
                                .keep = true,
                                .trace = true};
    bool ok = gpu_run(&race->session->gpu, &batch, &outcome, error) && outcome.status == STATUS_OK;
    int64_t launches = ok ? outcome.launches : 0;
    outcome_free(&outcome);
    return launches;
}

/* The code is the same, so the new candidate's cubin serves for both. */
static bool launches_alike(const struct race *race, const struct subject *subject, const struct policy *other,
                           struct error *error) {
    const struct subject earlier = {subject->library, subject->cubin, *other, subject->selector};
    for (size_t i = 0; i < race->count; i++) {
        int64_t launches = launches_of(race, subject, race->order[i], error);
        if (!launches || launches != launches_of(race, &earlier, race->order[i], error))
            return false;
    }
    return true;
}

bool find_duplicate(const struct race *race, const struct subject *subject, const struct policy *policy,
                    int64_t code, const struct observation **original, struct error *error) {
    const struct history *history = race->history;
    int compared = 0;
    *original = NULL;
    for (size_t i = history->count;
         code && i-- > 0 && compared < MOST_COMPARED && !*original && !error->status;) {
        const struct observation *other = &history->items[i];
        if (other->code != code || other->failed)
            continue;
        compared++;
        if (has_same_fields(race->session->target->space, policy, &other->policy) ||
            (subject->cubin && launches_alike(race, subject, &other->policy, error)))
            *original = other;
    }
    return !error->status;
}
