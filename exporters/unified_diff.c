#include "exporters/unified_diff.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static bool add_difference(struct text *out, const struct cccl *cccl, const char *header, const char *text,
                           const char *folder, const char *scratch, struct error *error) {
    char *installed = cccl_locate(cccl, header);
    char *changed = xformat("%s/changed", scratch);
    char *result = xformat("%s/difference", scratch);
    struct strings arguments = {0};
    struct process process = {0};
    strings_split(&arguments, "diff -u", " ");
    strings_add_owned(&arguments,
                      installed ? xformat("--label=a/%s%s", folder, header) : xstrdup("--label=/dev/null"));
    strings_add_owned(&arguments, xformat("--label=b/%s%s", folder, header));
    strings_add(&arguments, installed ? installed : "/dev/null");
    strings_add(&arguments, changed);
    const struct command command = {&arguments, .input_path = "/dev/null", .output_path = result};
    bool ok = file_write(changed, text, strlen(text), error) && file_write(result, "", 0, error) &&
              process_start(&process, &command, error);
    int status = ok ? process_wait(&process) : 0;
    ok = ok && ((WIFEXITED(status) && WEXITSTATUS(status) < 2) ||
                FAIL(error, EXIT_ENVIRONMENT, "can't run diff; install diffutils"));
    char *difference = ok ? file_read(result, 64 << 20, NULL, error) : NULL;
    if (difference)
        text_add(out, difference);
    free(difference);
    strings_free(&arguments);
    free(result);
    free(changed);
    free(installed);
    return !error->status;
}

bool add_unified_diff(struct text *out, const struct cccl *cccl, const struct overlay *overlay,
                      const char *folder, const char *scratch, struct error *error) {
    for (size_t i = 0; i < overlay->headers.count && !error->status; i++)
        add_difference(out, cccl, overlay->headers.items[i], overlay->texts.items[i], folder, scratch, error);
    return !error->status;
}
