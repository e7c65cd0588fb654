#include "tuner/base/files.h"

#include "tuner/base/alloc.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *file_read(const char *path, size_t limit, size_t *length, struct error *error) {
    struct text contents = {0};
    char chunk[65536];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = -1;
    while (file >= 0 && contents.length <= limit && (got = read(file, chunk, sizeof chunk)) > 0)
        text_add_bytes(&contents, chunk, (size_t)got);
    if (got < 0)
        error_set(error, EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    else if (got > 0)
        error_set(error, EXIT_BAD_INPUT, "%s: larger than the limit of %zu bytes", path, limit);
    if (file >= 0)
        close(file);
    if (got != 0) {
        free(contents.data);
        return NULL;
    }
    if (length)
        *length = contents.length;
    return text_take(&contents);
}

static bool write_whole(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

static bool explain_write_failure(const char *path, int cause, struct error *error) {
    bool is_path = cause == ENOENT || cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG;
    return FAIL(error, is_path ? EXIT_BAD_INPUT : EXIT_ENVIRONMENT, "can't write %s: %s", path,
                strerror(cause));
}

bool file_write(const char *path, const void *bytes, size_t length, struct error *error) {
    struct stat existing;
    bool ok = false;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        ok = write_whole(path, bytes, length);
    } else {
        char resolved[PATH_MAX];
        const char *final = realpath(path, resolved) ? resolved : path; /* Keeps a symbolic link. */
        char *temporary = xformat("%s.%d.tmp", final, getpid());
        ok = write_whole(temporary, bytes, length) && rename(temporary, final) == 0;
        int cause = errno;
        if (!ok)
            unlink(temporary);
        free(temporary);
        errno = cause;
    }
    return ok || explain_write_failure(path, errno, error);
}

bool file_check_writable(const char *path, struct error *error) {
    struct stat existing;
    char resolved[PATH_MAX];
    int cause = stat(path, &existing) == 0 ? 0 : errno;
    if (cause ? cause != ENOENT : S_ISDIR(existing.st_mode))
        return explain_write_failure(path, cause ? cause : EISDIR, error);
    char *place = !cause && !S_ISREG(existing.st_mode)
                      ? xstrdup(path)
                      : path_parent(realpath(path, resolved) ? resolved : path);
    bool ok = access(place, W_OK) == 0 || explain_write_failure(path, errno, error);
    free(place);
    return ok;
}

bool is_sqlite_file(const char *path) {
    struct stat facts;
    char start[16] = "";
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    bool is_read = file && fread(start, 1, sizeof start, file) == sizeof start;
    if (file)
        fclose(file);
    return is_read && memcmp(start, "SQLite format 3", sizeof start) == 0;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return xstrdup(".");
    return xformat("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool folder_create(const char *path, struct error *error) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) || FAIL(error, EXIT_BAD_INPUT, "%s is not a folder", path);
    char *parent = path_parent(path);
    bool ok = strcmp(parent, path) == 0 || folder_create(parent, error);
    free(parent);
    if (ok && mkdir(path, 0777) != 0 && errno != EEXIST)
        return FAIL(error, EXIT_ENVIRONMENT, "can't create %s: %s", path, strerror(errno));
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

bool link_create(const char *folder, const char *name, const char *target, struct error *error) {
    char *path = xformat("%s/%s", folder, name);
    unlink(path);
    bool ok = symlink(target, path) == 0 ||
              FAIL(error, EXIT_ENVIRONMENT, "can't create %s: %s", path, strerror(errno));
    free(path);
    return ok;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void folder_list(const char *path, const char *suffix, struct strings *paths) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        size_t length = strlen(name);
        if (name[0] != '.' && length >= strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0)
            strings_add_owned(paths, xformat("%s/%s", path, name));
        free(entries[i]);
    }
    free(entries);
}

const char *own_executable(void) {
    static char path[PATH_MAX];
    if (!path[0] && readlink("/proc/self/exe", path, sizeof path - 1) < 0)
        return "cubtune";
    return path;
}

char *data_path(const char *relative) {
    static const char *const roots[] = {"../share/cubtune", "..", "../..", "../../.."};
    char *folder = path_parent(own_executable());
    char root[PATH_MAX] = ".";
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        char *candidate = xformat("%s/%s", folder, roots[i]);
        char *marker = xformat("%s/search_spaces", candidate);
        bool found = file_exists(marker) && realpath(candidate, root);
        free(marker);
        free(candidate);
        if (found)
            break;
    }
    free(folder);
    return xformat("%s/%s", root, relative);
}
