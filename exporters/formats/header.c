#include "exporters/formats/formats.h"

#include "exporters/header.h"

static char *write_header(const struct export_request *request, struct error *error) {
    return header_text_for_spaces(request->choices, request->count, request->spaces, request->space_count,
                                  error);
}

const struct export_format header_format = {
    .name = "header", .ships = SHIPS_POLICIES_AND_FUNCTIONS, .text = write_header};
