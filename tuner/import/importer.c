#include "tuner/import/importer.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/axes.h"
#include "tuner/space/load.h"
#include "tuner/space/variant_name.h"
#include "tuner/stats/score.h"

#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first pattern that matches counts. A Quadro RTX 5000 is no RTX 5090, and an RTX A1000 no A100. */
static int arch_of(const char *gpu) {
    static const struct {
        const char *pattern;
        int arch;
    } models[] = {{"*B300*", 103},        {"*B200*", 100},         {"*H[128]00*", 90},
                  {"*Ada*", 89},          {"*L40*", 89},           {"*Blackwell*", 120},
                  {"*Quadro RTX*", 75},   {"*RTX 20[6-8]0*", 75},  {"*RTX 30[5-9]0*", 86},
                  {"*RTX 40[5-9]0*", 89}, {"*RTX 50[5-9]0*", 120}, {"*RTX A[0-9]*", 86},
                  {"*A100*", 80},         {"*V100*", 70},          {"*T4*", 75}};
    for (size_t i = 0; i < COUNT_OF(models); i++)
        if (fnmatch(models[i].pattern, gpu, 0) == 0)
            return models[i].arch;
    return 0;
}

/* Without its flags, in lower case, and with nothing that has a meaning in a workload's name. */
static void add_plain(struct text *out, const char *text, bool is_name) {
    for (const char *c = text; *c && !(is_name && strchr("{[", *c)); c++)
        text_addf(out, "%c", strchr(",;=", *c) ? '_' : is_name ? tolower((unsigned char)*c) : *c);
}

static void add_axis(struct text *out, const char *name, const char *value) {
    double number = 0;
    bool is_number = parse_number(value, &number, &(struct error){0});
    text_separate(out, ",");
    add_plain(out, name, true);
    text_add(out, "=");
    add_plain(
        out, !is_number ? value : number_label(strstr(name, "[pow2]") ? exp2(fmin(number, 62)) : number).text,
        false);
}

/* Axes that are known at compile time make the target, and the others the workload. */
static json_t *split_axes(json_t *axes, char **workload) {
    json_t *target = json_pack("{s:s, s:s}", "type", "", "offset", "I64");
    struct text others = {0};
    struct text name = {0};
    const char *value_type = NULL;
    for (void *at = json_object_iter(axes); at; at = json_object_iter_next(axes, at)) {
        const char *key = json_object_iter_key(at);
        const char *value = json_member_text(axes, key);
        if (starts_with(key, "T{") || starts_with(key, "KeyT{") || starts_with(key, "SampleT{"))
            json_setf(target, "type", "%s", value);
        else if (starts_with(key, "ValueT{"))
            value_type = value;
        else if (starts_with(key, "OffsetT{"))
            json_setf(target, "offset", "%s", value);
        else if (strcmp(key, "Benchmark") != 0 || strcmp(value, "base") != 0)
            add_axis(strstr(key, "{ct}") || strcmp(key, "Benchmark") == 0 ? &others : &name, key, value);
    }
    if (value_type)
        json_set_owned(target, "type", xformat("%s/%s", json_member_text(target, "type"), value_type));
    json_set_owned(target, "operator", text_take(&others));
    *workload = text_take(&name);
    return target;
}

/* By target, each with its "times" by workload. */
static json_t *group_rows(const json_t *rows) {
    json_t *groups = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        char *workload = NULL;
        json_t *target = split_axes(json_object_get(row, "axes"), &workload);
        char *key = json_dumps(target, JSON_COMPACT);
        if (!json_object_get(groups, key)) {
            json_object_set_new(target, "times", json_object());
            json_object_set(groups, key, target);
        }
        json_t *seconds = json_object_get(row, "seconds");
        json_object_set(json_object_get(json_object_get(groups, key), "times"), workload,
                        seconds ? seconds : json_null());
        json_decref(target);
        free(key);
        free(workload);
    }
    return groups;
}

