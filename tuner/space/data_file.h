/* The user's own items: a NumPy .npy file, or raw ones in the machine's byte order. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/space/types.h"

#include <stddef.h>

struct data_file {
    void *mapping;
    size_t mapping_bytes;
    const char *items;
    size_t bytes;
};

/* Maps the file. With a null type, it is not checked against one. Close it after a failure too. */
bool data_file_open(struct data_file *file, const char *path, const struct type *type, struct error *error);
/* How many items it has, their range, and how many are NaN. The caller frees it. */
char *data_file_describe(const struct data_file *file, const struct type *type);
void data_file_close(struct data_file *file);

/* Finds where the items of a .npy file start, and checks them against the type if there is one. */
bool npy_locate_items(const char *bytes, size_t length, const struct type *type, size_t *start,
                      struct error *error);
