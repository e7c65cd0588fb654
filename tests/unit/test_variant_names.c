#include "tests/unit/check.h"

#include "tuner/space/benchmarks.h"
#include "tuner/space/load.h"
#include "tuner/space/points.h"
#include "tuner/space/variant_name.h"

static void assert_means(const char *algorithm, const char *type, const char *name, const char *fields) {
    struct target target = shipped_target(algorithm, type);
    struct policy policy;
    struct error error = {0};
    policy_read(&target, name, &policy, &error);
    assert_string_equal(error.message, "");
    char *text = policy_text(target.space, &policy);
    assert_holds(text, fields);
    free(text);
    space_free(target.space);
}

static void assert_refused(const char *algorithm, const char *name, const char *cause) {
    struct target target = shipped_target(algorithm, "I32");
    struct error error = {0};
    assert_false(policy_read(&target, name, &(struct policy){0}, &error));
    assert_holds(error.message, cause);
    space_free(target.space);
}

TEST(names_build_what_cccls_benchmarks_build) {
    assert_means("scan_exclusive_sum", "I32", "wrps_4.lbi_3.ipt_88",
                 "algorithm=lookahead,lookahead.reduce_and_scan_warps=4,lookahead.items_per_thread=87,"
                 "lookahead.lookahead_items_per_thread=3,lookahead.lookahead_stages=2,"
                 "lookahead.block_idx_stages=-1");
    assert_means("histogram_even", "I32", "ipt_4.tpb_1024.rle_1.ws_0.mem_1.ld_0.laid_2.vec_1",
                 "threads_per_block=1024,pixels_per_thread=4,vec_size=2,load_algorithm=BLOCK_LOAD_STRIPED");
    assert_means(
        "partition_flagged", "I32", "trp_0.ld_0.ipt_11.tpb_448.ns_476.dcid_7.l2w_665",
        "threads_per_block=448,lookback.items_per_thread=11,lookback.load_algorithm=BLOCK_LOAD_DIRECT,"
        "lookback.load_modifier=LOAD_DEFAULT,lookback.scan_algorithm=BLOCK_SCAN_WARP_SCANS,"
        "lookback.lookback_delay.kind=exponential_backon,lookback.lookback_delay.delay=476,"
        "lookback.lookback_delay.l2_write_latency=665");
    assert_means("scan_exclusive_sum", "I64", "ipt_23.tpb_128.ns_0.dcid_0.l2w_5.trp_1.ld_0",
                 "items_per_thread=11,");
    assert_means("radix_sort_pairs", "I32/I64", "ipt_19.tpb_512,onesweep.rank_private_partitions=2",
                 "onesweep.threads_per_block=512,onesweep.items_per_thread=9,");
}

TEST(a_bad_name_is_refused_with_its_cause) {
    assert_refused("histogram_even", "ipt_8.tpb_576.rle_1.ws_1.mem_1.ld_3.laid_2.vec_2",
                   "ld_3 is out of range");
    assert_refused("histogram_even", "ipt_8.tpb_576", "lacks the label rle");
    assert_refused("radix_sort_keys", "ipt_8.tbp_576", "has no label tbp; it has ipt, tpb");
    assert_refused("radix_sort_keys", "ipt_8.ipt_9.tpb_576", "given twice");
    assert_refused("radix_sort_keys", "ipt_8.tpb", "not 'tpb'");
    assert_refused("for_each", "ipt_8.tpb_576", "has no variant names");
}

static void assert_reads_back(const struct target *target, const struct policy *policy, const char *name) {
    struct policy read = *policy;
    struct error error = {0};
    if (is_variant_name(name))
        policy_of_variant(target, name, &read, &error);
    else
        policy_parse(target, name, &read, &error);
    if (error.status || !policy_equal(policy, &read))
        fail_msg("%s %s: %s does not read back: %s", target->space->name, target->type->name, name,
                 error.message);
}

/* A policy that a benchmark can build has a plain name. */
static void check_labels(const struct ini_file *file, const char *benchmark_name, const struct target *target,
                         struct rng *rng) {
    struct benchmark benchmark;
    struct error error = {0};
    struct policy policy;
    int64_t values[MAX_LABELS];
    benchmark_open(&benchmark, file, benchmark_name, target, &error);
    assert_string_equal(error.message, "");
    point_random(target, rng, &policy);
    benchmark_find_labels(&benchmark, &policy, values);
    benchmark_build(&benchmark, values, &policy);
    policy_settle(target, &policy);
    char *name = policy_variant_name(target, &policy);
    if (strchr(name, '='))
        fail_msg("%s %s: %s is no plain name", benchmark_name, target->type->name, name);
    assert_reads_back(target, &policy, name);
    free(name);
    benchmark_close(&benchmark);
}

TEST(policies_of_every_space_go_to_names_and_back) {
    struct ini_file file = {0};
    struct strings paths = {0};
    struct rng rng = {18};
    assert_true(benchmarks_load(&file, &(struct error){0}));
    space_list_known(&paths);
    for (size_t i = 0; i < paths.count; i++) {
        struct space *space = space_load(paths.items[i], &(struct error){0});
        struct strings benchmarks = {0};
        benchmarks_of_algorithm(&file, space->name, &benchmarks);
        for (int round = 0; round < 10; round++) {
            struct target target;
            struct policy policy;
            const char *type = space->types.items[rng_below(&rng, space->types.count)].name;
            assert_true(target_init(&target, space, type, NULL, &(struct error){0}));
            target.arch = round % 2 ? 90 : 107;
            point_random(&target, &rng, &policy);
            char *name = policy_variant_name(&target, &policy);
            assert_int_equal(is_variant_name(name), benchmarks.count > 0);
            assert_reads_back(&target, &policy, name);
            free(name);
            for (size_t j = 0; j < benchmarks.count; j++)
                check_labels(&file, benchmarks.items[j], &target, &rng);
        }
        strings_free(&benchmarks);
        space_free(space);
    }
    strings_free(&paths);
    ini_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_build_what_cccls_benchmarks_build),
        cmocka_unit_test(a_bad_name_is_refused_with_its_cause),
        cmocka_unit_test(policies_of_every_space_go_to_names_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
