#include "tests/unit/check.h"
#include "tuner/base/alloc.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(policies_are_alike_if_their_shapes_agree),
        cmocka_unit_test(the_best_shape_is_found_but_does_not_take_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
