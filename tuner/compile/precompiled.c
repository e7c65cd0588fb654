#include "tuner/compile/precompiled.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/compile/invocation.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Each takes about 100 MB. This outlasts the wait between a target's first build and its search. */
enum { KEPT_SECONDS = 240 };

bool precompiled_fetch(const char *scratch, const char *kind, const char *compiler_folder) {
    char *folder = xformat("%s/%s", compiler_folder, PCH_FOLDER);
    char *own = xformat("%s/candidate_0.pch", folder);
    char *shared = xformat("%s/%s.pch", scratch, kind);
    folder_remove(folder);
    bool is_fetched = folder_create(folder, &(struct error){0}) && link(shared, own) == 0;
    free(shared);
    free(own);
    free(folder);
    return is_fetched;
}

/* Gaining or losing a link is a change of status. */
static void remove_unused(const char *scratch) {
    struct strings paths = {0};
    struct stat status;
    folder_list(scratch, ".pch", &paths);
    for (size_t i = 0; i < paths.count; i++)
        if (stat(paths.items[i], &status) == 0 && status.st_nlink == 1 &&
            status.st_ctime < time(NULL) - KEPT_SECONDS)
            unlink(paths.items[i]);
    strings_free(&paths);
}

bool precompiled_share(const char *scratch, const char *kind, const char *compiler_folder) {
    char *folder = xformat("%s/%s", compiler_folder, PCH_FOLDER);
    char *shared = xformat("%s/%s.pch", scratch, kind);
    struct strings own = {0};
    folder_list(folder, ".pch", &own);
    bool has_them = own.count > 0;
    if (has_them && link(own.items[0], shared) == 0)
        remove_unused(scratch);
    strings_free(&own);
    free(shared);
    free(folder);
    return has_them;
}
