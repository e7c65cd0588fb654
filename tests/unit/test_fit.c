#include "tests/unit/check.h"

#include "tuner/base/rng.h"
#include "tuner/confirm/fit.h"
#include "tuner/space/axes.h"

#include <stdlib.h>

enum { SIZES = 5, BINS = 4, POLICIES = 4 };

static double size_edges[SIZES - 1] = {1024, 8192, 65536, 1048576};
static double bin_edges[BINS - 1] = {32, 256, 2048};
static const struct policy policies[POLICIES] = {{{0}}, {{1}}, {{2}}, {{3}}};
static double gains[POLICIES][SIZES][BINS];
static const struct fit_lattice lattice = {
    {0, 1}, {{size_edges, SIZES - 1}, {bin_edges, BINS - 1}}, policies, POLICIES, &gains[0][0][0]};

/* The number of the policy in use, or -1 for the default. */
static int used_at(const struct rules *rules, double size, double bin_count) {
    size_t index = rules_choose(rules, &(struct workload){{size, bin_count}});
    return index < rules->policy_count ? (int)rules->policies[index].values[0] : -1;
}

TEST(specialists_get_their_own_regions) {
    struct rules rules;
    for (size_t s = 0; s < SIZES; s++) {
        for (size_t b = 0; b < BINS; b++) {
            gains[0][s][b] = b < 2 ? 0.02 : NAN;
            gains[1][s][b] = b >= 2 && s >= 3 ? 0.03 : NAN;
            gains[2][s][b] = 0.0001; /* Not worth a policy. */
            gains[3][s][b] = NAN;
        }
    }
    assert_near(fit_rules(&lattice, 3, &rules), 10 * 0.02 + 4 * 0.03, 1e-9);
    assert_int_equal(rules.count, 2);
    assert_int_equal(used_at(&rules, 5, 256), 0);
    assert_int_equal(used_at(&rules, 1e9, 257), 1);
    assert_int_equal(used_at(&rules, 65537, 257), 1);
    assert_true(used_at(&rules, 65536, 257) == -1);
    fit_rules(&lattice, 1, &rules);
    assert_true(used_at(&rules, 1e9, 257) == -1);
}

TEST(no_policy_is_used_in_a_cell_where_it_loses) {
    struct rng rng = {1};
    int uses = 0;
    for (int i = 0; i < 150; i++) {
        struct rules rules;
        for (size_t cell = 0; cell < (size_t)POLICIES * SIZES * BINS; cell++)
            lattice.gains[cell] = rng_unit(&rng) < 0.2 ? NAN : 0.02 * rng_unit(&rng);
        fit_rules(&lattice, 3, &rules);
        assert_in_range(rules.policy_count, 0, 3);
        for (int draw = 0; draw < 60; draw++) {
            const struct workload input = {{exp2((double)rng_below(&rng, 24)) + (double)rng_below(&rng, 2),
                                            exp2((double)rng_below(&rng, 13)) + (double)rng_below(&rng, 2)}};
            int used = used_at(&rules, input.values[0], input.values[1]);
            uses += used >= 0;
            assert_true(used < 0 ||
                        lattice.gains[(size_t)used * SIZES * BINS + fit_cell_of(&lattice, &input)] >= 0);
        }
    }
    assert_true(uses > 1000);
}

TEST(no_cell_holds_one_value_alone) {
    struct rng rng = {2};
    for (int i = 0; i < 300; i++) {
        struct numbers declared = {0};
        for (int value = 0; value < 6; value++)
            numbers_insert(&declared,
                           fmax(1, exp2((double)rng_below(&rng, 10)) + (double)rng_below(&rng, 3) - 1));
        struct numbers edges = fit_edges(&declared, 2);
        for (size_t edge = 0; edge < edges.count; edge++) {
            double before = edge ? edges.items[edge - 1] : 0;
            assert_true(edges.items[edge] - before >= 2);
            assert_true(edges.items[edge] <= fmax(5, 3.5 * before));
        }
        free(declared.items);
        free(edges.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specialists_get_their_own_regions),
        cmocka_unit_test(no_policy_is_used_in_a_cell_where_it_loses),
        cmocka_unit_test(no_cell_holds_one_value_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
