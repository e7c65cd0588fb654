#include "tuner/stats/score.h"

#include <math.h>

size_t suite_position(const struct suite *suite, const struct space *space,
                      const struct measurement *measurement) {
    struct workload workload;
    return workload_read(space, measurement->workload, &workload) ? suite_find(suite, &workload)
                                                                  : suite->count;
}

struct score score_trial(const struct trial *trial, const struct space *space, const struct suite *suite) {
    struct score score = {0};
    double total = 0;
    for (size_t i = 0; i < trial->measurement_count; i++) {
        const struct measurement *measurement = &trial->measurements[i];
        if (!score.worst || measurement->speedup < score.worst->speedup)
            score.worst = measurement;
        if (!score.best || measurement->speedup > score.best->speedup)
            score.best = measurement;
        size_t position = suite_position(suite, space, measurement);
        if (position == suite->count)
            continue;
        double weight = suite->weights[position];
        total += weight;
        score.covered++;
        score.value += weight * log(measurement->speedup);
        score.low += weight * log(measurement->low);
        score.high += weight * log(measurement->high);
        score.arithmetic += weight * measurement->speedup;
    }
    total = total > 0 ? total : NAN;
    score.value = exp(score.value / total);
    score.low = exp(score.low / total);
    score.high = exp(score.high / total);
    score.arithmetic /= total;
    return score;
}

/* Only some of a search's candidates meet guard inputs, and their figures must compare with the others'. */
static double worst_in_suite(const struct trial *trial, const struct space *space,
                             const struct suite *suite) {
    double worst = NAN;
    for (size_t i = 0; i < trial->measurement_count; i++)
        if (suite_position(suite, space, &trial->measurements[i]) < suite->count)
            worst = fmin(worst, trial->measurements[i].speedup);
    return worst;
}

void trial_set_score(struct trial *trial, const struct space *space, const struct suite *suite) {
    struct score score = score_trial(trial, space, suite);
    for (size_t i = 0; i < trial->measurement_count; i++)
        if (trial->measurements[i].temp_bytes > trial->temp_bytes)
            trial->temp_bytes = trial->measurements[i].temp_bytes;
    if (trial->status != STATUS_OK || !score.worst)
        return;
    trial->score = score.value;
    trial->score_low = score.low;
    trial->score_high = score.high;
    trial->arithmetic_score = score.arithmetic;
    trial->worst_speedup =
        trial->stage == STAGE_SEARCH ? worst_in_suite(trial, space, suite) : score.worst->speedup;
}

double loss_of(double speedup) {
    return 1 / speedup - 1;
}

double lowest_speedup(double max_regression) {
    return 1 / (1 + max_regression);
}
