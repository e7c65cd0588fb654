/* A space's [special] calls get a target's policies only if those were confirmed on such a call. */
#pragma once

#include "tuner/choice/choice.h"

#include <jansson.h>

/* Sets "special" of an algorithm's values. */
void special_calls_declare(json_t *algorithm, const struct space *space);
/* Lists the target under "lacking" of each kind of call that the exported result was not confirmed on. */
void special_calls_add_target(json_t *algorithm, json_t *target, const struct choice *choice);
/* The C++ condition, with the constant in `scope` written out for each name of a special call. */
char *special_calls_expand(const struct space *space, const char *condition, const char *scope,
                           const char *offset_type);
