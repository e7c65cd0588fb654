/* Tuning one target from start to end: the search, then confirmation, within a time. */
#pragma once

#include "db/recording.h"
#include "tuner/confirm/finalists.h"
#include "tuner/measure/lab.h"
#include "tuner/search/strategy.h"

struct tuning {
    const struct strategy *strategy;
    struct aims aims;
    struct run run;
    double seconds;        /* For everything; may be infinite. */
    double search_seconds; /* May be infinite. */
    int64_t candidates;
    int64_t finalists;
};

/* Both leave the study in `study` once it is known, also after a failure; the caller frees it. */
bool tune_on_gpu(const struct tuning *tuning, struct site *site, const struct target *target,
                 const struct suite *suite, enum route route, struct study *study, struct error *error);
bool tune_on_recording(const struct tuning *tuning, struct db *db, const struct target *target,
                       const struct recorded_study *recorded, struct study *study, struct error *error);
