#include "tuner/search/model.h"

#include "tuner/search/kriging.h"
#include "tuner/space/values.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEADERS_TRAINED = 300,
    OTHERS_TRAINED = 200,
    KRIGING_FADES_FROM = 100,
    KRIGING_ENDS_AT = 200,
    MOST_FORMULAS = 16,
    MAX_FEATURES = 2 * MAX_PARAMETERS + MOST_FORMULAS,
};

/* Counts of threads and items do better or worse by their powers of two. Finely graded values don't. */
static bool has_alignment(const struct parameter *parameter) {
    return parameter->kind == PARAMETER_INTEGER && parameter->value_count > 4 &&
           parameter->value_count <= 100;
}

/* The parameters; then the space's [shape] formulas, such as the tile size, and its [hints]; then alignments.
 */
static void describe(const struct model *model, const struct policy *policy, float *features) {
    const struct space *space = model->target->space;
    for (size_t i = 0; i < space->parameter_count; i++)
        *features++ = policy->values[i] == INACTIVE
                          ? -1
                          : (float)parameter_position(&space->parameters[i], policy->values[i]);
    for (size_t i = 0; space->parameter_count + i < model->plain_width; i++) {
        const struct formula *formula =
            i < space->shape.count ? &space->shape.items[i] : &space->hints.items[i - space->shape.count];
        int64_t value = 0;
        *features++ = policy_evaluate(model->target, policy, formula, &value) ? (float)value : -1;
    }
    for (size_t i = 0; model->width > model->plain_width && i < space->parameter_count; i++)
        if (has_alignment(&space->parameters[i]))
            *features++ = policy->values[i] && policy->values[i] != INACTIVE
                              ? (float)__builtin_ctzll((unsigned long long)policy->values[i])
                              : 0;
}

static void lay_out(struct model *model, const struct target *target, size_t count) {
    const struct space *space = target->space;
    size_t formulas = space->shape.count + space->hints.count;
    *model = (struct model){.target = target};
    model->plain_width = space->parameter_count + (formulas < MOST_FORMULAS ? formulas : MOST_FORMULAS);
    model->width = model->plain_width;
    if (count >= KRIGING_ENDS_AT)
        return;
    model->kriging_share =
        0.85 * fmin(1, (double)(KRIGING_ENDS_AT - count) / (KRIGING_ENDS_AT - KRIGING_FADES_FROM));
    for (size_t i = 0; i < space->parameter_count; i++)
        model->width += has_alignment(&space->parameters[i]);
}

/* It learns ranks, stretched at the top: how bad the bad ones are matters little. Failures rank last. */
void model_fit(struct model *model, const struct target *target, const struct ranked *ranking, size_t count,
               struct rng *rng) {
    const struct space *space = target->space;
    size_t most = LEADERS_TRAINED + OTHERS_TRAINED;
    size_t rows = count < most ? count : most;
    lay_out(model, target, count);
    float *features = xcalloc(rows * model->width, sizeof *features);
    double *values = xcalloc(rows, sizeof *values);
    double *costs = xcalloc(rows, sizeof *costs);
    bool is_category[MAX_FEATURES] = {0};
    for (size_t i = 0; i < space->parameter_count; i++)
        is_category[i] = space->parameters[i].kind != PARAMETER_INTEGER;
    for (size_t row = 0; row < rows; row++) {
        size_t place = row;
        if (row >= LEADERS_TRAINED && count > most)
            place = LEADERS_TRAINED + rng_below(rng, count - LEADERS_TRAINED);
        const struct observation *observation = ranking[place].observation;
        double standing = observation->failed ? 1 : (double)place / (double)count;
        describe(model, &observation->policy, features + row * model->width);
        values[row] = -log(standing + 0.03);
        costs[row] = observation->compile_seconds > 0 ? log(observation->compile_seconds) : 0;
    }
    const struct training_set set = {features, is_category, model->width, values, costs, rows};
    model->forest = forest_fit(&set, rng);
    model->kriging = model->kriging_share > 0 ? kriging_fit(&set) : NULL;
    free(costs);
    free(values);
    free(features);
}

struct prediction model_predict(const struct model *model, const struct policy *policy) {
    float features[MAX_FEATURES];
    describe(model, policy, features);
    struct prediction prediction = forest_predict(model->forest, features);
    if (model->kriging) {
        struct prediction smooth = kriging_predict(model->kriging, features);
        prediction.value += model->kriging_share * (smooth.value - prediction.value);
        prediction.spread += model->kriging_share * (smooth.spread - prediction.spread);
    }
    return prediction;
}

void model_free(struct model *model) {
    forest_free(model->forest);
    kriging_free(model->kriging);
}
