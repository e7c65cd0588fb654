#include "tuner/stats/summary.h"

#include "tuner/base/alloc.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile(double *values, size_t count, double fraction) {
    if (!count)
        return NAN;
    qsort(values, count, sizeof *values, ascending);
    double position = fraction * (double)(count - 1);
    size_t below = (size_t)position;
    return below + 1 < count
               ? values[below] + (position - (double)below) * (values[below + 1] - values[below])
               : values[below];
}

static double *widened(const struct samples *samples) {
    double *values = xcalloc(samples->count, sizeof *values);
    for (size_t i = 0; i < samples->count; i++)
        values[i] = samples->items[i];
    return values;
}

double samples_quantile(const struct samples *samples, double fraction) {
    double *values = widened(samples);
    double result = quantile(values, samples->count, fraction);
    free(values);
    return result;
}

double samples_centre(const struct samples *samples) {
    double *values = widened(samples);
    size_t cut = (samples->count + 1) / 4;
    double sum = 0;
    qsort(values, samples->count, sizeof *values, ascending);
    for (size_t i = cut; i + cut < samples->count; i++)
        sum += values[i];
    free(values);
    return samples->count ? sum / (double)(samples->count - 2 * cut) : NAN;
}

/* Student's t at 97.5%; past the table, the first terms of its series. */
static double t_quantile(size_t freedom) {
    static const double exact[] = {INFINITY, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
    double n = (double)freedom;
    return freedom < COUNT_OF(exact) ? exact[freedom] : 1.96 + 2.372 / n + 3.2 / (n * n);
}

/* Welford's running mean and variance. */
struct moments {
    size_t count;
    double mean;
    double squares;
};

static void add_value(struct moments *moments, double value) {
    double step = value - moments->mean;
    moments->mean += step / (double)++moments->count;
    moments->squares += step * (value - moments->mean);
}

static double standard_error(const struct moments *moments) {
    double count = (double)moments->count;
    return sqrt(moments->squares / (count - 1) / count);
}

static double half_width_of_mean(const struct moments *moments) {
    return t_quantile(moments->count - 1) * standard_error(moments);
}

static struct moments means_of_passes(const struct round *rounds, size_t count) {
    struct moments passes = {0};
    struct moments pass = {0};
    for (size_t i = 0; i < count; i++) {
        add_value(&pass, rounds[i].log_speedup);
        if (i + 1 == count || rounds[i + 1].pass != rounds[i].pass) {
            add_value(&passes, pass.mean);
            pass = (struct moments){0};
        }
    }
    return passes;
}

struct agreement passes_agreement(const struct round *rounds, size_t count) {
    struct moments passes = means_of_passes(rounds, count);
    return (struct agreement){passes.count, passes.count > 1 ? standard_error(&passes) : 0};
}

double interval_half_width(const struct round *rounds, size_t count, double seconds) {
    const double relative_floor = 0.004;
    const double timer_tick = 32e-9;
    struct moments all = {0};
    struct moments passes = means_of_passes(rounds, count);
    if (count < 2)
        return INFINITY;
    for (size_t i = 0; i < count; i++)
        add_value(&all, rounds[i].log_speedup);
    double scatter = fmax(half_width_of_mean(&all), passes.count > 1 ? half_width_of_mean(&passes) : 0);
    return hypot(scatter, relative_floor + timer_tick / seconds);
}

enum finding finding_of(const struct measurement *measurement) {
    const double widening = 1.75; /* Takes Student's t for five passes from 95% to over 99%. */
    double gain = log(measurement->speedup);
    if (!(fabs(gain) > widening * log(measurement->high / measurement->speedup)))
        return FINDING_UNCLEAR;
    return gain > 0 ? FINDING_FASTER : FINDING_SLOWER;
}

double samples_noise(const struct samples *samples) {
    double count = (double)samples->count;
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < samples->count; i++)
        mean += samples->items[i] / count;
    for (size_t i = 0; i < samples->count; i++)
        squares += (samples->items[i] - mean) * (samples->items[i] - mean);
    return count > 1 ? sqrt(squares / (count - 1)) / mean : NAN;
}
