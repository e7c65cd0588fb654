#include "exporters/header_index.h"

#include "exporters/cpp_lines.h"
#include "exporters/text_table.h"
#include "exporters/verdict.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A GPU with its toolchain, and the days on which it gave the results. */
static json_t *setup_of(json_t *root, const struct choice *choice, const struct confirmed_result *result) {
    const struct record *record = evidence_record(&choice->evidence, result->trial->id);
    const struct study *study = record ? record->study : &choice->study;
    char *key = describe_setup(study, NULL);
    json_t *setup = json_find_item(json_object_get(root, "setups"), "key", key);
    if (!setup) {
        setup = json_add_item(root, "setups");
        json_setf(setup, "key", "%s", key);
        json_setf(setup, "number", "%zu", json_array_size(json_object_get(root, "setups")));
    }
    const char *day = result->trial->measured_at;
    if (!json_object_get(setup, "first") || strcmp(day, json_member_text(setup, "first")) < 0)
        json_setf(setup, "first", "%.10s", day);
    if (strcmp(day, json_member_text(setup, "last")) > 0)
        json_setf(setup, "last", "%.10s", day);
    const char *first = json_member_text(setup, "first");
    const char *last = json_member_text(setup, "last");
    char *days = strcmp(first, last) == 0 ? xformat("on %s", first) : xformat("from %s to %s", first, last);
    json_set_owned(setup, "sentence", describe_setup(study, days));
    free(days);
    free(key);
    return setup;
}

static void add_once(struct strings *words, bool applies, const char *word) {
    if (applies && !strings_contain(words, word))
        strings_add(words, word);
}

static void add_row(json_t *table, const struct choice *choice) {
    const struct confirmed_result *results[] = {choice->policy, choice->function};
    struct strings notes = {0};
    struct strings setups = {0};
    double worst = NAN;
    add_once(&notes, !choice_exported(choice), "CUB's default");
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        const struct confirmed_result *result = results[i];
        if (!result)
            continue;
        const struct guarding *guarding = &result->guarding;
        worst = fmin(worst, result->score.worst->speedup);
        worst = fmin(worst, guarding->worst ? guarding->worst->speedup : NAN);
        worst = fmin(worst, guarding->excused ? guarding->excused->speedup : NAN);
        add_once(&notes, choice->target.arch != choice->study.arch, "UNMEASURED");
        add_once(&notes, choice->study.origin == ORIGIN_REPLAYED, "REPLAYED");
        add_once(&notes, !guarding->drawn, "UNGUARDED");
        add_once(&notes, guarding->drawn && !guarding->audited, "NOT AUDITED");
        add_once(&notes, trial_disturbances(result->trial) > 0, "DISTURBED");
        add_once(&notes, choice_reason(choice, result) != NULL, "loss accepted");
        add_once(&setups, true, json_member_text(setup_of(table, choice, result), "number"));
    }
    char *texts[] = {xformat("sm_%d", choice->target.arch), strings_join(&setups, ", "),
                     strings_join(&notes, ", ")};
    table_add(table, "ssssfffss", choice->target.space->name, choice->target.type->name,
              choice->target.offset->name, texts[0], choice->policy ? choice->policy->score.value : NAN,
              choice->function ? choice->function->score.value : NAN, worst, texts[1], texts[2]);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    strings_free(&setups);
    strings_free(&notes);
}

json_t *header_index(const struct choice *const *choices, size_t count) {
    json_t *table = table_new("algorithm,items,offsets,arch,policy,function,worst,setup,notes");
    for (size_t i = 0; i < count; i++)
        add_row(table, choices[i]);
    const json_t *setups = json_object_get(table, "setups");
    if (json_array_size(setups) < 2)
        table_narrow(table, "algorithm,items,offsets,arch,policy,function,worst,notes");
    struct text text = {0};
    char *rows = table_within(table, CPP_COLUMNS - strlen("// "));
    text_addf(
        &text,
        "Speed-ups over CUB's default: of the single policy, of the function's rules, and of either at its "
        "worst.\n\n%s\n",
        rows);
    for (size_t i = 0; i < json_array_size(setups); i++) {
        if (json_array_size(setups) > 1)
            text_addf(&text, "Setup %zu: ", i + 1);
        escape_plain(&text, json_member_text(json_array_get(setups, i), "sentence"));
        text_add(&text, "\n");
    }
    json_t *lines = json_array();
    for (const char *line = text.data; *line; line += strcspn(line, "\n") + 1) {
        json_t *item = json_object();
        json_setf(item, "line", "%.*s", (int)strcspn(line, "\n"), line);
        json_array_append_new(lines, item);
    }
    free(text.data);
    free(rows);
    json_decref(table);
    return lines;
}
