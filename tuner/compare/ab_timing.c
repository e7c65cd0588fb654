#include "tuner/compare/ab_timing.h"

#include "tuner/confirm/paired_timing.h"
#include "tuner/space/grid_setting.h"
#include "tuner/space/variant_name.h"

#include <math.h>

struct built_side {
    struct pool *own_pool;
    struct builder builder;
    struct build *build;
};

static bool start_build(struct built_side *built, struct target_session *session, const struct ab_side *side,
                        struct error *error) {
    struct gpu_context *context = session->context;
    if (side->tree && !(built->own_pool = pool_open(&context->toolkit, side->tree, 1, error)))
        return false;
    if (!builder_begin(&built->builder, side->tree ? built->own_pool : context->pool, session->target, 0,
                       error))
        return false;
    struct policy policy = session->builder.default_policy;
    if (side->header && !session->target->space->function.name)
        return FAIL(error, EXIT_BAD_INPUT, "%s has no [function] for a header to export",
                    session->target->space->path);
    if (side->header)
        built->build = builder_submit_exported(&built->builder, side->header);
    else if (!side->changes)
        built->build = builder_submit_policy(&built->builder, NULL, ROUTE_NVCC);
    else if (policy_read(session->target, side->changes, &policy, error) &&
             policy_check(session->target, &policy, error) &&
             builder_check_grid_setting(&session->builder, grid_setting_of(session->target->space, &policy),
                                        error))
        built->build = builder_submit_policy(&session->builder, &policy, ROUTE_NVCC);
    return built->build != NULL;
}

static bool await_build(const struct built_side *built, char name, struct error *error) {
    return pool_await(built->builder.pool, built->build, error) &&
           (built->build->ok ||
            FAIL(error, EXIT_FINDING, "%c does not compile:\n%.3000s", name, built->build->log));
}

bool ab_timing_run(struct target_session *session, const struct ab_side sides[2], double max_regression,
                   struct trial *trial, struct error *error) {
    struct built_side both[2] = {0};
    if (start_build(&both[0], session, &sides[0], error) &&
        start_build(&both[1], session, &sides[1], error) && await_build(&both[0], 'A', error) &&
        await_build(&both[1], 'B', error)) {
        const struct subject usual = session->gpu.default_subject;
        struct paired_timing paired;
        session->gpu.default_subject = gpu_subject(&session->gpu, both[0].build, ROUTE_NVCC, NULL);
        paired_timing_init(&paired, session);
        for (size_t i = 0; i < session->suite->count; i++)
            if (!isnan(session->default_seconds[i]))
                paired_timing_add_workload(&paired, &session->suite->workloads[i]);
        paired_timing_add_entry(&paired, gpu_subject(&session->gpu, both[1].build, ROUTE_NVCC, NULL), trial);
        if (!paired_timing_confirm(&paired, max_regression, INFINITY, error))
            error_locate(error, "with A in the place of CUB's default");
        paired_timing_free(&paired);
        session->gpu.default_subject = usual;
    }
    for (struct built_side *built = both; built < both + 2; built++) {
        pool_release(built->builder.pool, built->build);
        builder_close(&built->builder);
        pool_close(built->own_pool);
    }
    return !error->status;
}
