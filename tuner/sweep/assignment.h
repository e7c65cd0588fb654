/* One target's part in a sweep. */
#pragma once

#include "db/recording.h"
#include "db/sweep_status.h"
#include "tuner/measure/turns.h"
#include "tuner/search/strategy.h"

struct assignment {
    struct target target;
    struct suite suite;
    const char *axes; /* What the suite is made from. */
    const char *weights;
    double priority;
    double extra_seconds; /* That it is expected to need beyond the others. */
    enum route route;
    const struct recorded_study *recorded; /* Null unless it is replayed. */
    struct shard shard;                    /* Of its space. */
    size_t gpu_index;                      /* Which of the sweep's GPUs it runs on. */
    struct sweep_status_row row;           /* Its counts include earlier runs. */
    struct error error;
    const struct assignment *twin; /* An earlier one whose types differ only in sign, or null. */
    bool is_under_way;             /* A pass has it. */

    /* Set on the first pass. */
    struct aims aims;
    size_t finalists;
    bool is_brief;
    double reserve;   /* The GPU's seconds that are kept back to confirm it. */
    double waiting;   /* For its confirmation's builds. */
    double reopening; /* What it takes to come back to it. */
    double share;     /* Of the time for searching, if all targets needed the same. */

    const struct seat *confirming; /* While it is, its seat and that clock at the start. */
    double confirming_since;
    struct policies leaders; /* Its finalists, once it has been searched. */
    double recent_gain;      /* In log score, from the latter half of its search. */
};

struct assignments {
    struct assignment *items;
    size_t count;
};

/* Keeps the assignments that fall to a shard. If there are fewer assignments than shards, shards split an
 * assignment's space. */
void assignments_shard(struct assignments *assignments, struct shard shard);
/* So that a short budget reaches every algorithm before it reaches the rarer types. */
void assignments_common_first(struct assignments *assignments);
/* Gives each its twin, and a lower priority if it has one. */
void assignments_find_twins(struct assignments *assignments);
void assignments_free(struct assignments *assignments);
/* Selects the assignment's target. Free it with filter_free(). */
struct filter assignment_filter(const struct assignment *assignment);
