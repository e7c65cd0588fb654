#include "tuner/search/kriging.h"

#include "tuner/base/alloc.h"

#include <math.h>
#include <stdlib.h>

/* What two points' differences add to their distance, shared out over the features that vary. Fitting these
 * to so few examples did worse than fixing them. */
static const float whole_range_apart = 1.7F;
static const float other_category = 0.4F;
static const float any_difference = 0.2F;
static const double noise = 0.01;

struct feature {
    size_t index;
    float if_different;
    float per_square;
};

struct kriging {
    struct feature *features; /* Those that vary. */
    size_t width;
    size_t count;
    float *examples; /* A row of `width` for each. */
    double *factor;  /* Cholesky's, of the covariances. */
    double *weights; /* The values less their mean, divided by the factor. */
    double *scratch;
    double mean;
    double deviation;
};

static void choose_features(struct kriging *model, const struct training_set *set) {
    for (size_t f = 0; f < set->width; f++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = 0; i < set->count; i++) {
            low = fminf(low, set->features[i * set->width + f]);
            high = fmaxf(high, set->features[i * set->width + f]);
        }
        if (high > low)
            *APPEND(model->features, model->width) =
                set->is_category[f] || high - low <= 1
                    ? (struct feature){f, other_category, 0}
                    : (struct feature){f, any_difference, whole_range_apart / ((high - low) * (high - low))};
    }
}

static double covariance(const struct kriging *model, const float *features, size_t example) {
    const float *row = model->examples + example * model->width;
    float distance = 0;
    for (size_t f = 0; f < model->width; f++) {
        float gap = features[model->features[f].index] - row[f];
        distance +=
            (float)(gap != 0) * model->features[f].if_different + gap * gap * model->features[f].per_square;
    }
    return model->width ? expf(-distance / (float)model->width) : 1;
}

static double dot(const double *a, const double *b, size_t count) {
    double sums[4] = {0}; /* Independent sums, which the compiler may not make by itself. */
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/* Divides the first `count` entries by the factor, in place. */
static void solve(const struct kriging *model, double *vector, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double *row = model->factor + i * model->count;
        vector[i] = (vector[i] - dot(row, vector, i)) / row[i];
    }
}

/* The point's covariances with the first `count` examples, divided by the factor. */
static void project(const struct kriging *model, const float *features, double *vector, size_t count) {
    for (size_t i = 0; i < count; i++)
        vector[i] = covariance(model, features, i);
    solve(model, vector, count);
}

struct kriging *kriging_fit(const struct training_set *set) {
    struct kriging *model = xcalloc(1, sizeof *model);
    size_t count = model->count = set->count;
    choose_features(model, set);
    model->examples = xcalloc(count * model->width, sizeof *model->examples);
    model->factor = xcalloc(count * count, sizeof *model->factor);
    model->weights = xcalloc(count, sizeof *model->weights);
    double *ones = model->scratch = xcalloc(count, sizeof *model->scratch);
    for (size_t i = 0; i < count; i++) {
        const float *features = set->features + i * set->width;
        double *row = model->factor + i * count;
        for (size_t f = 0; f < model->width; f++)
            model->examples[i * model->width + f] = features[model->features[f].index];
        project(model, features, row, i);
        row[i] = sqrt(fmax(1 + noise - dot(row, row, i), noise));
        model->weights[i] = set->values[i];
        ones[i] = 1;
    }
    solve(model, model->weights, count);
    solve(model, ones, count);
    model->mean = dot(ones, model->weights, count) / dot(ones, ones, count);
    for (size_t i = 0; i < count; i++)
        model->weights[i] -= model->mean * ones[i];
    model->deviation = sqrt(dot(model->weights, model->weights, count) / (double)count);
    return model;
}

struct prediction kriging_predict(struct kriging *model, const float *features) {
    double *vector = model->scratch;
    project(model, features, vector, model->count);
    return (struct prediction){model->mean + dot(vector, model->weights, model->count),
                               model->deviation * sqrt(fmax(1 - dot(vector, vector, model->count), 0)), 0};
}

void kriging_free(struct kriging *model) {
    if (!model)
        return;
    free(model->features);
    free(model->examples);
    free(model->factor);
    free(model->weights);
    free(model->scratch);
    free(model);
}
