/* The machine code in a cubin, an object or an executable, by way of the toolkit's cuobjdump. */
#pragma once

#include "tuner/compile/toolchain.h"
#include "tuner/sass/difference.h"

struct disassembler {
    char *cuobjdump;
    const char *scratch; /* A folder for temporary files. */
    unsigned extractions;
};

/* `toolkit` may be null. */
bool disassembler_find(struct disassembler *disassembler, const struct toolkit *toolkit, const char *scratch,
                       struct error *error);

/* The cubins of one architecture. */
struct image {
    char arch[16]; /* "sm_90", "sm_90a". */
    struct strings cubins;
};

/* Starts zeroed. */
struct images {
    struct image *items;
    size_t count;
};

/* Fails for a file that holds no machine code. */
bool images_extract(struct images *images, struct disassembler *disassembler, const char *path,
                    struct error *error);
void images_free(struct images *images);

/* Compares code, resources and constant data. Fails if either side has no kernel. */
bool cubins_compare(const struct disassembler *disassembler, const struct strings *a, const struct strings *b,
                    struct difference *difference, struct error *error);
