#include "tests/unit/check.h"

#include "tuner/base/rng.h"
#include "tuner/base/units.h"

TEST(architectures_are_read_as_people_spell_them) {
    static const char *const spellings[] = {"sm107", "sm_107", "SM_107", "107", "10.7"};
    static const char *const wrong[] = {"", "sm_", "hopper", "sm_90x", "-90", "9.0.0"};
    int arch = 0;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_true(parse_arch(spellings[i], &arch, &(struct error){0}));
        assert_int_equal(arch, 107);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(parse_arch(wrong[i], &arch, &(struct error){0}));
}

TEST(integers_take_powers_and_refuse_overflow) {
    static const char *const wrong[] = {"", "2^", "2^63", "9223372036854775808", "4*2^62", "1.5", "12x"};
    int64_t value = 0;
    assert_true(parse_integer("3*2^21", &value, &(struct error){0}));
    assert_int_equal(value, 6291456);
    assert_true(parse_integer("-2", &value, &(struct error){0}));
    assert_true(value == -2);
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(parse_integer(wrong[i], &value, &(struct error){0}));
}

TEST(durations_add_their_parts) {
    static const char *const same[] = {"90m", "1h30m", "1.5h", "5400", "5400s"};
    static const char *const wrong[] = {"", "m", "-5s", "10x", "nan", "inf"};
    double seconds = 0;
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_true(parse_duration(same[i], &seconds, &(struct error){0}));
        assert_near(seconds, 5400, 1e-9);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(parse_duration(wrong[i], &seconds, &(struct error){0}));
}

TEST(a_time_of_day_is_the_next_one_also_when_the_clocks_change) {
    const time_t evening = 1774729800; /* 21:30 in Berlin, on the eve of summer time in 2026. */
    double seconds = 0;
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    assert_true(parse_time_of_day("07:00", evening, &seconds, &(struct error){0}));
    assert_near(seconds, 8.5 * 3600, 0);
    assert_true(parse_time_of_day("11pm", evening, &seconds, &(struct error){0}));
    assert_near(seconds, 1.5 * 3600, 0);
    assert_false(parse_time_of_day("25:00", evening, &seconds, &(struct error){0}));
    assert_false(parse_time_of_day("7", evening, &seconds, &(struct error){0}));
}

TEST(a_bare_fraction_is_no_percentage) {
    struct error error = {0};
    double fraction = 0;
    assert_true(parse_percentage("6.5%", &fraction, &error));
    assert_near(fraction, 0.065, 1e-12);
    assert_false(parse_percentage("0.03", &fraction, &error));
    assert_holds(error.message, "add the percent sign");
}

TEST(labels_read_back_as_the_same_number) {
    struct rng rng = {1};
    for (int i = 0; i < 5000; i++) {
        double value = ldexp((double)rng_below(&rng, 1000), (int)rng_below(&rng, 36));
        double read = -1;
        assert_true(parse_number(number_label(value).text, &read, &(struct error){0}));
        assert_near(read, value, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(architectures_are_read_as_people_spell_them),
        cmocka_unit_test(integers_take_powers_and_refuse_overflow),
        cmocka_unit_test(durations_add_their_parts),
        cmocka_unit_test(a_time_of_day_is_the_next_one_also_when_the_clocks_change),
        cmocka_unit_test(a_bare_fraction_is_no_percentage),
        cmocka_unit_test(labels_read_back_as_the_same_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
