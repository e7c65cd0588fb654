/* The comment that opens a header: what is tuned, by how much, and where that was measured. */
#pragma once

#include "tuner/choice/choice.h"

#include <jansson.h>

/* An array of objects, each with a "line". */
json_t *header_index(const struct choice *const *choices, size_t count);
