/* The conditions of `cubtune query`. */
#pragma once

#include "db/query.h"
#include "tuner/cli/common.h"

/* The question starts zeroed. Free it after a failure too. */
bool read_question(const struct arguments *arguments, struct catalog *catalog, struct question *question,
                   struct error *error);
void question_free(struct question *question);
