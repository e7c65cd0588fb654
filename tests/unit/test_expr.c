#include "tests/unit/check.h"

/* x is 6, and `off` is inactive. */
static bool bind(void *scope, const char *name, struct binding *binding, struct error *error) {
    (void)scope;
    *binding = (struct binding){strcmp(name, "off") == 0, 0};
    return binding->slot || strcmp(name, "x") == 0 || FAIL(error, EXIT_BAD_INPUT, "unknown name");
}

static enum expr_outcome evaluate(const char *text, int64_t *value) {
    struct arena arena = {0};
    struct error error = {0};
    const struct expr *expr = expr_parse(text, bind, NULL, &arena, &error);
    if (!expr)
        fail_msg("%s: %s", text, error.message);
    enum expr_outcome outcome = expr_evaluate(expr, (const int64_t[]){6, INACTIVE}, value);
    arena_free(&arena);
    return outcome;
}

TEST(operators_mean_what_they_mean_in_c) {
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"1 + 2 * x", 13},  {"x - 2 - 1", 3},        {"-7 / 2", -3},   {"-7 % 2", -1},
        {"0 || x", 1},      {"1 || 0 && 0", 1},      {"!x == 0", 1},   {"x > 5 ? 10 : 20", 10},
        {"3 * 2^4", 48},    {"min(x, 4, 9)", 4},     {"max(x, 4)", 6}, {"position(x, 2, 4, 6)", 2},
        {"x IN (1, 6)", 1}, {"x = 6 AND x <> 7", 1}, {"NOT x = 5", 1}, {"0 && 1 / 0", 0},
        {"1 || off", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t value = 0;
        if (evaluate(cases[i].text, &value) != EXPR_VALUE || value != cases[i].value)
            fail_msg("%s gave %lld", cases[i].text, (long long)value);
    }
}

TEST(overflow_and_division_by_zero_have_no_value) {
    static const char *const cases[] = {"1 / (x - 6)", "1 % 0", "2^62 * x", "2^64", "2^62 + 2^62"};
    int64_t value = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(evaluate(cases[i], &value), EXPR_UNDEFINED);
    assert_int_equal(evaluate("off + 1 > 2", &value), EXPR_INACTIVE);
}

TEST(malformed_and_bottomless_expressions_are_refused) {
    struct text deep = {0};
    for (int i = 0; i < 100000; i++)
        text_add(&deep, "(");
    const char *const cases[] = {"", "x +", "(x", "x x", "y", "\"y\" == 1", "min()", "1.5", deep.data};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena arena = {0};
        struct error error = {0};
        if (expr_parse(cases[i], bind, NULL, &arena, &error))
            fail_msg("%.20s was accepted", cases[i]);
        assert_int_equal(error.status, EXIT_BAD_INPUT);
        arena_free(&arena);
    }
    free(deep.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_mean_what_they_mean_in_c),
        cmocka_unit_test(overflow_and_division_by_zero_have_no_value),
        cmocka_unit_test(malformed_and_bottomless_expressions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
