#include "tuner/profile/kernel.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

struct kernel *kernel_new(const struct call_rules *rules, const char *mangled) {
    struct kernel *kernel = xcalloc(1, sizeof *kernel);
    kernel->name = kernel_name_read(mangled);
    kernel->facts = json_object();
    kernel->is_cubs =
        kernel->name.is_in_cub &&
        (kernel->name.is_internal || json_find_item(rules->kernels, "name", kernel->name.identifier));
    return kernel;
}

static bool try_form(struct kernel *kernel, json_t *form, size_t parameter_count) {
    const struct strings *arguments = &kernel->name.arguments;
    struct strings names = {0};
    bool fits = section_names(form, "template", arguments->count, &names) &&
                section_names(form, "parameters", parameter_count, &kernel->parameters);
    for (size_t i = 0; fits && i < names.count; i++) {
        const char *earlier = json_member_text(kernel->facts, names.items[i]);
        if (strcmp(names.items[i], "_") != 0)
            json_setf(kernel->facts, names.items[i], "%s%s%s", earlier, *earlier ? ", " : "",
                      arguments->items[i]);
    }
    strings_free(&names);
    if (fits && section_admits(form, kernel->facts))
        return true;
    json_object_clear(kernel->facts);
    strings_free(&kernel->parameters);
    return false;
}

void kernel_describe(struct kernel *kernel, const struct call_rules *rules, size_t parameter_count) {
    /* Where no form fits, the first still tells which kernels make a call. */
    const json_t *form = json_find_item(rules->kernels, "name", kernel->name.identifier);
    for (size_t i = 0; i < json_array_size(rules->kernels) && !kernel->is_understood; i++) {
        json_t *next = json_array_get(rules->kernels, i);
        kernel->is_understood = strcmp(json_member_text(next, "name"), kernel->name.identifier) == 0 &&
                                try_form(kernel, next, parameter_count);
        form = kernel->is_understood ? next : form;
    }
    kernel->is_described = true;
    kernel->blocks = kernel->is_understood ? json_string_value(json_object_get(form, "blocks")) : NULL;
    kernel->split = json_string_value(json_object_get(form, "split"));
    kernel->prepares = section_lists(form, "prepares", "true");
    kernel->ends = section_lists(form, "ends", "true");
    strings_split(&kernel->follows, json_member_text(form, "follows"), ",");
}

void kernel_free(struct kernel *kernel) {
    kernel_name_free(&kernel->name);
    json_decref(kernel->facts);
    strings_free(&kernel->parameters);
    strings_free(&kernel->follows);
    free(kernel);
}
