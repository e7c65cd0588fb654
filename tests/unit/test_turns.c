#include "tests/unit/check.h"

#include "tuner/base/cooperative_tasks.h"
#include "tuner/measure/turns.h"

enum { SEATS = 3, STEPS = 4 };

struct table {
    struct turns turns;
    struct seat seats[SEATS];
    size_t arrived;
    char order[SEATS * STEPS + 1];
    size_t steps;
};

static void work(void *state, size_t index) {
    struct table *table = state;
    struct seat *seat = &table->seats[index];
    while (table->arrived != index)
        tasks_poll(NULL, 0, 0.001);
    table->arrived++;
    seat_take(seat);
    while (table->arrived < SEATS)
        tasks_poll(NULL, 0, 0.001);
    for (int step = 0; step < STEPS; step++) {
        seat_share(seat, -1);
        table->order[table->steps++] = (char)('a' + index);
    }
    seat_close(seat);
}

static void assert_order(double seconds, const double worths[SEATS], const double needs[SEATS],
                         const char *order) {
    struct table table = {.turns.deadline = now() + seconds};
    for (size_t i = 0; i < SEATS; i++) {
        table.seats[i] = (struct seat){.turns = &table.turns, .worth = worths[i]};
        seat_expect(&table.seats[i], 0, needs[i]);
    }
    assert_true(tasks_run(work, &table, SEATS, &(struct error){0}));
    assert_string_equal(table.order, order);
}

TEST(turns_go_round_while_there_is_time_for_all) {
    assert_order(1e4, (const double[]){1, 80, 15}, (const double[]){1000, 1000, 1000}, "abcabcabcabc");
}

TEST(in_too_little_time_the_target_that_matters_most_ends_first) {
    assert_order(900, (const double[]){1, 80, 15}, (const double[]){1000, 1000, 1000}, "bbbbccccaaaa");
}

TEST(among_equals_it_is_the_one_that_is_nearly_done) {
    assert_order(900, (const double[]){1, 1, 1}, (const double[]){3000, 2000, 1000}, "ccccbbbbaaaa");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_go_round_while_there_is_time_for_all),
        cmocka_unit_test(in_too_little_time_the_target_that_matters_most_ends_first),
        cmocka_unit_test(among_equals_it_is_the_one_that_is_nearly_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
