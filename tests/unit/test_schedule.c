#include "tests/unit/check.h"

#include "tuner/base/rng.h"
#include "tuner/sweep/schedule.h"

enum { MOST_ASSIGNMENTS = 40 };

static double confirm(struct assignment **searched) {
    double seconds = *searched ? (*searched)->reserve : 0;
    if (*searched)
        (*searched)->row.progress = PROGRESS_DONE;
    *searched = NULL;
    return seconds;
}

/* Plays a sweep in which everything takes as long as is expected, and each confirmation comes after the next
 * search. Returns the time left. */
static double play(struct assignment *assignments, size_t count, double left, const double *gains) {
    const double opening = 15;
    struct assignment *line[MOST_ASSIGNMENTS];
    struct schedule schedule = {.assignments = line, .count = count};
    for (size_t i = 0; i < count; i++)
        line[i] = &assignments[i];
    struct assignment *searched = NULL;
    for (struct assignment *assignment; (assignment = schedule_next(&schedule, left)) || searched;) {
        if (!assignment) {
            left -= confirm(&searched);
            continue;
        }
        bool is_first = assignment->row.progress == PROGRESS_WAITING;
        assignment->row.progress = PROGRESS_SEARCHING;
        left -= is_first ? opening : assignment->reopening;
        if (is_first) {
            assignment->share =
                schedule_share(&schedule, assignment, left, assignment->reserve / 0.65) - assignment->reserve;
            schedule.least_pass = opening + 80;
        }
        struct slice slice = schedule_slice(&schedule, assignment, left, is_first);
        assignment->row.search_seconds += slice.seconds;
        assignment->recent_gain = gains[assignment - assignments];
        assignment->row.progress = slice.is_last ? PROGRESS_CONFIRMING : PROGRESS_PAUSED;
        left -= slice.seconds + confirm(&searched);
        searched = slice.is_last ? assignment : NULL;
    }
    return left;
}

TEST(every_assignment_that_is_begun_is_confirmed_in_time) {
    struct rng rng = {1};
    for (int i = 0; i < 500; i++) {
        struct assignment *assignments = xcalloc(MOST_ASSIGNMENTS, sizeof *assignments);
        double gains[MOST_ASSIGNMENTS];
        size_t count = 1 + rng_below(&rng, MOST_ASSIGNMENTS);
        double budget = 100 * exp(6 * rng_unit(&rng));
        for (size_t j = 0; j < count; j++) {
            assignments[j] = (struct assignment){
                .priority = exp(rng_normal(&rng)), .reserve = 30 + 50 * rng_unit(&rng), .reopening = 6};
            gains[j] = 0.05 * rng_unit(&rng);
        }
        double left = play(assignments, count, budget, gains);
        assert_true(left > -1e-6);
        assert_true(left < 0.02 * budget + 100);
        for (size_t j = 0; j < count; j++)
            assert_true(assignments[j].row.progress == PROGRESS_DONE ||
                        (assignments[j].row.progress == PROGRESS_WAITING && budget < 300 * (double)count));
        free(assignments);
    }
}

TEST(time_follows_improvement_and_priority) {
    struct assignment *assignments = xcalloc(3, sizeof *assignments);
    for (size_t i = 0; i < 3; i++)
        assignments[i] = (struct assignment){.priority = i == 2 ? 3 : 1, .reserve = 60, .reopening = 6};
    play(assignments, 3, 20000, (const double[]){0.002, 0.03, 0.002});
    assert_true(assignments[1].row.search_seconds > 3 * assignments[0].row.search_seconds);
    assert_true(assignments[2].row.search_seconds > 2 * assignments[0].row.search_seconds);
    free(assignments);
}

TEST(a_target_that_needs_much_leaves_the_last_their_first_answers) {
    struct assignment *assignments = xcalloc(3, sizeof *assignments);
    struct assignment *line[] = {&assignments[0], &assignments[1], &assignments[2]};
    const struct schedule schedule = {.assignments = line, .count = 3, .least_pass = 10, .tail = 10};
    for (size_t i = 0; i < 3; i++)
        assignments[i].priority = 1;
    assert_near(schedule_share(&schedule, line[0], 100, 80), 50, 1e-9);
    double even = schedule_share(&schedule, line[0], 100, 0);
    assignments[2].extra_seconds = 30;
    assert_true(schedule_share(&schedule, line[0], 100, 0) < 0.7 * even);
    free(assignments);
}

TEST(a_confirmation_that_overruns_takes_its_time_from_the_searches) {
    struct assignment *assignments = xcalloc(2, sizeof *assignments);
    struct assignment *line[] = {&assignments[0], &assignments[1]};
    const struct schedule schedule = {.assignments = line, .count = 2};
    struct seat seat = {.ended_seconds = 45};
    assignments[0] = (struct assignment){
        .priority = 8, .row.progress = PROGRESS_CONFIRMING, .reserve = 50, .confirming = &seat};
    assignments[1] = (struct assignment){.priority = 1, .row.progress = PROGRESS_SEARCHING, .reserve = 20};
    assert_near(schedule_spare(&schedule, line[1], 60), 35, 1e-9);
    seat_expect(&seat, 15, 30);
    assert_near(schedule_spare(&schedule, line[1], 60), -5, 1e-9);
    free(assignments);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_assignment_that_is_begun_is_confirmed_in_time),
        cmocka_unit_test(time_follows_improvement_and_priority),
        cmocka_unit_test(a_target_that_needs_much_leaves_the_last_their_first_answers),
        cmocka_unit_test(a_confirmation_that_overruns_takes_its_time_from_the_searches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
