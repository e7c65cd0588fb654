#include "tuner/sweep/tuning.h"

#include "tuner/base/units.h"
#include "tuner/confirm/confirm.h"
#include "tuner/confirm/crossovers.h"
#include "tuner/search/live.h"
#include "tuner/search/replay.h"

#include <math.h>

/* How much confirmation the time allows, and what that leaves for the search. */
struct schedule {
    struct aims aims;
    size_t finalists;
    double search_seconds;
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Finalists are given up first, then the dispatching function, then confirmation itself. A function gains so
 * much more than a longer search does that it may take most of the time. */
static struct schedule plan_schedule(const struct tuning *tuning, const struct lab *lab, double seconds) {
    const double most_for_a_function = 0.85;
    const double usual_for_confirming = 0.45;
    struct schedule schedule = {tuning->aims, (size_t)tuning->finalists,
                                fmin(tuning->search_seconds, seconds)};
    if (!crossovers_possible(lab))
        schedule.aims.max_policies = 1;
    if (!schedule.finalists)
        return schedule;
    double after_search = seconds - tuning->search_seconds;
    size_t fewest = smaller(schedule.aims.max_policies + 1, schedule.finalists);
    double with_function = confirm_seconds(lab, fewest, schedule.aims, true);
    if (schedule.aims.max_policies > 1 && with_function > fmax(most_for_a_function * seconds, after_search)) {
        note("  too little time for a dispatching function, which needs about %s more",
             duration_label(with_function / most_for_a_function - seconds + 1).text);
        schedule.aims.max_policies = 1;
        fewest = smaller(2, fewest);
    }
    double usual = fmax(usual_for_confirming * seconds, after_search);
    bool in_haste = confirm_seconds(lab, schedule.finalists, schedule.aims, false) > usual;
    while (schedule.finalists > fewest &&
           confirm_seconds(lab, schedule.finalists, schedule.aims, in_haste) > usual)
        schedule.finalists--;
    double reserve = confirm_seconds(lab, schedule.finalists, schedule.aims, in_haste);
    if (reserve <= 0.95 * seconds) {
        schedule.search_seconds = fmin(tuning->search_seconds, seconds - reserve);
    } else {
        note("  too little time to confirm anything, which takes about %s; a longer run will resume this one",
             duration_label(reserve).text);
        schedule.finalists = 0;
    }
    return schedule;
}

static bool search_on_gpu(const struct tuning *tuning, struct lab *lab, struct search *search, double seconds,
                          struct error *error) {
    struct live live;
    if (search->resumed)
        note("  resuming after %zu candidates", search->resumed);
    struct evaluator evaluator = live_open(&live, lab, &search->history);
    bool ok = search_run(search, tuning->strategy, &evaluator, seconds, tuning->candidates, error);
    if (ok && lab->run.search_seconds > 0)
        note("  the GPU was at work for %.0f%% of the search",
             100 * live.gpu_seconds / lab->run.search_seconds);
    live_close(&live);
    return ok && (!stop_requested() || FAIL(error, EXIT_FINDING, "stopped; the same command resumes"));
}

static bool confirm_best(struct lab *lab, const struct search *search, struct schedule schedule,
                         double deadline, struct error *error) {
    struct finalist finalists[MAX_FINALISTS];
    struct trials results = {0};
    size_t count = finalists_choose(&search->history, finalists, schedule.finalists);
    if (!count)
        return true;
    note("  confirming %zu finalist%s, in about %s", count, count == 1 ? "" : "s",
         duration_label(fmin(confirm_seconds(lab, count, schedule.aims, false), deadline - now())).text);
    bool ok = confirm_finalists(lab, finalists, count, schedule.aims, false, deadline, &results, error);
    trials_free(&results);
    return ok;
}

bool tune_on_gpu(const struct tuning *tuning, struct site *site, const struct target *target,
                 const struct suite *suite, enum route route, struct study *study, struct error *error) {
    double deadline = now() + 0.98 * tuning->seconds;
    struct lab lab = {0};
    struct search search = {0};
    if (lab_open(&lab, site, target, suite, route, tuning->run, error)) {
        struct schedule schedule = plan_schedule(tuning, &lab, deadline - now());
        *study = study_copy(&lab.study);
        if (search_init(&search, target, suite, schedule.aims, lab.default_seconds, site->db, &lab.study,
                        &lab.run, error) &&
            search_on_gpu(tuning, &lab, &search, schedule.search_seconds, error))
            confirm_best(&lab, &search, schedule, deadline, error);
        struct error later = {0};
        if (!db_finish_run(site->db, &lab.run, &later) && !error->status)
            *error = later;
    }
    search_free(&search);
    lab_close(&lab);
    return !error->status;
}

bool tune_on_recording(const struct tuning *tuning, struct db *db, const struct target *target,
                       const struct recorded_study *recorded, struct study *study, struct error *error) {
    struct suite suite = {0};
    struct search search = {0};
    struct replay replay = {0};
    struct evaluator evaluator;
    struct run run = tuning->run;
    run.space_text = target->space->text;
    *study = study_copy(&recorded->study);
    study->origin = ORIGIN_REPLAYED;
    if (suite_init(&suite, target, study->axes, run.weights, error) && db_begin_run(db, study, &run, error) &&
        search_init(&search, target, &suite, tuning->aims, NULL, db, study, &run, error) &&
        replay_open(&replay, recorded, &search, &evaluator, error) &&
        search_run(&search, tuning->strategy, &evaluator, fmin(tuning->seconds, tuning->search_seconds),
                   tuning->candidates, error) &&
        replay_confirm(&replay, &search, error))
        db_finish_run(db, &run, error);
    replay_close(&replay);
    search_free(&search);
    suite_free(&suite);
    return !error->status;
}
