#include "tuner/base/units.h"

#include "tuner/base/alloc.h"

#include "tuner/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static bool read_digits(const char **at, int64_t *value) {
    const char *const first = skip_blanks(*at);
    const char *digit = first;
    for (*value = 0; *digit >= '0' && *digit <= '9'; digit++)
        if (__builtin_mul_overflow(*value, 10, value) || __builtin_add_overflow(*value, *digit - '0', value))
            return false;
    *at = skip_blanks(digit);
    return digit > first;
}

static bool read_integer(const char *at, int64_t *value) {
    at = skip_blanks(at);
    *value = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    do {
        int64_t base = 0;
        int64_t exponent = 1;
        if (!read_digits(&at, &base))
            return false;
        if (*at == '^' && (at++, !read_digits(&at, &exponent) || exponent > 62))
            return false;
        while (exponent-- > 0)
            if (__builtin_mul_overflow(*value, base, value))
                return false;
    } while (*at++ == '*');
    return at[-1] == '\0' && *value != INT64_MIN;
}

bool parse_integer(const char *text, int64_t *value, struct error *error) {
    return read_integer(text, value) ||
           FAIL(error, EXIT_BAD_INPUT, "'%s' is not a whole number such as 256, 2^28 or 3*2^21", text);
}

/* Plain decimals only: strtod alone would also take "inf", "nan" and hexadecimal. */
static bool read_decimal(const char **at, double *value) {
    char *end = NULL;
    *value = strtod(*at, &end);
    size_t length = (size_t)(end - *at);
    bool ok = length && strspn(*at, "0123456789.eE+- \t") >= length && isfinite(*value);
    *at = skip_blanks(end);
    return ok;
}

bool parse_number(const char *text, double *value, struct error *error) {
    int64_t integer = 0;
    const char *at = text;
    if (read_integer(text, &integer)) {
        *value = (double)integer;
        return true;
    }
    return (read_decimal(&at, value) && !*at) ||
           FAIL(error, EXIT_BAD_INPUT, "'%s' is not a number such as 0.201, 256 or 2^28", text);
}

bool parse_duration(const char *text, double *seconds, struct error *error) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"min", 60}, {"sec", 1}, {"d", 86400}, {"h", 3600}, {"m", 60}, {"s", 1}};
    const char *at = text;
    bool ok = true;
    *seconds = 0;
    do {
        double amount = 0;
        bool is_first = at == text;
        ok = read_decimal(&at, &amount) && amount >= 0;
        double unit = is_first && !*at ? 1 : 0;
        for (size_t i = 0; i < sizeof units / sizeof *units && unit == 0; i++) {
            if (strncasecmp(at, units[i].name, strlen(units[i].name)) == 0) {
                unit = units[i].seconds;
                at = skip_blanks(at + strlen(units[i].name));
            }
        }
        ok = ok && unit > 0;
        *seconds += amount * unit;
    } while (ok && *at);
    return (ok && *seconds > 0 && *seconds < 1e9) ||
           FAIL(error, EXIT_BAD_INPUT, "'%s' is not a duration such as 90s, 10m or 1h30m", text);
}

bool parse_time_of_day(const char *text, time_t from, double *seconds, struct error *error) {
    static const char *const formats[] = {" %I:%M %p ", " %I %p ", " %H:%M:%S ", " %H:%M "};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct tm read = {0};
        struct tm today;
        const char *end = strptime(text, formats[i], &read);
        if (!end || *end || !localtime_r(&from, &today))
            continue;
        *seconds = 0;
        for (int day = today.tm_mday; *seconds <= 0; day++) {
            struct tm then = {.tm_year = today.tm_year,
                              .tm_mon = today.tm_mon,
                              .tm_mday = day,
                              .tm_hour = read.tm_hour,
                              .tm_min = read.tm_min,
                              .tm_sec = read.tm_sec,
                              .tm_isdst = -1};
            *seconds = difftime(mktime(&then), from);
        }
        return true;
    }
    return FAIL(error, EXIT_BAD_INPUT, "'%s' is not a time of day such as 07:00 or 6:30pm", text);
}

