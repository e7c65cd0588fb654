#include "tuner/space/reading.h"

#include "tuner/base/units.h"

#include <ctype.h>
#include <string.h>

const char *space_keep(struct space *space, const char *text) {
    return arena_keep(&space->arena, xstrdup(text));
}

const char *space_keep_lower_case(struct space *space, const char *text) {
    char *copy = arena_keep(&space->arena, xstrdup(text));
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

bool has_value(const struct ini_entry *entry, struct error *error) {
    return *entry->value || FAIL(error, EXIT_BAD_INPUT, "'%s' has no value", entry->key);
}

bool read_since(struct reading *reading, long *since, struct error *error) {
    struct ini_entry *entry = &reading->entry;
    const char *version = entry->detail + (starts_with(entry->detail, "from ") ? strlen("from ") : 0);
    *since = version != entry->detail ? cccl_version_number(version) : 0;
    if (*since || !*entry->detail)
        return true;
    entry->line = entry->section_line;
    return FAIL(error, EXIT_BAD_INPUT, "write [%s], or with a version of CCCL [%s from 3.6]", entry->section,
                entry->section);
}
