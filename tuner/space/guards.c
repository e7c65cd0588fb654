#include "tuner/space/guards.h"

#include "tuner/base/units.h"
#include "tuner/space/axes.h"
#include "tuner/space/patterns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static guard_set only(size_t guard) {
    return (guard_set)1 << guard;
}

char *guard_text(const struct space *space, size_t guard) {
    const struct guard *item = &space->guards[guard];
    if (guard == SIZES_GUARD)
        return xstrdup("between and beyond the tuned sizes");
    char *values = axis_values_text(&space->axes[item->axis], &item->values, item->is_range ? ":" : ",");
    char *text = xformat("%s=%s", space->axes[item->axis].name, values);
    free(values);
    return text;
}

guard_set guards_all(const struct space *space) {
    return ~(guard_set)0 >> (MAX_GUARDS - space->guard_count);
}

char *guards_names(const struct space *space, guard_set guards) {
    struct text text = {0};
    for (size_t i = 0; i < space->guard_count; i++) {
        if (guards & only(i)) {
            text_separate(&text, ", ");
            text_add(&text, space->guards[i].name);
        }
    }
    return text_take(&text);
}

static bool holds_value(const struct guard *guard, double value) {
    return guard->is_range ? value >= guard->values.items[0] && value <= guard->values.items[1]
                           : numbers_find(&guard->values, value) < guard->values.count;
}

guard_set guards_of(const struct space *space, const struct suite *suite, const struct workload *workload) {
    guard_set guards = 0;
    for (size_t i = SIZES_GUARD + 1; i < space->guard_count; i++) {
        const struct guard *guard = &space->guards[i];
        const struct numbers *tuned = &suite->axes[guard->axis];
        double value = workload->values[guard->axis];
        if (holds_value(guard, value) && numbers_find(tuned, value) == tuned->count)
            guards |= only(i);
    }
    return guards || suite_find(suite, workload) < suite->count ? guards : only(SIZES_GUARD);
}

/* A shared guard that the space lacks is an empty set, so that one list serves a sweep of many spaces. */
static bool find_guard(const struct space *space, const char *name, guard_set *guard, struct error *error) {
    struct suggestion nearest = {.wrong = name};
    *guard = 0;
    for (size_t i = 0; i < space->guard_count; i++) {
        suggest(&nearest, space->guards[i].name);
        *guard |= strcasecmp(space->guards[i].name, name) == 0 ? only(i) : 0;
    }
    bool is_known = *guard != 0;
    for (size_t i = 0; i < space->other_guards.count; i++)
        is_known |= strcasecmp(space->other_guards.items[i], name) == 0;
    return is_known || FAIL(error, EXIT_BAD_INPUT, "%s has no guard '%s'%s", space->name, name, nearest.hint);
}

static bool read_guards(struct limits *limits, const char *text, struct error *error) {
    const struct space *space = limits->space;
    struct strings names = {0};
    guard_set wanted = 0;
    guard_set unwanted = 0;
    bool names_any = false;
    char *plain = replace_all(text, "-", "_");
    strings_split(&names, plain, ",;");
    for (size_t i = 0; i < names.count && !error->status; i++) {
        const char *name = names.items[i];
        bool leaves_out = strncasecmp(name, "no_", strlen("no_")) == 0;
        guard_set guard = guards_all(space);
        if (strcasecmp(name, "off") == 0 && names.count > 1)
            error_set(error, EXIT_BAD_INPUT, "'off' can't go with other guards");
        else if (strcasecmp(name, "off") == 0)
            leaves_out = true;
        else if (strcasecmp(name, "all") != 0)
            find_guard(space, name + (leaves_out ? strlen("no_") : 0), &guard, error);
        *(leaves_out ? &unwanted : &wanted) |= guard;
        names_any |= !leaves_out;
    }
    limits->guards = (names_any ? wanted | only(SIZES_GUARD) : guards_all(space)) & ~unwanted;
    strings_free(&names);
    free(plain);
    return !error->status &&
           (!limits->guards || (limits->guards & only(SIZES_GUARD)) ||
            FAIL(error, EXIT_BAD_INPUT, "every guard has sizes of its own, so 'sizes' goes only with 'off'"));
}

/* Unlike a workload's name, a pattern says nothing about the built-in axes that it leaves out. */
static bool read_pattern(const struct space *space, const char *text, struct workload *pattern,
                         struct error *error) {
    if (!workload_parse(space, text, pattern, error))
        return false;
    for (size_t axis = data_axis(space); axis < space->axis_count; axis++)
        if (!strcasestr(text, space->axes[axis].name))
            pattern->values[axis] = NAN;
    return true;
}

static bool read_limit(struct limits *limits, char *text, struct error *error) {
    char *colon = strrchr(text, ':');
    if (!colon || colon == text)
        return FAIL(error, EXIT_BAD_INPUT, "write a limit as AXIS=VALUE:P%% or GUARD:P%%, not '%s'", text);
    if (limits->own_count == MAX_OWN_LIMITS)
        return FAIL(error, EXIT_BAD_INPUT, "there can be at most %d limits", MAX_OWN_LIMITS);
    struct own_limit limit = {0};
    bool is_pattern = strchr(text, '=') != NULL;
    *colon = '\0';
    char *name = replace_all(trim(text), "-", "_");
    bool ok = parse_percentage(trim(colon + 1), &limit.max_regression, error) &&
              (is_pattern ? read_pattern(limits->space, text, &limit.pattern, error)
                          : find_guard(limits->space, name, &limit.guard, error));
    if (ok && (is_pattern || limit.guard))
        limits->own[limits->own_count++] = limit;
    free(name);
    return ok;
}

bool limits_init(struct limits *limits, const struct space *space, const struct suite *suite,
                 double max_regression, struct guard_request request, struct error *error) {
    struct strings own = {0};
    *limits = (struct limits){.space = space, .suite = suite, .max_regression = max_regression};
    if (!read_guards(limits, request.guards ? request.guards : "", error))
        return FAIL_AT(error, "guard");
    char *meant = patterns_for(space, request.spaces, request.space_count, request.limits);
    strings_split(&own, meant, ";");
    free(meant);
    bool ok = true;
    for (size_t i = 0; ok && i < own.count; i++)
        ok = read_limit(limits, own.items[i], error) || FAIL_AT(error, "limit");
    strings_free(&own);
    return ok;
}

/* A guard's own limit also covers the tuned workloads that have its values. */
static bool matches(const struct limits *limits, const struct own_limit *limit,
                    const struct workload *workload) {
    if (!limit->guard)
        return workload_matches(workload, &limit->pattern);
    const struct guard *guard = &limits->space->guards[__builtin_ctzll(limit->guard)];
    return guard->values.count ? holds_value(guard, workload->values[guard->axis])
                               : guards_of(limits->space, limits->suite, workload) == limit->guard;
}

double limit_at(const struct limits *limits, const struct workload *workload) {
    for (size_t i = limits->own_count; i-- > 0;)
        if (matches(limits, &limits->own[i], workload))
            return limits->own[i].max_regression;
    return limits->max_regression;
}

double guard_limit_at(const struct limits *limits, const struct workload *workload) {
    return guards_of(limits->space, limits->suite, workload) & ~limits->guards ? INFINITY
                                                                               : limit_at(limits, workload);
}
