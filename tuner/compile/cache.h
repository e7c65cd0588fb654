/* Builds, kept by the hash of all that went into them, under $XDG_CACHE_HOME/cubtune. */
#pragma once

#include "tuner/base/error.h"

#include <jansson.h>
#include <stdint.h>

char *cache_open(struct error *error);
/* 4 GB, or $CUBTUNE_CACHE_MB. */
bool cache_limit(int64_t *bytes, struct error *error);
char *cache_artifact_path(const char *cache, const char *key);
/* The entry's facts, or null if it is absent or damaged. */
json_t *cache_find(const char *cache, const char *key);
/* Marks an entry as just used. */
void cache_touch(const char *cache, const char *key);
/* Stores a copy of the file, which is null for a build that failed. Adds its size and digests to the facts.
 */
bool cache_store(const char *cache, const char *key, const char *artifact, const char *selector,
                 json_t *facts, struct error *error);
/* Removes the least recently used entries, until the rest take at most `limit` bytes. */
void cache_prune(const char *cache, int64_t limit);

/* A private temporary folder. Those that killed runs left behind are removed. */
struct scratch {
    char *path;
    int lock;
};

bool scratch_open(struct scratch *scratch, struct error *error);
void scratch_close(struct scratch *scratch);
