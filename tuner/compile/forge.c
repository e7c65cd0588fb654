#include "tuner/compile/forge.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/measure/worker.h"
#include "tuner/space/policy_cpp.h"

#include <stdlib.h>
#include <string.h>

static json_t *source_values(const struct forge *forge) {
    const struct target *target = forge->target;
    const struct space *space = target->space;
    json_t *values =
        json_pack("{s:o, s:o, s:s, s:s, s:o, s:o, s:o}", "header", json_text(space->header), "kernels",
                  json_text(space->kernels), "type", target->type->cpp, "offset", target->offset->cpp,
                  "policy_type", json_text(space->policy_type), "default_selector",
                  json_text(space->default_selector), "adapter", json_text(forge->adapter_text));
    for (const struct parameter *field = space->parameters;
         field < space->parameters + space->parameter_count; field++) {
        struct text enumerators = {0};
        for (size_t i = 0; field->kind == PARAMETER_ENUMERATION && i < field->value_count; i++) {
            text_separate(&enumerators, ", ");
            add_cpp_value(space, field, field->values[i], "cub::", &enumerators);
        }
        json_t *item = json_add_item(values, "fields");
        json_setf(item, "name", "%s", field->name);
        json_set_owned(item, "enumerators", text_take(&enumerators));
    }
    return values;
}

/* Takes over the values. */
static struct build *submit(const struct forge *forge, json_t *values, struct build_request request) {
    bool by_nvcc = request.route == ROUTE_NVCC;
    char *source =
        template_expand(by_nvcc ? forge->subject_template : forge->candidate_template, values, NULL);
    request.source = source;
    request.arch = forge->target->arch;
    request.adapter = forge->target->space->adapter;
    struct build *build = pool_submit(forge->pool, &request);
    free(source);
    json_decref(values);
    return build;
}

static struct build *submit_variant(const struct forge *forge, const char *variant, bool interposes) {
    json_t *values = source_values(forge);
    json_object_set_new(values, variant, json_true());
    return submit(forge, values, (struct build_request){.route = ROUTE_NVCC, .interposes = interposes});
}

/* The host build's kernels, with this selector in place of the stand-in. */
static void name_kernels(const struct forge *forge, const char *selector, struct strings *names) {
    for (size_t i = 0; i < forge->kernel_names.count; i++)
        strings_add_owned(names, replace_all(forge->kernel_names.items[i], CANDIDATE_SELECTOR, selector));
}

static struct build *submit_policy(const struct forge *forge, const struct policy *policy,
                                   struct build_request request) {
    json_t *values = source_values(forge);
    struct strings names = {0};
    json_object_set_new(values, "constant", json_true());
    json_object_set_new(values, "by_nvcc", json_boolean(request.route == ROUTE_NVCC));
    json_setf(values, "selector", "%s", request.selector);
    json_set_owned(values, "initializer", policy_initializer(forge->target->space, policy, 8));
    name_kernels(forge, request.selector, &names);
    char *definition = template_expand(forge->selector_template, values, NULL);
    request.definition = definition;
    request.names = &names;
    struct build *build = submit(forge, values, request);
    strings_free(&names);
    free(definition);
    return build;
}

struct build *forge_policy(const struct forge *forge, const struct policy *policy, enum route route) {
    if (!policy)
        return submit(forge, source_values(forge), (struct build_request){.route = route});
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
    json_t *values = source_values(forge);
    const char *pragma = strstr(header, "#pragma once\n"); /* It would draw a warning in a main file. */
    json_object_set_new(values, "exported",
                        json_pack("{s:o, s:s}", "text", json_text(pragma ? strchr(pragma, '\n') : header),
                                  "function", forge->target->space->function.name));
    return submit(forge, values, (struct build_request){.route = ROUTE_NVCC});
}

static char *read_template(const char *name, struct error *error) {
    char *path = data_path(name);
    char *text = file_read(path, 1 << 20, NULL, error);
    free(path);
    return text;
}

static bool await_adapter(const struct forge *forge, const struct build *build, struct error *error) {
    if (!build || pool_wait(forge->pool, build))
        return true;
    if (!build->done)
        return FAIL(error, EXIT_FINDING, "stopped");
    return pool_is_sound(forge->pool, error) &&
           FAIL(error, EXIT_BAD_INPUT, "%s does not compile with %s:\n%.3000s", forge->target->space->adapter,
                forge->target->space->path, build->log);
}

static bool await_adapters(const struct forge *forge, bool warm_headers, struct error *error) {
    size_t idle = warm_headers && forge->host && !forge->host->done ? pool_idle_jobs(forge->pool) : 0;
    struct build **warming = xcalloc(idle, sizeof(struct build *));
    for (size_t i = 0; i < idle; i++)
        warming[i] = submit(
            forge, source_values(forge),
            (struct build_request){.route = ROUTE_NVRTC, .definition = "struct first;", .uncached = true});
    bool ok = await_adapter(forge, forge->fixture, error) && await_adapter(forge, forge->host, error);
    for (size_t i = 0; i < idle; i++)
        pool_release(forge->pool, warming[i]);
    free(warming);
    return ok;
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
    return ok;
}

static bool read_default(struct forge *forge, const struct build *build, struct error *error) {
    char *text = worker_describe_default(build->path, forge->target->arch, error);
    bool ok = text && policy_parse(forge->target, text, &forge->default_policy, error);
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

bool forge_begin(struct forge *forge, struct pool *pool, const struct target *target, unsigned needs,
                 struct error *error) {
    *forge = (struct forge){.pool = pool, .target = target};
    forge->subject_template = read_template("kernels/templates/subject.cu.in", error);
    forge->candidate_template = read_template("kernels/templates/candidate.cu.in", error);
    forge->selector_template = read_template("kernels/templates/selector.cu.in", error);
    forge->adapter_text = file_read(target->space->adapter, 16 << 20, NULL, error);
    if (error->status)
        return false;
    if (needs & FORGE_FIXTURE)
        forge->fixture = submit_variant(forge, "fixture", false);
    if (needs & FORGE_NVRTC)
        forge->host = submit_variant(forge, "runtime", true);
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
    free(forge->subject_template);
    free(forge->candidate_template);
    free(forge->selector_template);
    free(forge->adapter_text);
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
    if (!build->ok) {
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
