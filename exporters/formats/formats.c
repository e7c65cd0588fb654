#include "exporters/formats/formats.h"

#include "exporters/verdict.h"

#include <stdlib.h>
#include <string.h>

extern const struct export_format header_format, drop_in_format, drop_in_folder_format, upstream_format,
    pull_request_format, patch_format, nvbench_format, recording_format, winners_format;

static const struct export_format *const formats[] = {
    &header_format, &drop_in_format, &drop_in_folder_format, &upstream_format, &pull_request_format,
    &patch_format,  &nvbench_format, &recording_format,      &winners_format};

const struct export_format *export_format_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(formats[i]->name, name) == 0)
            return formats[i];
    return NULL;
}

char *export_format_names(void) {
    struct text names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        text_addf(&names, "%s%s", i ? ", " : "", formats[i]->name);
    return text_take(&names);
}

static void tell_verdict(const struct choice *choice) {
    struct text text = {0};
    verdict_add_text(&text, choice);
    note("%s", trim(text.data));
    free(text.data);
}

char *export_text(const struct export_format *format, const struct export_request *request,
                  struct error *error) {
    bool has_any = false;
    for (size_t i = 0; format->ships && i < request->count; i++) {
        const struct choice *choice = request->choices[i];
        tell_verdict(choice);
        has_any |= choice->policy || (format->ships == SHIPS_POLICIES_AND_FUNCTIONS && choice->function);
    }
    if (has_any || !format->ships)
        return format->text(request, error);
    error_set(error, EXIT_FINDING, "nothing to export: keep the default");
    return NULL;
}
