#include "tuner/compile/builder.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/compile/device_only.h"
#include "tuner/space/grid_setting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Takes over the source. */
static struct build *submit(const struct builder *builder, char *source, struct build_request request) {
    request.source = source;
    request.arch = builder->target->arch;
    request.adapter = builder->target->space->adapter;
    request.own_header = builder->target->space->own_header;
    if (request.route == ROUTE_NVRTC && !request.overlay)
        request.overlay = &builder->for_nvrtc;
    request.device_only = builder->device_only;
    struct build *build = pool_submit(builder->pool, &request);
    free(source);
    return build;
}

static struct build *submit_variant(const struct builder *builder, enum variant variant,
                                    struct build_request request) {
    request.route = variant == VARIANT_KERNELS ? ROUTE_NVRTC : ROUTE_NVCC;
    return submit(builder, source_of(&builder->sources, variant), request);
}

/* The host build's kernels, with this selector in place of the stand-in. */
static void name_kernels(const struct builder *builder, const char *selector, struct strings *names) {
    for (size_t i = 0; i < builder->kernel_names.count; i++)
        strings_add_owned(names, replace_all(builder->kernel_names.items[i], CANDIDATE_SELECTOR, selector));
}

static void list_policy_kernels(const struct builder *builder, struct strings *plain_names) {
    const struct strings *tuned = &builder->target->space->tuned_kernels;
    struct kernels kernels = {0};
    struct strings names = {0};
    kernels_from_log(&kernels, builder->host ? builder->host->log : builder->fixture->log,
                     builder->host ? CANDIDATE_SELECTOR : "policy_selector");
    kernels_demangle(&kernels, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *name = kernel_plain_name(names.items[i]);
        if (!strings_contain(plain_names, name) && (!tuned->count || strings_contain(tuned, name)))
            strings_add(plain_names, name);
        free(name);
    }
    strings_free(&names);
    kernels_free(&kernels);
}

bool builder_signatures(const struct builder *builder, struct strings *kernels, struct signatures *signatures,
                        struct error *error) {
    list_policy_kernels(builder, kernels);
    return (kernels->count || FAIL(error, EXIT_BAD_INPUT, "%s: can't tell which kernels take the policy",
                                   builder->target->space->path)) &&
           signatures_find(signatures, pool_cccl(builder->pool), builder->target->space->header, kernels,
                           error);
}

static bool make_grid_overlay(const struct builder *builder, int64_t setting, enum route route,
                              struct overlay *overlay, struct error *error) {
    const struct space *space = builder->target->space;
    const struct cccl *cccl = pool_cccl(builder->pool);
    struct strings kernels = {0};
    struct signatures signatures = {0};
    const struct grid_change change = {&kernels, grid_setting_name(space, setting), 0};
    bool ok = builder_signatures(builder, &kernels, &signatures, error) &&
              signatures_rewrite(&signatures, &change, 1, cccl, overlay, error) &&
              (route == ROUTE_NVCC || overlay_for_nvrtc(overlay, cccl, space->kernels, error));
    signatures_free(&signatures);
    strings_free(&kernels);
    return ok;
}

bool builder_check_grid_setting(const struct builder *builder, int64_t setting, struct error *error) {
    struct overlay overlay = {0};
    bool ok = setting == GRID_SHIPPED || make_grid_overlay(builder, setting, ROUTE_NVCC, &overlay, error);
    overlay_free(&overlay);
    return ok;
}

static struct build *submit_policy(const struct builder *builder, const struct policy *policy,
                                   struct build_request request) {
    struct strings names = {0};
    char *definition = source_of_selector(&builder->sources, request.selector, policy, request.route);
    struct overlay overlay = {0};
    struct error cause = {0};
    int64_t setting = grid_setting_of(builder->target->space, policy);
    if (setting != GRID_SHIPPED && make_grid_overlay(builder, setting, request.route, &overlay, &cause)) {
        request.overlay = &overlay;
    } else if (cause.status) { /* It must not pass for a build with that setting. */
        free(definition);
        definition = xformat("\n#error %.*s\n", (int)strcspn(cause.message, "\n\\"), cause.message);
    }
    name_kernels(builder, request.selector, &names);
    request.definition = definition;
    request.names = &names;
    struct build *build =
        submit_variant(builder, request.route == ROUTE_NVCC ? VARIANT_CONSTANT : VARIANT_KERNELS, request);
    overlay_free(&overlay);
    strings_free(&names);
    free(definition);
    return build;
}

