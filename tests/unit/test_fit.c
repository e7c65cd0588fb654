#include "tests/unit/check.h"

#include "tuner/base/rng.h"
#include "tuner/confirm/fit.h"

enum { SIZES = 5, BINS = 4, POLICIES = 4 };

static double sizes[SIZES] = {1024, 8192, 65536, 1048576, 16777216};
static double bins[BINS] = {32, 256, 257, 2048};
static const struct policy policies[POLICIES] = {{{0}}, {{1}}, {{2}}, {{3}}};
static double gains[POLICIES * SIZES * BINS];
static const struct fit_grid grid = {{0, 1}, {{sizes, SIZES}, {bins, BINS}}, policies, POLICIES, gains};

/* The number of the policy in use, or -1 for the default. */
static int used_at(const struct rules *rules, double size, double bin_count) {
    size_t index = rules_choose(rules, &(struct workload){{size, bin_count}});
    return index < rules->policy_count ? (int)rules->policies[index].values[0] : -1;
}

TEST(specialists_get_their_own_regions) {
    struct rules rules;
    for (size_t s = 0; s < SIZES; s++) {
        for (size_t b = 0; b < BINS; b++) {
            *fit_gain(&grid, 0, s, b) = b < 2 ? 0.02 : NAN;
            *fit_gain(&grid, 1, s, b) = b >= 2 && s >= 3 ? 0.03 : NAN;
            *fit_gain(&grid, 2, s, b) = 0.0001; /* Not worth a policy. */
            *fit_gain(&grid, 3, s, b) = NAN;
        }
    }
    assert_near(fit_rules(&grid, 3, &rules), 10 * 0.02 + 4 * 0.03, 1e-9);
    assert_int_equal(rules.count, 2);
    assert_int_equal(used_at(&rules, 5, 256), 0);
    assert_int_equal(used_at(&rules, 1e9, 257), 1);
    assert_true(used_at(&rules, 1048575, 257) == -1);
    fit_rules(&grid, 1, &rules);
    assert_true(used_at(&rules, 1e9, 257) == -1);
}

TEST(no_policy_is_used_beside_a_workload_where_it_loses) {
    struct rng rng = {1};
    int uses = 0;
    for (int i = 0; i < 150; i++) {
        struct rules rules;
        for (size_t cell = 0; cell < COUNT_OF(gains); cell++)
            gains[cell] = rng_unit(&rng) < 0.2 ? NAN : 0.02 * rng_unit(&rng);
        fit_rules(&grid, 3, &rules);
        assert_in_range(rules.policy_count, 0, 3);
        for (size_t s = 0; s < 2 * SIZES - 1; s++) {
            for (size_t b = 0; b < 2 * BINS - 1; b++) {
                double size = (sizes[s / 2] + sizes[(s + 1) / 2]) / 2;
                double bin_count = (bins[b / 2] + bins[(b + 1) / 2]) / 2;
                int used = bin_count == floor(bin_count) ? used_at(&rules, size, bin_count) : -1;
                uses += used >= 0;
                for (size_t corner = 0; used >= 0 && corner < 4; corner++)
                    assert_true(*fit_gain(&grid, (size_t)used, (s + corner / 2) / 2, (b + corner % 2) / 2) >=
                                0);
            }
        }
    }
    assert_true(uses > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specialists_get_their_own_regions),
        cmocka_unit_test(no_policy_is_used_beside_a_workload_where_it_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
