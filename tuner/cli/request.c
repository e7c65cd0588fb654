#include "tuner/cli/request.h"

#include "tuner/base/files.h"
#include "tuner/base/units.h"
#include "tuner/cli/output_path.h"
#include "tuner/cli/own_workloads.h"
#include "tuner/evidence/for_replay.h"
#include "tuner/space/grid_setting.h"
#include "tuner/space/ini_file.h"
#include "tuner/space/patterns.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *joined(struct request *request, const struct arguments *arguments, enum option_id id,
                          const char *separator) {
    return arena_keep(&request->plan.arena, strings_join(&arguments->values[id], separator));
}

static const char *joined_for(struct request *request, const struct arguments *arguments, enum option_id id,
                              const struct space *space) {
    return arena_keep(&request->plan.arena,
                      patterns_for(space, request->catalog.items, request->catalog.count,
                                   joined(request, arguments, id, ";")));
}

static bool spec_from_options(struct request *request, const struct arguments *arguments,
                              struct error *error) {
    struct catalog *catalog = &request->catalog;
    if (option_text(arguments, OPTION_ALL) && !catalog_add_shipped(catalog, error))
        return false;
    for (size_t i = 0; i < catalog->count; i++)
        *APPEND(request->plan.specs, request->plan.count) =
            (struct target_spec){.algorithm = catalog->items[i]->name,
                                 .types = joined(request, arguments, OPTION_TYPE, ","),
                                 .offsets = joined(request, arguments, OPTION_OFFSET, ","),
                                 .axes = joined_for(request, arguments, OPTION_AXIS, catalog->items[i]),
                                 .weights = joined_for(request, arguments, OPTION_WEIGHT, catalog->items[i]),
                                 .priority = 1};
    return catalog->count || FAIL(error, EXIT_BAD_INPUT, "name an algorithm, or give --plan FILE or --all");
}

static bool check_combination(const struct arguments *arguments, struct error *error) {
    static const enum option_id of_targets[] = {OPTION_ALL, OPTION_TYPE, OPTION_OFFSET, OPTION_AXIS,
                                                OPTION_WEIGHT};
    bool names_targets = arguments->positional.count > 0;
    for (size_t i = 0; i < COUNT_OF(of_targets); i++)
        names_targets |= option_text(arguments, of_targets[i]) != NULL;
    if (option_text(arguments, OPTION_PLAN) && names_targets)
        return FAIL(error, EXIT_BAD_INPUT,
                    "a plan names its own targets; leave out algorithms, --all, --type, --offset, --axis and "
                    "--weight");
    if (option_text(arguments, OPTION_ALL) && arguments->positional.count)
        return FAIL(error, EXIT_BAD_INPUT, "give either algorithms or --all");
    return !(option_text(arguments, OPTION_BUDGET) && option_text(arguments, OPTION_UNTIL)) ||
           FAIL(error, EXIT_BAD_INPUT, "give either --budget or --until");
}

static bool add_assignment(struct request *request, const struct arguments *arguments,
                           struct assignment assignment, struct error *error) {
    for (const struct assignment *other = request->assignments.items;
         other < request->assignments.items + request->assignments.count; other++)
        if (other->target.space == assignment.target.space && other->target.type == assignment.target.type &&
            other->target.offset == assignment.target.offset && other->recorded == assignment.recorded)
            return (!strcmp(other->axes, assignment.axes) && !strcmp(other->weights, assignment.weights)) ||
                   FAIL(error, EXIT_BAD_INPUT,
                        "%s %s is already in the plan, and a header has room for it once",
                        assignment.target.space->name, assignment.target.type->name);
    struct assignment *added = APPEND(request->assignments.items, request->assignments.count);
    *added = assignment;
    return suite_init(&added->suite, &added->target, assignment.axes, assignment.weights, error) &&
           (assignment.recorded || check_own_workloads(arguments, &added->target, &added->suite, error));
}

/* Returns how many studies the recording has of the target. */
static size_t add_recorded_assignments(struct request *request, const struct arguments *arguments,
                                       struct assignment assignment, struct error *error) {
    const struct recording *recording = &request->recording;
    size_t found = 0;
    for (assignment.recorded = recording->items; assignment.recorded < recording->items + recording->count;
         assignment.recorded++) {
        const struct study *study = &assignment.recorded->study;
        if (strcmp(study->algorithm, assignment.target.space->name) != 0 ||
            strcmp(study->type, assignment.target.type->name) != 0 ||
            strcmp(study->offset_type, assignment.target.offset->name) != 0)
            continue;
        assignment.target.arch = (int)study->arch;
        assignment.target.compiler = release_of(study->compiler);
        assignment.axes = study->axes;
        found += add_assignment(request, arguments, assignment, error);
    }
    return found;
}

