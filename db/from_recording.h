/* A recording, read as a database. */
#pragma once

#include "db/db.h"

/* Stores all of the file in a new database, as replayed. The same file always gives the same runs, so a merge
 * knows them again. */
bool db_fill_from_recording(struct db *db, const char *path, struct error *error);
