#include "tuner/space/grid_parameter.h"

#include <strings.h>

size_t grid_parameter(struct space *space, bool is_searched) {
    if (!space->grid_settings.count) {
        strings_split(&space->grid_settings, "shipped all none", " ");
        space->parameters[space->parameter_count++] =
            (struct parameter){GRID_CONSTANT, .kind = PARAMETER_GRID_CONSTANT};
    }
    struct parameter *parameter = &space->parameters[space->parameter_count - 1];
    for (size_t next = parameter->value_count; next <= (is_searched ? GRID_NONE : GRID_SHIPPED); next++)
        *APPEND(parameter->values, parameter->value_count) = (int64_t)next;
    return space->parameter_count - 1;
}

bool grid_is_searched(const struct space *space) {
    return space->grid_settings.count && space->parameters[space->parameter_count - 1].value_count > 1;
}

size_t field_count(const struct space *space) {
    return space->parameter_count - (space->grid_settings.count > 0);
}

bool grid_setting_parse(struct space *space, const char *text, int64_t *value, struct error *error) {
    struct strings *known = &space->grid_settings;
    size_t at = 0;
    while (at < known->count && strcasecmp(known->items[at], text) != 0)
        at++;
    if (!is_qualified_name(text, "+"))
        return FAIL(error, EXIT_BAD_INPUT,
                    GRID_CONSTANT " is shipped, all, none, or parameters such as d_in+d_out; not '%s'", text);
    if (at == known->count)
        strings_add(known, text);
    *value = (int64_t)at;
    return true;
}

const char *grid_setting_name(const struct space *space, int64_t setting) {
    return setting == GRID_SHIPPED ? "shipped" : space->grid_settings.items[setting];
}
