#include "tuner/cli/filter_words.h"

#include "tuner/space/axes.h"
#include "tuner/space/grid_setting.h"
#include "tuner/space/policy.h"
#include "tuner/space/values.h"

#include <stdlib.h>
#include <string.h>

static bool check_algorithms(const struct studies *all, struct catalog *catalog, const struct filter *filter,
                             struct error *error) {
    for (size_t i = 0; i < filter->algorithms.count && !error->status; i++) {
        bool is_stored = false;
        for (size_t j = 0; j < all->count; j++)
            is_stored |= strcmp(all->items[j].algorithm, filter->algorithms.items[i]) == 0;
        if (!is_stored)
            catalog_find(catalog, filter->algorithms.items[i], error);
    }
    return !error->status;
}

static void tell_absent(struct db *db, const struct studies *all, struct filter one, const char *what,
                        struct error *error) {
    struct studies found = {0};
    struct strings known = {0};
    if (db_load_studies(db, &one, &found, error) && !found.count && all->count) {
        for (const struct study *study = all->items; study < all->items + all->count; study++)
            if (!strings_contain(&known, one.gpu ? study->gpu_name : study->cccl_version))
                strings_add(&known, one.gpu ? study->gpu_name : study->cccl_version);
        char *list = strings_join(&known, ", ");
        if (one.study)
            note("there is no study %lld; `cubtune query --coverage` lists them", (long long)one.study);
        else
            note("no study has the %s '%s'; they have %s", what, one.gpu ? one.gpu : one.cccl_version, list);
        free(list);
    }
    strings_free(&known);
    studies_free(&found);
}

/* Whether the space has the parameter, and can read the value. The first reason why not is kept. */
static bool knows_field(struct space *space, const char *name, const char *value, struct suggestion *nearest,
                        struct error *cause) {
    for (const struct parameter *parameter = space->parameters;
         parameter < space->parameters + space->parameter_count; parameter++) {
        struct error failure = {0};
        suggest(nearest, parameter->name);
        if (names_parameter(name, parameter->name) &&
            (!value || parameter->kind == PARAMETER_INTEGER ||
             parameter_parse_value(space, parameter, value, false, &(int64_t){0}, &failure)))
            return true;
        error_adopt(cause, &failure);
    }
    return strcmp(name, GRID_CONSTANT) == 0;
}

static bool knows_axis(const struct study *study, const struct space *space, const char *name,
                       const char *value, struct suggestion *nearest, struct error *cause) {
    struct strings stored = {0};
    bool is_known = false;
    bool is_of_space = false;
    for (size_t i = 0; space && i < space->axis_count; i++) {
        struct error failure = {0};
        suggest(nearest, space->axes[i].name);
        if (strcmp(space->axes[i].name, name) != 0)
            continue;
        is_of_space = true;
        is_known = !value || strstr(study->axes, value) ||
                   axis_parse_value(&space->axes[i], value, &(double){0}, &failure);
        error_adopt(cause, &failure);
    }
    strings_split(&stored, study->axes, ";");
    for (size_t i = 0; !is_of_space && i < stored.count; i++) {
        stored.items[i][strcspn(stored.items[i], "=")] = '\0';
        suggest(nearest, stored.items[i]);
        is_known |= strcmp(stored.items[i], name) == 0;
    }
    strings_free(&stored);
    return is_known;
}

/* `pair` is "name=value", or a name alone. Without a study's space, any parameter may be one of its own. */
static bool check_pair(const struct studies *studies, struct catalog *catalog, const char *pair, bool is_axis,
                       struct error *error) {
    char *name = xformat("%.*s", (int)strcspn(pair, "="), pair);
    const char *value = strchr(pair, '=') ? strchr(pair, '=') + 1 : NULL;
    struct suggestion nearest = {.wrong = name};
    struct error cause = {0};
    bool is_known = !studies->count;
    for (const struct study *study = studies->items; !is_known && study < studies->items + studies->count;
         study++) {
        struct space *space = catalog_find(catalog, study->algorithm, &(struct error){0});
        is_known = is_axis ? knows_axis(study, space, name, value, &nearest, &cause)
                           : !space || knows_field(space, name, value, &nearest, &cause);
    }
    if (!is_known && error_adopt(error, &cause))
        error_set(error, EXIT_BAD_INPUT, "these results have no %s '%s'%s", is_axis ? "axis" : "parameter",
                  name, nearest.hint);
    free(name);
    return is_known;
}

bool check_filter_words(struct db *db, struct catalog *catalog, const struct filter *filter,
                        struct error *error) {
    struct studies all = {0};
    if (db_load_studies(db, &(struct filter){0}, &all, error))
        check_algorithms(&all, catalog, filter, error);
    if (filter->gpu)
        tell_absent(db, &all, (struct filter){.gpu = filter->gpu}, "GPU", error);
    if (filter->cccl_version)
        tell_absent(db, &all, (struct filter){.cccl_version = filter->cccl_version}, "CCCL", error);
    if (filter->study)
        tell_absent(db, &all, (struct filter){.study = filter->study}, "number", error);
    studies_free(&all);
    return !error->status;
}

bool check_question_words(struct db *db, struct catalog *catalog, const struct question *question,
                          struct error *error) {
    struct studies chosen = {0};
    db_load_studies(db, &question->filter, &chosen, error);
    for (size_t i = 0; i < question->fields.count && !error->status; i++)
        check_pair(&chosen, catalog, question->fields.items[i], false, error);
    for (size_t i = 0; i < question->workloads.count && !error->status; i++)
        check_pair(&chosen, catalog, question->workloads.items[i], true, error);
    studies_free(&chosen);
    return !error->status;
}
