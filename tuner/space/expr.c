#include "tuner/space/expr.h"

#include "tuner/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DEPTH = 64, MAX_NODES = 2048 };

enum operation {
    OP_CONSTANT,
    OP_SLOT,
    OP_NOT,
    OP_CHOOSE,
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_MIN,
    OP_MAX,
    OP_POSITION,
    OP_IN,
    OP_LIST,
};

/* A list is a chain of OP_LIST nodes: an item, then the rest. */
struct expr {
    enum operation operation;
    int64_t value;
    const struct expr *operands[3];
};

enum { LOOSEST = 1, WORD_NOT = 4, UNARY = 12 };

/* Longer spellings come before their prefixes. */
static const struct binary {
    const char *spelling;
    enum operation operation;
    int precedence;
} binaries[] = {
    {"?", OP_CHOOSE, 1},      {"||", OP_OR, 2},          {"or", OP_OR, 2},        {"&&", OP_AND, 3},
    {"and", OP_AND, 3},       {"|", OP_BIT_OR, 5},       {"&", OP_BIT_AND, 6},    {"==", OP_EQUAL, 7},
    {"=", OP_EQUAL, 7},       {"!=", OP_UNEQUAL, 7},     {"<>", OP_UNEQUAL, 7},   {"in", OP_IN, 7},
    {"<<", OP_SHIFT_LEFT, 9}, {">>", OP_SHIFT_RIGHT, 9}, {"<=", OP_AT_MOST, 8},   {">=", OP_AT_LEAST, 8},
    {"<", OP_LESS, 8},        {">", OP_GREATER, 8},      {"+", OP_ADD, 10},       {"-", OP_SUBTRACT, 10},
    {"*", OP_MULTIPLY, 11},   {"/", OP_DIVIDE, 11},      {"%", OP_REMAINDER, 11}, {"^", OP_POWER, 13},
};

struct parser {
    const char *at;
    bind_function *bind;
    void *scope;
    struct arena *arena;
    struct error *error;
    int depth;
    int nodes;
};

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

static bool peek(struct parser *parser, const char *token) {
    size_t length = strlen(token);
    parser->at += strspn(parser->at, " \t");
    return strncasecmp(parser->at, token, length) == 0 &&
           !(is_name_character(token[0]) && is_name_character(parser->at[length]));
}

static bool take(struct parser *parser, const char *token) {
    bool found = peek(parser, token);
    parser->at += found ? strlen(token) : 0;
    return found;
}

static const struct expr *expected(struct parser *parser, const char *what) {
    if (*parser->at)
        error_set(parser->error, EXIT_BAD_INPUT, "expected %s at '%.24s'", what, parser->at);
    else
        error_set(parser->error, EXIT_BAD_INPUT, "expected %s at the end", what);
    return NULL;
}

static const struct expr *node(struct parser *parser, struct expr contents) {
    if (++parser->nodes > MAX_NODES)
        error_set(parser->error, EXIT_BAD_INPUT, "the expression has more than %d terms", MAX_NODES);
    if (parser->error->status)
        return NULL;
    struct expr *made = arena_keep(parser->arena, xcalloc(1, sizeof *made));
    *made = contents;
    return made;
}

static const struct expr *parse(struct parser *parser, int precedence);

/* After the opening parenthesis. */
static const struct expr *parse_list(struct parser *parser) {
    const struct expr *item = parse(parser, LOOSEST);
    const struct expr *rest = NULL;
    if (item && take(parser, ","))
        rest = parse_list(parser);
    else if (!take(parser, ")"))
        return expected(parser, "',' or ')'");
    return node(parser, (struct expr){OP_LIST, 0, {item, rest}});
}

static const struct expr *parse_call(struct parser *parser, const char *name) {
    enum operation operation = OP_POSITION;
    if (strcasecmp(name, "min") == 0)
        operation = OP_MIN;
    else if (strcasecmp(name, "max") == 0)
        operation = OP_MAX;
    else if (strcasecmp(name, "position") != 0)
        error_set(parser->error, EXIT_BAD_INPUT, "unknown function '%s'; there are min, max and position",
                  name);
    const struct expr *list = parse_list(parser);
    return list ? node(parser, (struct expr){operation, 0, {list->operands[0], list->operands[1]}}) : NULL;
}