static char *axes_text(json_t *times) {
    json_t *axes = json_object();
    struct text text = {0};
    for (void *at = json_object_iter(times); at; at = json_object_iter_next(times, at)) {
        json_t *workload = json_of_pairs(json_object_iter_key(at));
        for (void *axis = json_object_iter(workload); axis; axis = json_object_iter_next(workload, axis))
            json_append_once(axes, json_object_iter_key(axis), json_incref(json_object_iter_value(axis)));
        json_decref(workload);
    }
    for (void *at = json_object_iter(axes); at; at = json_object_iter_next(axes, at)) {
        const json_t *values = json_object_iter_value(at);
        text_addf(&text, "%s%s=", text.length ? ";" : "", json_object_iter_key(at));
        for (size_t i = 0; i < json_array_size(values); i++)
            text_addf(&text, "%s%s", i ? "," : "", json_string_value(json_array_get(values, i)));
    }
    json_decref(axes);
    return text_take(&text);
}

static void add_measurements(struct trial *trial, json_t *base, const json_t *times) {
    for (void *at = json_object_iter(base); at; at = json_object_iter_next(base, at)) {
        double before = json_number_value(json_object_iter_value(at));
        double after = json_number_value(json_object_get(times, json_object_iter_key(at)));
        if (before > 0 && after > 0)
            *APPEND(trial->measurements, trial->measurement_count) = (struct measurement){
                xstrdup(json_object_iter_key(at)), after, before, before / after, NAN, .high = NAN};
        else if (before > 0 && trial->status == STATUS_OK)
            trial_fail(trial, STATUS_DROPPED, "it failed, or was not run, on some workloads", NULL);
    }
}

/* Zero if the workload has no such axis. */
static double size_in(const char *workload, const char *axis) {
    json_t *values = json_of_pairs(workload);
    double size = 0;
    parse_number(json_member_text(values, axis), &size, &(struct error){0});
    json_decref(values);
    return size;
}

/* CCCL's importance weights need only the sizes, whatever other axes the benchmark has. */
static void score_by_sizes(struct trial *trial, const char *axis) {
    const struct measurement *end = trial->measurements + trial->measurement_count;
    struct numbers sizes = {0};
    double total = 0;
    double logarithms = 0;
    double speedups = 0;
    for (const struct measurement *m = trial->measurements; m < end; m++)
        numbers_insert(&sizes, size_in(m->workload, axis));
    for (const struct measurement *m = trial->measurements; m < end; m++) {
        double weight = size_importance(numbers_find(&sizes, size_in(m->workload, axis)), sizes.count);
        total += weight;
        logarithms += weight * log(m->speedup);
        speedups += weight * m->speedup;
        trial->worst_speedup = fmin(trial->worst_speedup, m->speedup);
    }
    trial->score = exp(logarithms / total);
    trial->arithmetic_score = speedups / total;
    free(sizes.items);
}

static void set_score(struct trial *trial, const struct target *target, const char *axes) {
    struct suite suite = {0};
    if (target && suite_init(&suite, target, axes, "", &(struct error){0}))
        trial_set_score(trial, target->space, &suite);
    suite_free(&suite);
    if (isnan(trial->score) && trial->status == STATUS_OK && trial->measurement_count)
        score_by_sizes(trial, "elements");
}

static char *policy_of(struct importer *importer, const struct bench_variant *variant,
                       const struct target *target) {
    struct policy policy;
    if (strcmp(variant->variant, "base") == 0)
        return xstrdup("CUB's default");
    struct error cause = {0};
    const char *name = variant->variant;
    bool is_known = !target ? FAIL(&cause, EXIT_BAD_INPUT, "no space here has this benchmark and type")
                    : is_variant_name(name) ? policy_of_variant(target, name, &policy, &cause)
                                            : policy_parse(target, name, &policy, &cause);
    if (!is_known)
        error_set(&importer->first_untranslated, cause.status, "%s: %s", name, cause.message);
    importer->untranslated += !is_known;
    return is_known ? policy_text(target->space, &policy) : xstrdup(variant->variant);
}

/* Each variant is a run that is known by its contents, so that importing it again adds nothing. */
static bool store(struct importer *importer, struct study *study, struct trial *trial, const char *identity,
                  const json_t *times, struct error *error) {
    struct hash uid = {0};
    char *figures = json_dumps(times, JSON_COMPACT);
    const char *const parts[] = {identity, study->axes, trial->policy, trial->checks, figures};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hash_add(&uid, parts[i]);
    free(figures);
    struct run run = {.uid = uid.hex,
                      .command = "import",
                      .arguments = importer->arguments,
                      .space_text = "",
                      .weights = "",
                      .candidates = trial->stage == STAGE_SEARCH};
    if (hash_set_has(&importer->seen, uid.hex, sizeof uid.hex))
        return true;
    hash_set_add(&importer->seen, uid.hex, sizeof uid.hex);
    return db_begin_run(importer->db, study, &run, error) && db_add_trial(importer->db, &run, trial, error) &&
           db_finish_run(importer->db, &run, error);
}

