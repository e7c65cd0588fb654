/* Summaries of samples, and the uncertainty of a ratio of times. */
#pragma once

#include "db/records.h"

/* The mean of the middle half: as robust as a median, but not stuck to the timer's ticks. NAN with no
 * samples. */
double samples_centre(const struct samples *samples);
/* The standard deviation over the mean. NAN with fewer than two samples. */
double samples_noise(const struct samples *samples);
double samples_quantile(const struct samples *samples, double fraction);
/* Sorts the values in place. */
double quantile(double *values, size_t count, double fraction);

/* The log of a speed-up, from one round in which a subject and the default ran side by side. */
struct round {
    double log_speedup;
    int pass; /* Rounds of one pass share a process, its data and its memory. Ascending. */
};

/* Half the width of the 95% interval of the log speed-up, for runs that take about `seconds`. It covers the
 * scatter between rounds, that between passes, and a floor for what neither can show. Infinite with one
 * round. */
double interval_half_width(const struct round *rounds, size_t count, double seconds);

enum finding { FINDING_UNCLEAR, FINDING_FASTER, FINDING_SLOWER };

/* Stricter than the interval: a table has hundreds of rows, and under 1% of them should get a finding by
 * chance. */
enum finding finding_of(const struct measurement *measurement);

struct agreement {
    size_t passes;
    double error; /* The standard error of their mean log speed-up; zero for a single pass. */
};

struct agreement passes_agreement(const struct round *rounds, size_t count);
