#include "tuner/choice/choices.h"

#include "tuner/space/patterns.h"

#include <stdlib.h>
#include <string.h>

struct loader {
    struct choices *choices;
    struct db *db;
    const struct choices_request *request;
    struct studies targets;        /* On every architecture. */
    const struct studies *offered; /* Those, or with any CCCL if that will do. */
    struct space **spaces;         /* Of those. */
    size_t space_count;
};

static bool add_choice(const struct loader *loader, const struct study *study, int arch,
                       struct filter studies, struct error *error) {
    const struct choices_request *request = loader->request;
    struct space *space = request->spaces.find(request->spaces.state, study->algorithm, &(struct error){0});
    struct preferences preferences = request->preferences;
    if (!space)
        return FAIL(error, EXIT_BAD_INPUT,
                    "the database has results for %s; give its space with --space FILE, or name the "
                    "algorithms that you want",
                    study->algorithm);
    studies.arch_count = 0;
    preferences.studies = &studies;
    char *weights = patterns_for(space, loader->spaces, loader->space_count, preferences.weights);
    preferences.weights = *weights ? weights : NULL;
    preferences.guarding.spaces = loader->spaces;
    preferences.guarding.space_count = loader->space_count;
    struct choice *choice = *APPEND(loader->choices->items, loader->choices->count) =
        xcalloc(1, sizeof *choice);
    bool ok = choice_load(choice, loader->db, study, space, preferences, error);
    choice->target.arch = arch;
    free(weights);
    return ok || FAIL_AT(error, "%s %s", study->algorithm, study->type);
}

static bool has_results(const struct studies *targets, const struct study *study, int arch) {
    struct study moved = *study;
    moved.arch = arch;
    for (size_t i = 0; i < targets->count; i++)
        if (is_same_target(&targets->items[i], &moved))
            return true;
    return false;
}

/* Policies that are carried over are unmeasured in any case, so any CCCL's will do where the named one has
 * none. */
static void add_target(const struct loader *loader, const struct study *study, struct error *error) {
    const struct choices_request *request = loader->request;
    const bool has_that_cccl = has_results(&loader->targets, study, (int)study->arch);
    const bool has_cccl = has_that_cccl || request->only_prefers_cccl;
    struct filter studies = request->filter;
    bool is_asked = !studies.arch_count;
    studies.cccl_hash = has_that_cccl ? studies.cccl_hash : NULL;
    if (is_asked && has_cccl)
        add_choice(loader, study, (int)study->arch, studies, error);
    for (const int *arch = studies.archs; arch < studies.archs + studies.arch_count && !error->status;
         arch++) {
        is_asked |= study->arch == *arch;
        if (study->arch == *arch
                ? has_cccl
                : study->arch == request->from && !has_results(loader->offered, study, *arch))
            add_choice(loader, study, *arch, studies, error);
    }
    if (is_asked && !has_cccl)
        note("leaving out %s %s on sm_%d: it has no results with that copy of CCCL; `cubtune reconfirm "
             "--cccl DIR` gets them",
             study->algorithm, study->type, (int)study->arch);
}

static bool explain_absence(const struct loader *loader, int arch, struct error *error) {
    const struct choices_request *request = loader->request;
    const struct filter *filter = &request->filter;
    const struct study *example = loader->offered->items;
    if (!loader->offered->count && (filter->study || filter->gpu))
        return FAIL(
            error, EXIT_FINDING,
            "%s has no such results in that %s; `cubtune query --coverage` lists the studies and their GPUs",
            request->path, filter->study ? "study" : "GPU's studies");
    if (!loader->offered->count)
        return FAIL(error, EXIT_FINDING, "%s has no such results%s; get them with `cubtune tune`",
                    request->path, filter->cccl_hash ? " with that copy of CCCL" : "");
    if (request->from)
        return FAIL(error, EXIT_FINDING, "%s has no results to carry over from sm_%d; it has some for sm_%d",
                    request->path, request->from, (int)example->arch);
    return FAIL(error, EXIT_FINDING,
                "%s has no results for sm_%d. Measure them with `cubtune tune %s --type %s` on an sm_%d GPU, "
                "or carry policies over, unmeasured, with --from sm_%d",
                request->path, arch, example->algorithm, example->type, arch, (int)example->arch);
}

static bool check_coverage(const struct loader *loader, struct error *error) {
    const struct choices_request *request = loader->request;
    const struct choices *choices = loader->choices;
    const struct filter *filter = &request->filter;
    for (size_t i = 0; i < filter->algorithms.count; i++) {
        const char *algorithm = filter->algorithms.items[i];
        bool is_covered = false;
        for (size_t j = 0; j < choices->count; j++)
            is_covered |= strcmp(choices->items[j]->study.algorithm, algorithm) == 0;
        if (!is_covered && !request->spaces.find(request->spaces.state, algorithm, error))
            return false;
        if (!is_covered && choices->count)
            return FAIL(error, EXIT_FINDING, "%s has no such results for %s; get them with `cubtune tune %s`",
                        request->path, algorithm, algorithm);
    }
    for (size_t i = 0; i < filter->arch_count; i++) {
        bool is_covered = false;
        for (size_t j = 0; j < choices->count; j++)
            is_covered |= choices->items[j]->target.arch == filter->archs[i];
        if (!is_covered)
            return explain_absence(loader, filter->archs[i], error);
    }
    for (size_t i = 0; choices->count && i < filter->types.count; i++) {
        const char *type = filter->types.items[i];
        bool is_covered = false;
        for (size_t j = 0; j < choices->count; j++) /* A key stands for all of its pairs. */
            is_covered |= starts_with(choices->items[j]->study.type, type) &&
                          strchr("/", choices->items[j]->study.type[strlen(type)]);
        if (!is_covered)
            return FAIL(error, EXIT_FINDING,
                        "%s has no such results for the type %s; get them with `cubtune tune`", request->path,
                        type);
    }
    return choices->count || explain_absence(loader, 0, error);
}

bool choices_load(struct choices *choices, struct db *db, const struct choices_request *request,
                  struct error *error) {
    struct loader loader = {choices, db, request, .spaces = NULL};
    struct filter wider = request->filter;
    struct studies of_any_cccl = {0};
    wider.arch_count = 0;
    evidence_list_targets(db, &wider, &loader.targets, error);
    wider.cccl_hash = NULL;
    evidence_list_targets(db, &wider, &of_any_cccl, error);
    loader.offered = request->only_prefers_cccl ? &of_any_cccl : &loader.targets;
    for (size_t i = 0; i < loader.offered->count; i++) {
        struct space *space = request->spaces.find(request->spaces.state, loader.offered->items[i].algorithm,
                                                   &(struct error){0});
        if (space && (!loader.space_count || space != loader.spaces[loader.space_count - 1]))
            *APPEND(loader.spaces, loader.space_count) = space;
    }
    for (size_t i = 0; i < of_any_cccl.count && !error->status; i++)
        add_target(&loader, &of_any_cccl.items[i], error);
    bool ok = !error->status && check_coverage(&loader, error);
    studies_free(&of_any_cccl);
    studies_free(&loader.targets);
    free(loader.spaces);
    return ok;
}

void choices_free(struct choices *choices) {
    for (size_t i = 0; i < choices->count; i++) {
        choice_free(choices->items[i]);
        free(choices->items[i]);
    }
    free(choices->items);
    *choices = (struct choices){0};
}
