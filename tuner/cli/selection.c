#include "tuner/cli/selection.h"

#include "tuner/base/units.h"
#include "tuner/choice/carry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool add_choice(struct selection *selection, const struct study *study, int arch,
                       struct preferences preferences, struct error *error) {
    struct space *space = catalog_find(&selection->catalog, study->algorithm, &(struct error){0});
    if (!space)
        return FAIL(error, EXIT_BAD_INPUT,
                    "the database has results for %s; give its space with --space FILE, or name the "
                    "algorithms that you want",
                    study->algorithm);
    struct choice *choice = *APPEND(selection->choices, selection->count) = xcalloc(1, sizeof *choice);
    bool ok = choice_load(choice, selection->db, study, space, preferences, error);
    choice->target.arch = arch;
    return ok || FAIL_AT(error, "%s %s", study->algorithm, study->type);
}

static bool is_same_target(const struct study *a, const struct study *b) {
    return !strcmp(a->algorithm, b->algorithm) && !strcmp(a->type, b->type) &&
           !strcmp(a->offset_type, b->offset_type);
}

static bool is_measured(const struct studies *studies, const struct study *study, int arch) {
    for (const struct study *other = studies->items; other < studies->items + studies->count; other++)
        if (other->arch == arch && is_same_target(other, study))
            return true;
    return false;
}

static bool add_choices(struct selection *selection, const struct studies *studies, int from,
                        struct preferences preferences, struct error *error) {
    const struct filter *filter = &selection->filter;
    for (const struct study *study = studies->items;
         study < studies->items + studies->count && !error->status; study++) {
        if (!filter->arch_count)
            add_choice(selection, study, (int)study->arch, preferences, error);
        for (size_t i = 0; i < filter->arch_count && !error->status; i++)
            if (study->arch == filter->archs[i] ||
                (study->arch == from && !is_measured(studies, study, filter->archs[i])))
                add_choice(selection, study, filter->archs[i], preferences, error);
    }
    return !error->status;
}

static bool explain_absence(const struct arguments *arguments, const struct studies *studies, int arch,
                            struct error *error) {
    const char *path = database_path(arguments);
    const struct study *example = studies->items;
    if (!studies->count)
        return FAIL(error, EXIT_FINDING, "%s has no such results; get them with `cubtune tune`", path);
    if (option_text(arguments, OPTION_FROM))
        return FAIL(error, EXIT_FINDING, "%s has no results to carry over from %s; it has some for sm_%d",
                    path, option_text(arguments, OPTION_FROM), (int)example->arch);
    return FAIL(error, EXIT_FINDING,
                "%s has no results for sm_%d. Measure them with `cubtune tune %s --type %s` on an sm_%d GPU, "
                "or carry "
                "policies over, unmeasured, with --from sm_%d",
                path, arch, example->algorithm, example->type, arch, (int)example->arch);
}

static bool check_coverage(struct selection *selection, const struct arguments *arguments,
                           const struct studies *studies, struct error *error) {
    const struct filter *filter = &selection->filter;
    for (size_t i = 0; i < filter->algorithms.count; i++) {
        bool has_results = false;
        for (size_t j = 0; j < selection->count; j++)
            has_results |= strcmp(selection->choices[j]->study.algorithm, filter->algorithms.items[i]) == 0;
        if (!has_results && !catalog_find(&selection->catalog, filter->algorithms.items[i], error))
            return false;
        if (!has_results && selection->count)
            return FAIL(error, EXIT_FINDING, "%s has no such results for %s; get them with `cubtune tune %s`",
                        database_path(arguments), filter->algorithms.items[i], filter->algorithms.items[i]);
    }
    for (size_t i = 0; i < filter->arch_count; i++) {
        bool has_results = false;
        for (size_t j = 0; j < selection->count; j++)
            has_results |= selection->choices[j]->target.arch == filter->archs[i];
        if (!has_results)
            return explain_absence(arguments, studies, filter->archs[i], error);
    }
    return selection->count || explain_absence(arguments, studies, 0, error);
}

static bool check_carried(const struct selection *selection, const struct arguments *arguments,
                          struct error *error) {
    for (size_t i = 0; i < selection->filter.arch_count && !error->status; i++) {
        struct site site = {0};
        int arch = selection->filter.archs[i];
        for (size_t j = 0; j < selection->count && !error->status; j++) {
            struct choice *choice = selection->choices[j];
            if (choice->target.arch != arch || choice->study.arch == arch ||
                (!choice->policy && !choice->function))
                continue;
            if (site.pool || site_open_compilers(&site, arguments, arch, error)) {
                choice->target.compiler = site.toolkit.release;
                carry_check(choice, site.pool, error);
            }
        }
        site_close(&site);
    }
    return !error->status;
}

static bool load_choices(struct selection *selection, const struct arguments *arguments,
                         struct preferences preferences, struct error *error) {
    const char *from_text = option_text(arguments, OPTION_FROM);
    struct filter any_arch = selection->filter;
    struct studies studies = {0};
    int from = 0;
    any_arch.arch_count = 0;
    if (from_text && !selection->filter.arch_count)
        return FAIL(error, EXIT_BAD_INPUT, "--from needs --arch, the architecture to carry policies to");
    bool ok = (!from_text || parse_arch(from_text, &from, error)) &&
              db_load_studies(selection->db, &any_arch, true, &studies, error) &&
              add_choices(selection, &studies, from, preferences, error) &&
              check_coverage(selection, arguments, &studies, error) &&
              check_carried(selection, arguments, error);
    studies_free(&studies);
    return ok;
}

bool selection_open(struct selection *selection, const struct arguments *arguments, enum db_access access,
                    struct error *error) {
    struct preferences preferences = {.max_regression = NAN};
    int64_t max_policies = MAX_RULE_POLICIES + 1;
    *selection = (struct selection){0};
    if (!option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &preferences.max_regression,
                     error) ||
        !option_integer(arguments, OPTION_MAX_POLICIES, 1, MAX_RULE_POLICIES + 1, &max_policies, error) ||
        !catalog_open(&selection->catalog, arguments, false, error) ||
        !read_filter(arguments, &selection->catalog, &selection->filter, error))
        return false;
    char *weights = strings_join(&arguments->values[OPTION_WEIGHT], ";");
    preferences.max_policies = (size_t)max_policies;
    preferences.weights = *weights ? weights : NULL;
    preferences.guarding = selection->guarding = read_guard_request(arguments, &selection->texts);
    selection->db = db_open(database_path(arguments), access, error);
    bool ok = selection->db && load_choices(selection, arguments, preferences, error);
    free(weights);
    return ok;
}

bool selection_open_all(struct selection *selection, const struct arguments *arguments, struct error *error) {
    static const enum option_id narrowing[] = {OPTION_TYPE,   OPTION_OFFSET, OPTION_ARCH, OPTION_FROM,
                                               OPTION_WEIGHT, OPTION_GUARD,  OPTION_LIMIT};
    struct arguments wider = *arguments;
    wider.positional = (struct strings){0};
    for (size_t i = 0; i < COUNT_OF(narrowing); i++)
        wider.values[narrowing[i]] = (struct strings){0};
    return selection_open(selection, &wider, DB_READ, error);
}

void selection_close(struct selection *selection) {
    for (size_t i = 0; i < selection->count; i++) {
        choice_free(selection->choices[i]);
        free(selection->choices[i]);
    }
    free(selection->choices);
    db_close(selection->db);
    filter_free(&selection->filter);
    catalog_free(&selection->catalog);
    arena_free(&selection->texts);
}
