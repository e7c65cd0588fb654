#include "exporters/unchecked.h"

#include <stdlib.h>
#include <string.h>

static bool uses_policy(const struct confirmed_result *result, const struct policy *policy) {
    for (size_t i = 0; i < result->rules.policy_count; i++)
        if (policy_equal(&result->rules.policies[i], policy))
            return true;
    return false;
}

/* Older records lack the words NOT RUN, so the rest is what is looked for. */
static void add_missing(const char *checks, struct strings *missing) {
    struct strings parts = {0};
    strings_split(&parts, checks ? checks : "", ";");
    for (size_t i = 0; i < parts.count; i++) {
        const char *check = trim(parts.items[i]);
        check += starts_with(check, "NOT RUN: ") ? strlen("NOT RUN: ") : 0;
        if ((strstr(check, " could not run here") || strstr(check, " is not installed")) &&
            !strings_contain(missing, check))
            strings_add(missing, check);
    }
    strings_free(&parts);
}

char *describe_unchecked(const struct choice *choice, const struct confirmed_result *result) {
    struct strings missing = {0};
    for (const struct confirmed_result *other = choice->results;
         other < choice->results + choice->result_count; other++)
        if (other->trial->kind == KIND_POLICY && uses_policy(result, &other->rules.policies[0]))
            add_missing(other->trial->checks, &missing);
    char *list = strings_join(&missing, "; ");
    char *sentence = missing.count
                         ? xformat("NOT RUN: %s. A race or stray access that leaves the output right "
                                   "would have gone unseen. `cubtune reconfirm` tries again.",
                                   list)
                         : NULL;
    free(list);
    strings_free(&missing);
    return sentence;
}
