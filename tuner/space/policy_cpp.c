#include "tuner/space/policy_cpp.h"

#include "tuner/space/grid_parameter.h"
#include "tuner/space/values.h"

#include <stdlib.h>
#include <string.h>

struct field {
    const char *name;
    const struct parameter *parameter; /* Null if it is kept. */
    int64_t value;
};

struct printer {
    const struct space *space;
    struct field *fields;
    size_t count;
    bool designated;
    struct text out;
};

void add_cpp_value(const struct space *space, const struct parameter *parameter, int64_t value,
                   const char *prefix, struct text *out) {
    if (parameter->kind == PARAMETER_ENUMERATION)
        text_addf(out, "%s%s", prefix, parameter->scope);
    parameter_add_value_text(space, parameter, value, out);
}

static bool any_active(const struct printer *printer, size_t first, size_t end) {
    while (first < end && printer->fields[first].value == INACTIVE)
        first++;
    return first < end;
}

/* Prints the struct made of the fields from `first` to `end`, whose names share `skip` characters. */
static void print_struct(struct printer *printer, size_t first, size_t end, size_t skip, int indent) {
    const struct field *fields = printer->fields;
    text_add(&printer->out, "{");
    for (size_t i = first, next = 0; i < end; i = next) {
        const char *member = fields[i].name + skip;
        size_t length = strcspn(member, ".");
        for (next = i + 1; member[length] && next < end; next++)
            if (strncmp(fields[next].name + skip, member, length + 1) != 0)
                break;
        if (printer->designated)
            text_addf(&printer->out, "\n%*s.%.*s = ", indent + 2, "", (int)length, member);
        if (!any_active(printer, i, next))
            text_add(&printer->out, "{}");
        else if (member[length])
            print_struct(printer, i, next, skip + length + 1, indent + 2);
        else if (!fields[i].parameter)
            text_addf(&printer->out, "fallback.%s", fields[i].name);
        else
            add_cpp_value(printer->space, fields[i].parameter, fields[i].value,
                          printer->designated ? "cub::" : "", &printer->out);
        if (printer->designated)
            text_add(&printer->out, ",");
        else if (next < end)
            text_add(&printer->out, ", ");
    }
    if (printer->designated)
        text_addf(&printer->out, "\n%*s", indent, "");
    text_add(&printer->out, "}");
}

static char *print_policy(struct printer printer, const struct policy *policy, int indent) {
    const struct space *space = printer.space;
    for (size_t i = 0, kept = 0; i <= field_count(space); i++) {
        for (; kept < space->kept_count && space->kept[kept].position == i; kept++)
            APPEND(printer.fields, printer.count)->name = space->kept[kept].name;
        if (i < field_count(space))
            *APPEND(printer.fields, printer.count) =
                (struct field){space->parameters[i].name, &space->parameters[i], policy->values[i]};
    }
    print_struct(&printer, 0, printer.count, 0, indent);
    free(printer.fields);
    return text_take(&printer.out);
}

char *policy_initializer(const struct space *space, const struct policy *policy, int indent) {
    return print_policy((struct printer){.space = space, .designated = true}, policy, indent);
}

char *policy_positional(const struct space *space, const struct policy *policy) {
    struct printer printer = {.space = space};
    text_add(&printer.out,
             space->policy_type + (starts_with(space->policy_type, "cub::") ? strlen("cub::") : 0));
    return print_policy(printer, policy, 0);
}
