/* Which guards are wanted, and how much each workload may lose.
 *
 * Every guard's inputs have sizes between and beyond the tuned ones. The guard `sizes` is those sizes alone,
 * with nothing else unusual. */
#pragma once

#include "tuner/space/suite.h"

/* A bit for each of a space's guards. */
typedef uint64_t guard_set;

enum { SIZES_GUARD = 0, MAX_OWN_LIMITS = 32 };

/* "data=sorted", for a list. */
char *guard_text(const struct space *space, size_t guard);
guard_set guards_all(const struct space *space);
/* Their names, separated by commas. */
char *guards_names(const struct space *space, guard_set guards);
/* Those that make this workload differ from the suite's. `sizes` is among them only if no other is. */
guard_set guards_of(const struct space *space, const struct suite *suite, const struct workload *workload);

/* What the user asks for, as typed. Null and empty mean all guards, and no limits of the user's own. */
struct guard_request {
    const char *guards; /* "off", or names, of which those after "no-" are left out. */
    const char *limits; /* "PATTERN:P%;...", where a pattern is a guard's name or "AXIS=VALUE,...". */
    struct space *const *spaces; /* Of a sweep: a limit on an axis that only others have is theirs. */
    size_t space_count;
};

struct own_limit {
    struct workload pattern;
    guard_set guard; /* If not zero, it stands in for the pattern. */
    double max_regression;
};

struct limits {
    const struct space *space;
    const struct suite *suite;
    double max_regression; /* Wherever no own limit applies. */
    guard_set guards;
    struct own_limit own[MAX_OWN_LIMITS];
    size_t own_count;
};

/* The space and the suite are borrowed. */
bool limits_init(struct limits *limits, const struct space *space, const struct suite *suite,
                 double max_regression, struct guard_request request, struct error *error);
/* How much slower this workload may be. The last own limit that matches counts. */
double limit_at(const struct limits *limits, const struct workload *workload);
/* The same for an input that was drawn as a guard: infinite if it is of a guard that is not wanted. */
double guard_limit_at(const struct limits *limits, const struct workload *workload);
