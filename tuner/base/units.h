/* The ways people spell numbers, durations, percentages and architectures. */
#pragma once

#include "tuner/base/error.h"

#include <stdint.h>
#include <time.h>

/* 268435456, 2^28, 3*2^21 or -2. */
bool parse_integer(const char *text, int64_t *value, struct error *error);
/* An integer as above, or a decimal fraction. */
bool parse_number(const char *text, double *value, struct error *error);
/* 90s, 10m, 1h30m, 1.5h; a bare number is seconds. */
bool parse_duration(const char *text, double *seconds, struct error *error);
/* 07:00, 7:00, 7am or 6:30 pm, as the seconds from `from` until the local clock next shows it. */
bool parse_time_of_day(const char *text, time_t from, double *seconds, struct error *error);
/* 3% or 3, as 0.03; "none" is infinity. */
bool parse_percentage(const char *text, double *fraction, struct error *error);
/* sm_107, sm107, 107 or 10.7, as 107. */
bool parse_arch(const char *text, int *arch, struct error *error);

/* 1304 for "13.4.92". */
int release_of(const char *version);
/* 3006000 for "3.6" or "3.6.0", as CCCL_VERSION has it. Zero for any other form. */
long cccl_version_number(const char *version);

/* Returned by value, so that it can be an argument to printf. */
struct label {
    char text[48];
};

/* 2^28 and 3*2^21 for large round numbers, otherwise plain. parse_number() reads it back. */
struct label number_label(double value);
struct label duration_label(double seconds);
struct label time_label(double seconds);
struct label bytes_label(double bytes);
