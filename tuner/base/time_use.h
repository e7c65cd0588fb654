/* Where a GPU's time goes. Each thread keeps the account of its own turns on the GPU. */
#pragma once

enum activity {
    ACTIVITY_IDLE,       /* The host is at work, or waits for a quiet GPU. */
    ACTIVITY_COMPILING,  /* The GPU waits for a build. */
    ACTIVITY_PREPARING,  /* Starting a worker, loading code, and making inputs and references. */
    ACTIVITY_TIMING,     /* The default's baseline, and the search. */
    ACTIVITY_CHECKING,   /* Repeated runs, edge cases and compute-sanitizer. */
    ACTIVITY_CONFIRMING, /* Timing finalists and functions on tuned workloads and their neighbours. */
    ACTIVITY_GUARDING,   /* Timing them on guard inputs, and in other builds. */
    ACTIVITY_COUNT,
};

extern const char *const activity_names[ACTIVITY_COUNT];

struct time_use {
    double seconds[ACTIVITY_COUNT];
};

/* This thread has the GPU from now on, which had waited so long for builds. */
void time_use_resume(double waited);
void time_use_pause(void);
/* What this thread does from now on. Returns what it did before, to go back to. */
enum activity activity_begin(enum activity activity);
/* What the GPU's runs are for from now on. Returns the same of before. */
enum activity runs_are_for(enum activity purpose);
/* activity_begin() with that purpose. */
enum activity activity_begin_run(void);
/* That much of the present activity has turned out to be another. */
void activity_reassign(enum activity activity, double seconds);
/* Adds this thread's time since the last call. */
void time_use_collect(struct time_use *use);
