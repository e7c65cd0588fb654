/* What could be exported: the evidence, as scored policies and functions. */
#pragma once

#include "tuner/choice/guarding.h"
#include "tuner/evidence/known.h"
#include "tuner/stats/score.h"

/* Why a result is exported or not. Of several causes, the first counts. */
enum standing {
    STANDING_EXPORTED,
    STANDING_NEEDS_PATCH,
    STANDING_NO_CLEAR_GAIN,
    STANDING_UNGUARDED,    /* It makes way for one that has met the guards. */
    STANDING_NEEDLESS_CUT, /* The whole function's loss has been accepted. */
    STANDING_TOO_MANY_POLICIES,
    STANDING_OVER_LIMIT,
    STANDING_LESS_COVERED,
    STANDING_OUTSCORED,
};

/* A confirmed policy or dispatching function. A policy is rules with one policy that always applies. */
struct confirmed_result {
    const struct trial *trial; /* Its confirmation, with the timings that stand in all studies. */
    struct known *known;
    struct rules rules;
    struct score score; /* Its best and worst are where a tuned policy runs. */
    enum standing standing;
    struct guarding guarding;
    /* For a function whose losing regions went back to CUB's default: the whole one, of which `trial` is
     * an altered copy, and the worst of those losses. */
    const struct trial *uncut;
    const struct measurement *given_back;
    double loss; /* At its worst under the usual limit, guards included; negative if it gains everywhere. */
    size_t coverage;  /* See known_coverage(). */
    bool needs_patch; /* It was confirmed with another grid-constant setting than CUB ships. */
    bool on_front;    /* It gains, and nothing of its kind scores higher while losing no more. */
};

/* A confirmed result that gains, and may not be exported. One of the causes is null. */
struct barred_result {
    const struct record *confirmation;
    double score;
    const struct record *obstacle;
    const struct formula *hazard;
};

/* Confirmed results that are barred from export. */
struct exclusions {
    struct barred_result barred[2]; /* By kind: the best-scoring one, if any. */
    struct strings notes;           /* On those that the space does not allow. */
};

/* Those confirmed on the study's workloads, best score first. The limits give the suite that they are scored
 * on. Free the notes too. */
struct confirmed_result *confirmed_results_load(const struct evidence *evidence, const struct study *study,
                                                const struct target *target, const struct limits *limits,
                                                size_t *count, struct exclusions *exclusions);
void confirmed_results_free(struct confirmed_result *results, size_t count);

bool result_gains(const struct confirmed_result *result);
/* False where a function runs CUB's default, so that a timing shows only noise. */
bool result_acts_on(const struct confirmed_result *result, const struct space *space,
                    const struct measurement *measurement);
/* The text under which its timings are stored. */
const char *result_stored_text(const struct confirmed_result *result);
