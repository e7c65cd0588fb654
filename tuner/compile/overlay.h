/* Altered copies of CCCL's headers, which a compiler finds before the installed ones. Those are never
 * changed. */
#pragma once

#include "tuner/compile/toolchain.h"

/* Starts zeroed. */
struct overlay {
    struct strings headers; /* As they are included. */
    struct strings texts;
    struct hash hash;
};

/* The installed header's full path, or null. */
char *cccl_locate(const struct cccl *cccl, const char *header);
/* The altered copy, or else the installed header. */
char *overlay_read(const struct overlay *overlay, const struct cccl *cccl, const char *header,
                   struct error *error);
/* Takes the text over. */
void overlay_put(struct overlay *overlay, const char *header, char *text);
/* Fails if the header does not hold `old`. */
bool overlay_replace(struct overlay *overlay, const struct cccl *cccl, const char *header, const char *old,
                     const char *replacement, struct error *error);
/* Writes the copies under that folder, unless it exists. */
bool overlay_write(const struct overlay *overlay, const char *folder, struct error *error);
void overlay_free(struct overlay *overlay);

/* Appends the headers that the text includes in angle brackets. */
void list_includes(const char *text, struct strings *headers);
