#include "tuner/compare/duel.h"

#include "tuner/confirm/contest.h"
#include "tuner/space/grid_setting.h"

#include <math.h>

struct corner {
    struct pool *own_pool;
    struct builder builder;
    struct build *build;
};

static bool start_build(struct corner *corner, struct target_session *session, const struct duellist *side,
                        struct error *error) {
    struct gpu_context *context = session->context;
    if (side->tree && !(corner->own_pool = pool_open(&context->toolkit, side->tree, 1, error)))
        return false;
    if (!builder_begin(&corner->builder, side->tree ? corner->own_pool : context->pool, session->target, 0,
                       error))
        return false;
    struct policy policy = session->builder.default_policy;
    if (side->header && !session->target->space->function.name)
        return FAIL(error, EXIT_BAD_INPUT, "%s has no [function] for a header to export",
                    session->target->space->path);
    if (side->header)
        corner->build = builder_submit_exported(&corner->builder, side->header);
    else if (!side->changes)
        corner->build = builder_submit_policy(&corner->builder, NULL, ROUTE_NVCC);
    else if (policy_amend(session->target, side->changes, &policy, error) &&
             policy_check(session->target, &policy, error) &&
             builder_check_grid_setting(&session->builder, grid_setting_of(session->target->space, &policy),
                                        error))
        corner->build = builder_submit_policy(&session->builder, &policy, ROUTE_NVCC);
    return corner->build != NULL;
}

static bool await_build(const struct corner *corner, char name, struct error *error) {
    return pool_await(corner->builder.pool, corner->build, error) &&
           (corner->build->ok ||
            FAIL(error, EXIT_FINDING, "%c does not compile:\n%.3000s", name, corner->build->log));
}

bool duel(struct target_session *session, const struct duellist sides[2], double max_regression,
          struct trial *trial, struct error *error) {
    struct corner corners[2] = {0};
    if (start_build(&corners[0], session, &sides[0], error) &&
        start_build(&corners[1], session, &sides[1], error) && await_build(&corners[0], 'A', error) &&
        await_build(&corners[1], 'B', error)) {
        const struct subject usual = session->gpu.default_subject;
        struct contest contest;
        session->gpu.default_subject = gpu_subject(&session->gpu, corners[0].build, ROUTE_NVCC, NULL);
        contest_init(&contest, session);
        for (size_t i = 0; i < session->suite->count; i++)
            if (!isnan(session->default_seconds[i]))
                contest_add_workload(&contest, &session->suite->workloads[i]);
        contest_add_entrant(&contest, gpu_subject(&session->gpu, corners[1].build, ROUTE_NVCC, NULL), trial);
        if (!contest_confirm(&contest, max_regression, INFINITY, error))
            error_locate(error, "with A in the place of CUB's default");
        contest_free(&contest);
        session->gpu.default_subject = usual;
    }
    for (struct corner *corner = corners; corner < corners + 2; corner++) {
        pool_release(corner->builder.pool, corner->build);
        builder_close(&corner->builder);
        pool_close(corner->own_pool);
    }
    return !error->status;
}
