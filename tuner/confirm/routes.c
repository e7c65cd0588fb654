#include "tuner/confirm/routes.h"

#include "exporters/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void compare_on(struct target_session *session, const struct subject *subjects, size_t workload,
                       json_t *table, struct error *error) {
    struct outcome outcomes[2] = {0};
    char *name = workload_name(session->target->space, &session->suite->workloads[workload]);
    for (enum route route = session->route; route <= ROUTE_NVCC && !error->status; route++) {
        struct outcome *outcome = &outcomes[route];
        const struct batch batch = {&subjects[route], session->suite->workloads[workload], .untimed = 2,
                                    .wants_grids = true};
        if (!gpu_run(&session->gpu, &batch, outcome, error))
            break;
        table_add(table, "ssss", name, route_names[route], status_names[outcome->status],
                  outcome->grids ? trim(outcome->grids) : NULL);
        if (outcome->status != STATUS_OK)
            error_set(error, EXIT_FINDING, "by %s the policy failed (%s): %s", route_names[route],
                      status_names[outcome->status], outcome->reason);
    }
    if (outcomes[0].grids && outcomes[1].grids && strcmp(outcomes[0].grids, outcomes[1].grids) != 0)
        error_set(error, EXIT_FINDING, "the routes launch different grids at %s", name);
    outcome_free(&outcomes[0]);
    outcome_free(&outcomes[1]);
    free(name);
}

json_t *routes_compare(struct target_session *session, const struct policy *policy, struct error *error) {
    json_t *table = table_new("workload,route,status,launches");
    struct build *builds[2] = {0};
    struct subject subjects[2] = {0};
    for (enum route route = session->route; route <= ROUTE_NVCC; route++)
        builds[route] = builder_submit_candidate(&session->builder, policy, route, 1);
    for (enum route route = session->route; route <= ROUTE_NVCC && !error->status; route++) {
        struct trial trial = {0};
        if (pool_await(session->context->pool, builds[route], error) &&
            !builder_judge(&session->builder, builds[route], policy, &trial))
            error_set(error, EXIT_FINDING, "by %s the policy does not compile: %s", route_names[route],
                      trial.reason);
        subjects[route] = gpu_subject(&session->gpu, builds[route], route, policy);
        trial_free(&trial);
    }
    for (size_t i = 0; i < session->suite->count && !error->status; i++)
        if (!isnan(session->default_seconds[i]))
            compare_on(session, subjects, i, table, error);
    pool_release(session->context->pool, builds[0]);
    pool_release(session->context->pool, builds[1]);
    return table;
}
