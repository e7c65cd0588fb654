#include "exporters/upstream/description.h"

#include "exporters/table.h"
#include "exporters/upstream/remarks.h"
#include "exporters/verdict.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/space/benchmarks.h"
#include "tuner/space/variant_name.h"
#include "tuner/stats/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void set_sentences(json_t *values, const char *key, const struct strings *sentences) {
    for (size_t i = 0; i < sentences->count; i++)
        json_append_text(values, key, sentences->items[i]);
}

static void add_noise(struct text *out, const struct samples *samples) {
    const double noise = samples_noise(samples);
    if (isnan(noise))
        text_add(out, " |");
    else
        text_addf(out, " %.2f%% |", 100 * noise);
}

/* In the columns of nvbench_compare.py. */
static char *comparison_table(const struct choice *choice) {
    static const char *const statuses[] = {
        [FINDING_UNCLEAR] = "SAME", [FINDING_FASTER] = "FAST", [FINDING_SLOWER] = "SLOW"};
    const struct trial *trial = choice->policy->trial;
    const struct space *space = choice->target.space;
    const size_t axis_count = space->axis_count;
    json_t *first = json_of_pairs(trial->measurements[0].workload);
    struct strings axes = {0};
    struct text out = {0};
    text_add(&out, "| T | OffsetT |");
    for (size_t i = 0; i < axis_count; i++)
        if (json_object_get(first, space->axes[i].name) || space->axes[i].values.count > 1)
            strings_add(&axes, space->axes[i].name);
    for (size_t i = 0; i < axes.count; i++)
        text_addf(&out, " %s |", axes.items[i]);
    text_add(&out, " Ref Time | Ref Noise | Cmp Time | Cmp Noise | Diff | %Diff | Status |\n|");
    for (size_t i = 0; i < axes.count + 9; i++)
        text_add(&out, "---|");
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++) {
        json_t *workload = json_of_pairs(m->workload);
        const double after = m->default_seconds / m->speedup;
        text_addf(&out, "\n| %s | %s |", choice->target.type->name, choice->target.offset->name);
        for (size_t i = 0; i < axes.count; i++) {
            text_add(&out, " ");
            escape_markdown(&out, json_member_text(workload, axes.items[i]));
            text_add(&out, " |");
        }
        text_addf(&out, " %.3f us |", 1e6 * m->default_seconds);
        add_noise(&out, &m->default_samples);
        text_addf(&out, " %.3f us |", 1e6 * after);
        add_noise(&out, &m->samples);
        text_addf(&out, " %.3f us | %.2f%% | %s |", 1e6 * (after - m->default_seconds),
                  100 * loss_of(m->speedup), statuses[finding_of(m)]);
        json_decref(workload);
    }
    strings_free(&axes);
    json_decref(first);
    return text_take(&out);
}

/* The least and the greatest speed-up at each value of each axis, over the tuned workloads. */
static char *range_table(const struct choice *choice) {
    const struct trial *trial = choice->policy->trial;
    json_t *table = table_new("where,least,greatest");
    json_t *ranges = json_object();
    for (const struct measurement *m = trial->measurements;
         m < trial->measurements + trial->measurement_count; m++) {
        if (suite_position(&choice->suite, choice->target.space, m) == choice->suite.count)
            continue;
        struct strings pairs = {0};
        strings_split(&pairs, m->workload, ",");
        for (size_t i = 0; i < pairs.count; i++) {
            char *axis = xformat("%.*s", (int)strcspn(pairs.items[i], "="), pairs.items[i]);
            if (!json_object_get(ranges, axis))
                json_object_set_new(ranges, axis, json_object());
            double least = m->speedup;
            double greatest = m->speedup;
            json_t *values = json_object_get(ranges, axis);
            json_unpack(json_object_get(values, pairs.items[i]), "[ff]", &least, &greatest);
            json_object_set_new(values, pairs.items[i],
                                json_pack("[ff]", fmin(least, m->speedup), fmax(greatest, m->speedup)));
            free(axis);
        }
        strings_free(&pairs);
    }
    for (void *axis = json_object_iter(ranges); axis; axis = json_object_iter_next(ranges, axis)) {
        json_t *values = json_object_iter_value(axis);
        for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at))
            table_add(table, "sff", json_object_iter_key(at),
                      json_number_value(json_array_get(json_object_iter_value(at), 0)),
                      json_number_value(json_array_get(json_object_iter_value(at), 1)));
    }
    char *text = table_text(table, TABLE_MARKDOWN);
    json_decref(ranges);
    json_decref(table);
    return text;
}

