#include "exporters/upstream/selections.h"

#include "exporters/tuning_code.h"
#include "tuner/base/files.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/compile/ptxas.h"
#include "tuner/space/grid_parameter.h"
#include "tuner/space/load.h"
#include "tuner/space/policy_cpp.h"

#include <stdlib.h>
#include <string.h>

static const char mark[24] = "cubtune's selections:";

static bool has_same_template(const struct space *a, const struct space *b, long version) {
    const char *first = default_selector_for(a, version);
    return strncmp(first, default_selector_for(b, version), strcspn(first, "<") + 1) == 0;
}

static bool add_space(struct selector_users *users, struct space *space, struct error *error) {
    for (size_t i = 0; i < space->types.count; i++)
        for (size_t j = 0; j < space->offsets.count; j++)
            if (!target_init(APPEND(users->targets, users->count), space, space->types.items[i].name,
                             space->offsets.items[j], error))
                return false;
    return true;
}

bool selector_users_find(struct selector_users *users, const struct target *tuned, size_t count,
                         const struct toolkit *toolkit, long version, struct error *error) {
    struct strings paths = {0};
    *users = (struct selector_users){.tuned_count = count, .version = version};
    for (size_t i = 0; i < count; i++)
        *APPEND(users->targets, users->count) = tuned[i];
    for (size_t i = 0; i < toolkit->archs.count && !error->status; i++)
        parse_arch(toolkit->archs.items[i], APPEND(users->archs, users->arch_count), error);
    struct strings names = {0};
    for (size_t i = 0; i < count && !error->status; i++) {
        if (!strings_contain(&names, tuned[i].space->name))
            add_space(users, tuned[i].space, error);
        strings_add(&names, tuned[i].space->name);
    }
    space_list_known(&paths);
    for (size_t i = 0; i < paths.count && !error->status; i++) {
        struct space *space = space_load(paths.items[i], error);
        if (space && has_same_template(space, tuned->space, version) && !strings_contain(&names, space->name))
            add_space(users, *APPEND(users->spaces, users->space_count) = space, error);
        else
            space_free(space);
    }
    strings_free(&names);
    strings_free(&paths);
    return !error->status;
}

void selector_users_free(struct selector_users *users) {
    for (size_t i = 0; i < users->space_count; i++)
        space_free(users->spaces[i]);
    free(users->spaces);
    free(users->targets);
    free(users->archs);
}

static size_t row_length(const struct selector_users *users) {
    return users->tuned_count + users->arch_count;
}

static char *table_source(const struct selector_users *users, struct error *error) {
    json_t *root =
        json_pack("{s:s, s:i}", "mark", mark, "cell_count", (int)(users->count * row_length(users)));
    int space_number = 0;
    for (size_t i = 0; i < users->count; i++) {
        const struct target *target = &users->targets[i];
        if (i == 0 || target->space != target[-1].space) {
            json_t *space = json_add_item(root, "spaces");
            json_setf(space, "number", "%d", ++space_number);
            for (size_t j = 0; j < field_count(target->space); j++)
                json_append_text(space, "fields", target->space->parameters[j].name);
            json_append_text(root, "headers", target->space->header);
        }
        for (const struct type *type = target->type; type; type = type->value)
            if (type->header)
                json_append_text(root, "headers", type->header);
        json_t *row = json_add_item(root, "targets");
        json_setf(row, "row", "%zu", i);
        json_setf(row, "space", "%d", space_number);
        json_set_owned(row, "selector", target_selector(target, users->version));
    }
    for (size_t i = 0; i < users->tuned_count; i++)
        json_setf(json_add_item(root, "tuned"), "column", "%zu", i);
    for (size_t i = 0; i < users->arch_count; i++)
        json_object_update_new(
            json_add_item(root, "archs"),
            json_pack("{s:i, s:i}", "major", users->archs[i] / 10, "minor", users->archs[i] % 10));
    char *source = template_render("exporters/templates/selections.cu.in", root, NULL, error);
    json_decref(root);
    return source;
}

static bool read_cells(struct selections *selections, const struct build *build, struct error *error) {
    const size_t size = selections->users->count * row_length(selections->users) * sizeof *selections->cells;
    if (!build->ok) {
        char *reason = first_error(build->log);
        error_set(error, build->interrupted ? EXIT_ENVIRONMENT : EXIT_FINDING,
                  "its selector does not compile: %s", reason ? reason : "no cause given");
        free(reason);
        return false;
    }
    size_t length = 0;
    char *bytes = file_read(build->path, 1 << 30, &length, error);
    const char *at = bytes ? memmem(bytes, length, mark, sizeof mark) : NULL;
    if (at && length - (size_t)(at - bytes) >= sizeof mark + size)
        selections->cells = memcpy(xcalloc(1, size), at + sizeof mark, size);
    free(bytes);
    return selections->cells || FAIL(error, EXIT_ENVIRONMENT, "%s lacks the table of policies", build->path);
}

bool selections_read(struct selections *selections, const struct selector_users *users, struct pool *pool,
                     struct error *error) {
    *selections = (struct selections){users, NULL};
    char *source = table_source(users, error);
    struct build *build =
        source ? pool_submit(pool, &(struct build_request){.route = ROUTE_NVCC,
                                                           .arch = users->targets->arch,
                                                           .source = source,
                                                           .adapter = users->targets->space->adapter,
                                                           .device_only = true})
               : NULL;
    const bool ok = build && pool_await(pool, build, error) && pool_is_sound(pool, error) &&
                    read_cells(selections, build, error);
    pool_release(pool, build);
    free(source);
    return ok;
}

bool shares_selector(const struct selections *selections, size_t target, size_t tuned) {
    return selections->cells[target * row_length(selections->users) + tuned] != 0;
}

uint64_t selected_digest(const struct selections *selections, size_t target, size_t arch) {
    return selections->cells[target * row_length(selections->users) + selections->users->tuned_count + arch];
}
