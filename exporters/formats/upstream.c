#include "exporters/formats/formats.h"

#include "exporters/header.h"

static char *write_upstream(const struct export_request *request, struct error *error) {
    return upstream_text(request->choices, request->count, error);
}

const struct export_format upstream_format = {
    .name = "upstream", .ships = SHIPS_POLICIES, .text = write_upstream};
