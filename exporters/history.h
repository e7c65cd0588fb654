/* What `query` adds to the database's tables. */
#pragma once

#include "exporters/table.h"

/* To db_winners(): what has changed in the winner and in CUB's default since the row before. */
void history_add_changes(json_t *winners);
/* A trial's fields, one to a line, then its timings and its log. */
char *trial_text(const json_t *trial, const json_t *timings);
