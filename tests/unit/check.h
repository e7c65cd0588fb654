/* cmocka, with what it needs included first, and what the unit tests share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tuner/space/load.h"
#include "tuner/space/target.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

static inline void assert_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%.9g is not within %g of %.9g", value, tolerance, expected);
}

static inline void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}

/* Frees the text. */
static inline void assert_text(char *text, const char *expected) {
    assert_string_equal(text, expected);
    free(text);
}

/* A shipped algorithm on sm_90. The caller frees its space. */
static inline struct target shipped_target(const char *algorithm, const char *type) {
    struct error error = {0};
    struct target target = {0};
    struct space *space = space_find(algorithm, &error);
    if (!space || !target_init(&target, space, type, NULL, &error))
        abort();
    target.arch = 90;
    target.compiler = 1300;
    return target;
}
