/* What a report opens with: a line for each target, and the totals. */
#pragma once

#include "exporters/table.h"
#include "tuner/choice/search_summary.h"

/* Starts zeroed. */
struct overview {
    json_t *rows; /* Each has the columns of overview_table(), and the figures behind them. */
    size_t wrong_policies;
    size_t unreached;
};

/* Returns its row. */
json_t *overview_add(struct overview *overview, const struct choice *choice,
                     const struct search_summary *summary);
/* For a table from db_unreached_targets(). */
void overview_add_unreached(struct overview *overview, const json_t *targets);
/* Gives each row its "target", with the offset type and the architecture where those differ. Call it once all
 * are there. */
void overview_name_targets(struct overview *overview);
json_t *overview_table(const struct overview *overview);
/* Exactly one line for each target, within the terminal's width. */
char *overview_text(const struct overview *overview);
/* The totals, and what each word under "needs you" asks for. */
void overview_sentences(const struct overview *overview, struct strings *sentences);
void overview_free(struct overview *overview);
