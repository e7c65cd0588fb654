/* The pool, on the real NVRTC: candidates that share a run come out as they do alone, and give way to other
 * builds. */
#include "tests/unit/check.h"
#include "tuner/compile/builder.h"
#include "tuner/compile/nvrtc_server.h"
#include "tuner/space/load.h"

#include <stdlib.h>
#include <string.h>

enum { COUNT = 3 };

static struct builder builder;

static void build_all(const char *const changes[COUNT], size_t per_build, struct build *builds[COUNT]) {
    for (size_t i = 0; i < COUNT; i++) {
        struct policy policy = builder.default_policy;
        assert_true(policy_amend(builder.target, changes[i], &policy, &(struct error){0}));
        builds[i] = per_build ? builder_submit_candidate(&builder, &policy, ROUTE_NVRTC, per_build)
                              : builder_submit_policy(&builder, &policy, ROUTE_NVRTC);
    }
    for (size_t i = 0; i < COUNT; i++)
        pool_wait(builder.pool, builds[i]);
}

static void release_all(struct build *builds[COUNT]) {
    for (size_t i = 0; i < COUNT; i++)
        pool_release(builder.pool, builds[i]);
}

static void each_keeps_its_own_code_and_resources(void **state) {
    (void)state;
    static const char *const changes[COUNT] = {"items_per_thread=9", "items_per_thread=15",
                                               "items_per_thread=21"};
    struct build *alone[COUNT];
    struct build *joint[COUNT];
    build_all(changes, 0, alone);
    build_all(changes, COUNT, joint);
    for (size_t i = 0; i < COUNT; i++) {
        struct trial trials[2] = {{0}};
        assert_true(build_into_trial(alone[i], alone[i]->selector, &trials[0]));
        assert_true(build_into_trial(joint[i], joint[i]->selector, &trials[1]));
        assert_non_null(strstr(joint[i]->log, joint[(i + 1) % COUNT]->selector));
        assert_int_equal(trials[0].code, trials[1].code);
        assert_int_equal(trials[0].shared_bytes, trials[1].shared_bytes);
        assert_int_not_equal(joint[i]->code, joint[(i + 1) % COUNT]->code);
        print_message("%s: %.2f s alone, %.2f s in a joint build\n", changes[i], alone[i]->seconds,
                      joint[i]->seconds);
    }
    release_all(alone);
    release_all(joint);
}

static void a_failure_is_only_its_own(void **state) {
    (void)state;
    static const char *const changes[COUNT] = {"items_per_thread=5", "threads_per_block=1024",
                                               "items_per_thread=7"};
    struct build *builds[COUNT];
    build_all(changes, COUNT, builds);
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(builds[i]->ok, i != 1);
    release_all(builds);
}

static void a_build_that_is_waited_for_goes_before_candidates(void **state) {
    (void)state;
    struct build *builds[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        struct policy policy = builder.default_policy;
        policy.values[2] = 10 + 2 * (int64_t)i;
        builds[i] = i + 1 < COUNT ? builder_submit_candidate(&builder, &policy, ROUTE_NVRTC, 1)
                                  : builder_submit_policy(&builder, &policy, ROUTE_NVRTC);
    }
    assert_true(pool_wait(builder.pool, builds[2]));
    assert_false(builds[1]->done); /* It is cancelled, and so never cached. */
    release_all(builds);
}

/* The pool starts its helpers from this same executable. */
int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "__nvrtc") == 0) {
        nvrtc_serve();
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_keeps_its_own_code_and_resources),
                                       cmocka_unit_test(a_failure_is_only_its_own),
                                       cmocka_unit_test(a_build_that_is_waited_for_goes_before_candidates)};
    struct error error = {0};
    struct toolkit toolkit = {0};
    struct cccl cccl = {0};
    struct target target;
    struct pool *pool = NULL;
    struct space *space = space_find("scan_exclusive_sum", &error);
    bool ok = space && target_init(&target, space, "I32", NULL, &error) &&
              toolkit_find(&toolkit, NULL, 90, &error) && cccl_find(&cccl, NULL, &toolkit, &error) &&
              (pool = pool_open(&toolkit, &cccl, 1, &error));
    target.arch = 90;
    target.compiler = toolkit.release;
    ok = ok && builder_open(&builder, pool, &target, BUILDER_NVRTC | BUILDER_DEVICE_ONLY, &error);
    int failures = ok ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    note("%s", error.message);
    builder_close(&builder);
    pool_close(pool);
    cccl_free(&cccl);
    toolkit_free(&toolkit);
    space_free(space);
    return failures;
}
