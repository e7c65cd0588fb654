/* Integer expressions for conditions and constraints: C's operators and precedence, `^` for powers, min(),
 * max() and position(), and SQL's AND, OR, NOT, IN, = and <> as other spellings. */
#pragma once

#include "tuner/base/alloc.h"
#include "tuner/base/error.h"

#include <stdint.h>

/* In a slot: a parameter that this candidate does not have. */
#define INACTIVE INT64_MIN

struct expr;

/* What a name stands for: a slot that is read at evaluation, or, with a slot of -1, a constant. */
struct binding {
    int slot;
    int64_t constant;
};

typedef bool bind_function(void *scope, const char *name, struct binding *binding, struct error *error);

enum expr_outcome {
    EXPR_VALUE,
    EXPR_INACTIVE,  /* It needed an inactive slot. */
    EXPR_UNDEFINED, /* A division by zero or an overflow. */
};

/* The arena owns the result. */
const struct expr *expr_parse(const char *text, bind_function *bind, void *scope, struct arena *arena,
                              struct error *error);
enum expr_outcome expr_evaluate(const struct expr *expr, const int64_t *slots, int64_t *value);
bool expr_reads(const struct expr *expr, int slot);
