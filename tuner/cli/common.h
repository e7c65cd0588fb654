/* What several commands make of their arguments. */
#pragma once

#include "exporters/table.h"
#include "tuner/choice/choices.h"
#include "tuner/cli/gpu_contexts.h"
#include "tuner/space/guards.h"

/* The spaces that a command has loaded. Starts zeroed. */
struct catalog {
    struct space **items;
    size_t count;
};

/* Loads the --space files and, with `named`, the algorithms that the command names. */
bool catalog_open(struct catalog *catalog, const struct arguments *arguments, bool named,
                  struct error *error);
/* A --space file of that name, or else the shipped one. */
struct space *catalog_find(struct catalog *catalog, const char *algorithm, struct error *error);
struct space_finder catalog_finder(struct catalog *catalog);
/* Loads a space file, unless it is here already. No two spaces may have one name. */
struct space *catalog_load(struct catalog *catalog, const char *path, struct error *error);
bool catalog_add_shipped(struct catalog *catalog, struct error *error);
/* As the database names it: a built-in type, a pair, or a type of one of these spaces. */
char *catalog_type_name(const struct catalog *catalog, const char *spelling, struct error *error);
void catalog_free(struct catalog *catalog);

/* For commands that take one algorithm and one --type. The architecture and compiler are left at zero. */
bool single_target(struct catalog *catalog, const struct arguments *arguments, struct target *target,
                   struct error *error);
bool read_route(const struct arguments *arguments, const struct space *space, const struct toolkit *toolkit,
                enum route *route, struct error *error);
/* Changes a policy by --policy, and checks it against the constraints. */
bool read_policy(const struct arguments *arguments, const struct target *target, struct policy *policy,
                 struct error *error);
/* Checks the spelling of --policy, before anything slow is done. */
bool check_policy_spelling(const struct arguments *arguments, const struct target *target,
                           struct error *error);
bool read_suite(const struct arguments *arguments, const struct target *target, struct suite *suite,
                struct error *error);
bool read_filter(const struct arguments *arguments, struct catalog *catalog, struct filter *filter,
                 struct error *error);

enum table_format table_format_of(const struct arguments *arguments);
/* To --output or stdout. Each takes over what it writes; a null text is a failure that is already reported.
 */
bool write_text(const struct arguments *arguments, char *text, struct error *error);
bool write_table(const struct arguments *arguments, json_t *table, struct error *error);
/* --guard and --limit. The arena owns the texts. */
struct guard_request read_guard_request(const struct arguments *arguments, struct arena *arena);
