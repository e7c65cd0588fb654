#include "tests/unit/check.h"

#include "tuner/space/load.h"
#include "tuner/space/suite.h"

#include <stdlib.h>

static struct space *open_space(const char *algorithm) {
    struct space *space = space_find(algorithm, &(struct error){0});
    assert_non_null(space);
    return space;
}

/* More names than are remembered, so that they share slots; the padding makes some too long to keep. */
TEST(a_name_reads_the_same_every_time) {
    struct space *space = open_space("reduce_sum");
    for (int i = 0; i < 20000; i++) {
        const int elements = 1 + i / 2 % 5000;
        char *name = xformat("elements=%*d", elements % 150, elements);
        struct workload workload = {0};
        assert_true(workload_read(space, name, &workload));
        assert_int_equal((int)workload.values[space->size_axis], elements);
        free(name);
    }
    space_free(space);
}

TEST(a_name_that_one_space_reads_stays_unreadable_in_another) {
    struct space *histogram = open_space("histogram_even");
    struct space *sum = open_space("reduce_sum");
    const char *name = "elements=2^16,bins=32,entropy=1";
    for (int i = 0; i < 2; i++) {
        assert_true(workload_read(histogram, name, &(struct workload){0}));
        assert_false(workload_read(sum, name, &(struct workload){0}));
    }
    space_free(histogram);
    space_free(sum);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_reads_the_same_every_time),
        cmocka_unit_test(a_name_that_one_space_reads_stays_unreadable_in_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
