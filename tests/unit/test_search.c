#include "tests/unit/check.h"
#include "tuner/base/alloc.h"
#include "tuner/search/guard_margins.h"
#include "tuner/search/strategy.h"
#include "tuner/space/points.h"

enum { PROPOSALS = 150 };

struct trial_run {
    struct target target;
    struct suite suite;
    struct history history;
    struct proposer proposer;
};

static void begin(struct trial_run *run) {
    run->target = shipped_target("histogram_even", "I32");
    assert_true(
        suite_init(&run->suite, &run->target, "elements=2^20;bins=32;entropy=1", "", &(struct error){0}));
    history_init(&run->history, &run->target, &run->suite,
                 (struct aims){.max_regression = INFINITY, .max_policies = 1}, NULL);
    run->proposer = (struct proposer){.history = &run->history, .rng = {1}};
}

static void end(struct trial_run *run) {
    proposer_free(&run->proposer);
    history_free(&run->history);
    suite_free(&run->suite);
    space_free(run->target.space);
}

static struct policy amended(const struct trial_run *run, struct policy policy, const char *changes) {
    assert_true(policy_amend(&run->target, changes, &policy, &(struct error){0}));
    return policy;
}

TEST(policies_are_alike_if_their_shapes_agree) {
    struct trial_run run;
    struct policy policy;
    begin(&run);
    proposer_draw(&run.proposer, &policy);
    policy = amended(&run, policy, "threads_per_block=256,pixels_per_thread=8,mem_preference=GMEM");
    struct policy same_shape = amended(&run, policy, "mem_preference=SMEM");
    struct policy same_tile = amended(&run, policy, "threads_per_block=512,pixels_per_thread=4");
    proposer_mark_seen(&run.proposer, &policy);
    proposer_mark_seen(&run.proposer, &policy);
    assert_int_equal(proposer_count_alike(&run.proposer, &same_shape), 1);
    assert_int_equal(proposer_count_alike(&run.proposer, &same_tile), 0);
    end(&run);
}

/* The gain depends on the shape alone, so a greedy search gives the best one most of its proposals. */
TEST(the_best_shape_is_found_but_does_not_take_over) {
    struct trial_run run;
    size_t at_the_peak = 0;
    begin(&run);
    for (size_t i = 0; i < PROPOSALS; i++) {
        struct observation seen = {
            .gains = xcalloc(1, sizeof(float)), .complete = true, .code = (int64_t)i + 1};
        assert_true(guided_strategy.propose(&run.proposer, &seen.policy));
        double threads = (double)policy_shape(&run.target, &seen.policy, "threads", 1);
        double items = (double)policy_shape(&run.target, &seen.policy, "tile", 1) / threads;
        seen.gains[0] = (float)(-fabs(log(threads / 256)) - fabs(log(items / 8)));
        at_the_peak += threads == 256 && items == 8;
        proposer_mark_seen(&run.proposer, &seen.policy);
        history_add(&run.history, seen);
    }
    assert_in_range(at_the_peak, 1, 2 * PROPOSALS / 5);
    end(&run);
}

TEST(a_leader_that_loses_on_a_guard_is_tried_with_each_struct_of_the_default) {
    struct trial_run run = {.target = shipped_target("segmented_sort", "I32")};
    struct policy standard;
    struct workload input;
    assert_true(suite_init(&run.suite, &run.target, "elements=2^22;segment=128;layout=uniform;entropy=1", "",
                           &(struct error){0}));
    history_init(&run.history, &run.target, &run.suite,
                 (struct aims){.max_regression = 0.03, .max_policies = 1}, NULL);
    run.proposer = (struct proposer){.history = &run.history, .rng = {1}};
    do
        proposer_draw(&run.proposer, &standard);
    while (!proposer_allows(&run.proposer, &standard));
    standard = amended(
        &run, standard,
        "large_segment.threads_per_block=256,large_segment.items_per_thread=23,large_segment.radix_bits=6,"
        "medium_segment.threads_per_warp=16,medium_segment.items_per_thread=7,"
        "small_segment.threads_per_warp=2");
    proposer_add_seed(&run.proposer, &standard, false);
    proposer_mark_seen(&run.proposer, &standard);

    const struct policy only_medium = amended(&run, standard, "medium_segment.threads_per_warp=32");
    const struct policy only_large = amended(&run, standard, "large_segment.items_per_thread=8");
    struct observation leader = {.policy = amended(&run, only_medium, "large_segment.items_per_thread=8"),
                                 .gains = xcalloc(1, sizeof(float)),
                                 .complete = true};
    leader.gains[0] = 2;
    assert_true(workload_parse(run.target.space, "elements=2^22,segment=128,layout=one_huge,entropy=1",
                               &input, &(struct error){0}));
    guard_margins_add(&run.history, &leader, &input, 0.5);
    proposer_mark_seen(&run.proposer, &leader.policy);
    history_add(&run.history, leader);
    const struct policy *const expected[] = {&only_medium, &only_large};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        struct policy proposed;
        assert_true(guided_strategy.propose(&run.proposer, &proposed));
        assert_true(policy_equal(&proposed, expected[i]));
        proposer_mark_seen(&run.proposer, &proposed);
    }
    end(&run);
}

TEST(a_guard_speaks_for_larger_sizes_but_not_for_other_segments) {
    /* By size, then by segment. Short segments are too slow for guard inputs at any tuned size. */
    const double seconds[] = {0.03, 0.003, 0.5, 0.02};
    struct trial_run run = {.target = shipped_target("segmented_radix_sort", "I32")};
    struct history history;
    struct observation seen = {0};
    struct workload input;
    assert_true(suite_init(&run.suite, &run.target,
                           "elements=2^22,2^25;segment=16,128;layout=uniform;entropy=1", "",
                           &(struct error){0}));
    history_init(&history, &run.target, &run.suite, (struct aims){.max_regression = 0.03, .max_policies = 4},
                 seconds);
    assert_true(workload_parse(run.target.space, "elements=4000001,segment=120,layout=one_huge,entropy=1",
                               &input, &(struct error){0}));
    guard_margins_add(&history, &seen, &input, 0.5);
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        const double margin = guard_margin_in(&history, &seen, history.cells[i]);
        assert_true(i % 2 ? margin < -0.6 : isnan(margin));
    }
    observation_free(&seen);
    history_free(&history);
    end(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(policies_are_alike_if_their_shapes_agree),
        cmocka_unit_test(the_best_shape_is_found_but_does_not_take_over),
        cmocka_unit_test(a_leader_that_loses_on_a_guard_is_tried_with_each_struct_of_the_default),
        cmocka_unit_test(a_guard_speaks_for_larger_sizes_but_not_for_other_segments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
