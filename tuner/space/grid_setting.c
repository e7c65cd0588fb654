#include "tuner/space/grid_setting.h"

#include <string.h>

int64_t grid_setting_of(const struct space *space, const struct policy *policy) {
    return policy->values[field_count(space)];
}

struct policy with_grid_setting(const struct space *space, const struct policy *policy, int64_t setting) {
    struct policy changed = *policy;
    changed.values[field_count(space)] = setting;
    return changed;
}

bool has_same_fields(const struct space *space, const struct policy *a, const struct policy *b) {
    return memcmp(a->values, b->values, field_count(space) * sizeof *a->values) == 0;
}