struct build *builder_submit_policy(const struct builder *builder, const struct policy *policy,
                                    enum route route) {
    if (!policy)
        return submit_variant(builder, VARIANT_PLAIN, (struct build_request){0});
    return submit_policy(builder, policy,
                         (struct build_request){.route = route, .selector = CANDIDATE_SELECTOR});
}

/* Its selector has a name of its own, so that it can share a build. */
static struct build *submit_named(const struct builder *builder, const struct policy *policy,
                                  struct build_request request) {
    struct hash hash = {0};
    char *text = policy_text(builder->target->space, policy);
    hash_add(&hash, text);
    char *selector = xformat("%s_%.12s", CANDIDATE_SELECTOR, hash.hex);
    request.selector = selector;
    struct build *build = submit_policy(builder, policy, request);
    free(selector);
    free(text);
    return build;
}

struct build *builder_submit_candidate(const struct builder *builder, const struct policy *policy,
                                       enum route route, size_t per_build) {
    return submit_named(builder, policy,
                        (struct build_request){.route = route, .per_build = per_build, .is_candidate = true});
}

struct build *builder_submit_exported(const struct builder *builder, const char *header) {
    return submit(builder, source_with_header(&builder->sources, header),
                  (struct build_request){.route = ROUTE_NVCC});
}

struct build *builder_submit_in_mode(const struct builder *builder, const struct policy *policy,
                                     enum build_mode mode, size_t per_build) {
    struct build_request request = {.route = ROUTE_NVCC, .per_build = per_build, .mode = mode};
    if (policy)
        return submit_named(builder, policy, request);
    request.definition = "CUBTUNE_EXPORT_DEFAULT\n";
    return submit_variant(builder, VARIANT_CONSTANT, request);
}

static bool await_adapter(const struct builder *builder, const struct build *build, struct error *error) {
    if (!build || pool_wait(builder->pool, build))
        return true;
    if (!build->done || stop_requested())
        return FAIL(error, EXIT_FINDING, "stopped");
    return pool_is_sound(builder->pool, error) &&
           (!build->interrupted ||
            FAIL(error, EXIT_ENVIRONMENT, "the compiler was interrupted while building %s:\n%.3000s",
                 builder->target->space->adapter, build->log)) &&
           FAIL(error, EXIT_BAD_INPUT, "%s does not compile with %s:\n%.3000s",
                builder->target->space->adapter, builder->target->space->path, build->log);
}

static bool keep_tuned_kernels(struct builder *builder, struct error *error) {
    const struct strings *tuned = &builder->target->space->tuned_kernels;
    struct strings kept = {0};
    for (size_t i = 0; i < tuned->count && !error->status; i++) {
        char *part = xformat("::%s<", tuned->items[i]);
        size_t before = kept.count;
        for (size_t j = 0; j < builder->kernel_names.count; j++)
            if (strstr(builder->kernel_names.items[j], part))
                strings_add(&kept, builder->kernel_names.items[j]);
        if (kept.count == before)
            error_set(error, EXIT_BAD_INPUT,
                      "%s: [cub] names the kernel %s, but CUB has none such that takes the selector",
                      builder->target->space->path, tuned->items[i]);
        free(part);
    }
    strings_free(&builder->kernel_names);
    builder->kernel_names = kept;
    return !error->status;
}