static const struct expr *parse_name(struct parser *parser) {
    char quote[2] = {*parser->at == '\'' || *parser->at == '"' ? *parser->at++ : '\0'};
    size_t length = 0;
    while (is_name_character(parser->at[length]))
        length++;
    if (!length)
        return expected(parser, "a number, a name or '('");
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, parser->at);
    parser->at += length;
    if (quote[0] && !take(parser, quote))
        return expected(parser, "a closing quote");
    if (take(parser, "("))
        return parse_call(parser, name);
    struct binding binding = {-1, 0};
    if (!parser->bind(parser->scope, name, &binding, parser->error))
        return NULL;
    if (binding.slot < 0)
        return node(parser, (struct expr){.operation = OP_CONSTANT, .value = binding.constant});
    return node(parser, (struct expr){.operation = OP_SLOT, .value = binding.slot});
}

static const struct expr *parse_operand(struct parser *parser) {
    if (take(parser, "!"))
        return node(parser, (struct expr){OP_NOT, 0, {parse(parser, UNARY)}});
    if (take(parser, "not"))
        return node(parser, (struct expr){OP_NOT, 0, {parse(parser, WORD_NOT)}});
    if (take(parser, "-")) {
        const struct expr *zero = node(parser, (struct expr){.operation = OP_CONSTANT});
        return node(parser, (struct expr){OP_SUBTRACT, 0, {zero, parse(parser, UNARY)}});
    }
    if (take(parser, "(")) {
        const struct expr *inner = parse(parser, LOOSEST);
        return take(parser, ")") ? inner : expected(parser, "')'");
    }
    if (!isdigit((unsigned char)*parser->at))
        return parse_name(parser);
    char *end = NULL;
    errno = 0;
    int64_t value = strtoll(parser->at, &end, 10);
    if (errno || is_name_character(*end))
        return expected(parser, "a whole number of at most 63 bits");
    parser->at = end;
    return node(parser, (struct expr){.operation = OP_CONSTANT, .value = value});
}

static const struct expr *parse_rest(struct parser *parser, const struct expr *left,
                                     const struct binary *binary) {
    struct expr joined = {binary->operation, 0, {left}};
    if (binary->operation == OP_IN) {
        joined.operands[1] = take(parser, "(") ? parse_list(parser) : expected(parser, "'('");
    } else if (binary->operation == OP_CHOOSE) {
        joined.operands[1] = parse(parser, LOOSEST);
        joined.operands[2] = take(parser, ":") ? parse(parser, LOOSEST) : expected(parser, "':'");
    } else {
        joined.operands[1] = parse(parser, binary->precedence + (binary->operation != OP_POWER));
    }
    return node(parser, joined);
}

static const struct expr *parse(struct parser *parser, int precedence) {
    if (parser->depth == MAX_DEPTH)
        error_set(parser->error, EXIT_BAD_INPUT, "the expression nests deeper than %d levels", MAX_DEPTH);
    if (parser->error->status)
        return NULL;
    parser->depth++;
    const struct expr *left = parse_operand(parser);
    while (left) {
        const struct binary *binary = binaries;
        while (binary < binaries + COUNT_OF(binaries) && !peek(parser, binary->spelling))
            binary++;
        if (binary == binaries + COUNT_OF(binaries) || binary->precedence < precedence)
            break;
        take(parser, binary->spelling);
        left = parse_rest(parser, left, binary);
    }
    parser->depth--;
    return left;
}

const struct expr *expr_parse(const char *text, bind_function *bind, void *scope, struct arena *arena,
                              struct error *error) {
    struct parser parser = {.at = text, .bind = bind, .scope = scope, .arena = arena, .error = error};
    const struct expr *expr = parse(&parser, LOOSEST);
    return expr && *parser.at ? expected(&parser, "an operator") : expr;
}

