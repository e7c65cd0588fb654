/* compute-sanitizer's memcheck and racecheck, judged against what they say of the default. */
#pragma once

#include "tuner/measure/target_session.h"

struct suspect {
    struct subject subject;
    struct policy policy;
    struct trial *trial;
};

/* Runs the tools on all suspects whose trials are still ok. A finding of a kind that the
 * default does not show fails the trial as unsafe. A tool that is missing or can't run is noted in the
 * trial's checks as NOT RUN. If it can run the default, but something keeps it from a suspect, that trial is
 * skipped. */
bool sanitize(struct target_session *session, const struct suspect *suspects, size_t count,
              struct error *error);
