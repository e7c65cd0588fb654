#include "tuner/sass/binary.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"
#include "tuner/base/process.h"
#include "tuner/compile/cubin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 30 };

/* That of the latest toolkit that ./run has set up, or null. It reads the cubins of older ones. */
static char *fetched_cuobjdump(void) {
    char *deps = data_path(".deps");
    struct strings folders = {0};
    char *found = NULL;
    folder_list(deps, "", &folders);
    for (size_t i = folders.count; i-- > 0 && !found;) {
        char *path = xformat("%s/bin/cuobjdump", folders.items[i]);
        found = file_exists(path) ? xstrdup(path) : NULL;
        free(path);
    }
    strings_free(&folders);
    free(deps);
    return found;
}

bool disassembler_find(struct disassembler *disassembler, const struct toolkit *toolkit, const char *scratch,
                       struct error *error) {
    char *path = toolkit && toolkit->root ? xformat("%s/bin/cuobjdump", toolkit->root) : NULL;
    if (!path || !file_exists(path)) {
        free(path);
        path = find_on_path("cuobjdump");
    }
    path = path ? path : fetched_cuobjdump();
    *disassembler = (struct disassembler){path, .scratch = scratch};
    return path ||
           FAIL(error, EXIT_ENVIRONMENT,
                "there is no cuobjdump; install it with nvdisasm, or run `./run setup latest-toolkit`");
}

/* cuobjdump hands paths on to nvdisasm through a shell, so it only ever sees a link with a plain name. */
static char *dump(const struct disassembler *disassembler, const char *folder, const char *options,
                  const char *path, struct error *error) {
    char *tools = path_parent(disassembler->cuobjdump);
    char *search = xformat("PATH=%s:%s", tools, getenv("PATH") ? getenv("PATH") : "");
    char *output = xformat("%s/listing", folder);
    char *full = realpath(path, NULL);
    const char *const environment[] = {search, "TMPDIR=.", NULL};
    struct strings arguments = {0};
    struct process process = {0};
    strings_add(&arguments, disassembler->cuobjdump);
    strings_split(&arguments, options, " ");
    strings_add(&arguments, "input");
    const struct command command = {&arguments, folder, "/dev/null",
                                    output,     output, .environment = environment};
    bool ok = (full || FAIL(error, EXIT_BAD_INPUT, "can't find %s", path)) &&
              link_create(folder, "input", full, error) && file_write(output, "", 0, error) &&
              process_start(&process, &command, error);
    int status = ok ? process_wait(&process) : 0;
    char *text = ok ? file_read(output, LARGEST_FILE, NULL, error) : NULL;
    if (text && status) {
        error_set(error, EXIT_BAD_INPUT, "cuobjdump can't read %s: %.300s", path, trim(text));
        free(text);
        text = NULL;
    }
    strings_free(&arguments);
    free(full);
    free(output);
    free(search);
    free(tools);
    return text;
}

static void add_cubin(struct images *images, const char *arch, const char *path) {
    struct image *image = images->items;
    char name[sizeof image->arch];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(arch, ". \r\n"), arch);
    while (image < images->items + images->count && strcmp(image->arch, name) != 0)
        image++;
    if (image == images->items + images->count)
        memcpy((image = APPEND(images->items, images->count))->arch, name, sizeof name);
    strings_add(&image->cubins, path);
}

bool images_extract(struct images *images, struct disassembler *disassembler, const char *path,
                    struct error *error) {
    char *folder = xformat("%s/images-%u", disassembler->scratch, disassembler->extractions++);
    struct strings cubins = {0};
    if (folder_create(folder, error))
        free(dump(disassembler, folder, "-xelf all", path, error));
    folder_list(folder, ".cubin", &cubins);
    for (size_t i = 0; i < cubins.count; i++) {
        const char *arch = strstr(strrchr(cubins.items[i], '/'), "sm_");
        if (arch)
            add_cubin(images, arch, cubins.items[i]);
    }
    /* Nothing is extracted from what is a cubin already. */
    char *listing = error->status || images->count ? NULL : dump(disassembler, folder, "-sass", path, error);
    if (listing && strstr(listing, "code for sm_"))
        add_cubin(images, strstr(listing, "code for sm_") + strlen("code for "), path);
    free(listing);
    strings_free(&cubins);
    free(folder);
    return !error->status &&
           (images->count ||
            FAIL(error, EXIT_BAD_INPUT, "%s holds no machine code; PTX alone can't be compared", path));
}

void images_free(struct images *images) {
    for (size_t i = 0; i < images->count; i++)
        strings_free(&images->items[i].cubins);
    free(images->items);
    *images = (struct images){0};
}

struct digests {
    uint64_t whole; /* Names included. Zero if it can't be told. */
    uint64_t constants;
};

static struct digests digests_of(const struct strings *cubins, struct error *error) {
    struct digests digests = {0};
    for (size_t i = 0; i < cubins->count; i++) {
        size_t length = 0;
        char *bytes = file_read(cubins->items[i], LARGEST_FILE, &length, error);
        digests.whole += bytes ? (uint64_t)cubin_digest(bytes, length, "") : 0;
        digests.constants += bytes ? cubin_constants_digest(bytes, length) : 0;
        free(bytes);
    }
    return digests;
}

static bool list_kernels(const struct disassembler *disassembler, const struct strings *cubins,
                         struct listing *listing, struct error *error) {
    for (size_t i = 0; i < cubins->count && !error->status; i++) {
        char *text = dump(disassembler, disassembler->scratch, "-sass -res-usage", cubins->items[i], error);
        if (text)
            listing_parse(listing, text, error);
        free(text);
    }
    return !error->status && (listing->count || FAIL(error, EXIT_BAD_INPUT, "there is no kernel to compare"));
}

bool cubins_compare(const struct disassembler *disassembler, const struct strings *a, const struct strings *b,
                    struct difference *difference, struct error *error) {
    const struct digests digests[] = {digests_of(a, error), digests_of(b, error)};
    struct listing listings[2] = {0};
    if (error->status || (digests[0].whole && digests[0].whole == digests[1].whole))
        return !error->status;
    if (list_kernels(disassembler, a, &listings[0], error) &&
        list_kernels(disassembler, b, &listings[1], error))
        difference_between(&listings[0], &listings[1], difference);
    if (digests[0].constants != digests[1].constants)
        difference_add(difference, SASS_CHANGED, xstrdup("data in constant memory differs"));
    listing_free(&listings[0]);
    listing_free(&listings[1]);
    return !error->status;
}
