#include "tuner/space/points.h"

#include "tuner/space/values.h"

#include <math.h>
#include <stdlib.h>

enum {
    COUNTED_EXACTLY = 1000000,
    SAMPLES = 100000,
    ROUGHLY_COUNTED_EXACTLY = 10000,
    ROUGH_HITS = 1000,
    FEW_TARGETS = 32
};

static size_t choices(const struct parameter *parameter) {
    return parameter->derivation ? 1 : parameter->value_count;
}

/* Gives the parameters from `first` on their first values. */
static void reset_from(const struct target *target, struct policy *point, size_t first) {
    for (size_t i = first; i < target->space->parameter_count; i++)
        point->values[i] = target->space->parameters[i].values[0];
    policy_settle(target, point);
}

void point_first(const struct target *target, struct policy *point) {
    *point = (struct policy){0};
    reset_from(target, point, 0);
}

bool point_next(const struct target *target, struct policy *point) {
    for (size_t i = target->space->parameter_count; i-- > 0;) {
        const struct parameter *parameter = &target->space->parameters[i];
        if (point->values[i] == INACTIVE)
            continue;
        size_t next = parameter_position(parameter, point->values[i]) + 1;
        if (next < choices(parameter)) {
            point->values[i] = parameter->values[next];
            reset_from(target, point, i + 1);
            return true;
        }
    }
    return false;
}

static int64_t random_value(const struct parameter *parameter, struct rng *rng) {
    return parameter->values[rng_below(rng, parameter->value_count)];
}

void point_random(const struct target *target, struct rng *rng, struct policy *point) {
    *point = (struct policy){0};
    for (size_t i = 0; i < target->space->parameter_count; i++)
        point->values[i] = random_value(&target->space->parameters[i], rng);
    policy_settle(target, point);
}

static int64_t other_value(const struct parameter *parameter, struct rng *rng, int64_t value) {
    size_t count = parameter->value_count;
    size_t position = parameter_position(parameter, value);
    if (parameter->kind == PARAMETER_INTEGER && rng_unit(rng) < 0.7) {
        size_t step = 1 + (size_t)fabs(rng_normal(rng) * 0.12 * (double)count);
        if (rng_below(rng, 2) && position + 1 < count)
            return parameter->values[position + step < count ? position + step : count - 1];
        if (position > 0)
            return parameter->values[step < position ? position - step : 0];
    }
    return parameter->values[(position + 1 + rng_below(rng, count - 1)) % count];
}

void point_mutate(const struct target *target, struct rng *rng, struct policy *point) {
    const struct space *space = target->space;
    size_t movable[MAX_PARAMETERS];
    size_t count = 0;
    for (size_t i = 0; i < space->parameter_count; i++) {
        if (point->values[i] == INACTIVE)
            point->values[i] = random_value(&space->parameters[i], rng); /* In case a change activates it. */
        else if (choices(&space->parameters[i]) > 1)
            movable[count++] = i;
    }
    for (bool more = true; more && count; more = rng_unit(rng) < 0.5) {
        size_t pick = rng_below(rng, count);
        size_t i = movable[pick];
        movable[pick] = movable[--count];
        point->values[i] = other_value(&space->parameters[i], rng, point->values[i]);
    }
    policy_settle(target, point);
}

void point_snap(const struct target *target, struct policy *point) {
    for (size_t i = 0; i < target->space->parameter_count; i++) {
        const struct parameter *parameter = &target->space->parameters[i];
        int64_t value = point->values[i] == INACTIVE ? parameter->start : point->values[i];
        point->values[i] = parameter->values[parameter_position(parameter, value)];
    }
    policy_settle(target, point);
}

static bool decides_others(const struct space *space, size_t index) {
    for (size_t i = index + 1; i < space->parameter_count; i++)
        if (expr_reads(space->parameters[i].condition, (int)index))
            return true;
    return false;
}

/* Only parameters that conditions read are walked; the others multiply. Negative if that takes too many
 * steps. */
static double count_points(const struct target *target, struct policy point, size_t index, long *steps_left) {
    if (index == target->space->parameter_count)
        return 1;
    if (--*steps_left < 0)
        return -1;
    const struct parameter *parameter = &target->space->parameters[index];
    if (point.values[index] == INACTIVE)
        return count_points(target, point, index + 1, steps_left);
    if (!decides_others(target->space, index))
        return (double)choices(parameter) * count_points(target, point, index + 1, steps_left);
    double total = 0;
    for (size_t i = 0; i < choices(parameter) && *steps_left >= 0; i++) {
        point.values[index] = parameter->values[i];
        policy_settle(target, &point);
        total += count_points(target, point, index + 1, steps_left);
    }
    return *steps_left < 0 ? -1 : total;
}

double space_count_points(const struct target *target) {
    struct policy point;
    long steps_left = COUNTED_EXACTLY;
    point_first(target, &point);
    return count_points(target, point, 0, &steps_left);
}

/* The inverse of the chance that point_random() gives this point. */
static double points_like(const struct space *space, const struct policy *point) {
    double product = 1;
    for (size_t i = 0; i < space->parameter_count; i++)
        product *= point->values[i] == INACTIVE ? 1 : (double)choices(&space->parameters[i]);
    return product;
}

static bool blame_constraint(const struct space *space, const size_t *rejections, bool is_exact,
                             struct error *error) {
    size_t worst = 0;
    for (size_t i = 0; i < space->constraints.count; i++)
        worst = rejections[i] > rejections[worst] ? i : worst;
    const struct formula *constraint = &space->constraints.items[worst];
    return FAIL(error, EXIT_BAD_INPUT, "%s:%d: the constraints exclude %s; '%s' rejects the most",
                constraint->path, constraint->line, is_exact ? "every point" : "all of 100000 random points",
                constraint->name);
}

/* It stops drawing points once `enough` of them are valid. */
static bool measure(const struct target *target, double counted_exactly, size_t enough,
                    struct space_size *size, struct error *error) {
    const struct space *space = target->space;
    struct policy point;
    struct rng rng = {1};
    point_first(target, &point);
    *size = (struct space_size){.points = space_count_points(target)};
    size->valid_is_exact = size->points > 0 && size->points <= counted_exactly;
    size_t *rejections = xcalloc(space->constraints.count, sizeof *rejections);
    double all = 0;
    size_t visited = 0;
    size_t hits = 0;
    for (bool more = true; more && !error->status;) {
        if (!size->valid_is_exact)
            point_random(target, &rng, &point);
        double share = size->valid_is_exact ? 1 : points_like(space, &point);
        const struct formula *broken = policy_violation(target, &point, error);
        if (broken)
            rejections[broken - space->constraints.items]++;
        all += share;
        size->valid += broken ? 0 : share;
        visited++;
        hits += !broken;
        more = size->valid_is_exact ? point_next(target, &point) : visited < SAMPLES && hits < enough;
    }
    size->points = size->points > 0 ? size->points : all / (double)visited;
    size->valid = all > 0 ? round(size->valid * (size->points / all)) : 0;
    bool ok = !error->status &&
              (size->valid > 0 || blame_constraint(space, rejections, size->valid_is_exact, error));
    free(rejections);
    return ok;
}

bool space_measure(const struct target *target, struct space_size *size, struct error *error) {
    return measure(target, COUNTED_EXACTLY, SAMPLES, size, error);
}

bool space_measure_among(size_t targets, const struct target *target, struct space_size *size,
                         struct error *error) {
    return targets <= FEW_TARGETS ? space_measure(target, size, error)
                                  : measure(target, ROUGHLY_COUNTED_EXACTLY, ROUGH_HITS, size, error);
}
