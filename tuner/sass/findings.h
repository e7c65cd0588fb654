/* What `sass-diff` has found. */
#pragma once

#include "tuner/sass/difference.h"

/* One target on one architecture. */
struct sass_finding {
    char *target;
    char *arch;
    struct difference difference;
    char *trouble;   /* Why it could not be checked, or null. */
    char *follow_up; /* The command that times a change, or null. */
    bool is_allowed;
};

/* Starts zeroed. */
struct sass_findings {
    struct sass_finding *items;
    size_t count;
    struct strings unchecked; /* Whole architectures, each with the reason. */
};

void sass_findings_free(struct sass_findings *findings);
