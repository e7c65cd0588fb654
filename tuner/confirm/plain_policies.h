/* Guards the finalists as plain selectors: each as one policy for all inputs. */
#pragma once

#include "tuner/confirm/hunt.h"
#include "tuner/confirm/other_builds.h"

struct plain_policy {
    const struct policy *policy;
    struct subject subject;
    struct trial *confirmation; /* Timed, and not yet stored. A failure on a guard input is written here. */
};

/* Surveys them all, and hunts and audits them from the fastest down until one holds. Stores the trials of
 * those stages. */
bool plain_policies_guard(struct hunt *hunt, struct other_builds *builds, struct plain_policy *policies,
                          size_t count, double deadline, struct error *error);
/* Whether it is within the limits on all that it has been timed on. With guards, it must be in the hunt. */
bool plain_policy_holds(const struct hunt *hunt, const struct policy *policy,
                        const struct trial *confirmation);
