#include "tests/unit/check.h"

#include "tuner/base/files.h"
#include "tuner/compile/cache.h"
#include "tuner/compile/invocation.h"
#include "tuner/compile/precompiled.h"

TEST(one_compilers_headers_serve_another_for_the_same_kind_only) {
    struct error error = {0};
    struct scratch scratch = {0};
    assert_true(scratch_open(&scratch, &error));
    char *first = xformat("%s/0", scratch.path);
    char *second = xformat("%s/1", scratch.path);
    char *made = xformat("%s/%s/candidate_0.pch", first, PCH_FOLDER);
    char *fetched = xformat("%s/%s/candidate_0.pch", second, PCH_FOLDER);
    assert_false(precompiled_fetch(scratch.path, "scan", first));
    assert_false(precompiled_share(scratch.path, "scan", first));
    assert_true(file_write(made, "headers", 7, &error));
    assert_true(precompiled_share(scratch.path, "scan", first));
    assert_true(precompiled_fetch(scratch.path, "scan", second));
    assert_true(is_same_file(made, fetched));
    assert_false(precompiled_fetch(scratch.path, "sort", second));
    assert_false(file_exists(fetched));
    free(fetched);
    free(made);
    free(second);
    free(first);
    scratch_close(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_compilers_headers_serve_another_for_the_same_kind_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