bool parse_percentage(const char *text, double *fraction, struct error *error) {
    const char *at = text;
    if (strcasecmp(text, "none") == 0) {
        *fraction = INFINITY;
        return true;
    }
    if (!read_decimal(&at, fraction) || *fraction < 0 || (*at && strcmp(at, "%") != 0))
        return FAIL(error, EXIT_BAD_INPUT, "'%s' is not a percentage such as 3%%, or 'none'", text);
    if (!*at && *fraction > 0 && *fraction < 1)
        return FAIL(error, EXIT_BAD_INPUT, "'%s' could mean %g%% or %g%%; add the percent sign", text,
                    *fraction, 100 * *fraction);
    *fraction /= 100;
    return true;
}

bool parse_arch(const char *text, int *arch, struct error *error) {
    const char *at = text;
    int64_t major = 0;
    int64_t minor = 0;
    if (strncasecmp(at, "sm", 2) == 0)
        at += at[2] == '_' || at[2] == '-' ? 3 : 2;
    bool ok = read_digits(&at, &major) && major < 1000;
    if (ok && *at == '.') {
        at++;
        ok = read_digits(&at, &minor) && minor < 10;
        major = 10 * major + minor % 10;
    }
    if (!ok || *at || major < 50 || major > 999)
        return FAIL(error, EXIT_BAD_INPUT, "'%s' is not an architecture such as sm_90, sm107 or 10.7", text);
    *arch = (int)major;
    return true;
}

struct label number_label(double value) {
    struct label label;
    int exponent = 0;
    double odd = value;
    while (odd >= 2 && fmod(odd, 2) == 0) {
        odd /= 2;
        exponent++;
    }
    if (value > 4096 && odd == 1 && exponent < 63)
        snprintf(label.text, sizeof label.text, "2^%d", exponent);
    else if (value > 65536 && odd < 16 && exponent < 59)
        snprintf(label.text, sizeof label.text, "%.0f*2^%d", odd, exponent);
    else
        snprintf(label.text, sizeof label.text, "%.15g", value);
    return label;
}

struct label duration_label(double seconds) {
    struct label label;
    long whole = lround(fmax(seconds, 0));
    if (whole >= 3600)
        snprintf(label.text, sizeof label.text, "%ldh%02ldm", whole / 3600, whole / 60 % 60);
    else if (whole >= 120)
        snprintf(label.text, sizeof label.text, "%ldm%02lds", whole / 60, whole % 60);
    else
        snprintf(label.text, sizeof label.text, "%lds", whole);
    return label;
}

struct label time_label(double seconds) {
    struct label label;
    bool is_long = seconds >= 1e-3;
    snprintf(label.text, sizeof label.text, "%.4g %s", seconds * (is_long ? 1e3 : 1e6),
             is_long ? "ms" : "us");
    return label;
}

struct label bytes_label(double bytes) {
    static const char *const units[] = {"B", "kB", "MB", "GB"};
    struct label label;
    int unit = 0;
    for (; fabs(bytes) >= 999.5 && unit < 3; unit++)
        bytes /= 1000;
    snprintf(label.text, sizeof label.text, "%.3g %s", bytes, units[unit]);
    return label;
}

int release_of(const char *version) {
    char *minor = NULL;
    int major = (int)(strtol(version, &minor, 10) % 100);
    return 100 * major + (*minor ? (int)(strtol(minor + 1, NULL, 10) % 100) : 0);
}

long cccl_version_number(const char *version) {
    long number = 0;
    int parts = 0;
    for (long unit = 1000000; unit && isdigit((unsigned char)*version); unit /= 1000, parts++) {
        char *end = NULL;
        const long part = strtol(version, &end, 10);
        if (part > 999)
            return 0;
        number += part * unit;
        version = end + (*end == '.' && end[1]);
    }
    return parts >= 2 && !*version ? number : 0;
}