static void find_space(struct importer *importer, const char *benchmark, const char *axes) {
    char *known = starts_with(benchmark, BENCHMARK_PREFIX)
                      ? benchmark_algorithm(&importer->benchmarks, benchmark + strlen(BENCHMARK_PREFIX), axes)
                      : NULL;
    const char *algorithm = known ? known : benchmark;
    if (!importer->space || strcmp(importer->space->name, algorithm) != 0) {
        space_free(importer->space);
        importer->space = space_find(algorithm, &(struct error){0});
    }
    free(known);
}

static bool add_target(struct importer *importer, const struct bench_variant *variant, const char *key,
                       json_t *group, int arch, struct error *error) {
    char *identity = xformat("%s\n%s\n%s\n%s\n%s\n%d", variant->benchmark, variant->gpu, variant->toolkit,
                             variant->cccl, key, arch);
    bool is_base = strcmp(variant->variant, "base") == 0;
    json_t *times = json_object_get(group, "times");
    if (is_base)
        json_object_set_nocheck(importer->bases, identity, times);
    json_t *base = json_object_get(importer->bases, identity);
    importer->without_base += !base;
    if (base) {
        find_space(importer, variant->benchmark, json_member_text(group, "operator"));
        struct target known;
        const struct target *target =
            importer->space && target_init(&known, importer->space, json_member_text(group, "type"),
                                           json_member_text(group, "offset"), &(struct error){0})
                ? &known
                : NULL;
        known.arch = arch;
        struct study study = {.algorithm =
                                  xstrdup(importer->space ? importer->space->name : variant->benchmark),
                              .type = xstrdup(target ? target->type->name : json_member_text(group, "type")),
                              .offset_type = xstrdup(json_member_text(group, "offset")),
                              .operation = xstrdup(json_member_text(group, "operator")),
                              .arch = arch,
                              .origin = ORIGIN_IMPORTED,
                              .axes = axes_text(base),
                              .gpu_uuid = xstrdup(variant->gpu),
                              .gpu_name = xstrdup(variant->gpu),
                              .peak_bandwidth = NAN,
                              .driver = xstrdup(""),
                              .compiler = xstrdup(variant->toolkit),
                              .cccl_version = xstrdup(variant->cccl),
                              .cccl_hash = xstrdup(variant->cccl),
                              .adapter_hash = xstrdup(variant->benchmark),
                              .default_policy = xstrdup("")};
        struct trial trial = trial_new(is_base ? STAGE_BASELINE : STAGE_SEARCH, KIND_POLICY, ROUTE_NVCC,
                                       policy_of(importer, variant, target));
        trial.checks = xformat("none; imported as %s", variant->variant);
        add_measurements(&trial, base, times);
        set_score(&trial, target, study.axes);
        importer->variants += store(importer, &study, &trial, identity, times, error);
        trial_free(&trial);
        study_free(&study);
    }
    free(identity);
    return !error->status;
}

bool importer_add(void *state, const struct bench_variant *variant, struct error *error) {
    struct importer *importer = state;
    int arch = importer->arch ? importer->arch : arch_of(variant->gpu);
    if (!arch)
        return FAIL(error, EXIT_BAD_INPUT, "can't tell the architecture of the GPU '%s'; give it with --arch",
                    variant->gpu);
    importer->bases = importer->bases ? importer->bases : json_object();
    json_t *groups = group_rows(variant->rows);
    for (void *at = json_object_iter(groups); at && !error->status; at = json_object_iter_next(groups, at))
        add_target(importer, variant, json_object_iter_key(at), json_object_iter_value(at), arch, error);
    json_decref(groups);
    return !error->status;
}

void importer_free(struct importer *importer) {
    ini_free(&importer->benchmarks);
    space_free(importer->space);
    json_decref(importer->bases);
    hash_set_free(&importer->seen);
}