/* Only one that measures this algorithm, and does not merely share its names. */
static void add_benchmark(json_t *root, const struct ini_file *benchmarks, const char *algorithm) {
    struct strings names = {0};
    benchmarks_of_algorithm(benchmarks, algorithm, &names);
    char *measured = names.count ? benchmark_algorithm(benchmarks, names.items[0], algorithm) : NULL;
    if (measured && strcmp(measured, algorithm) == 0)
        json_append_text(root, "benchmarks", names.items[0]);
    else
        json_append_text(root, "without_benchmark", algorithm);
    free(measured);
    strings_free(&names);
}

static void add_tuning(json_t *root, const struct proposal *proposal, const struct tuning *tuning) {
    const struct choice *choice = tuning->choice;
    const struct confirmed_result *result = choice->policy;
    const struct target *target = &choice->target;
    json_t *values = json_add_item(root, tuning->left_out ? "left_out" : "tunings");
    char *title = target_title(target);
    char *rules = describe_rules(choice);
    json_setf(values, "title", "%s on sm_%d", title, target->arch);
    json_setf(values, "rules", "%s", rules ? rules : "");
    free(rules);
    free(title);
    if (tuning->left_out) {
        json_setf(values, "reason", "%s", tuning->left_out);
        return;
    }
    struct strings caveats = {0};
    struct strings checks = {0};
    caveats_of(choice, proposal->cccl, &caveats);
    checks_of(choice, &checks);
    set_sentences(values, "caveats", &caveats);
    set_sentences(values, "checks", &checks);
    set_sentences(values, "checks", &tuning->proofs);
    set_sentences(values, "reaches", &tuning->reaches);
    json_object_set_new(values, "reaches_others", json_boolean(tuning->reaches.count));
    json_setf(values, "mark", "%.*s", caveats.count ? (int)strcspn(caveats.items[0], " :") : 0,
              caveats.count ? caveats.items[0] : "");
    json_object_set_new(values, "sees_no_types", json_boolean(!*tuning->site.types));
    json_setf(values, "header", "%s", tuning->site.header->name);
    json_setf(values, "score", "%.3f", result->score.value);
    json_setf(values, "worst", "%.3f", result->score.worst->speedup);
    json_setf(values, "best", "%.3f", result->score.best->speedup);
    json_setf(values, "algorithm", "%s", target->space->name);
    json_setf(values, "type", "%s", target->type->name);
    json_setf(values, "offset", "%s", target->offset->name);
    json_set_owned(values, "variant", policy_variant_name(target, &result->rules.policies[0]));
    json_set_owned(values, "summary", describe_result(choice, result));
    json_set_owned(values, "ranges", range_table(choice));
    json_set_owned(values, "comparison", comparison_table(choice));
    strings_free(&checks);
    strings_free(&caveats);
}

char *proposal_description(const struct proposal *proposal, struct error *error) {
    json_t *root = json_pack("{s:s, s:s}", "patch", PATCH_FILE, "version", proposal->cccl->version);
    struct ini_file benchmarks = {0};
    benchmarks_load(&benchmarks, error);
    for (const struct tuning *tuning = proposal->tunings; tuning < proposal->tunings + proposal->count;
         tuning++) {
        add_tuning(root, proposal, tuning);
        if (tuning->left_out)
            json_object_set_new(root, "leaves_out", json_true());
        else
            add_benchmark(root, &benchmarks, tuning->choice->target.space->name);
    }
    json_object_set_new(root, "has_benchmarks", json_boolean(json_object_get(root, "benchmarks")));
    char *text = error->status ? NULL
                               : template_render("exporters/templates/pull_request.md.in", root,
                                                 escape_markdown, error);
    ini_free(&benchmarks);
    json_decref(root);
    return text;
}