static struct space *space_of(struct request *request, const struct target_spec *spec, struct error *error) {
    struct space *space = spec->space_path ? catalog_load(&request->catalog, spec->space_path, error)
                                           : catalog_find(&request->catalog, spec->algorithm, error);
    if (space && strcasecmp(space->name, spec->algorithm) != 0)
        error_set(error, EXIT_BAD_INPUT, "%s is a space of %s, not of %s", space->path, space->name,
                  spec->algorithm);
    return error->status ? NULL : space;
}

static bool is_lacking(const struct request *request, const struct space *space, const char *type,
                       const char *offset, struct error *error) {
    const struct type *width = type_find(offset, error);
    free(catalog_type_name(&request->catalog, type, error));
    return !width || !space_type(space, type) || !strings_contain(&space->offsets, width->name);
}

/* With `is_broad`, what the algorithm or the recording lacks is passed over. */
static bool expand_spec(struct request *request, const struct arguments *arguments,
                        const struct target_spec *spec, bool is_broad, struct error *error) {
    struct assignment assignment = {.axes = spec->axes, .weights = spec->weights, .priority = spec->priority};
    struct space *space = space_of(request, spec, error);
    if (!space || !check_output_spares(arguments, space->adapter, error) ||
        !check_output_spares(arguments, space->own_header, error) ||
        !read_route(arguments, space, NULL, &assignment.route, error))
        return false;
    if (option_text(arguments, OPTION_GRID_CONSTANT))
        grid_parameter(space, true);
    if (request->replays && *spec->axes)
        return FAIL(error, EXIT_BAD_INPUT,
                    "a replay has the recording's workloads; use weights rather than axes");
    struct strings types = {0};
    struct strings offsets = {0};
    strings_split(&types, spec->types, ",");
    strings_split(&offsets, *spec->offsets ? spec->offsets : space->offsets.items[0], ",");
    bool is_named = types.count > 0;
    for (size_t i = 0; !is_named && i < space->types.count; i++)
        strings_add(&types, space->types.items[i].name);
    size_t recorded = 0;
    for (size_t i = 0; i < types.count * offsets.count && !error->status; i++) {
        const char *type = types.items[i % types.count];
        const char *offset = offsets.items[i / types.count];
        if ((is_broad && is_lacking(request, space, type, offset, error)) ||
            !target_init(&assignment.target, space, type, offset, error))
            continue;
        size_t found = request->replays ? add_recorded_assignments(request, arguments, assignment, error)
                                        : add_assignment(request, arguments, assignment, error);
        recorded += found;
        if (!is_broad && (is_named ? !found : !recorded && i + 1 == types.count * offsets.count))
            error_set(error, EXIT_BAD_INPUT, "the recording has no results for %s %s", space->name,
                      is_named ? assignment.target.type->name : "of any type");
    }
    strings_free(&offsets);
    strings_free(&types);
    return !error->status;
}

/* The first line of the target spec's section with which it fails in this way. */
static int line_at_fault(struct request *request, const struct arguments *arguments,
                         const struct target_spec *spec, bool is_broad, size_t assignments_before,
                         const char *message) {
    const struct plan *plan = &request->plan;
    for (const struct draft *draft = plan->drafts; draft < plan->drafts + plan->draft_count; draft++) {
        struct error trial = {0};
        while (request->assignments.count > assignments_before)
            suite_free(&request->assignments.items[--request->assignments.count].suite);
        if (draft->spec.line == spec->line &&
            !expand_spec(request, arguments, &draft->spec, is_broad, &trial) &&
            strcmp(trial.message, message) == 0)
            return draft->line;
    }
    return spec->line;
}

static bool read_settings(struct request *request, const struct arguments *arguments, struct error *error) {
    struct settings *settings = &request->settings;
    for (size_t i = 0; setting_name(i); i++) {
        const char *text = arena_keep(&request->plan.arena, option_named(arguments, setting_name(i)));
        if (text && !settings_set(settings, setting_name(i), text, error))
            return FAIL_AT(error, "--%s", setting_name(i));
    }
    settings_settle(settings);
    return true;
}

