/* Stored trials, in an order that needs no clock. */
#pragma once

#include "db/evidence_rows.h"

/* A stored trial, with its place in the evidence. */
struct record {
    const struct trial *trial;
    const struct study *study;
    const struct trial_row *row;
    bool is_chosen;    /* Its study is among those that the user asks about. */
    bool *stands;      /* By measurement: it counts, and nothing has replaced it. */
    uint64_t *earlier; /* A bit for each row that it succeeds; null if there is none. */
    size_t earlier_count;
    size_t bit;
};

struct timing {
    const struct record *record; /* Null if there is no such timing. */
    const struct measurement *measurement;
};

bool record_succeeds(const struct record *later, const struct record *earlier);
/* Takes records in the order of their ids, and sorts them so that each comes after all that it succeeds. */
void records_order(struct record *records, size_t count, const struct successions *successions);
