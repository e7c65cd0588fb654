#include "tuner/compile/cache.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/hash.h"
#include "tuner/base/process.h"
#include "tuner/base/units.h"
#include "tuner/compile/cubin.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LARGEST_ARTIFACT = 1 << 30 };

char *cache_open(struct error *error) {
    const char *base = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char *path = base && base[0] == '/' ? xformat("%s/cubtune", base)
                                        : xformat("%s/.cache/cubtune", home && *home ? home : "/tmp");
    if (folder_create(path, error))
        return path;
    free(path);
    return NULL;
}

bool cache_limit(int64_t *bytes, struct error *error) {
    const char *text = getenv("CUBTUNE_CACHE_MB");
    int64_t megabytes = 4000; /* Thousands of builds, and still little of a home quota. */
    if (text && *text &&
        (!parse_integer(text, &megabytes, &(struct error){0}) || megabytes < 1 || megabytes > INT32_MAX))
        return FAIL(error, EXIT_BAD_INPUT, "CUBTUNE_CACHE_MB must be a number of megabytes, not '%s'", text);
    *bytes = megabytes * 1000000;
    return true;
}

char *cache_artifact_path(const char *cache, const char *key) {
    return xformat("%s/%s.bin", cache, key);
}

static bool is_intact(const char *path, const char *expected_hash) {
    struct error ignored = {0};
    struct hash hash = {0};
    size_t length = 0;
    char *bytes = file_read(path, LARGEST_ARTIFACT, &length, &ignored);
    if (bytes)
        hash_add_bytes(&hash, bytes, length);
    free(bytes);
    return strcmp(hash.hex, expected_hash) == 0;
}

void cache_touch(const char *cache, const char *key) {
    char *paths[] = {xformat("%s/%s.json", cache, key), cache_artifact_path(cache, key)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        utimensat(AT_FDCWD, paths[i], NULL, 0);
        free(paths[i]);
    }
}

json_t *cache_find(const char *cache, const char *key) {
    char *path = xformat("%s/%s.json", cache, key);
    char *artifact = cache_artifact_path(cache, key);
    json_t *facts = json_load_file(path, 0, NULL);
    if (json_is_string(json_object_get(facts, "hash")) &&
        is_intact(artifact, json_member_text(facts, "hash"))) {
        cache_touch(cache, key);
    } else {
        json_decref(facts);
        facts = NULL;
    }
    free(artifact);
    free(path);
    return facts;
}

bool cache_store(const char *cache, const char *key, const char *artifact, const char *selector,
                 json_t *facts, struct error *error) {
    struct hash hash = {0};
    size_t length = 0;
    if (artifact) {
        char *bytes = file_read(artifact, LARGEST_ARTIFACT, &length, error);
        char *copy = cache_artifact_path(cache, key);
        if (bytes && file_write(copy, bytes, length, error))
            hash_add_bytes(&hash, bytes, length);
        json_object_set_new(facts, "code",
                            json_integer(bytes && selector ? cubin_digest(bytes, length, selector) : 0));
        free(copy);
        free(bytes);
    }
    json_object_set_new(facts, "hash", json_string(hash.hex));
    json_object_set_new(facts, "bytes", json_integer((json_int_t)length));
    char *path = xformat("%s/%s.json", cache, key);
    char *text = json_dumps(facts, JSON_COMPACT);
    bool ok = !error->status && text && file_write(path, text, strlen(text), error);
    free(text);
    free(path);
    return ok;
}

struct cached_file {
    const char *path;
    int64_t used; /* Nanoseconds. */
    int64_t bytes;
};

static int newest_first(const void *a, const void *b) {
    const struct cached_file *left = a;
    const struct cached_file *right = b;
    return left->used != right->used ? (left->used < right->used ? 1 : -1) : strcmp(left->path, right->path);
}

void cache_prune(const char *cache, int64_t limit) {
    struct strings paths = {0};
    folder_list(cache, "", &paths);
    struct cached_file *files = xcalloc(paths.count, sizeof *files);
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status = {0};
        stat(paths.items[i], &status);
        files[i] = (struct cached_file){paths.items[i],
                                        status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec,
                                        status.st_size};
    }
    qsort(files, paths.count, sizeof *files, newest_first);
    for (size_t i = 0; i < paths.count; i++)
        if ((limit -= files[i].bytes) < 0)
            unlink(files[i].path);
    free(files);
    strings_free(&paths);
}

static int lock_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0) {
        close(folder);
        return -1;
    }
    return folder;
}

/* A folder is abandoned if nobody holds its lock, and its maker has had ample time to take that. */
static void remove_abandoned(const char *base) {
    struct strings paths = {0};
    folder_list(base, "", &paths);
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (!starts_with(paths.items[i] + strlen(base), "/cubtune-scratch-") ||
            lstat(paths.items[i], &status) != 0 || status.st_uid != getuid() ||
            time(NULL) - status.st_mtime < 10)
            continue;
        int lock = lock_folder(paths.items[i]);
        if (lock >= 0) {
            folder_remove(paths.items[i]);
            close(lock);
        }
    }
    strings_free(&paths);
}

bool scratch_open(struct scratch *scratch, struct error *error) {
    const char *base = getenv("TMPDIR");
    base = base && base[0] == '/' ? base : "/tmp";
    remove_abandoned(base);
    char *path = xformat("%s/cubtune-scratch-XXXXXX", base);
    if (!mkdtemp(path)) {
        error_set(error, EXIT_ENVIRONMENT, "can't create a folder in %s: %s", base, strerror(errno));
        free(path);
        return false;
    }
    *scratch = (struct scratch){path, lock_folder(path)};
    return true;
}

void scratch_close(struct scratch *scratch) {
    if (!scratch->path)
        return;
    folder_remove(scratch->path);
    close(scratch->lock);
    free(scratch->path);
    *scratch = (struct scratch){0};
}
