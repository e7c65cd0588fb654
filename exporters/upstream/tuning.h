/* One target's policy on its way into a pull request. */
#pragma once

#include "exporters/tuning_code.h"

#include <jansson.h>

struct tuning {
    const struct choice *choice;
    struct tuning_site site;
    char *left_out;         /* Why it is not in the patch, or null. */
    bool is_covered;        /* An earlier tuning has the same selector and policy, and its code serves. */
    struct strings reaches; /* A sentence on each other target that shares its selector. */
    struct strings proofs;  /* What compiling the patched headers has shown. */
    json_t *untimed;        /* Null, or the arguments of `bench` for each target that it waits for. */
};

const struct policy *tuning_policy(const struct tuning *tuning);
/* For a policy of any space. */
bool tuning_has_policy(const struct tuning *tuning, const struct space *space, const struct policy *policy);
/* Takes the reason over. The first is kept. */
void tuning_leave_out(struct tuning *tuning, char *reason);
void tuning_free(struct tuning *tuning);
