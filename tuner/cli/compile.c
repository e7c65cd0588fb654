#include "tuner/cli/common.h"

#include "tuner/base/units.h"
#include "tuner/space/grid_setting.h"

#include <stdlib.h>
#include <string.h>

static bool read_arch(const struct arguments *arguments, int *arch, struct error *error) {
    struct device device;
    if (option_text(arguments, OPTION_ARCH))
        return parse_arch(option_text(arguments, OPTION_ARCH), arch, error);
    if (!device_query(0, &device, &(struct error){0}))
        return FAIL(error, EXIT_BAD_INPUT, "there is no GPU here, so name an architecture with --arch");
    *arch = device.arch;
    return true;
}

/* Without namespaces, and with the template arguments up to the first that is itself a template. */
static char *short_name(const char *name) {
    const char *open = name + strcspn(name, "<");
    const char *arguments = strstr(open, CANDIDATE_SELECTOR ", ");
    arguments = arguments ? arguments + strlen(CANDIDATE_SELECTOR ", ") : open + (*open != '\0');
    const char *end = arguments + strcspn(arguments, "<>:");
    bool is_cut = *end != '>';
    while (is_cut && end > arguments && end[-1] != ' ')
        end--;
    char *plain = kernel_plain_name(name);
    char *brief = xformat("%s<%.*s%s>", plain, (int)(end - arguments), arguments, is_cut ? "..." : "");
    free(plain);
    return brief;
}

static json_t *kernel_table(const struct build *build, enum route route, const char *policy, bool in_full) {
    json_t *table = table_new("kernel,registers,shared_bytes,spill_bytes,route,compile_seconds,policy,code");
    struct kernels kernels = {0};
    struct strings names = {0};
    kernels_from_log(&kernels, build->log, CANDIDATE_SELECTOR);
    bool has_names = kernels_demangle(&kernels, &names);
    for (size_t i = 0; i < kernels.count; i++) {
        const struct resources *used = &kernels.items[i].resources;
        char *name = has_names ? short_name(names.items[i]) : xstrdup(kernels.items[i].name);
        table_add(table, "sIIIsfso", name, used->registers, used->shared_bytes, used->spill_bytes,
                  route_names[route], build->seconds, policy,
                  build->code ? json_sprintf("%016llx", (long long)build->code) : NULL);
        free(name);
    }
    if (!in_full)
        table_narrow(table, "kernel,registers,shared_bytes,spill_bytes,route,compile_seconds");
    strings_free(&names);
    kernels_free(&kernels);
    return table;
}

static bool compile_policy(const struct arguments *arguments, const struct builder *builder, enum route route,
                           struct error *error) {
    struct policy policy = builder->default_policy;
    if (!read_policy(arguments, builder->target, &policy, error) ||
        !builder_check_grid_setting(builder, grid_setting_of(builder->target->space, &policy), error))
        return false;
    struct trial trial =
        trial_new(STAGE_SEARCH, KIND_POLICY, route, policy_text(builder->target->space, &policy));
    struct build *build = builder_submit_policy(builder, &policy, route);
    bool is_text = table_format_of(arguments) == TABLE_TEXT;
    if (is_text)
        note("%s", trial.policy);
    pool_wait(builder->pool, build);
    if (!build->done)
        error_set(error, EXIT_FINDING, "stopped");
    else if (pool_is_sound(builder->pool, error) && builder_judge(builder, build, &policy, &trial))
        write_table(arguments, kernel_table(build, route, trial.policy, !is_text), error);
    else if (build->interrupted)
        error_set(error, EXIT_ENVIRONMENT, "the compiler was interrupted:\n%.3000s", build->log);
    else
        error_set(error, EXIT_FINDING, "the policy does not compile: %s\n%.3000s", trial.reason, build->log);
    pool_release(builder->pool, build);
    trial_free(&trial);
    return !error->status;
}

static bool run_compile(const struct arguments *arguments, struct error *error) {
    struct catalog catalog = {0};
    struct gpu_context context = {0};
    struct builder builder = {0};
    struct target target = {0};
    enum route route = ROUTE_NVRTC;
    if (single_target(&catalog, arguments, &target, error) && read_arch(arguments, &target.arch, error) &&
        check_policy_spelling(arguments, &target, error) &&
        gpu_context_open_compilers(&context, arguments, target.arch, error) &&
        read_route(arguments, target.space, &context.toolkit, &route, error)) {
        target.compiler = context.toolkit.release;
        if (builder_open_route(&builder, context.pool, &target, &route, BUILDER_DEVICE_ONLY | BUILDER_NVRTC,
                               error))
            compile_policy(arguments, &builder, route, error);
    }
    builder_close(&builder);
    gpu_context_close(&context);
    catalog_free(&catalog);
    return !error->status;
}

const struct subcommand compile_command = {
    .name = "compile",
    .synopsis = "ALGORITHM --type T --arch A [--policy NAME=VALUE,...]",
    .summary = "Compile one policy, with no GPU, and show its registers, shared memory and spills",
    .examples = "  cubtune compile histogram_even --type I32 --arch sm_90 --policy threads_per_block=1024\n"
                "  cubtune compile scan_exclusive_sum --type I8 --arch sm_107 --route nvcc\n",
    .formats = "text, json, csv",
    .options = TAKES(TYPE) | TAKES(OFFSET) | TAKES(ARCH) | TAKES(POLICY) | TAKES(SPACE) | TAKES(ROUTE) |
               TAKES_TOOLCHAIN | TAKES_OUTPUT,
    .fewest_positional = 1,
    .most_positional = 1,
    .run = run_compile,
};
