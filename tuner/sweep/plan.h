/* A plan file: a sweep's settings and targets. docs/sweeps.md describes the format. */
#pragma once

#include "tuner/sweep/settings.h"

/* Targets of one algorithm, as a plan or the command line asks for them. */
struct target_spec {
    const char *algorithm;
    const char *space_path; /* Null for the shipped space. */
    const char *types;      /* Separated by commas; empty for all. */
    const char *offsets;    /* Likewise; empty for the first. */
    const char *axes;       /* As suite_init() takes these two. */
    const char *weights;
    double priority;
    int line;
};

/* A target spec as it stood after one line of its section, so that a mistake can be traced to its line. */
struct draft {
    struct target_spec spec;
    int line;
};

struct plan {
    struct arena arena;
    const char *path;
    const char *text;
    struct target_spec *specs;
    size_t count;
    struct draft *drafts;
    size_t draft_count;
};

/* `path` may also name a plan that ships with cubtune. Free the plan after a failure too. */
bool plan_load(struct plan *plan, const char *path, struct settings *settings, struct error *error);
void plan_free(struct plan *plan);
