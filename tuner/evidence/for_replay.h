/* What a replay gets from a database: one study's search, and what stands of all the evidence. */
#pragma once

#include "db/recording.h"
#include "tuner/evidence/evidence.h"

/* Appends the study. `detail` is for its search. */
bool recording_add(struct recording *recording, struct db *db, const struct evidence *evidence,
                   const struct study *study, enum detail detail, struct error *error);
/* From a recording's text, or from the leading studies of a database. Free the recording after a failure too.
 */
bool recording_load(struct recording *recording, const char *path, struct error *error);
