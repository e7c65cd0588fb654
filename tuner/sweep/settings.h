/* What applies to a whole sweep. Each setting is an option of `tune`, and a key of a plan's [sweep]. */
#pragma once

#include "tuner/search/strategy.h"

struct settings {
    const struct strategy *strategy;
    struct aims aims;
    bool has_own_limit;    /* The regression limit was given. */
    double seconds;        /* For everything. NAN until it is given or settled; may be infinite. */
    bool ends_by_clock;    /* The seconds lead up to a time of day. */
    double search_seconds; /* For each target; may be infinite. */
    int64_t candidates;    /* Likewise; INT64_MAX for no limit. */
    int64_t finalists;
    int64_t samples; /* Of every workload, for every candidate; zero to race them. */
    int64_t per_build;
    int64_t seed;
};

void settings_init(struct settings *settings);
/* `name` is spelt as the option is, without the leading dashes. Underscores do for dashes. The text must
 * outlive the settings. */
bool settings_set(struct settings *settings, const char *name, const char *text, struct error *error);
/* Null after the last. */
const char *setting_name(size_t index);
/* Gives ten minutes to a sweep that has no other end. */
void settings_settle(struct settings *settings);
/* Whether the user has said how long each search is. */
bool settings_fix_search(const struct settings *settings);
