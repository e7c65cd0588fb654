/* One trial in full, for `cubtune query --trial`. */
#pragma once

#include <jansson.h>

/* From the tables of db_trial() and db_trial_timings(). */
char *trial_text(const json_t *trial, const json_t *timings);
