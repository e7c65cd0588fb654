/* The values of axes: numbers, or names. On the axis `data`, a name that is no distribution is a file. */
#pragma once

#include "tuner/space/space.h"

/* The first value of a built-in axis: the adapter's own data, aligned pointers, a cold cache. Workloads'
 * names leave it out. */
enum { USUAL_VALUE = 0, STANDARD_DATA = USUAL_VALUE };

void numbers_insert(struct numbers *numbers, double value);
/* The count if the value is absent. */
size_t numbers_find(const struct numbers *numbers, double value);
bool numbers_are_whole(const struct numbers *numbers);

struct axis builtin_axis_new(enum builtin_axis which);
/* Positions among the space's axes. */
size_t builtin_axis(const struct space *space, enum builtin_axis which);
size_t data_axis(const struct space *space);
/* Whether its values count things: the size, or an argument of the call. */
bool axis_counts(const struct axis *axis);

/* Sets the axis's own values from a list in the file `path`. If they are names, they become its only ones. */
bool axis_declare(struct axis *axis, const char *text, const char *path, struct error *error);
/* Makes a name known to an axis of names, unless it is already. */
void axis_admit_name(struct axis *axis, const char *name);
/* Adds the values of a comma-separated list. A file becomes known to the axis, and is not opened. */
bool axis_parse_values(struct axis *axis, struct numbers *values, const char *text, struct error *error);
bool axis_parse_value(const struct axis *axis, const char *text, double *value, struct error *error);

void axis_add_label(const struct axis *axis, double value, struct text *out);
char *axis_values_text(const struct axis *axis, const struct numbers *values, const char *separator);
