/* Content hashes, by xxHash's XXH3. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 128 bits in hexadecimal. Starts zeroed; each addition is chained to what came before. */
struct hash {
    char hex[33];
};

void hash_add_bytes(struct hash *hash, const void *bytes, size_t length);
void hash_add(struct hash *hash, const char *text);
/* Adds the names and contents of all files under a folder. Where the folder lies makes no difference. */
void hash_add_tree(struct hash *hash, const char *folder);
/* Adds a source file and, in turn, the files beside it that it includes with quotes. */
void hash_add_source(struct hash *hash, const char *path);

uint64_t hash_number(const void *bytes, size_t length);

/* A set of byte strings, remembered by 64-bit hash. Starts zeroed. */
struct hash_set {
    uint64_t *slots;
    size_t capacity;
    size_t count;
};

void hash_set_add(struct hash_set *set, const void *bytes, size_t length);
bool hash_set_has(const struct hash_set *set, const void *bytes, size_t length);
void hash_set_free(struct hash_set *set);