static bool find_kernels(struct builder *builder, struct error *error) {
    const struct space *space = builder->target->space;
    struct kernels kernels = {0};
    kernels_from_log(&kernels, builder->host->log, CANDIDATE_SELECTOR);
    bool ok =
        (kernels.count || FAIL(error, EXIT_BAD_INPUT, "%s: CUB ignores the selector; is %s the right policy?",
                               space->path, space->policy_type)) &&
        (kernels_demangle(&kernels, &builder->kernel_names) ||
         FAIL(error, EXIT_ENVIRONMENT, "can't run c++filt; install binutils"));
    kernels_free(&kernels);
    return ok && (!space->tuned_kernels.count || keep_tuned_kernels(builder, error));
}

char *build_default_text(const struct build *build, struct error *error) {
    static const char mark[] = "cubtune's default:";
    size_t length = 0;
    char *bytes = file_read(build->path, 1 << 30, &length, error);
    const char *at = bytes;
    while (at && (at = memmem(at, length - (size_t)(at - bytes), mark, strlen(mark))) &&
           !*(at += strlen(mark)))
        continue;
    char *text = at ? xstrdup(at) : NULL;
    if (!text)
        error_set(error, EXIT_ENVIRONMENT, "%s does not describe it", build->path);
    free(bytes);
    return text;
}

static bool read_default(struct builder *builder, const struct build *build, struct error *error) {
    char *text = build_default_text(build, error);
    bool ok = text &&
              (!strstr(text, "and more") ||
               FAIL(error, EXIT_BAD_INPUT, "it sets a field that is not among the [parameters] or [kept]")) &&
              policy_parse(builder->target, text, &builder->default_policy, error);
    free(text);
    return ok || FAIL_AT(error, "%s: CUB's default", builder->target->space->path);
}

unsigned builder_needs_of(enum route route) {
    return BUILDER_FIXTURE | (route == ROUTE_NVRTC ? BUILDER_NVRTC | BUILDER_WARM_HEADERS : 0U);
}

void builder_wait(const struct builder *builder) {
    if (builder->fixture)
        pool_wait(builder->pool, builder->fixture);
    if (builder->host)
        pool_wait(builder->pool, builder->host);
}

static bool make_overlays(struct builder *builder, struct error *error) {
    const struct space *space = builder->target->space;
    const struct cccl *cccl = pool_cccl(builder->pool);
    for (const struct edit *edit = space->edits; edit < space->edits + space->edit_count && !error->status;
         edit++)
        overlay_replace(&builder->for_host, cccl, edit->header, edit->old, edit->replacement, error);
    return (!error->status && overlay_for_nvrtc(&builder->for_nvrtc, cccl, space->kernels, error)) ||
           FAIL_AT(error, "%s", space->path);
}

bool builder_begin(struct builder *builder, struct pool *pool, const struct target *target, unsigned needs,
                   struct error *error) {
    *builder = (struct builder){.pool = pool, .target = target, .device_only = needs & BUILDER_DEVICE_ONLY};
    if (!sources_load(&builder->sources, target, error) ||
        ((needs & BUILDER_NVRTC) && !make_overlays(builder, error)))
        return false;
    if (needs & BUILDER_FIXTURE)
        builder->fixture = submit_variant(builder, VARIANT_FIXTURE, (struct build_request){0});
    if (needs & BUILDER_NVRTC)
        builder->host =
            submit_variant(builder, VARIANT_RUNTIME,
                           (struct build_request){.interposes = true, .overlay = &builder->for_host});
    if ((needs & BUILDER_WARM_HEADERS) && builder->host && !builder->host->done)
        builder->headers = submit_variant(builder, VARIANT_KERNELS, (struct build_request){.uncached = true});
    return true;
}

bool builder_open(struct builder *builder, struct pool *pool, const struct target *target, unsigned needs,
                  struct error *error) {
    if (!builder_begin(builder, pool, target, needs, error))
        return false;
    const struct build *any = builder->fixture ? builder->fixture : builder->host;
    return await_adapter(builder, builder->fixture, error) && await_adapter(builder, builder->host, error) &&
           (!builder->host || find_kernels(builder, error)) && (!any || read_default(builder, any, error));
}

