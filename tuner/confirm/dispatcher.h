/* Makes a dispatching function from the finalists, and confirms the very code that would be exported. */
#pragma once

#include "tuner/confirm/crossovers.h"
#include "tuner/confirm/other_builds.h"

struct dispatcher {
    struct target_session *session;
    struct crossovers crossovers;
    const struct trials *earlier; /* The study's confirmations so far. */
    struct other_builds *other_builds;
    struct rules built;
    struct build *build;
    struct build *plain_build; /* The same call without the header: what the price is measured against. */
};

/* Add policies to `crossovers` next. */
void dispatcher_init(struct dispatcher *dispatcher, struct hunt *hunt, struct other_builds *other_builds,
                     struct aims aims, const struct trials *earlier);
/* Fits the rules and starts to build them, so that the GPU is free for other work meanwhile. */
bool dispatcher_plan(struct dispatcher *dispatcher, double deadline, struct error *error);
/* Withdraws a policy that has failed its checks. Returns whether the rules used it, and so need planning
 * again. */
bool dispatcher_withdraw(struct dispatcher *dispatcher, const struct policy *policy);
/* Checks, times, audits and stores the function. If it loses too much somewhere and there is time before
 * `latest`, it is mended. */
bool dispatcher_confirm(struct dispatcher *dispatcher, double deadline, double latest, struct error *error);
void dispatcher_free(struct dispatcher *dispatcher);
