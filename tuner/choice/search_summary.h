/* What a study's search adds to a report. None of it is confirmed. */
#pragma once

#include "tuner/choice/choice.h"

enum { SEARCH_SUMMARY_SAMPLE = 3000, SEARCH_SUMMARY_POINTS = 500, SEARCH_SUMMARY_REJECTS = 25 };

struct summary_point {
    double score;
    double loss;
};

struct search_summary {
    size_t statuses[STATUS_UNSAFE + 1];
    size_t candidates;
    struct summary_point
        points[SEARCH_SUMMARY_POINTS]; /* A sample of those that were timed on every workload. */
    size_t point_count;
    struct trials rejected; /* The first few that were wrong or unsafe, confirmations first. */
    size_t rejected_count;
    struct strings
        idle_settings; /* Of grid constant: they leave the machine code of CUB's default as it is. */
    /* The share of the variation in speed that each parameter explains alone. */
    double importance[MAX_PARAMETERS];

    bool *avoided; /* By the suite's workloads: the losses in question. Null if there are none. */
    bool is_asked; /* The user named them. */
    /* The best candidate within the limit on all of those; it has no policy if there is none. */
    struct trial avoider;
    struct score avoider_score;
};

/* `avoid` is a workload pattern; if null, the losses in question are those that keep the top policy from
 * being exported. Free the summary after a failure too. */
bool search_summary_load(struct search_summary *summary, struct db *db, const struct choice *choice,
                         const char *avoid, struct error *error);
/* Only the counts and the idle settings, which is much quicker. */
bool search_summary_count(struct search_summary *summary, struct db *db, const struct choice *choice,
                          struct error *error);
void search_summary_free(struct search_summary *summary);
