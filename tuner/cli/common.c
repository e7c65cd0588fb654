#include "tuner/cli/common.h"

#include "exporters/text_table.h"
#include "tuner/base/colour.h"
#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/cli/output_path.h"
#include "tuner/cli/own_workloads.h"
#include "tuner/space/load.h"
#include "tuner/space/points.h"
#include "tuner/space/variant_name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct space *catalog_add(struct catalog *catalog, struct space *space) {
    if (space)
        *APPEND(catalog->items, catalog->count) = space;
    return space;
}

struct space *catalog_find(struct catalog *catalog, const char *algorithm, struct error *error) {
    for (size_t i = 0; i < catalog->count; i++)
        if (strcasecmp(catalog->items[i]->name, algorithm) == 0)
            return catalog->items[i];
    return catalog_add(catalog, space_find(algorithm, error));
}

static struct space *find_space(void *catalog, const char *algorithm, struct error *error) {
    return catalog_find(catalog, algorithm, error);
}

struct space_finder catalog_finder(struct catalog *catalog) {
    return (struct space_finder){find_space, catalog};
}

struct space *catalog_load(struct catalog *catalog, const char *path, struct error *error) {
    for (size_t i = 0; i < catalog->count; i++)
        if (is_same_file(catalog->items[i]->path, path))
            return catalog->items[i];
    struct space *space = catalog_add(catalog, space_load(path, error));
    const struct space *first = space ? catalog_find(catalog, space->name, error) : NULL;
    if (first == space)
        return space;
    error_set(error, EXIT_BAD_INPUT, "%s: %s is already the space of %s", path, first->path, first->name);
    return NULL;
}

bool catalog_add_shipped(struct catalog *catalog, struct error *error) {
    struct strings paths = {0};
    space_list_shipped(&paths);
    for (size_t i = 0; i < paths.count && !error->status; i++) {
        char *name = strrchr(paths.items[i], '/') + 1;
        name[strlen(name) - strlen(".ini")] = '\0';
        catalog_find(catalog, name, error);
    }
    strings_free(&paths);
    return !error->status;
}

bool catalog_open(struct catalog *catalog, const struct arguments *arguments, bool named,
                  struct error *error) {
    const struct strings *paths = &arguments->values[OPTION_SPACE];
    for (size_t i = 0; i < paths->count && !error->status; i++) {
        const struct space *space = catalog_load(catalog, paths->items[i], error);
        bool is_named = !named || !arguments->positional.count;
        for (size_t j = 0; space && j < arguments->positional.count; j++)
            is_named |= strcasecmp(arguments->positional.items[j], space->name) == 0;
        if (space && !is_named)
            error_set(error, EXIT_BAD_INPUT, "%s is a space of %s, which the command does not name",
                      space->path, space->name);
        if (space && check_output_spares(arguments, space->adapter, error))
            check_output_spares(arguments, space->own_header, error);
    }
    for (size_t i = 0; named && i < arguments->positional.count && !error->status; i++)
        catalog_find(catalog, arguments->positional.items[i], error);
    return !error->status;
}

void catalog_free(struct catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++)
        space_free(catalog->items[i]);
    free(catalog->items);
    *catalog = (struct catalog){0};
}

bool single_target(struct catalog *catalog, const struct arguments *arguments, struct target *target,
                   struct error *error) {
    struct strings types = {0};
    option_items(arguments, OPTION_TYPE, &types);
    bool ok = catalog_open(catalog, arguments, true, error);
    if (ok && catalog->count == 1 && !types.count && catalog->items[0]->types.count == 1)
        strings_add(&types, catalog->items[0]->types.items[0].name);
    ok = ok &&
         ((catalog->count == 1 && types.count == 1) ||
          FAIL(error, EXIT_BAD_INPUT, "%s takes one algorithm and one --type", arguments->command->name)) &&
         target_init(target, catalog->items[0], types.items[0], option_text(arguments, OPTION_OFFSET), error);
    strings_free(&types);
    return ok;
}

bool read_route(const struct arguments *arguments, const struct space *space, const struct toolkit *toolkit,
                enum route *route, struct error *error) {
    const char *name = option_text(arguments, OPTION_ROUTE);
    *route = space->kernels && (!name || strcasecmp(name, "nvcc") != 0) ? ROUTE_NVRTC : ROUTE_NVCC;
    if (!name && space->edit_count && toolkit && !toolkit->nvrtc)
        *route = ROUTE_NVCC;
    if (name && strcasecmp(name, route_names[*route]) != 0)
        return FAIL(error, EXIT_BAD_INPUT, "--route: %s has no route '%s'; it has %s", space->name, name,
                    space->kernels ? "nvrtc and nvcc" : "nvcc");
    return *route == ROUTE_NVCC || !toolkit || toolkit->nvrtc ||
           FAIL(error, EXIT_ENVIRONMENT, "%s has no NVRTC; install it, or use the much slower --route nvcc",
                toolkit->root);
}

static bool amend(const struct arguments *arguments, const struct target *target, struct policy *policy,
                  struct error *error) {
    char *text = strings_join(&arguments->values[OPTION_POLICY], ",");
    bool ok = policy_read(target, text, policy, error) || FAIL_AT(error, "--policy");
    free(text);
    return ok;
}

