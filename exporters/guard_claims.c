#include "exporters/guard_claims.h"

#include "exporters/table.h"
#include "exporters/unchecked.h"
#include "tuner/space/axes.h"

#include <stdlib.h>

static char *describe_audit(const struct choice *choice, const struct confirmed_result *result) {
    const struct guarding *guarding = &result->guarding;
    if (!guarding->drawn)
        return xstrdup(
            "UNGUARDED: it may lose on other data, sizes, alignments or builds than those that it was "
            "confirmed on. `cubtune reconfirm` checks them.");
    char *kinds =
        guards_names(choice->target.space, guarding->audited ? guarding->audit_covered : guarding->covered);
    char *sentence =
        guarding->audited
            ? xformat(
                  "Audited on %zu fresh inputs (%s): the worst is %.3fx, at %s. It met %zu more while it was "
                  "chosen.",
                  guarding->audited, kinds, guarding->audit_worst->speedup, guarding->audit_worst->workload,
                  guarding->drawn - guarding->audited)
            : xformat(
                  "NOT AUDITED: it met %zu guard inputs (%s) while it was chosen, and no fresh ones since. "
                  "`cubtune reconfirm` with the same limits audits it.",
                  guarding->drawn, kinds);
    free(kinds);
    return sentence;
}

/* Guards whose values are all tuned ones need no inputs of their own. */
static guard_set guards_in_suite(const struct choice *choice) {
    const struct space *space = choice->target.space;
    guard_set guards = 0;
    for (size_t i = SIZES_GUARD + 1; i < space->guard_count; i++) {
        const struct guard *guard = &space->guards[i];
        const struct numbers *tuned = &choice->suite.axes[guard->axis];
        bool is_tuned = !guard->is_range;
        for (size_t j = 0; j < guard->values.count; j++)
            is_tuned &= numbers_find(tuned, guard->values.items[j]) < tuned->count;
        guards |= (guard_set)is_tuned << i;
    }
    return guards;
}

/* A function leaves many inputs to the default, and needs no guard there. */
static guard_set guards_met(const struct choice *choice, const struct confirmed_result *result) {
    guard_set guards = result->guarding.covered | guards_in_suite(choice);
    for (size_t i = 0; result->trial->kind == KIND_DISPATCH && i < choice->target.space->guard_count; i++) {
        const struct guard *guard = &choice->target.space->guards[i];
        bool is_reached = !guard->values.count;
        for (const struct rule *rule = result->rules.items;
             !is_reached && rule < result->rules.items + result->rules.count; rule++)
            is_reached = (double)rule->above[guard->axis] < guard->values.items[guard->values.count - 1] &&
                         (double)rule->up_to[guard->axis] >= guard->values.items[0];
        guards |= (guard_set)!is_reached << i;
    }
    return guards;
}

static void add_exceptions(const struct choice *choice, const struct confirmed_result *result,
                           struct strings *sentences) {
    const struct space *space = choice->target.space;
    const struct guarding *guarding = &result->guarding;
    guard_set unguarded = guards_all(space) & ~(guards_met(choice, result) & choice->limits.guards);
    struct text text = {0};
    if (unguarded && guarding->drawn) {
        char *names = guards_names(space, unguarded);
        text_addf(&text, "NOT GUARDED: %s.", names);
        free(names);
    }
    if (*choice->own_limits)
        text_addf(&text, "%sThe user's own limits: %s.", text.length ? " " : "", choice->own_limits);
    if (guarding->excused)
        text_addf(&text, "%sThere it is known to be %.1f%% slower, at %s.", text.length ? " " : "",
                  100 * loss_of(guarding->excused->speedup), guarding->excused->workload);
    if (text.length)
        strings_add_owned(sentences, text_take(&text));
}

static void add_builds(const struct confirmed_result *result, struct strings *sentences) {
    static const char *const names[OTHER_BUILDS] = {"with -rdc=true", "from PTX"};
    static const char *const remedies[OTHER_BUILDS] = {
        "so such a build gets CUB's default in its place",
        "so define CUBTUNE_FROM_PTX as 1 in such a build, for CUB's default in its place"};
    struct text text = {0};
    for (size_t i = 0; i < OTHER_BUILDS && result->guarding.drawn; i++) {
        const struct other_build *build = &result->guarding.builds[i];
        text_separate(&text, " ");
        text_addf(&text, "Built %s, ", names[i]);
        if (!build->losers) {
            text_add(&text, build->is_checked ? "it holds." : "it is NOT CHECKED.");
            continue;
        }
        int losers = __builtin_popcount(build->losers);
        if (result->trial->kind == KIND_DISPATCH)
            text_addf(&text, "%d of its policies %s", losers, losers == 1 ? "loses" : "lose");
        else
            text_add(&text, "it loses");
        if (build->worst)
            text_addf(&text, " (%.3fx at %s)", build->worst->speedup, build->worst->workload);
        else
            text_add(&text, " (it fails there)");
        text_addf(&text, ", %s.", remedies[i]);
    }
    if (text.length)
        strings_add_owned(sentences, text_take(&text));
}

void guard_claims(const struct choice *choice, const struct confirmed_result *result,
                  struct strings *sentences) {
    strings_add_owned(sentences, describe_audit(choice, result));
    char *unchecked = describe_unchecked(choice, result);
    if (unchecked)
        strings_add_owned(sentences, unchecked);
    if (result->given_back)
        strings_add_owned(
            sentences,
            xformat("Where it lost too much, by up to %.1f%% at %s, the region has gone back to CUB's "
                    "default. Its figures count those regions as 1, and its audit leaves them out.",
                    100 * loss_of(result->given_back->speedup), result->given_back->workload));
    add_exceptions(choice, result, sentences);
    add_builds(result, sentences);
}

char *guard_flag_for(const struct choice *choice, const struct confirmed_result *result) {
    const struct space *space = choice->target.space;
    guard_set culprits = guarding_culprits(&result->guarding, &choice->limits);
    if (!culprits)
        return NULL;
    if (culprits == guards_all(space))
        return xstrdup("--guard off");
    char *names = guards_names(space, culprits | (guards_all(space) & ~choice->limits.guards));
    char *negated = replace_all(names, ", ", ",no-");
    char *flag = xformat("--guard no-%s", negated);
    free(negated);
    free(names);
    return flag;
}

json_t *guard_table(const struct choice *choice, const struct confirmed_result *result) {
    const struct space *space = choice->target.space;
    const struct guarding *guarding = &result->guarding;
    json_t *table = table_new("guard,inputs,of them fresh,worst,at");
    for (size_t i = 0; i < space->guard_count; i++) {
        const struct measurement *worst = NULL;
        int64_t inputs = 0;
        int64_t fresh = 0;
        for (const struct guard_timing *timing = guarding->timings;
             timing < guarding->timings + guarding->count; timing++) {
            if (!timing->is_drawn || !(guards_of(space, &choice->suite, &timing->workload) >> i & 1U))
                continue;
            inputs++;
            fresh += timing->is_audit;
            worst = !worst || timing->measurement->speedup < worst->speedup ? timing->measurement : worst;
        }
        if (worst)
            table_add(table, "sIIfs", space->guards[i].name, inputs, fresh, worst->speedup, worst->workload);
    }
    return table;
}
