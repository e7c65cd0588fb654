/* What a run that begins or resumes a study takes from the evidence. Each function appends. */
#pragma once

#include "db/db.h"

/* The policies that are not worth trying. */
bool evidence_load_unfit(struct db *db, const struct study *study, struct strings *policies,
                         struct error *error);
/* The study's own trials of the stages `first` to `last`, less those that have to be made again. Oldest
 * first. */
bool evidence_load_own(struct db *db, const struct study *study, enum stage first, enum stage last,
                       struct trials *trials, struct error *error);
/* For every study, the standing losses on untuned inputs: each trial's worst, as a trial. The study's own
 * come last. */
bool evidence_load_guard_losses(struct db *db, const struct study *study, struct trials *trials,
                                struct error *error);
