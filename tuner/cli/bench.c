#include "tuner/cli/common.h"

#include "tuner/base/units.h"
#include "tuner/confirm/confirm.h"
#include "tuner/confirm/routes.h"
#include "tuner/space/grid_setting.h"
#include "tuner/stats/score.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>

static json_t *timing_table(const struct trial *trial) {
    static const char *const findings[] = {"unclear", "faster", "slower"};
    json_t *table = table_new(
        "workload,default_us,policy_us,speedup,low,high,verdict,samples,temp_bytes,default_temp_bytes");
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++)
        table_add(table, "sfffffsIII", m->workload, 1e6 * m->default_seconds, 1e6 * m->seconds, m->speedup,
                  m->low, m->high, findings[finding_of(m)], (int64_t)m->samples.count, m->temp_bytes,
                  m->default_temp_bytes);
    return table;
}

static bool present(const struct arguments *arguments, const struct trial *trial, double max_regression,
                    struct error *error) {
    if (trial->status != STATUS_OK)
        return FAIL(error, trial->status == STATUS_SKIPPED ? EXIT_ENVIRONMENT : EXIT_FINDING,
                    "the policy failed (%s): %s%s%.3000s", status_names[trial->status], trial->reason,
                    trial->log ? "\n" : "", trial->log ? trial->log : "");
    if (!write_table(arguments, timing_table(trial), error))
        return false;
    note("score %.3f (95%% interval %.3f to %.3f), CCCL's arithmetic score %.3f, worst %.3f\nchecks: %s",
         trial->score, trial->score_low, trial->score_high, trial->arithmetic_score, trial->worst_speedup,
         trial->checks);
    return !option_text(arguments, OPTION_MAX_REGRESSION) ||
           loss_of(trial->worst_speedup) <= max_regression ||
           FAIL(error, EXIT_FINDING, "it is %.1f%% slower on its worst workload",
                100 * loss_of(trial->worst_speedup));
}

static bool bench(const struct arguments *arguments, struct target_session *session, struct aims aims,
                  struct error *error) {
    struct finalist finalist = {.policy = session->builder.default_policy};
    struct trials results = {0};
    if (!read_policy(arguments, session->target, &finalist.policy, error) ||
        !builder_check_grid_setting(&session->builder,
                                    grid_setting_of(session->target->space, &finalist.policy), error))
        return false;
    if (option_text(arguments, OPTION_LAUNCHES)) {
        write_table(arguments, routes_compare(session, &finalist.policy, error), error);
        return !error->status && db_finish_run(session->context->db, &session->run, error);
    }
    char *text = policy_text(session->target->space, &finalist.policy);
    note("confirming %s", text);
    free(text);
    if (confirm_finalists(session, &finalist, 1, aims, true, (struct deadlines){INFINITY, INFINITY}, &results,
                          error) &&
        db_finish_run(session->context->db, &session->run, error))
        present(arguments, &results.items[0], aims.max_regression, error);
    trials_free(&results);
    return !error->status;
}

static bool run_bench(const struct arguments *arguments, struct error *error) {
    struct catalog catalog = {0};
    struct gpu_context *context = NULL;
    size_t context_count = 0;
    struct target_session session = {0};
    struct suite suite = {0};
    struct target target = {0};
    char *weights = strings_join(&arguments->values[OPTION_WEIGHT], ";");
    struct run run = {.command = "bench", .arguments = arguments->line, .weights = weights, .seed = 1};
    struct arena texts = {0};
    struct aims aims = {DEFAULT_MAX_REGRESSION, 1, read_guard_request(arguments, &texts)};
    if (single_target(&catalog, arguments, &target, error) && read_suite(arguments, &target, &suite, error) &&
        check_policy_spelling(arguments, &target, error) &&
        option_integer(arguments, OPTION_SEED, 0, INT64_MAX, &run.seed, error) &&
        option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &aims.max_regression, error) &&
        limits_init(&(struct limits){0}, target.space, &suite, 0, aims.guarding, error) &&
        gpu_contexts_open(&context, &context_count, arguments, error) &&
        (context_count == 1 || FAIL(error, EXIT_BAD_INPUT, "bench takes one --device")) &&
        gpu_contexts_open_database(context, 1, arguments, error)) {
        target.arch = context->device.arch;
        target.compiler = context->toolkit.release;
        note("%s, %s items, on %s: building", target.space->name, target.type->name, context->device.name);
        enum route route = ROUTE_NVCC;
        if ((!option_text(arguments, OPTION_LAUNCHES) ||
             read_route(arguments, target.space, &context->toolkit, &route, error)) &&
            session_open(&session, context, &target, &suite, route, run, error))
            bench(arguments, &session, aims, error);
    }
    session_close(&session);
    gpu_contexts_close(context);
    suite_free(&suite);
    catalog_free(&catalog);
    free(weights);
    arena_free(&texts);
    return !error->status;
}

const struct subcommand bench_command = {
    .name = "bench",
    .synopsis = "ALGORITHM --type T [--policy NAME=VALUE,...] [--axis NAME=V,...]",
    .summary = "Confirm one policy: check it, and time it beside the default",
    .examples =
        "  cubtune bench histogram_even --type I32 --policy threads_per_block=1024,pixels_per_thread=8\n"
        "  cubtune bench scan_exclusive_sum --type I32 --policy algorithm=lookahead --axis elements=2^28\n",
    .formats = "text, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(POLICY) | TAKES(AXIS) | TAKES(WEIGHT) | TAKES(SEED) |
               TAKES(LAUNCHES) | TAKES_LIMITS | TAKES(SPACE) | TAKES(DEVICE) | TAKES(JOBS) | TAKES(DB) |
               TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .fewest_positional = 1,
    .most_positional = 1,
    .run = run_bench,
};
