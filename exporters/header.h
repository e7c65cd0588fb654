/* The C++ header that programs include. The same choices always give the same bytes.
 *
 * All code in it comes from the local space files. From the database come only numbers, enumerators' names
 * that have been checked to be identifiers, and the text of comments. */
#pragma once

#include "tuner/choice/choice.h"

#include <jansson.h>

/* Part of the mangled name of every kernel that a dispatching function tunes. */
#define EXPORTED_SELECTOR "cubtune"

/* Choices of one algorithm must be adjacent. */
char *header_text(const struct choice *const *choices, size_t count, struct error *error);
/* The same, with CUB's default under the names of each space that has no choice. */
char *header_text_for_spaces(const struct choice *const *choices, size_t count,
                             const struct space *const *spaces, size_t space_count, struct error *error);
/* The header that would be exported for these rules, less the evidence, which they do not have yet. */
char *header_for_rules(const struct target *target, const struct rules *rules, struct error *error);

/* What the header's template is filled in with. Its "algorithms" are in the order of the choices. */
json_t *header_values(const struct choice *const *choices, size_t count);
/* Gives each of those algorithms "policies_text", the C++ of its policies and rules. */
bool header_add_policies(json_t *root, struct error *error);
/* Fills a header's template in with those values, and keeps it to CUB's line length. */
char *header_render(const char *template_path, json_t *root, struct error *error);
