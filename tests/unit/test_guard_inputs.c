#include "tests/unit/check.h"

#include "tuner/space/guard_inputs.h"
#include "tuner/space/load.h"

enum { DRAWS = 1000 };

struct draws {
    guard_set missed;
    int special; /* How many are of the space's first special call. */
};

static struct draws draw_for(const char *algorithm, const char *type) {
    struct error error = {0};
    struct space *space = space_find(algorithm, &error);
    struct target target;
    struct suite suite;
    assert_true(space && target_init(&target, space, type, NULL, &error) &&
                suite_init(&suite, &target, "", "", &error));
    struct guard_source source = {&target, &suite, guards_all(space), {7}};
    struct draws draws = {guards_all(space) & ~(guard_set)1, 0};
    for (int i = 0; i < DRAWS; i++) {
        struct workload input;
        assert_true(guard_input_draw(&source, &input));
        for (size_t j = 1; j < space->guard_count; j++) {
            const struct guard *guard = &space->guards[j];
            const double value = input.values[guard->axis];
            if (guard->is_range ? value >= guard->values.items[0] && value < guard->values.items[1]
                                : value == guard->values.items[0])
                draws.missed &= ~((guard_set)1 << j);
        }
        draws.special +=
            space->special_calls.count && workload_meets(&target, &input, space->special_calls.items);
    }
    suite_free(&suite);
    space_free(space);
    return draws;
}

TEST(every_shape_that_a_result_serves_is_drawn) {
    static const char *const targets[][2] = {{"radix_sort_keys_general", "I8"},
                                             {"radix_sort_pairs_general", "F64/B12"},
                                             {"segmented_radix_sort_pairs_general", "F32"},
                                             {"segmented_sort_general", "I32"},
                                             {"segmented_reduce_max", "F16"},
                                             {"histogram_range_wide", "U8"}};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        assert_int_equal(draw_for(targets[i][0], targets[i][1]).missed, 0);
}

TEST(special_calls_get_their_share_where_a_target_has_any) {
    assert_in_range(draw_for("radix_sort_keys_general", "U64").special, DRAWS / 2, DRAWS * 3 / 4);
    assert_in_range(draw_for("histogram_even", "U8").special, DRAWS / 2, DRAWS * 9 / 10);
    assert_int_equal(draw_for("histogram_even", "I32").special, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_that_a_result_serves_is_drawn),
        cmocka_unit_test(special_calls_get_their_share_where_a_target_has_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
