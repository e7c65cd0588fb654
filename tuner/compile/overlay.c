#include "tuner/compile/overlay.h"

#include "tuner/base/alloc.h"
#include "tuner/base/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *cccl_locate(const struct cccl *cccl, const char *header) {
    for (size_t i = 0; header[0] != '/' && !strstr(header, "..") && i < cccl->includes.count; i++) {
        char *path = xformat("%s/%s", cccl->includes.items[i], header);
        if (file_exists(path))
            return path;
        free(path);
    }
    return NULL;
}

char *overlay_read(const struct overlay *overlay, const struct cccl *cccl, const char *header,
                   struct error *error) {
    size_t at = strings_find(&overlay->headers, header);
    if (at < overlay->headers.count)
        return xstrdup(overlay->texts.items[at]);
    char *path = cccl_locate(cccl, header);
    char *text = path ? file_read(path, 16 << 20, NULL, error) : NULL;
    if (!path)
        error_set(error, EXIT_BAD_INPUT, "CCCL %s has no header %s", cccl->version, header);
    free(path);
    return text;
}

void overlay_put(struct overlay *overlay, const char *header, char *text) {
    size_t at = strings_find(&overlay->headers, header);
    hash_add(&overlay->hash, header);
    hash_add(&overlay->hash, text);
    if (at == overlay->headers.count) {
        strings_add(&overlay->headers, header);
        strings_add_owned(&overlay->texts, text);
    } else {
        free(overlay->texts.items[at]);
        overlay->texts.items[at] = text;
    }
}

bool overlay_replace(struct overlay *overlay, const struct cccl *cccl, const char *header, const char *old,
                     const char *replacement, struct error *error) {
    char *text = overlay_read(overlay, cccl, header, error);
    bool ok =
        text && ((*old && strstr(text, old)) ||
                 FAIL(error, EXIT_BAD_INPUT, "%s of CCCL %s no longer holds '%s'; mend the space's [edits]",
                      header, cccl->version, old));
    if (ok)
        overlay_put(overlay, header, replace_all(text, old, replacement));
    free(text);
    return ok;
}

bool overlay_write(const struct overlay *overlay, const char *folder, struct error *error) {
    bool ok = true;
    bool is_new = !file_exists(folder);
    for (size_t i = 0; ok && is_new && i < overlay->headers.count; i++) {
        char *path = xformat("%s/%s", folder, overlay->headers.items[i]);
        char *parent = path_parent(path);
        ok = folder_create(parent, error) &&
             file_write(path, overlay->texts.items[i], strlen(overlay->texts.items[i]), error);
        free(parent);
        free(path);
    }
    return ok;
}

void overlay_free(struct overlay *overlay) {
    strings_free(&overlay->headers);
    strings_free(&overlay->texts);
    *overlay = (struct overlay){0};
}

void list_includes(const char *text, struct strings *headers) {
    for (const char *line = text; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        char start[300];
        char name[256];
        snprintf(start, sizeof start, "%.*s", (int)strcspn(line, "\n"), line);
        if (sscanf(start, " # include <%255[^>]>", name) == 1 && !strings_contain(headers, name))
            strings_add(headers, name);
    }
}