static bool multiply_by_power(int64_t base, int64_t exponent, int64_t *value) {
    if (exponent < 0 || exponent > 62)
        return false;
    while (exponent-- > 0)
        if (__builtin_mul_overflow(*value, base, value))
            return false;
    return true;
}

static bool calculate(enum operation operation, int64_t a, int64_t b, int64_t *value) {
    int64_t divisor = 1;
    switch (operation) {
    case OP_ADD:
        return !__builtin_add_overflow(a, b, value);
    case OP_SUBTRACT:
        return !__builtin_sub_overflow(a, b, value);
    case OP_MULTIPLY:
        return !__builtin_mul_overflow(a, b, value);
    case OP_DIVIDE:
        return b && (*value = a / b, true);
    case OP_REMAINDER:
        return b && (*value = a % b, true);
    case OP_POWER:
        return *value = 1, multiply_by_power(a, b, value);
    case OP_SHIFT_LEFT:
        return *value = a, multiply_by_power(2, b, value);
    case OP_SHIFT_RIGHT:
        return a >= 0 && multiply_by_power(2, b, &divisor) && (*value = a / divisor, true);
    case OP_BIT_AND:
        return *value = a & b, true;
    case OP_BIT_OR:
        return *value = a | b, true;
    case OP_EQUAL:
        return *value = a == b, true;
    case OP_UNEQUAL:
        return *value = a != b, true;
    case OP_LESS:
        return *value = a < b, true;
    case OP_AT_MOST:
        return *value = a <= b, true;
    case OP_GREATER:
        return *value = a > b, true;
    case OP_AT_LEAST:
        return *value = a >= b, true;
    default:
        return *value = b != 0, true; /* The right side of && or ||. */
    }
}

static enum expr_outcome evaluate_list(const struct expr *expr, const int64_t *slots, int64_t first,
                                       int64_t *value) {
    bool is_search = expr->operation == OP_IN || expr->operation == OP_POSITION;
    int64_t position = 0;
    for (const struct expr *list = expr->operands[1]; list; list = list->operands[1], position++) {
        int64_t item = 0;
        enum expr_outcome outcome = expr_evaluate(list->operands[0], slots, &item);
        if (outcome != EXPR_VALUE)
            return outcome;
        if (is_search && item == first) {
            *value = expr->operation == OP_IN ? 1 : position;
            return EXPR_VALUE;
        }
        if (!is_search && (item < first) == (expr->operation == OP_MIN))
            first = item;
    }
    *value = !is_search ? first : expr->operation == OP_IN ? 0 : position;
    return EXPR_VALUE;
}

enum expr_outcome expr_evaluate(const struct expr *expr, const int64_t *slots, int64_t *value) {
    if (expr->operation == OP_CONSTANT || expr->operation == OP_SLOT) {
        *value = expr->operation == OP_SLOT ? slots[expr->value] : expr->value;
        return *value == INACTIVE ? EXPR_INACTIVE : EXPR_VALUE;
    }
    int64_t a = 0;
    int64_t b = 0;
    enum expr_outcome outcome = expr_evaluate(expr->operands[0], slots, &a);
    if (outcome != EXPR_VALUE)
        return outcome;
    if (expr->operation == OP_CHOOSE)
        return expr_evaluate(expr->operands[a ? 1 : 2], slots, value);
    if (expr->operation >= OP_MIN)
        return evaluate_list(expr, slots, a, value);
    if (expr->operation == OP_NOT || (expr->operation == OP_OR && a) || (expr->operation == OP_AND && !a)) {
        *value = expr->operation == OP_NOT ? !a : a != 0;
        return EXPR_VALUE;
    }
    outcome = expr_evaluate(expr->operands[1], slots, &b);
    if (outcome != EXPR_VALUE)
        return outcome;
    return calculate(expr->operation, a, b, value) && *value != INACTIVE ? EXPR_VALUE : EXPR_UNDEFINED;
}

bool expr_reads(const struct expr *expr, int slot) {
    if (!expr)
        return false;
    if (expr->operation == OP_SLOT)
        return expr->value == slot;
    return expr_reads(expr->operands[0], slot) || expr_reads(expr->operands[1], slot) ||
           expr_reads(expr->operands[2], slot);
}