static bool builds_the_default(const struct builder *builder, struct error *error) {
    struct build *build = builder_submit_candidate(builder, &builder->default_policy, ROUTE_NVRTC, 1);
    char *cause = !pool_await(builder->pool, build, error) || build->ok || build->interrupted
                      ? NULL
                      : first_error(build->log);
    if (cause)
        error_set(error, EXIT_BAD_INPUT, "%s", cause);
    pool_release(builder->pool, build);
    free(cause);
    return !error->status;
}

bool builder_open_route(struct builder *builder, struct pool *pool, const struct target *target,
                        enum route *route, unsigned needs, struct error *error) {
    const unsigned by_nvcc = (needs & BUILDER_DEVICE_ONLY) | BUILDER_FIXTURE;
    if (*route == ROUTE_NVCC || !target->space->edit_count)
        return builder_open(builder, pool, target, *route == ROUTE_NVCC ? by_nvcc : needs, error);
    struct error cause = {0};
    char *shipped = data_path("search_spaces");
    bool is_shipped = starts_with(target->space->path, shipped);
    free(shipped);
    if (builder_open(builder, pool, target, needs, &cause) &&
        (is_shipped || builds_the_default(builder, &cause)))
        return true;
    if (cause.status != EXIT_BAD_INPUT)
        return error_adopt(error, &cause);
    builder_close(builder);
    *route = ROUTE_NVCC;
    if (builder_open(builder, pool, target, by_nvcc, error))
        note("  building with nvcc, which is slower, since the NVRTC route fails: %.300s", cause.message);
    return !error->status;
}

void builder_close(struct builder *builder) {
    pool_release(builder->pool, builder->fixture);
    pool_release(builder->pool, builder->host);
    pool_release(builder->pool, builder->headers);
    strings_free(&builder->kernel_names);
    sources_free(&builder->sources);
    overlay_free(&builder->for_host);
    overlay_free(&builder->for_nvrtc);
    *builder = (struct builder){0};
}

bool build_into_trial(const struct build *build, const char *selector, struct trial *trial) {
    struct kernels kernels = {0};
    kernels_from_log(&kernels, build->log, selector);
    struct resources peak = kernels_peak(&kernels);
    trial->registers = peak.registers;
    trial->shared_bytes = peak.shared_bytes;
    trial->spill_bytes = peak.spill_bytes;
    trial->code = build->code;
    trial->compile_seconds = build->seconds;
    trial->binary_bytes = build->bytes;
    if (!build->ok && build->interrupted) {
        char *reason = xformat("the build was interrupted, so it will be tried again: %.*s",
                               (int)fmin(200, (double)strcspn(build->log, "\n")), build->log);
        trial_fail(trial, STATUS_SKIPPED, reason, NULL);
        free(reason);
    } else if (!build->ok) {
        char *reason = first_error(build->log);
        if (!reason) /* When asked for statistics, NVRTC leaves ptxas's errors out of its log. */
            reason =
                xformat("the compiler named no cause; it needs %lld bytes of static shared memory, of 49152",
                        (long long)peak.shared_bytes);
        char *log = xformat("%.16000s", build->log);
        trial_fail(trial, STATUS_COMPILE_ERROR, reason, log);
        free(log);
        free(reason);
    } else if (!kernels.count) {
        trial_fail(trial, STATUS_COMPILE_ERROR, "CUB ignored the selector: no kernel depends on it",
                   build->log);
    }
    kernels_free(&kernels);
    return trial->status == STATUS_OK;
}

bool builder_judge(const struct builder *builder, const struct build *build, const struct policy *policy,
                   struct trial *trial) {
    if (build_into_trial(build, build->selector, trial) &&
        trial->shared_bytes < policy_shape(builder->target, policy, "shared", 0))
        trial_fail(trial, STATUS_COMPILE_ERROR,
                   "its tile does not fit in shared memory, so CUB falls back to 64 threads by 1 item, or to "
                   "global memory",
                   NULL);
    return trial->status == STATUS_OK;
}
