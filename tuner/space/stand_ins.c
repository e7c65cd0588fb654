#include "tuner/space/stand_ins.h"

#include <math.h>

struct workload workload_resized(const struct space *space, struct workload workload, double size) {
    workload.values[space->size_axis] = size;
    return workload;
}

bool is_affordable(const struct target *target, struct workload input, double size) {
    input = workload_resized(target->space, input, size);
    return workload_satisfies(target, &input, &target->space->guard_constraints);
}

bool is_stand_in(const struct target *target, const struct workload *input) {
    const double own = input->values[target->space->size_axis];
    return target->space->guard_constraints.count && is_affordable(target, *input, own) &&
           !is_affordable(target, *input, 2 * own);
}

bool stands_in_for(const struct target *target, const struct workload *input, double size) {
    return size > input->values[target->space->size_axis] && is_stand_in(target, input) &&
           !is_affordable(target, *input, size);
}

bool shrink_to_stand_in(const struct target *target, struct workload *input) {
    double *size = &input->values[target->space->size_axis];
    const double before = *size;
    while (*size >= 1 && !is_affordable(target, *input, *size))
        *size = floor(*size / 2);
    return *size >= 1 && *size < before;
}
