#include "tuner/search/portfolio.h"

#include "tuner/search/guard_margins.h"
#include <math.h>
#include <stdlib.h>

/* By observation, then by cell. */
static double *cell_gains(const struct history *history, const bool *excluded) {
    double *gains = xcalloc(history->count * history->cell_count, sizeof *gains);
    for (size_t i = 0; i < history->count; i++)
        if (!excluded || !excluded[i])
            history_cell_gains(history, &history->items[i], gains + i * history->cell_count);
    return gains;
}

/* Gives the seat to whatever adds most to the other members. Returns what it adds. */
static double fill_seat(struct portfolio *portfolio, const struct history *history, const double *gains,
                        size_t seat) {
    size_t cells = history->cell_count;
    double *others = xcalloc(cells, sizeof *others);
    double most = 0;
    for (size_t member = 0; member < portfolio->count; member++)
        for (size_t cell = 0; member != seat && cell < cells; cell++)
            others[cell] = fmax(others[cell], gains[portfolio->members[member] * cells + cell]);
    for (size_t i = 0; i < history->count; i++) {
        double added = 0;
        for (size_t cell = 0; cell < cells; cell++)
            added += gains[i * cells + cell] > others[cell] ? gains[i * cells + cell] - others[cell] : 0;
        if (added > most) {
            most = added;
            portfolio->members[seat] = i;
        }
    }
    free(others);
    return most;
}

void portfolio_choose(struct portfolio *portfolio, const struct history *history, const bool *excluded) {
    const double worth_a_seat = 0.002;
    size_t cells = history->cell_count;
    double *gains = cell_gains(history, excluded);
    *portfolio = (struct portfolio){.owners = xcalloc(cells, sizeof(size_t))};
    while (portfolio->count + 1 < history->aims.max_policies && portfolio->count < MAX_RULE_POLICIES &&
           fill_seat(portfolio, history, gains, portfolio->count) > worth_a_seat)
        portfolio->count++;
    /* Greed seats an all-rounder first; exchanges let specialists take its place. */
    for (size_t turn = 0; turn < 3 * portfolio->count; turn++)
        fill_seat(portfolio, history, gains, turn % portfolio->count);
    for (size_t cell = 0; cell < cells; cell++) {
        double best = 0;
        portfolio->owners[cell] = portfolio->count;
        for (size_t member = 0; member < portfolio->count; member++) {
            if (gains[portfolio->members[member] * cells + cell] > best) {
                best = gains[portfolio->members[member] * cells + cell];
                portfolio->owners[cell] = member;
            }
        }
        portfolio->value += best;
        if (best > 0)
            portfolio->gains[portfolio->owners[cell]] += best;
    }
    free(gains);
}

void portfolio_free(struct portfolio *portfolio) {
    free(portfolio->owners);
    *portfolio = (struct portfolio){0};
}
