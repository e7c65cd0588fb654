/* Why a result is exported, or why not. */
#pragma once

#include "tuner/choice/choice.h"

struct explanation {
    const char *standing;                  /* A word or two. */
    char *why;                             /* A sentence, which the caller frees. */
    const struct confirmed_result *result; /* Null unless the trial is the confirmation of one. */
};

const char *standing_name(const struct choice *choice, const struct confirmed_result *result);
/* For any stored trial of the choice's target and architecture that is not imported. */
struct explanation explain_trial(const struct choice *choice, int64_t trial, const char *policy);
/* The lowest speed-up where a tuned policy runs, guard inputs included. */
const struct measurement *result_worst(const struct confirmed_result *result);
/* How many policies are barred as wrong or unsafe. */
size_t count_wrong_policies(const struct choice *choice);
