#include "tuner/cli/selection.h"

#include "tuner/base/units.h"
#include "tuner/choice/carry.h"

#include <math.h>

static bool check_carried(const struct selection *selection, const struct arguments *arguments,
                          struct error *error) {
    const struct filter *filter = &selection->request.filter;
    for (size_t i = 0; i < filter->arch_count && !error->status; i++) {
        struct gpu_context context = {0};
        int arch = filter->archs[i];
        for (size_t j = 0; j < selection->choices.count && !error->status; j++) {
            struct choice *choice = selection->choices.items[j];
            if (choice->target.arch != arch || choice->study.arch == arch ||
                (!choice->policy && !choice->function))
                continue;
            if (context.pool || gpu_context_open_compilers(&context, arguments, arch, error)) {
                choice->target.compiler = context.toolkit.release;
                carry_check(choice, context.pool, error);
            }
        }
        gpu_context_close(&context);
    }
    return !error->status;
}

static bool read_preferences(const struct arguments *arguments, struct arena *texts,
                             struct preferences *preferences, struct error *error) {
    const char *weights = arena_keep(texts, strings_join(&arguments->values[OPTION_WEIGHT], ";"));
    int64_t max_policies = MAX_RULE_POLICIES + 1;
    *preferences = (struct preferences){.max_regression = NAN,
                                        .weights = *weights ? weights : NULL,
                                        .guarding = read_guard_request(arguments, texts),
                                        .reason = option_text(arguments, OPTION_REASON)};
    bool ok = option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &preferences->max_regression,
                          error) &&
              option_integer(arguments, OPTION_MAX_POLICIES, 1, MAX_RULE_POLICIES + 1, &max_policies, error);
    preferences->max_policies = (size_t)max_policies;
    return ok;
}

/* `cccl` is the folder whose results count, or null. */
static bool open_for(struct selection *selection, const struct arguments *arguments, const char *cccl,
                     bool only_prefers_cccl, enum db_access access, struct error *error) {
    const char *from = option_text(arguments, OPTION_FROM);
    struct choices_request *request = &selection->request;
    *selection = (struct selection){.request = {.path = database_path(arguments),
                                                .only_prefers_cccl = only_prefers_cccl,
                                                .spaces = catalog_finder(&selection->catalog)}};
    if (!read_preferences(arguments, &selection->texts, &request->preferences, error) ||
        !catalog_open(&selection->catalog, arguments, false, error) ||
        !read_filter(arguments, &selection->catalog, &request->filter, error) ||
        (from && !parse_arch(from, &request->from, error)) ||
        (cccl && !cccl_find(&selection->cccl, cccl, NULL, error)))
        return false;
    if (from && !request->filter.arch_count)
        return FAIL(error, EXIT_BAD_INPUT, "--from needs --arch, the architecture to carry policies to");
    request->filter.cccl_hash = cccl ? selection->cccl.hash.hex : NULL;
    selection->db = db_open(request->path, access, error);
    return selection->db && choices_load(&selection->choices, selection->db, request, error) &&
           check_carried(selection, arguments, error);
}

bool selection_open(struct selection *selection, const struct arguments *arguments, enum db_access access,
                    struct error *error) {
    return open_for(selection, arguments, option_text(arguments, OPTION_CCCL), false, access, error);
}

bool selection_open_any_cccl(struct selection *selection, const struct arguments *arguments,
                             struct error *error) {
    return open_for(selection, arguments, NULL, false, DB_READ, error);
}

bool selection_open_preferring_cccl(struct selection *selection, const struct arguments *arguments,
                                    struct error *error) {
    return open_for(selection, arguments, option_text(arguments, OPTION_CCCL), true, DB_READ, error);
}

bool selection_open_all(struct selection *selection, const struct arguments *arguments,
                        bool only_prefers_cccl, struct error *error) {
    static const enum option_id narrowing[] = {OPTION_TYPE,   OPTION_OFFSET, OPTION_ARCH,  OPTION_FROM,
                                               OPTION_WEIGHT, OPTION_GUARD,  OPTION_LIMIT, OPTION_STUDY};
    struct arguments wider = *arguments;
    wider.positional = (struct strings){0};
    for (size_t i = 0; i < COUNT_OF(narrowing); i++)
        wider.values[narrowing[i]] = (struct strings){0};
    return open_for(selection, &wider, option_text(arguments, OPTION_CCCL), only_prefers_cccl, DB_READ,
                    error);
}

void selection_close(struct selection *selection) {
    choices_free(&selection->choices);
    cccl_free(&selection->cccl);
    db_close(selection->db);
    filter_free(&selection->request.filter);
    catalog_free(&selection->catalog);
    arena_free(&selection->texts);
}
