/* The header for `nvcc -include`. */
#include "exporters/formats/formats.h"

#include "exporters/drop_in.h"

static char *write_drop_in(const struct export_request *request, struct error *error) {
    json_t *values = drop_in_values(request->choices, request->count, false, error);
    char *text = values ? drop_in_text(values, error) : NULL;
    json_decref(values);
    return text;
}

const struct export_format drop_in_format = {
    .name = "drop-in", .ships = SHIPS_POLICIES_AND_FUNCTIONS, .text = write_drop_in};
