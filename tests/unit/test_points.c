#include "tests/unit/check.h"

#include "tuner/base/hash.h"
#include "tuner/space/load.h"
#include "tuner/space/points.h"
#include "tuner/space/policy_cpp.h"

static const char small_space[] = "[algorithm]\nname = small\nadapter = reduce_sum.cu\ntypes = I32\n"
                                  "[cub]\nheader = h\npolicy = cub::P\ndefault = d\n"
                                  "[parameters]\nkind = Kind::a, b\n"
                                  "[parameters if kind == a]\na.threads = 32:128:32\na.items = 1:5\n"
                                  "[parameters if kind == b]\nb.flag = false, true\n"
                                  "[constraints]\nfits = a.threads * a.items <= 256\n"
                                  "[axis elements]\nvalues = 1\nsize = true\n";

static struct target small_target(void) {
    struct target target = {0};
    struct space *space = space_parse("small.ini", small_space, strlen(small_space), &(struct error){0});
    assert_true(space && target_init(&target, space, "int", NULL, &(struct error){0}));
    return target;
}

TEST(a_walk_visits_each_point_of_each_branch_once) {
    struct target target = small_target();
    struct hash_set seen = {0};
    struct space_size size;
    struct policy point;
    size_t steps = 0;
    point_first(&target, &point);
    do {
        hash_set_add(&seen, &point, sizeof point);
        steps++;
    } while (point_next(&target, &point));
    assert_int_equal(steps, 4 * 5 + 2);
    assert_int_equal(seen.count, steps);
    assert_true(space_measure(&target, &size, &(struct error){0}));
    assert_near(size.valid, 5 + 4 + 2 + 2 + 2, 0);
    hash_set_free(&seen);
    space_free(target.space);
}

TEST(a_policy_is_written_as_cub_declares_it) {
    struct target target = small_target();
    struct policy policy;
    assert_true(policy_parse(&target, "kind=a,a.threads=64,a.items=3", &policy, &(struct error){0}));
    assert_text(policy_positional(target.space, &policy, 0), "P{Kind::a, {64, 3}, {}}");
    assert_true(policy_amend(&target, "kind=b, flag=TRUE", &policy, &(struct error){0}));
    assert_text(policy_initializer(target.space, &policy, 0),
                "{\n  .kind = cub::Kind::b,\n  .a = {},\n  .b = {\n    .flag = true,\n  },\n}");
    struct error error = {0};
    assert_false(policy_amend(&target, "items=2", &policy, &error));
    assert_string_equal(error.message, "a.items exists only if kind == a");
    space_free(target.space);
}

TEST(a_space_of_billions_is_counted_and_sampled) {
    struct target target = shipped_target("scan_exclusive_sum", "I32");
    struct space_size size;
    struct rng rng = {7};
    assert_true(space_measure(&target, &size, &(struct error){0}));
    assert_near(size.points, 31.0 * 38 * 2 * 2 * 2 * 3 * (1 + 7 * 513) * 301 + 8.0 * 249 * 12 * 5 * 5, 0);
    struct space_size rough;
    assert_true(space_measure_among(1000, &target, &rough, &(struct error){0}));
    assert_near(rough.valid / size.valid, 1, 0.1);
    for (int i = 0; i < 2000; i++) {
        struct policy point;
        struct policy read;
        point_random(&target, &rng, &point);
        point_mutate(&target, &rng, &point);
        char *text = policy_text(target.space, &point);
        assert_true(policy_parse(&target, text, &read, &(struct error){0}));
        assert_true(policy_equal(&point, &read));
        assert_true(!strstr(text, "lookback.") != !strstr(text, "lookahead."));
        free(text);
    }
    space_free(target.space);
}

TEST(a_stored_policy_cannot_hold_code) {
    struct target target = small_target();
    struct policy policy;
    assert_false(policy_parse(&target, "kind=a};evil();{", &policy, &(struct error){0}));
    assert_false(policy_parse(&target, "kind=a,a.threads=1+evil,a.items=1", &policy, &(struct error){0}));
    space_free(target.space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_visits_each_point_of_each_branch_once),
        cmocka_unit_test(a_policy_is_written_as_cub_declares_it),
        cmocka_unit_test(a_space_of_billions_is_counted_and_sampled),
        cmocka_unit_test(a_stored_policy_cannot_hold_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
