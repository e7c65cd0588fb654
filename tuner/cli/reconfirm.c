#include "tuner/cli/selection.h"

#include "tuner/confirm/confirm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t list_finalists(const struct choice *choice, struct finalist *finalists) {
    size_t count = 0;
    for (size_t i = 0; choice->function && i < choice->function->rules.policy_count; i++)
        finalists[count++] = (struct finalist){choice->function->rules.policies[i], .for_dispatch = true};
    size_t known = 0;
    while (choice->policy && known < count &&
           !policy_equal(&finalists[known].policy, &choice->policy->rules.policies[0]))
        known++;
    if (choice->policy && known == count)
        finalists[count++] = (struct finalist){.policy = choice->policy->rules.policies[0]};
    return count;
}

/* The latest confirmation of that policy, or of any function, among those of the new run. */
static const struct trial *successor_of(const struct option *winner, const struct trials *trials,
                                        int64_t newer_than) {
    const struct trial *found = NULL;
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        if (trial->id > newer_than && trial->kind == winner->trial->kind &&
            (trial->kind == KIND_DISPATCH || strcmp(trial->policy, winner->trial->policy) == 0))
            found = trial;
    return found;
}

static bool add_row(json_t *table, const struct choice *choice, const struct lab *lab,
                    const struct option *winner, const struct trial *trial) {
    double limit = choice_reason(choice, winner) ? choice->acceptance.max_regression : choice->max_regression;
    const char *verdict = "holds";
    if (!trial || trial->status != STATUS_OK)
        verdict = trial ? status_names[trial->status] : "no longer gains";
    else if (loss_of(trial->worst_speedup) > limit)
        verdict = "loses too much";
    else if (!(trial->score_low > 1))
        verdict = "no longer gains";
    table_add(table, "ssssoofffs", choice->study.algorithm, choice->study.type, choice->study.offset_type,
              kind_names[winner->trial->kind],
              json_sprintf("CCCL %s, CUDA %s", choice->study.cccl_version, choice->study.compiler),
              json_sprintf("CCCL %s, CUDA %s", lab->study.cccl_version, lab->study.compiler),
              winner->score.value, trial ? trial->score : NAN, trial ? trial->worst_speedup : NAN, verdict);
    return strcmp(verdict, "holds") == 0;
}

/* Within one study, the function's earlier confirmation would otherwise stand. */
static bool retire(struct lab *lab, const struct option *function, struct error *error) {
    struct trial trial =
        trial_new(STAGE_CONFIRM, KIND_DISPATCH, ROUTE_NVCC, xstrdup(function->trial->policy));
    trial_fail(&trial, STATUS_DROPPED, "timed again, its policies no longer give these rules", NULL);
    bool ok = lab_store(lab, &trial, error);
    trial_free(&trial);
    return ok;
}

/* It is recorded as a tuning run, so that `export` goes by it from now on. Returns how many winners fell. */
static size_t reconfirm(const struct arguments *arguments, struct site *site, struct choice *choice,
                        struct guard_request guarding, json_t *table, struct error *error) {
    const struct option *winners[] = {choice->policy, choice->function};
    struct finalist finalists[MAX_RULE_POLICIES + 1];
    struct trials trials = {0};
    struct lab lab = {0};
    size_t count = list_finalists(choice, finalists);
    size_t fallen = 0;
    int64_t study = 0;
    int64_t baseline = 0;
    const struct aims aims = {choice->max_regression,
                              choice->function ? choice->function->rules.policy_count + 1 : 1, guarding};
    const struct run run = {
        .command = "tune", .arguments = arguments->line, .weights = choice->weights, .seed = 1};
    char *title = target_title(&choice->target);
    note("%s, on %s", title, site->device.name);
    choice->target.compiler = site->toolkit.release;
    if (lab_open(&lab, site, &choice->target, &choice->suite, ROUTE_NVCC, run, error) &&
        db_load_run_result(site->db, lab.run.id, &study, &baseline, error) &&
        confirm_finalists(&lab, finalists, count, aims, true, (struct deadlines){INFINITY, INFINITY}, &trials,
                          error) &&
        db_finish_run(site->db, &lab.run, error) &&
        db_load_trials(site->db, study, STAGE_CONFIRM, WITHOUT_SAMPLES, &trials, error))
        for (size_t i = 0; i < COUNT_OF(winners); i++)
            fallen += winners[i] &&
                      !add_row(table, choice, &lab, winners[i], successor_of(winners[i], &trials, baseline));
    const struct trial *renewed = choice->function ? successor_of(choice->function, &trials, baseline) : NULL;
    if (!error->status && choice->function &&
        (!renewed || strcmp(renewed->policy, choice->function->trial->policy) != 0))
        retire(&lab, choice->function, error);
    trials_free(&trials);
    lab_close(&lab);
    free(title);
    return fallen;
}

static bool run_reconfirm(const struct arguments *arguments, struct error *error) {
    struct selection selection;
    struct site *site = NULL;
    size_t site_count = 0;
    size_t fallen = 0;
    json_t *table =
        table_new("algorithm,type,offset_type,kind,before,now,score_before,score,worst_speedup,verdict");
    if (selection_open(&selection, arguments, DB_READ, error) &&
        sites_open(&site, &site_count, arguments, error))
        sites_open_database(site, 1, arguments, error);
    for (size_t i = 0; site && i < selection.count && !error->status; i++) {
        struct choice *choice = selection.choices[i];
        if (choice->study.arch == site->device.arch && choice_exported(choice))
            fallen += reconfirm(arguments, site, choice, selection.guarding, table, error);
    }
    size_t count = table_row_count(table);
    if (count)
        write_table(arguments, json_incref(table), error);
    else if (site)
        error_set(error, EXIT_FINDING, "%s has no winners for sm_%d", database_path(arguments),
                  site->device.arch);
    if (fallen)
        error_set(error, EXIT_FINDING, "%zu of %zu no longer hold; tune them again", fallen, count);
    json_decref(table);
    sites_close(site);
    selection_close(&selection);
    return !error->status;
}

const struct subcommand reconfirm_command = {
    .name = "reconfirm",
    .synopsis = "[ALGORITHM...] [--type T,...] [--cccl DIR] [--toolkit DIR]",
    .summary =
        "After an upgrade of CCCL or the toolkit, confirm the stored winners again and tell which still hold",
    .examples = "  cubtune reconfirm\n  cubtune reconfirm scan_exclusive_sum --cccl ~/cccl-3.6\n",
    .formats = "text, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES_LIMITS | TAKES(SPACE) | TAKES(DEVICE) | TAKES(JOBS) |
               TAKES(DB) | TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .most_positional = SIZE_MAX,
    .run = run_reconfirm,
};
