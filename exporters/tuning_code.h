/* A policy as code for one of CUB's tuning headers. */
#pragma once

#include "tuner/choice/choice.h"
#include "tuner/compile/tuning_headers.h"

/* Where a target's policy goes: before the last `return` of the selector that CUB instantiates for it. That
 * selector has the call's types, so a condition there can be as narrow as CUB allows. */
struct tuning_site {
    const struct tuning_header *header;
    size_t offset;  /* Of the line of that `return`. */
    size_t unnamed; /* Where the name `cc` must go, if the selector has none for its parameter. Else zero. */
    char *selector; /* The template's name. */
    char *types;    /* The condition on its parameters. Empty if it has none. */
    char *fallback; /* What it returns. */
    long version;   /* CCCL_VERSION. */
};

/* The target's selector with its types filled in, as C++ outside namespace cub. */
char *target_selector(const struct target *target, long version);
/* The headers must outlive the site. Free it after a failure too. */
bool tuning_site_find(struct tuning_site *site, const struct tuning_headers *headers,
                      const struct target *target, long version, struct error *error);
/* The header with these lines at the site. */
char *tuning_site_filled(const struct tuning_site *site, const char *lines);
void tuning_site_free(struct tuning_site *site);

/* A comment with the variant's name and CCCL's four figures, and the statement that returns the policy. */
char *tuning_statement(const struct choice *choice, const struct confirmed_result *result);
/* The choice's policy under its conditions, indented for the site or else not at all. `remarks` become
 * comments. */
char *tuning_block(const struct tuning_site *site, const struct choice *choice, const struct strings *remarks,
                   bool is_indented);
