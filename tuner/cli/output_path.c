#include "tuner/cli/output_path.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Null for stdout. */
static const char *output_path(const struct arguments *arguments) {
    const char *path = option_text(arguments, OPTION_OUTPUT);
    return path && strcmp(path, "-") != 0 ? path : NULL;
}

bool check_output_spares(const struct arguments *arguments, const char *input, struct error *error) {
    const char *path = output_path(arguments);
    return !path || !input || !is_same_file(path, input) ||
           FAIL(error, EXIT_BAD_INPUT, "%s is an input of this command; write the output elsewhere", path);
}

/* The database may be about to be created, and SQLite keeps files of its own beside it. */
static bool is_part_of_database(const char *path, const char *database) {
    static const char *const suffixes[] = {"", "-wal", "-shm", "-journal"};
    char *folders[] = {path_parent(path), path_parent(database)};
    bool found = is_same_file(path, database);
    for (size_t i = 0; i < COUNT_OF(suffixes) && is_same_file(folders[0], folders[1]); i++) {
        char *name = xformat("%s%s", path_name(database), suffixes[i]);
        found |= strcmp(path_name(path), name) == 0;
        free(name);
    }
    free(folders[0]);
    free(folders[1]);
    return found;
}

bool check_output_path(const struct arguments *arguments, struct error *error) {
    static const enum option_id inputs[] = {OPTION_PLAN, OPTION_REPLAY, OPTION_SPACE};
    const char *path = output_path(arguments);
    if (arguments->command->fills_a_folder && arguments->command->fills_a_folder(arguments))
        return (path && (is_folder(path) || !file_exists(path))) ||
               FAIL(error, EXIT_BAD_INPUT, "--format %s needs -o FOLDER%s", option_format(arguments),
                    path ? ", and that is a file" : "");
    if (!path)
        return true;
    if (is_part_of_database(path, database_path(arguments)))
        return FAIL(error, EXIT_BAD_INPUT, "%s is the database; write the output elsewhere", path);
    for (size_t i = 0; arguments->command->names_files && i < arguments->positional.count; i++)
        check_output_spares(arguments, arguments->positional.items[i], error);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        for (size_t j = 0; j < arguments->values[inputs[i]].count; j++)
            check_output_spares(arguments, arguments->values[inputs[i]].items[j], error);
    if (is_sqlite_file(path))
        return FAIL(error, EXIT_BAD_INPUT, "%s is a database; write the output elsewhere", path);
    if (!arguments->command->writes_a_plan && file_exists(path) &&
        strcasecmp(path_extension(path), "ini") == 0) /* Any may be included. */
        return FAIL(error, EXIT_BAD_INPUT, "%s is a space or a plan; write the output elsewhere", path);
    return !error->status && file_check_writable(path, error);
}
