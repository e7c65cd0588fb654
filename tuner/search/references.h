/* The default's recent times on each workload, against which candidates are timed during the search. They
 * drift, so they are taken again and again. */
#pragma once

#include "tuner/measure/target_session.h"

/* Workloads that take no longer are run for every candidate. */
#define CHEAP_SECONDS 1.5e-3

struct reference {
    struct outcome recent;
    double taken_at;
};

struct references {
    struct target_session *session;
    struct reference *items; /* By workload. */
    bool has_drifted;        /* Set when one has moved so far that the others are in doubt too. */
};

void references_init(struct references *references, struct target_session *session);
/* Runs the batch with the default if the reference is old, or, when `urgent`, not brand new. */
bool reference_refresh(struct references *references, size_t workload, struct batch batch, bool urgent,
                       struct error *error);
void references_forget(struct references *references);
void references_free(struct references *references);
