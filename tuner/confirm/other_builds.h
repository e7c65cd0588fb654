/* Times policies as other kinds of program would have them: built with -rdc=true, and compiled from PTX by
 * the driver. Either can turn a gain into a loss. Each is timed beside a default that is built likewise. */
#pragma once

#include "tuner/measure/target_session.h"
#include "tuner/space/guards.h"
#include "tuner/space/rules.h"

struct other_builds {
    struct target_session *session;
    struct rebuilt_policy *items;
    size_t count;
    struct build *defaults[BUILD_MODES];
};

/* Starts the builds of those policies that have none yet, so that they are made while the GPU works. */
void other_builds_start(struct other_builds *builds, const struct rules *rules);
/* Stores a trial for each of the policies that has none yet, in each kind of build. */
bool other_builds_check(struct other_builds *builds, const struct rules *rules, const struct limits *limits,
                        struct error *error);
void other_builds_free(struct other_builds *builds);
double other_builds_seconds(const struct target_session *session, size_t policies);
