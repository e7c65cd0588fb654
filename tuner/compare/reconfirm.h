/* Confirming a choice's winners again, with the GPU and toolchain at hand. */
#pragma once

#include "tuner/choice/choice.h"
#include "tuner/measure/target_session.h"

#define RECONFIRM_COLUMNS                                                                                    \
    "algorithm,type,offset_type,kind,before,now,score_before,score,worst_speedup,verdict"

/* It is stored as a tuning run with these `arguments`. Adds a row to the table for each winner, and returns
 * how many of them are not shown to hold. */
size_t reconfirm(struct gpu_context *context, struct choice *choice, struct preferences preferences,
                 const char *arguments, json_t *table, struct error *error);
