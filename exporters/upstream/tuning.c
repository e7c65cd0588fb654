#include "exporters/upstream/tuning.h"

#include <stdlib.h>
#include <string.h>

const struct policy *tuning_policy(const struct tuning *tuning) {
    return &tuning->choice->policy->rules.policies[0];
}

/* Spaces number their enumerators each in its own way. */
bool tuning_has_policy(const struct tuning *tuning, const struct space *space, const struct policy *policy) {
    char *texts[] = {policy_text(space, policy),
                     policy_text(tuning->choice->target.space, tuning_policy(tuning))};
    const bool is_same = strcmp(texts[0], texts[1]) == 0;
    free(texts[0]);
    free(texts[1]);
    return is_same;
}

void tuning_leave_out(struct tuning *tuning, char *reason) {
    if (tuning->left_out)
        free(reason);
    else
        tuning->left_out = reason;
}

void tuning_free(struct tuning *tuning) {
    tuning_site_free(&tuning->site);
    free(tuning->left_out);
    strings_free(&tuning->reaches);
    strings_free(&tuning->proofs);
    json_decref(tuning->untimed);
}
