#include "tuner/base/alloc.h"

#include "tuner/base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory) {
    if (!memory) {
        fputs("cubtune: out of memory\n", stderr);
        _Exit(EXIT_ENVIRONMENT);
    }
    return memory;
}

void *xcalloc(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *memory, size_t size) {
    return checked(realloc(memory, size ? size : 1));
}

char *xstrdup(const char *text) {
    return checked(strdup(text));
}

/* The capacity is the next power of two, so it needs no field of its own. */
void *grow_array(void *array, size_t count, size_t size) {
    if (!array || (count & (count - 1)) == 0)
        array = xrealloc(array, (count ? 2 * count : 1) * size);
    memset((char *)array + count * size, 0, size);
    return array;
}

void *arena_keep(struct arena *arena, void *block) {
    *APPEND(arena->blocks, arena->count) = block;
    return block;
}

void arena_free(struct arena *arena) {
    for (size_t i = 0; i < arena->count; i++)
        free(arena->blocks[i]);
    free(arena->blocks);
    *arena = (struct arena){0};
}
