#include "exporters/formats/formats.h"

#include "exporters/nvbench.h"

static char *write_nvbench(const struct export_request *request, struct error *error) {
    return nvbench_text(request->choices, request->count, request->baseline, error);
}

const struct export_format nvbench_format = {.name = "nvbench", .text = write_nvbench};