/* A plan or --all passes over some of what it is offered, but nothing that the command line names. */
static bool check_all_used(const struct request *request, const struct arguments *arguments,
                           struct error *error) {
    const struct assignment *first = request->assignments.items;
    const struct assignment *end = first + request->assignments.count;
    const struct strings *paths = &arguments->values[OPTION_SPACE];
    struct strings types = {0};
    for (size_t i = 0; i < paths->count; i++) {
        bool is_used = false;
        for (const struct assignment *assignment = first; assignment < end; assignment++)
            is_used |= is_same_file(assignment->target.space->path, paths->items[i]);
        if (!is_used)
            error_set(error, EXIT_BAD_INPUT, "--space %s is the space of none of these targets",
                      paths->items[i]);
    }
    option_items(arguments, OPTION_TYPE, &types);
    for (size_t i = 0; i < types.count; i++) {
        bool is_used = false;
        for (const struct assignment *assignment = first; assignment < end; assignment++)
            is_used |= space_type(assignment->target.space, types.items[i]) == assignment->target.type;
        if (!is_used)
            error_set(error, EXIT_BAD_INPUT, "--type %s is the type of none of these targets",
                      types.items[i]);
    }
    strings_free(&types);
    return !error->status;
}

/* Where the plan has the setting that the message starts with, unless an option has replaced it. Always
 * false. */
static bool locate_setting(const struct plan *plan, const struct arguments *arguments, struct error *error) {
    struct ini_file file = {0};
    const char *key = starts_with(error->message, "guard") ? "guard" : "limit";
    char *given = option_named(arguments, key);
    if (plan->text && !given)
        ini_read(&file, plan->path, plan->text, strlen(plan->text), &(struct error){0});
    for (size_t i = 0; i < file.count; i++)
        if (strcasecmp(file.entries[i].key, key) == 0)
            error_locate(error, "%s:%d", plan->path, file.entries[i].line);
    ini_free(&file);
    free(given);
    return false;
}

/* A limit must suit at least one of the sweep's spaces, which are known only now. */
static bool check_limits(struct request *request, const struct arguments *arguments, struct error *error) {
    struct guard_request *guarding = &request->settings.aims.guarding;
    const struct assignment *first = request->assignments.items;
    struct space **spaces = NULL;
    for (const struct assignment *assignment = first; assignment < first + request->assignments.count;
         assignment++)
        *APPEND(spaces, guarding->space_count) = assignment->target.space;
    guarding->spaces = arena_keep(&request->plan.arena, spaces);
    for (const struct assignment *assignment = first; assignment < first + request->assignments.count;
         assignment++)
        if (!limits_init(&(struct limits){0}, assignment->target.space, &assignment->suite, 0, *guarding,
                         error))
            return locate_setting(&request->plan, arguments, error);
    return true;
}

bool request_read(struct request *request, const struct arguments *arguments, struct error *error) {
    const char *plan = option_text(arguments, OPTION_PLAN);
    const char *recording = option_text(arguments, OPTION_REPLAY);
    *request = (struct request){.replays = recording != NULL};
    settings_init(&request->settings);
    if (!check_combination(arguments, error) || !catalog_open(&request->catalog, arguments, true, error) ||
        !(plan ? plan_load(&request->plan, plan, &request->settings, error)
               : spec_from_options(request, arguments, error)) ||
        !read_settings(request, arguments, error) ||
        (recording && !recording_load(&request->recording, recording, error)))
        return false;
    bool is_broad = option_text(arguments, OPTION_ALL) || (plan && recording);
    for (const struct target_spec *spec = request->plan.specs;
         spec < request->plan.specs + request->plan.count; spec++) {
        size_t before = request->assignments.count;
        if (!expand_spec(request, arguments, spec, is_broad, error))
            return plan && FAIL_AT(error, "%s:%d", request->plan.path,
                                   line_at_fault(request, arguments, spec, is_broad, before, error->message));
    }
    if (option_text(arguments, OPTION_ALL))
        assignments_common_first(&request->assignments);
    if (!request->assignments.count)
        return FAIL(error, EXIT_BAD_INPUT, "there is no such target%s", recording ? " in the recording" : "");
    return check_limits(request, arguments, error) && check_all_used(request, arguments, error);
}

void request_free(struct request *request) {
    assignments_free(&request->assignments);
    recording_free(&request->recording);
    plan_free(&request->plan);
    catalog_free(&request->catalog);
}
