#include "tuner/base/hash.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { LARGEST_FILE = 64 << 20, DEEPEST = 16 };

void hash_add_bytes(struct hash *hash, const void *bytes, size_t length) {
    XXH128_hash_t parts[2] = {XXH3_128bits(hash->hex, sizeof hash->hex), XXH3_128bits(bytes, length)};
    XXH128_hash_t sum = XXH3_128bits(parts, sizeof parts);
    snprintf(hash->hex, sizeof hash->hex, "%016" PRIx64 "%016" PRIx64, sum.high64, sum.low64);
}

void hash_add(struct hash *hash, const char *text) {
    hash_add_bytes(hash, text, strlen(text));
}

/* Returns the contents, or null for a folder or a missing file. */
static char *add_file(struct hash *hash, const char *path) {
    struct error ignored = {0};
    size_t length = 0;
    char *contents = file_read(path, LARGEST_FILE, &length, &ignored);
    if (contents)
        hash_add_bytes(hash, contents, length);
    return contents;
}

static void add_tree(struct hash *hash, const char *folder, int depth) {
    struct strings paths = {0};
    folder_list(folder, "", &paths);
    for (size_t i = 0; i < paths.count; i++) {
        hash_add(hash, paths.items[i] + strlen(folder));
        char *contents = add_file(hash, paths.items[i]);
        if (!contents && depth < DEEPEST)
            add_tree(hash, paths.items[i], depth + 1);
        free(contents);
    }
    strings_free(&paths);
}

void hash_add_tree(struct hash *hash, const char *folder) {
    add_tree(hash, folder, 0);
}

static void add_source(struct hash *hash, const char *path, struct strings *visited) {
    char *real = realpath(path, NULL);
    if (!real || strings_contain(visited, real)) {
        free(real);
        return;
    }
    strings_add_owned(visited, real);
    char *contents = add_file(hash, path);
    char *folder = path_parent(path);
    for (const char *at = contents; at && (at = strchr(at, '#')); at++) {
        char name[256];
        if (sscanf(at, "# include \"%255[^\"\n]\"", name) == 1) {
            char *included = name[0] == '/' ? xstrdup(name) : xformat("%s/%s", folder, name);
            add_source(hash, included, visited);
            free(included);
        }
    }
    free(folder);
    free(contents);
}

void hash_add_source(struct hash *hash, const char *path) {
    struct strings visited = {0};
    add_source(hash, path, &visited);
    strings_free(&visited);
}

uint64_t hash_number(const void *bytes, size_t length) {
    return XXH3_64bits(bytes, length);
}

/* Zero marks an empty slot. */
static uint64_t key_of(const void *bytes, size_t length) {
    return hash_number(bytes, length) | 1U;
}

static uint64_t *find_slot(const struct hash_set *set, uint64_t key) {
    size_t at = (key >> 1U) % set->capacity;
    while (set->slots[at] && set->slots[at] != key)
        at = (at + 1) % set->capacity;
    return &set->slots[at];
}

void hash_set_add(struct hash_set *set, const void *bytes, size_t length) {
    if (2 * set->count >= set->capacity) {
        struct hash_set larger = {.capacity = 2 * set->capacity + 1024, .count = set->count};
        larger.slots = xcalloc(larger.capacity, sizeof *larger.slots);
        for (size_t i = 0; i < set->capacity; i++)
            if (set->slots[i])
                *find_slot(&larger, set->slots[i]) = set->slots[i];
        free(set->slots);
        *set = larger;
    }
    uint64_t key = key_of(bytes, length);
    uint64_t *slot = find_slot(set, key);
    set->count += *slot == 0;
    *slot = key;
}

bool hash_set_has(const struct hash_set *set, const void *bytes, size_t length) {
    return set->capacity && *find_slot(set, key_of(bytes, length)) != 0;
}

void hash_set_free(struct hash_set *set) {
    free(set->slots);
    *set = (struct hash_set){0};
}
