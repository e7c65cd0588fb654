/* Lists and ranges of values, for parameters. */
#pragma once

#include "tuner/space/space.h"

/* Fills in the kind, scope and values from "1, 2, 4", "128:1024:32", "false, true" or a list of enumerators.
 */
bool parameter_parse_values(struct space *space, struct parameter *parameter, const char *text,
                            struct error *error);
/* One value. An integer may lie outside the listed range; an enumerator may only if `any_enumerator` is set.
 */
bool parameter_parse_value(struct space *space, const struct parameter *parameter, const char *text,
                           bool any_enumerator, int64_t *value, struct error *error);
void parameter_add_value_text(const struct space *space, const struct parameter *parameter, int64_t value,
                              struct text *out);
/* All of the values, with an even run of integers as a range. */
char *parameter_values_text(const struct space *space, const struct parameter *parameter);
/* The position of the value in the list, or of the nearest integer, or 0. */
size_t parameter_position(const struct parameter *parameter, int64_t value);
