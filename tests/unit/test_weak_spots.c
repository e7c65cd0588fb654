#include "tests/unit/check.h"

#include "tuner/confirm/weak_spots.h"

#include <stdlib.h>

static struct workload named(const struct target *target, const char *name) {
    struct workload input;
    assert_true(workload_parse(target->space, name, &input, &(struct error){0}));
    return input;
}

static bool has(struct weak_spots spots, struct workload input) {
    for (size_t i = 0; i < spots.count; i++)
        if (workload_equal(&spots.items[i].input, &input))
            return true;
    return false;
}

/* A small tile gains on short segments, unless one huge segment is among them. */
static struct weak_spots spots_of(const struct target *target, int64_t above, int64_t up_to) {
    struct timed_input known[] = {
        {named(target, "elements=3000001,segment=9000,layout=one_huge,entropy=1,data=single_bin"), 0.53},
        {named(target, "elements=5000,segment=900,layout=uniform,entropy=1"), 0.4},
        {named(target, "elements=70001,segment=15,layout=one_huge,entropy=1"), 1.3},
        {named(target, "elements=70001,segment=3,layout=uniform,entropy=1"), 2.5},
    };
    struct suite suite;
    assert_true(suite_init(&suite, target, "", "", &(struct error){0}));
    struct guard_source source = {target, &suite, guards_all(target->space), {7}};
    struct rule rule = rule_for_everything(0);
    rule.above[0] = above;
    rule.up_to[0] = up_to;
    rule.up_to[1] = 112;
    const struct weak_spots spots =
        weak_spots_of(&source, &rule, (struct timed_inputs){known, COUNT_OF(known)});
    for (size_t i = 0; i < spots.count; i++)
        assert_true(guard_input_suits(&source, &spots.items[i].input) &&
                    spots.items[i].input.values[1] <= 112);
    suite_free(&suite);
    return spots;
}

TEST(each_kind_of_loss_is_tried_inside_the_rule_and_its_worst_input_with_each_guard) {
    const struct target target = shipped_target("segmented_radix_sort", "I32");
    const struct weak_spots spots = spots_of(&target, 0, 1 << 21);
    assert_true(
        has(spots, named(&target, "elements=2^21,segment=112,layout=one_huge,entropy=1,data=single_bin")));
    assert_true(has(spots, named(&target, "elements=5000,segment=112,layout=uniform,entropy=1")));
    assert_true(
        has(spots, named(&target, "elements=70001,segment=15,layout=one_huge,entropy=1,data=long_runs")));
    assert_false(
        has(spots, named(&target, "elements=70001,segment=3,layout=uniform,entropy=1,data=long_runs")));
    free(spots.items);
    space_free(target.space);
}

TEST(a_rule_beyond_a_guards_reach_has_stand_ins_at_both_ends) {
    const struct target target = shipped_target("segmented_radix_sort", "I32");
    const struct weak_spots spots = spots_of(&target, 1 << 23, 1 << 26);
    assert_true(has(spots, named(&target, "elements=2^22,segment=112,layout=one_huge,entropy=0.201")));
    assert_true(has(spots, named(&target, "elements=2^22,segment=2,layout=one_huge,entropy=0.201")));
    assert_true(has(spots, named(&target, "elements=2^24,segment=112,layout=pareto,entropy=0.201")));
    free(spots.items);
    space_free(target.space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_loss_is_tried_inside_the_rule_and_its_worst_input_with_each_guard),
        cmocka_unit_test(a_rule_beyond_a_guards_reach_has_stand_ins_at_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
