#include "exporters/upstream/reach.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_case(const struct target *a, const struct target *b) {
    return strcmp(a->space->name, b->space->name) == 0 && strcmp(a->type->name, b->type->name) == 0 &&
           a->offset == b->offset;
}

/* On the architecture where the tuning itself was measured. Null if the database has nothing. */
static const struct choice *choice_of(const struct target *other, const struct tuning *tuning,
                                      const struct choice *const *measured, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (measured[i]->study.arch == tuning->choice->study.arch &&
            is_same_case(&measured[i]->target, other))
            return measured[i];
    return NULL;
}

/* The tuning's fields, less those that the other space keeps because its algorithm makes no use of them. */
static char *fields_for(const struct space *other, const struct tuning *tuning) {
    char *all = policy_text(tuning->choice->target.space, tuning_policy(tuning));
    struct strings pairs = {0};
    struct text fields = {0};
    strings_split(&pairs, all, ",");
    for (size_t i = 0; i < pairs.count; i++) {
        bool is_kept = false;
        for (const struct kept *kept = other->kept; kept < other->kept + other->kept_count; kept++)
            is_kept |=
                starts_with(pairs.items[i], kept->name) && strchr(".=", pairs.items[i][strlen(kept->name)]);
        if (!is_kept) {
            text_separate(&fields, ",");
            text_add(&fields, pairs.items[i]);
        }
    }
    strings_free(&pairs);
    free(all);
    return text_take(&fields);
}

static const struct confirmed_result *result_in(const struct choice *choice, const char *fields) {
    const struct confirmed_result *found = NULL;
    for (size_t i = 0; choice && !found && i < choice->result_count; i++) {
        const struct confirmed_result *result = &choice->results[i];
        char *text = policy_text(choice->target.space, &result->rules.policies[0]);
        found = result->trial->kind == KIND_POLICY && strcmp(text, fields) == 0 ? result : NULL;
        free(text);
    }
    return found;
}

/* Why no timing could show that the policy suits the other target, or null. `choice` may be null. */
static char *objection(const struct target *other, const struct choice *choice, const char *fields) {
    struct policy policy;
    struct error cause = {0};
    if (!policy_parse(other, fields, &policy, &cause))
        return xformat("for which %s. Tune and export that instead", cause.message);
    if (!policy_check(other, &policy, &cause))
        return xformat("whose space does not allow the policy: %s", cause.message);
    if (policy_hazard(other, &policy) || (choice && evidence_obstacle(&choice->evidence, fields)))
        return xstrdup("for which the policy is barred");
    return NULL;
}

/* The policy goes by its fields, since a name can mean other values for another type. The workloads are those
 * on which the other target is scored, or else the tuning's own. */
static json_t *bench_arguments(const struct tuning *tuning, const struct target *other,
                               const struct choice *choice, const char *fields) {
    const struct choice *model = choice                                         ? choice
                                 : other->space == tuning->choice->target.space ? tuning->choice
                                                                                : NULL;
    char *shipped = data_path("search_spaces/");
    json_t *arguments = json_pack(
        "{s:s, s:s, s:s, s:s, s:o, s:o}", "algorithm", other->space->name, "type", other->type->name,
        "offset", other->offset->name, "policy", fields, "axes", json_text(model ? model->study.axes : ""),
        "space", json_text(starts_with(other->space->path, shipped) ? "" : other->space->path));
    free(shipped);
    return arguments;
}

/* Takes the arguments over. */
static void ask_for_timings(struct tuning *tuning, const struct strings *titles, json_t *arguments) {
    if (tuning->left_out || !titles->count) {
        json_decref(arguments);
        return;
    }
    char *list = strings_join(titles, "; ");
    tuning->untimed = arguments;
    tuning->left_out =
        xformat("CUB's selector can't tell it from these, with which the policy has not been measured: "
                "%s. Run " TIMING_SCRIPT " on that GPU, and export again",
                list, (int)tuning->choice->study.arch);
    free(list);
}

void weigh_reach(struct tuning *tuning, const struct selections *selections, size_t index,
                 const struct choice *const *measured, size_t measured_count) {
    const struct selector_users *users = selections->users;
    const struct target *target = &users->targets[index];
    struct strings untimed = {0};
    json_t *arguments = json_array();
    for (size_t i = users->tuned_count; i < users->count; i++) {
        struct target other = users->targets[i];
        if (!shares_selector(selections, i, index) || is_same_case(&other, target))
            continue;
        other.arch = target->arch;
        other.compiler = target->compiler;
        const struct choice *choice = choice_of(&other, tuning, measured, measured_count);
        char *fields = fields_for(other.space, tuning);
        const struct confirmed_result *result = result_in(choice, fields);
        char *title = target_title(&other);
        char *cause = objection(&other, choice, fields);
        if (!cause && result && result->loss > choice_limit(choice, result))
            cause = xformat("which it slows by up to %.1f%%", 100 * result->loss);
        if (cause) {
            tuning_leave_out(tuning, xformat("CUB's selector can't tell it from %s, %s", title, cause));
        } else if (result) {
            strings_add_owned(&tuning->reaches,
                              xformat("%s: measured, %.3fx overall and %.3fx at worst.", title,
                                      result->score.value, result->score.worst->speedup));
        } else {
            strings_add(&untimed, title);
            json_array_append_new(arguments, bench_arguments(tuning, &other, choice, fields));
        }
        free(cause);
        free(fields);
        free(title);
    }
    ask_for_timings(tuning, &untimed, arguments);
    strings_free(&untimed);
}
