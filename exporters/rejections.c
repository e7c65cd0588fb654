#include "exporters/rejections.h"

#include "tuner/base/files.h"
#include "tuner/base/template.h"
#include "tuner/space/load.h"

#include <stdlib.h>
#include <string.h>

static void add_result(struct text *command, const char *result, const char *value) {
    text_addf(command, " %s ", result);
    escape_shell(command, value);
}

static bool is_shipped(const struct space *space) {
    struct strings paths = {0};
    bool found = false;
    space_list_shipped(&paths);
    for (size_t i = 0; i < paths.count && !found; i++)
        found = is_same_file(paths.items[i], space->path);
    strings_free(&paths);
    return found;
}

/* All or none, because a data file with no sizes beside it would be taken at its own length. */
static void add_axes(struct text *command, const struct choice *choice) {
    const struct space *space = choice->target.space;
    struct suite usual;
    struct strings axes = {0};
    char *tuned_text = suite_axes_text(&choice->suite, space);
    char *usual_text = suite_init(&usual, &choice->target, "", "", &(struct error){0})
                           ? suite_axes_text(&usual, space)
                           : NULL;
    if (!usual_text || strcmp(tuned_text, usual_text) != 0)
        strings_split(&axes, tuned_text, ";");
    for (size_t i = 0; i < axes.count; i++)
        add_result(command, "--axis", axes.items[i]);
    strings_free(&axes);
    suite_free(&usual);
    free(usual_text);
    free(tuned_text);
}

static char *bench_command_for(const struct choice *choice) {
    const struct target *target = &choice->target;
    struct text command = {0};
    text_add(&command, "cubtune bench");
    if (is_shipped(target->space))
        text_addf(&command, " %s", target->space->name);
    else
        add_result(&command, "--space", target->space->path);
    add_result(&command, "--type", target->type->name);
    add_result(&command, "--offset", target->offset->name);
    add_axes(&command, choice);
    return text_take(&command);
}

json_t *rejection_table(const struct choice *choice, const struct search_summary *summary) {
    json_t *table = table_new("trial,stage,status,reason,command");
    char *bench = summary->rejected.count ? bench_command_for(choice) : NULL;
    for (size_t i = 0; i < summary->rejected.count; i++) {
        const struct trial *trial = &summary->rejected.items[i];
        struct text command = {0};
        if (trial->kind == KIND_POLICY) {
            text_add(&command, bench);
            add_result(&command, "--policy", trial->policy);
        } else { /* bench takes no dispatching function. */
            text_addf(&command, "cubtune query --trial %lld", (long long)trial->id);
        }
        table_add(table, "Issss", trial->id, stage_names[trial->stage], status_names[trial->status],
                  trial->reason, command.data);
        free(command.data);
    }
    free(bench);
    return table;
}
