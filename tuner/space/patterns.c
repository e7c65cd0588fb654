#include "tuner/space/patterns.h"

#include <string.h>
#include <strings.h>

static bool has_axes(const struct space *space, const char *item) {
    struct strings parts = {0};
    bool has_all = true;
    strings_split(&parts, item, ",");
    for (size_t i = 0; i < parts.count; i++) {
        char *equals = strchr(parts.items[i], '=');
        if (!equals)
            continue;
        *equals = '\0';
        bool is_known = false;
        for (size_t axis = 0; axis < space->axis_count; axis++)
            is_known |= strcasecmp(space->axes[axis].name, trim(parts.items[i])) == 0;
        has_all &= is_known;
    }
    strings_free(&parts);
    return has_all;
}

char *patterns_for(const struct space *space, struct space *const *all, size_t count, const char *text) {
    struct strings items = {0};
    struct text kept = {0};
    strings_split(&items, text ? text : "", ";");
    for (size_t i = 0; i < items.count; i++) {
        bool suits_another = false;
        for (size_t other = 0; other < count; other++)
            suits_another |= has_axes(all[other], items.items[i]);
        if (!suits_another || has_axes(space, items.items[i])) {
            text_separate(&kept, ";");
            text_add(&kept, items.items[i]);
        }
    }
    strings_free(&items);
    return text_take(&kept);
}
