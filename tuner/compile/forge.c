#include "tuner/compile/forge.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/compile/device_only.h"
#include "tuner/space/grid_setting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Takes over the source. */
static struct build *submit(const struct forge *forge, char *source, struct build_request request) {
    request.source = source;
    request.arch = forge->target->arch;
    request.adapter = forge->target->space->adapter;
    request.own_header = forge->target->space->own_header;
    if (request.route == ROUTE_NVRTC && !request.overlay)
        request.overlay = &forge->for_nvrtc;
    request.device_only = forge->device_only;
    struct build *build = pool_submit(forge->pool, &request);
    free(source);
    return build;
}

static struct build *submit_variant(const struct forge *forge, enum variant variant,
                                    struct build_request request) {
    request.route = variant == VARIANT_KERNELS ? ROUTE_NVRTC : ROUTE_NVCC;
    return submit(forge, source_of(&forge->sources, variant), request);
}

/* The host build's kernels, with this selector in place of the stand-in. */
static void name_kernels(const struct forge *forge, const char *selector, struct strings *names) {
    for (size_t i = 0; i < forge->kernel_names.count; i++)
        strings_add_owned(names, replace_all(forge->kernel_names.items[i], CANDIDATE_SELECTOR, selector));
}

static void list_policy_kernels(const struct forge *forge, struct strings *plain_names) {
    const struct strings *tuned = &forge->target->space->tuned_kernels;
    struct kernels kernels = {0};
    struct strings names = {0};
    kernels_from_log(&kernels, forge->host ? forge->host->log : forge->fixture->log,
                     forge->host ? CANDIDATE_SELECTOR : "policy_selector");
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

bool forge_signatures(const struct forge *forge, struct strings *kernels, struct signatures *signatures,
                      struct error *error) {
    list_policy_kernels(forge, kernels);
    return (kernels->count || FAIL(error, EXIT_BAD_INPUT, "%s: can't tell which kernels take the policy",
                                   forge->target->space->path)) &&
           signatures_find(signatures, pool_cccl(forge->pool), forge->target->space->header, kernels, error);
}

static bool make_grid_overlay(const struct forge *forge, int64_t setting, enum route route,
                              struct overlay *overlay, struct error *error) {
    const struct space *space = forge->target->space;
    const struct cccl *cccl = pool_cccl(forge->pool);
    struct strings kernels = {0};
    struct signatures signatures = {0};
    const struct grid_change change = {&kernels, grid_setting_name(space, setting), 0};
    bool ok = forge_signatures(forge, &kernels, &signatures, error) &&
              signatures_rewrite(&signatures, &change, 1, cccl, overlay, error) &&
              (route == ROUTE_NVCC || overlay_for_nvrtc(overlay, cccl, space->kernels, error));
    signatures_free(&signatures);
    strings_free(&kernels);
    return ok;
}

bool forge_check_grid_setting(const struct forge *forge, int64_t setting, struct error *error) {
    struct overlay overlay = {0};
    bool ok = setting == GRID_SHIPPED || make_grid_overlay(forge, setting, ROUTE_NVCC, &overlay, error);
    overlay_free(&overlay);
    return ok;
}

static struct build *submit_policy(const struct forge *forge, const struct policy *policy,
                                   struct build_request request) {
    struct strings names = {0};
    char *definition = source_of_selector(&forge->sources, request.selector, policy, request.route);
    struct overlay overlay = {0};
    struct error cause = {0};
    int64_t setting = grid_setting_of(forge->target->space, policy);
    if (setting != GRID_SHIPPED && make_grid_overlay(forge, setting, request.route, &overlay, &cause)) {
        request.overlay = &overlay;
    } else if (cause.status) { /* It must not pass for a build with that setting. */
        free(definition);
        definition = xformat("\n#error %.*s\n", (int)strcspn(cause.message, "\n\\"), cause.message);
    }
    name_kernels(forge, request.selector, &names);
    request.definition = definition;
    request.names = &names;
    struct build *build =
        submit_variant(forge, request.route == ROUTE_NVCC ? VARIANT_CONSTANT : VARIANT_KERNELS, request);
    overlay_free(&overlay);
    strings_free(&names);
    free(definition);
    return build;
}

struct build *forge_policy(const struct forge *forge, const struct policy *policy, enum route route) {
    if (!policy)
        return submit_variant(forge, VARIANT_PLAIN, (struct build_request){0});
    return submit_policy(forge, policy,
                         (struct build_request){.route = route, .selector = CANDIDATE_SELECTOR});
}

struct build *forge_candidate(const struct forge *forge, const struct policy *policy, enum route route,
                              size_t company) {
    struct hash hash = {0};
    char *text = policy_text(forge->target->space, policy);
    hash_add(&hash, text);
    char *selector = xformat("%s_%.12s", CANDIDATE_SELECTOR, hash.hex);
    struct build *build = submit_policy(
        forge, policy, (struct build_request){.route = route, .selector = selector, .company = company});
    free(selector);
    free(text);
    return build;
}

struct build *forge_exported(const struct forge *forge, const char *header) {
    return submit(forge, source_with_header(&forge->sources, header),
                  (struct build_request){.route = ROUTE_NVCC});
}

struct build *forge_in_mode(const struct forge *forge, const struct policy *policy, enum build_mode mode) {
    const struct build_request request = {.route = ROUTE_NVCC, .selector = CANDIDATE_SELECTOR, .mode = mode};
    return policy ? submit_policy(forge, policy, request)
                  : submit_variant(forge, VARIANT_PLAIN, (struct build_request){.mode = mode});
}

static bool await_adapter(const struct forge *forge, const struct build *build, struct error *error) {
    if (!build || pool_wait(forge->pool, build))
        return true;
    if (!build->done || stop_requested())
        return FAIL(error, EXIT_FINDING, "stopped");
    return pool_is_sound(forge->pool, error) &&
           (!build->interrupted ||
            FAIL(error, EXIT_ENVIRONMENT, "the compiler was interrupted while building %s:\n%.3000s",
                 forge->target->space->adapter, build->log)) &&
           FAIL(error, EXIT_BAD_INPUT, "%s does not compile with %s:\n%.3000s", forge->target->space->adapter,
                forge->target->space->path, build->log);
}

static bool await_adapters(const struct forge *forge, bool warm_headers, struct error *error) {
    size_t idle = warm_headers && forge->host && !forge->host->done ? pool_idle_jobs(forge->pool) : 0;
    struct build **warming = xcalloc(idle, sizeof(struct build *));
    for (size_t i = 0; i < idle; i++)
        warming[i] = submit_variant(forge, VARIANT_KERNELS, (struct build_request){.uncached = true});
    bool ok = await_adapter(forge, forge->fixture, error) && await_adapter(forge, forge->host, error);
    for (size_t i = 0; i < idle; i++)
        pool_release(forge->pool, warming[i]);
    free(warming);
    return ok;
}

static bool keep_tuned_kernels(struct forge *forge, struct error *error) {
    const struct strings *tuned = &forge->target->space->tuned_kernels;
    struct strings kept = {0};
    for (size_t i = 0; i < tuned->count && !error->status; i++) {
        char *part = xformat("::%s<", tuned->items[i]);
        size_t before = kept.count;
        for (size_t j = 0; j < forge->kernel_names.count; j++)
            if (strstr(forge->kernel_names.items[j], part))
                strings_add(&kept, forge->kernel_names.items[j]);
        if (kept.count == before)
            error_set(error, EXIT_BAD_INPUT,
                      "%s: [cub] names the kernel %s, but CUB has none such that takes the selector",
                      forge->target->space->path, tuned->items[i]);
        free(part);
    }
    strings_free(&forge->kernel_names);
    forge->kernel_names = kept;
    return !error->status;
}

static bool find_kernels(struct forge *forge, struct error *error) {
    const struct space *space = forge->target->space;
    struct kernels kernels = {0};
    kernels_from_log(&kernels, forge->host->log, CANDIDATE_SELECTOR);
    bool ok =
        (kernels.count || FAIL(error, EXIT_BAD_INPUT, "%s: CUB ignores the selector; is %s the right policy?",
                               space->path, space->policy_type)) &&
        (kernels_demangle(&kernels, &forge->kernel_names) ||
         FAIL(error, EXIT_ENVIRONMENT, "can't run c++filt; install binutils"));
    kernels_free(&kernels);
    return ok && (!space->tuned_kernels.count || keep_tuned_kernels(forge, error));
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

static bool read_default(struct forge *forge, const struct build *build, struct error *error) {
    char *text = build_default_text(build, error);
    bool ok = text &&
              (!strstr(text, "and more") ||
               FAIL(error, EXIT_BAD_INPUT, "it sets a field that is not among the [parameters] or [kept]")) &&
              policy_parse(forge->target, text, &forge->default_policy, error);
    free(text);
    return ok || FAIL_AT(error, "%s: CUB's default", forge->target->space->path);
}

unsigned forge_needs_of(enum route route) {
    return FORGE_FIXTURE | (route == ROUTE_NVRTC ? FORGE_NVRTC | FORGE_WARM_HEADERS : 0U);
}

void forge_wait(const struct forge *forge) {
    if (forge->fixture)
        pool_wait(forge->pool, forge->fixture);
    if (forge->host)
        pool_wait(forge->pool, forge->host);
}

static bool make_overlays(struct forge *forge, struct error *error) {
    const struct space *space = forge->target->space;
    const struct cccl *cccl = pool_cccl(forge->pool);
    for (const struct edit *edit = space->edits; edit < space->edits + space->edit_count && !error->status;
         edit++)
        overlay_replace(&forge->for_host, cccl, edit->header, edit->old, edit->replacement, error);
    return (!error->status && overlay_for_nvrtc(&forge->for_nvrtc, cccl, space->kernels, error)) ||
           FAIL_AT(error, "%s", space->path);
}

bool forge_begin(struct forge *forge, struct pool *pool, const struct target *target, unsigned needs,
                 struct error *error) {
    *forge = (struct forge){.pool = pool, .target = target, .device_only = needs & FORGE_DEVICE_ONLY};
    if (!sources_load(&forge->sources, target, error) ||
        ((needs & FORGE_NVRTC) && !make_overlays(forge, error)))
        return false;
    if (needs & FORGE_FIXTURE)
        forge->fixture = submit_variant(forge, VARIANT_FIXTURE, (struct build_request){0});
    if (needs & FORGE_NVRTC)
        forge->host = submit_variant(forge, VARIANT_RUNTIME,
                                     (struct build_request){.interposes = true, .overlay = &forge->for_host});
    return true;
}

bool forge_open(struct forge *forge, struct pool *pool, const struct target *target, unsigned needs,
                struct error *error) {
    if (!forge_begin(forge, pool, target, needs, error))
        return false;
    const struct build *any = forge->fixture ? forge->fixture : forge->host;
    return await_adapters(forge, needs & FORGE_WARM_HEADERS, error) &&
           (!forge->host || find_kernels(forge, error)) && (!any || read_default(forge, any, error));
}

void forge_close(struct forge *forge) {
    pool_release(forge->pool, forge->fixture);
    pool_release(forge->pool, forge->host);
    strings_free(&forge->kernel_names);
    sources_free(&forge->sources);
    overlay_free(&forge->for_host);
    overlay_free(&forge->for_nvrtc);
    *forge = (struct forge){0};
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

bool forge_judge(const struct forge *forge, const struct build *build, const struct policy *policy,
                 struct trial *trial) {
    if (build_into_trial(build, build->selector, trial) &&
        trial->shared_bytes < policy_shape(forge->target, policy, "shared", 0))
        trial_fail(trial, STATUS_COMPILE_ERROR,
                   "its tile does not fit in shared memory, so CUB falls back to 64 threads by 1 item, or to "
                   "global memory",
                   NULL);
    return trial->status == STATUS_OK;
}
