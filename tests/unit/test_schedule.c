#include "tests/unit/check.h"

#include "tuner/base/rng.h"
#include "tuner/sweep/schedule.h"

enum { MOST_JOBS = 40 };

static double confirm(struct job **searched) {
    double seconds = *searched ? (*searched)->reserve : 0;
    if (*searched)
        (*searched)->row.progress = PROGRESS_DONE;
    *searched = NULL;
    return seconds;
}

/* Plays a sweep in which everything takes as long as is expected, and each confirmation comes after the next
 * search. Returns the time left. */
static double play(struct job *jobs, size_t count, double left, const double *gains) {
    const double opening = 15;
    struct job *line[MOST_JOBS];
    struct schedule schedule = {.jobs = line, .count = count};
    for (size_t i = 0; i < count; i++)
        line[i] = &jobs[i];
    struct job *searched = NULL;
    for (struct job *job; (job = schedule_next(&schedule, left)) || searched;) {
        if (!job) {
            left -= confirm(&searched);
            continue;
        }
        bool is_first = job->row.progress == PROGRESS_WAITING;
        job->row.progress = PROGRESS_SEARCHING;
        left -= is_first ? opening : job->reopening;
        if (is_first) {
            job->share = schedule_share(&schedule, job, left, job->reserve / 0.65) - job->reserve;
            schedule.least_pass = opening + 80;
        }
        struct slice slice = schedule_slice(&schedule, job, left, is_first);
        job->row.search_seconds += slice.seconds;
        job->recent_gain = gains[job - jobs];
        job->row.progress = slice.is_last ? PROGRESS_CONFIRMING : PROGRESS_PAUSED;
        left -= slice.seconds + confirm(&searched);
        searched = slice.is_last ? job : NULL;
    }
    return left;
}

TEST(every_job_that_is_begun_is_confirmed_in_time) {
    struct rng rng = {1};
    for (int i = 0; i < 500; i++) {
        struct job *jobs = xcalloc(MOST_JOBS, sizeof *jobs);
        double gains[MOST_JOBS];
        size_t count = 1 + rng_below(&rng, MOST_JOBS);
        double budget = 100 * exp(6 * rng_unit(&rng));
        for (size_t j = 0; j < count; j++) {
            jobs[j] = (struct job){
                .priority = exp(rng_normal(&rng)), .reserve = 30 + 50 * rng_unit(&rng), .reopening = 6};
            gains[j] = 0.05 * rng_unit(&rng);
        }
        double left = play(jobs, count, budget, gains);
        assert_true(left > -1e-6);
        assert_true(left < 0.02 * budget + 100);
        for (size_t j = 0; j < count; j++)
            assert_true(jobs[j].row.progress == PROGRESS_DONE ||
                        (jobs[j].row.progress == PROGRESS_WAITING && budget < 300 * (double)count));
        free(jobs);
    }
}

TEST(time_follows_improvement_and_priority) {
    struct job *jobs = xcalloc(3, sizeof *jobs);
    for (size_t i = 0; i < 3; i++)
        jobs[i] = (struct job){.priority = i == 2 ? 3 : 1, .reserve = 60, .reopening = 6};
    play(jobs, 3, 20000, (const double[]){0.002, 0.03, 0.002});
    assert_true(jobs[1].row.search_seconds > 3 * jobs[0].row.search_seconds);
    assert_true(jobs[2].row.search_seconds > 2 * jobs[0].row.search_seconds);
    free(jobs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_that_is_begun_is_confirmed_in_time),
        cmocka_unit_test(time_follows_improvement_and_priority),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
