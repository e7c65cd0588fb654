#include "tuner/sweep/settings.h"

#include "tuner/base/units.h"
#include "tuner/compile/pool.h"
#include "tuner/confirm/finalists.h"
#include "tuner/space/rules.h"
#include "tuner/stats/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum setting {
    BUDGET,
    UNTIL,
    SEARCH_TIME,
    CANDIDATES,
    FINALISTS,
    SAMPLES,
    PER_BUILD,
    STRATEGY,
    SEED,
    MAX_REGRESSION,
    GUARD,
    LIMIT,
    MAX_POLICIES
};

static const char *const names[] = {"budget",  "until",     "search-time", "candidates", "finalists",
                                    "samples", "per-build", "strategy",    "seed",       "max-regression",
                                    "guard",   "limit",     "max-policies"};

const char *setting_name(size_t index) {
    return index < COUNT_OF(names) ? names[index] : NULL;
}

void settings_init(struct settings *settings) {
    *settings = (struct settings){.strategy = &guided_strategy,
                                  .aims = {.max_regression = DEFAULT_MAX_REGRESSION, .max_policies = 4},
                                  .seconds = NAN,
                                  .search_seconds = INFINITY,
                                  .candidates = INT64_MAX,
                                  .finalists = MAX_FINALISTS,
                                  .per_build = MOST_PER_BUILD,
                                  .seed = 1};
}

static bool parse_within(const char *text, int64_t lowest, int64_t highest, int64_t *value,
                         struct error *error) {
    return parse_integer(text, value, error) && ((*value >= lowest && *value <= highest) ||
                                                 FAIL(error, EXIT_BAD_INPUT, "it must be from %lld to %lld",
                                                      (long long)lowest, (long long)highest));
}

static bool apply(struct settings *settings, enum setting setting, const char *text, struct error *error) {
    int64_t policies = 0;
    switch (setting) {
    case BUDGET:
    case UNTIL:
        settings->ends_by_clock = setting == UNTIL;
        return setting == UNTIL ? parse_time_of_day(text, time(NULL), &settings->seconds, error)
                                : parse_duration(text, &settings->seconds, error);
    case SEARCH_TIME:
        return parse_duration(text, &settings->search_seconds, error);
    case CANDIDATES:
        return parse_within(text, 0, INT64_MAX, &settings->candidates, error);
    case FINALISTS:
        return parse_within(text, 0, MAX_FINALISTS, &settings->finalists, error);
    case SAMPLES:
        return parse_within(text, 1, 10000, &settings->samples, error);
    case PER_BUILD:
        return parse_within(text, 1, MOST_PER_BUILD, &settings->per_build, error);
    case STRATEGY:
        return (settings->strategy = strategy_find(text, error)) != NULL;
    case SEED:
        return parse_within(text, 0, INT64_MAX, &settings->seed, error);
    case MAX_REGRESSION:
        settings->has_own_limit = true;
        return parse_percentage(text, &settings->aims.max_regression, error);
    case GUARD:
        settings->aims.guarding.guards = text;
        return true;
    case LIMIT:
        settings->aims.guarding.limits = text;
        return true;
    default:
        parse_within(text, 1, MAX_RULE_POLICIES + 1, &policies, error);
        settings->aims.max_policies = (size_t)policies;
        return !error->status;
    }
}

bool settings_set(struct settings *settings, const char *name, const char *text, struct error *error) {
    char *dashed = xstrdup(name);
    for (char *c = dashed; (c = strchr(c, '_'));)
        *c = '-';
    struct suggestion nearest = {.wrong = dashed};
    size_t index = 0;
    for (; index < COUNT_OF(names) && strcasecmp(names[index], dashed) != 0; index++)
        suggest(&nearest, names[index]);
    free(dashed);
    return index < COUNT_OF(names) ? apply(settings, (enum setting)index, text, error)
                                   : FAIL(error, EXIT_BAD_INPUT, "unknown key '%s'%s", name, nearest.hint);
}

bool settings_fix_search(const struct settings *settings) {
    return isfinite(settings->search_seconds) || settings->candidates < INT64_MAX;
}

void settings_settle(struct settings *settings) {
    if (isnan(settings->seconds))
        settings->seconds = settings_fix_search(settings) ? INFINITY : 600;
}
