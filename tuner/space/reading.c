#include "tuner/space/reading.h"

#include <ctype.h>

const char *space_keep(struct space *space, const char *text) {
    return arena_keep(&space->arena, xstrdup(text));
}

const char *space_keep_lower_case(struct space *space, const char *text) {
    char *copy = arena_keep(&space->arena, xstrdup(text));
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}
