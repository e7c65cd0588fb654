/* The workloads that a target is scored on, with their weights. */
#pragma once

#include "tuner/base/hash.h"
#include "tuner/space/target.h"

struct workload {
    double values[MAX_AXES];
};

struct suite {
    struct numbers axes[MAX_AXES];
    bool is_given[MAX_AXES]; /* Its values replace those of the space. */
    struct workload *workloads;
    double *weights; /* Add up to 1. */
    size_t count;
};

/* `axes` is "NAME=V,...;NAME=V,..." and replaces the space's values for those axes. `weights` is
 * "NAME=V,...:FACTOR;...", and multiplies CCCL's importance weights. Either may be empty. Free after a
 * failure too. */
bool suite_init(struct suite *suite, const struct target *target, const char *axes, const char *weights,
                struct error *error);
void suite_free(struct suite *suite);
/* CCCL's weights, which rise along the size axis from 0.6 towards 0.999. */
double size_importance(size_t position, size_t count);
/* All axes, in the form that suite_init() reads. */
char *suite_axes_text(const struct suite *suite, const struct space *space);
/* Checks the suite's data files, and adds their items to the hash. */
bool suite_hash_files(const struct suite *suite, const struct target *target, struct hash *hash,
                      struct error *error);
/* The count if the workload is not in the suite. */
size_t suite_find(const struct suite *suite, const struct workload *workload);
/* The combinations of the axes' values, allowed or not, the last axis varying fastest. */
size_t combination_count(const struct space *space, const struct numbers axes[MAX_AXES]);
struct workload combination_at(const struct space *space, const struct numbers axes[MAX_AXES], size_t number);
/* Appends those that are allowed. */
void workloads_combine(const struct target *target, const struct numbers axes[MAX_AXES],
                       struct workload **workloads, size_t *count);

bool workload_equal(const struct workload *a, const struct workload *b);
bool workload_meets(const struct target *target, const struct workload *workload,
                    const struct formula *formula);
bool workload_satisfies(const struct target *target, const struct workload *workload,
                        const struct formulas *formulas);
bool workload_allowed(const struct target *target, const struct workload *workload);
/* The first constraint of [workloads] that it breaks, or null. */
const struct formula *workload_violation(const struct target *target, const struct workload *workload);
/* Why it is not allowed. */
char *workload_refusal(const struct target *target, const struct workload *workload);
/* "elements=2^20,bins=32", which is how the database names it. */
char *workload_name(const struct space *space, const struct workload *workload);
/* Reads a name, or a pattern that leaves out some axes; those become NAN. What gives all of
 * the space's own axes is a name. */
bool workload_parse(const struct space *space, const char *text, struct workload *workload,
                    struct error *error);
/* The same where a failure needs no message. */
bool workload_read(const struct space *space, const char *text, struct workload *workload);
bool workload_matches(const struct workload *workload, const struct workload *pattern);
