#include "tests/unit/check.h"

#include "tuner/base/rng.h"
#include "tuner/stats/score.h"
#include "tuner/stats/summary.h"

TEST(the_centre_ignores_outliers) {
    float times[] = {10, 11, 900, 12, 13, 1, 11, 12};
    assert_near(samples_centre(&(struct samples){times, COUNT_OF(times)}), 11.5, 1e-9);
}

/* Each pass has a bias of its own, as each process has on a GPU. */
TEST(intervals_cover_the_truth_although_rounds_are_correlated) {
    enum { TRIES = 4000, ROUNDS = 10 };
    struct rng rng = {1};
    int misses = 0;
    int findings = 0;
    for (int i = 0; i < TRIES; i++) {
        struct round rounds[ROUNDS];
        double mean = 0;
        double bias = 0;
        for (int r = 0; r < ROUNDS; r++) {
            bias = r % 2 ? bias : 0.03 * rng_normal(&rng);
            rounds[r] = (struct round){bias + 0.01 * rng_normal(&rng), r / 2};
            mean += rounds[r].log_speedup / ROUNDS;
        }
        double width = interval_half_width(rounds, ROUNDS, 1);
        misses += fabs(mean) > width;
        findings += finding_of(&(struct measurement){.speedup = exp(mean), .high = exp(mean + width)}) !=
                    FINDING_UNCLEAR;
    }
    assert_in_range(misses, TRIES / 50, TRIES * 6 / 100);
    assert_in_range(findings, 1, TRIES / 100 - 1);
}

TEST(rounds_of_one_pass_count_as_one_opinion) {
    const struct round rounds[] = {{0.1, 1}, {0.3, 1}, {-0.1, 2}, {-0.1, 2}, {-0.1, 2}};
    assert_int_equal(passes_agreement(rounds, 2).passes, 1);
    assert_near(passes_agreement(rounds, 2).error, 0, 1e-12);
    assert_int_equal(passes_agreement(rounds, 5).passes, 2);
    assert_near(passes_agreement(rounds, 5).error, 0.15, 1e-12);
}

TEST(the_score_is_a_weighted_geometric_mean) {
    struct target target = shipped_target("reduce_sum", "I32");
    struct suite suite;
    struct measurement measurements[] = {{.workload = "elements=2^16", .speedup = 0.5},
                                         {.workload = "elements=2^28", .speedup = 2},
                                         {.workload = "elements=5", .speedup = 0.1}};
    struct trial trial = {.measurements = measurements, .measurement_count = COUNT_OF(measurements)};
    assert_true(suite_init(&suite, &target, "elements=2^16,2^28", "elements=2^28:2", &(struct error){0}));
    double small = 0.6;
    double large = 2 * (1 - sqrt(0.4 * 0.001));
    struct score score = score_trial(&trial, target.space, &suite);
    assert_near(score.value, pow(2, (large - small) / (large + small)), 1e-9);
    assert_near(score.arithmetic, (0.5 * small + 2 * large) / (large + small), 1e-9);
    assert_ptr_equal(score.worst, &measurements[2]); /* Outside the suite, but still a loss. */
    suite_free(&suite);
    space_free(target.space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_centre_ignores_outliers),
        cmocka_unit_test(intervals_cover_the_truth_although_rounds_are_correlated),
        cmocka_unit_test(rounds_of_one_pass_count_as_one_opinion),
        cmocka_unit_test(the_score_is_a_weighted_geometric_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
