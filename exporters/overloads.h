/* The overloads of an exported function, as values for a template. */
#pragma once

#include "tuner/space/space.h"

#include <jansson.h>

/* One object for the space's function, and one for each of its listed forms. */
json_t *overload_values(const struct space *space);

/* An array of texts: "d_in" and "bits" from "std::array<T, 2> d_in, int bits = 8". */
json_t *parameter_names(const char *parameters);