/* Which parameters are active depends on the default, so only what no default could mend counts here. */
bool check_policy_spelling(const struct arguments *arguments, const struct target *target,
                           struct error *error) {
    struct rng rng = {1};
    struct error first = {0};
    for (int i = 0; i < 64; i++) {
        struct error cause = {0};
        struct policy policy;
        point_random(target, &rng, &policy);
        if (amend(arguments, target, &policy, i ? &cause : &first))
            return true;
    }
    *error = first;
    return false;
}

bool read_policy(const struct arguments *arguments, const struct target *target, struct policy *policy,
                 struct error *error) {
    if (!option_text(arguments, OPTION_POLICY))
        return true;
    if (!amend(arguments, target, policy, error) || !policy_check(target, policy, error))
        return false;
    const struct formula *hazard = policy_hazard(target, policy);
    if (hazard)
        note("%s:%d: the policy breaks the safety rule %s, so it is never exported", hazard->path,
             hazard->line, hazard->name);
    return true;
}

bool read_suite(const struct arguments *arguments, const struct target *target, struct suite *suite,
                struct error *error) {
    char *axes = strings_join(&arguments->values[OPTION_AXIS], ";");
    char *weights = strings_join(&arguments->values[OPTION_WEIGHT], ";");
    bool ok = suite_init(suite, target, axes, weights, error) &&
              check_own_workloads(arguments, target, suite, error);
    free(weights);
    free(axes);
    return ok;
}

char *catalog_type_name(const struct catalog *catalog, const char *spelling, struct error *error) {
    for (size_t i = 0; i < catalog->count; i++) {
        const struct type *type = space_type(catalog->items[i], spelling);
        if (type && !type->spellings)
            return xstrdup(type->name);
    }
    char *name = type_name(spelling, error);
    return name ? name : xstrdup("");
}

bool read_filter(const struct arguments *arguments, struct catalog *catalog, struct filter *filter,
                 struct error *error) {
    struct strings types = {0};
    struct strings archs = {0};
    const char *offset = option_text(arguments, OPTION_OFFSET);
    const struct type *type = offset ? type_find(offset, error) : NULL;
    *filter = (struct filter){.offset_type = type ? type->name : NULL,
                              .gpu = option_text(arguments, OPTION_GPU),
                              .cccl_version = option_text(arguments, OPTION_CCCL_VERSION)};
    option_integer(arguments, OPTION_STUDY, 1, INT64_MAX, &filter->study, error);
    for (size_t i = 0; i < arguments->positional.count; i++) {
        /* The database may know algorithms that have no space here. */
        const struct space *space = catalog_find(catalog, arguments->positional.items[i], &(struct error){0});
        strings_add(&filter->algorithms, space ? space->name : arguments->positional.items[i]);
    }
    option_items(arguments, OPTION_TYPE, &types);
    for (size_t i = 0; i < types.count && !error->status; i++)
        strings_add_owned(&filter->types, catalog_type_name(catalog, types.items[i], error));
    option_items(arguments, OPTION_ARCH, &archs);
    for (size_t i = 0; i < archs.count; i++) {
        int arch = 0;
        bool is_new = parse_arch(archs.items[i], &arch, error);
        for (size_t j = 0; j < filter->arch_count; j++)
            is_new &= filter->archs[j] != arch;
        if (is_new)
            *APPEND(filter->archs, filter->arch_count) = arch;
    }
    strings_free(&archs);
    strings_free(&types);
    return !error->status;
}

enum table_format table_format_of(const struct arguments *arguments) {
    static const char *const names[] = {[TABLE_TEXT] = "text",
                                        [TABLE_JSON] = "json",
                                        [TABLE_CSV] = "csv",
                                        [TABLE_MARKDOWN] = "md",
                                        [TABLE_HTML] = "html"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(names[i], option_format(arguments)) == 0)
            return (enum table_format)i;
    return TABLE_TEXT;
}

static void print_text(const char *text, bool in_colour) {
    char *coloured = in_colour ? with_colour(text) : NULL;
    fputs(coloured ? coloured : text, stdout);
    free(coloured);
}

bool write_text(const struct arguments *arguments, char *text, struct error *error) {
    const char *path = option_text(arguments, OPTION_OUTPUT);
    bool ok = text != NULL;
    if (ok && (!path || strcmp(path, "-") == 0))
        print_text(text, strcmp(option_format(arguments), "text") == 0 && wants_colour(stdout));
    else if (ok)
        ok = file_write(path, text, strlen(text), error);
    free(text);
    return ok;
}

bool write_table(const struct arguments *arguments, json_t *table, struct error *error) {
    char *text = table ? table_printed(table, table_format_of(arguments)) : NULL;
    json_decref(table);
    return write_text(arguments, text, error);
}

struct guard_request read_guard_request(const struct arguments *arguments, struct arena *arena) {
    return (struct guard_request){
        .guards = arena_keep(arena, strings_join(&arguments->values[OPTION_GUARD], ",")),
        .limits = arena_keep(arena, strings_join(&arguments->values[OPTION_LIMIT], ";"))};
}
