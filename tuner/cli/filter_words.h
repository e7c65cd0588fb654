/* A condition that can match nothing is a misspelling, and is told as one. */
#pragma once

#include "db/query.h"
#include "tuner/cli/common.h"

/* Fails for an algorithm that neither a space nor the database knows. Where a GPU, version or study is
 * absent, it tells which the database has. */
bool check_filter_words(struct db *db, struct catalog *catalog, const struct filter *filter,
                        struct error *error);
/* For a question that had no answer: fails for a parameter, enumerator or axis that its targets lack. */
bool check_question_words(struct db *db, struct catalog *catalog, const struct question *question,
                          struct error *error);
