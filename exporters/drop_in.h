/* A drop-in stands in for functions inside CUB that the spaces name as hooks. */
#pragma once

#include "tuner/choice/choice.h"

#include <jansson.h>

/* What its templates are filled in with, or null after a failure. Each of its "files" is one of CUB's
 * headers. A result that no hook reaches is left out, with a note. */
json_t *drop_in_values(const struct choice *const *choices, size_t count, bool is_folder,
                       struct error *error);
/* The whole header, or for a folder the part that all of its files share. */
char *drop_in_text(json_t *values, struct error *error);
