/* Allocation that ends the program when memory runs out, and an arena for things that are freed together. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Grows a heap array by one zeroed element, and yields a pointer to that element. */
#define APPEND(array, count) ((array) = grow_array((array), (count), sizeof *(array)), &(array)[(count)++])

void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *memory, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));
void *grow_array(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

/* Starts zeroed. */
struct arena {
    void **blocks;
    size_t count;
};

/* Takes over a heap block, which may be null, and returns it. */
void *arena_keep(struct arena *arena, void *block);
void arena_free(struct arena *arena);
