#include "tuner/space/policy_cpp.h"

#include "tuner/space/grid_parameter.h"
#include "tuner/space/values.h"

#include <stdlib.h>
#include <string.h>

struct field {
    const char *name;
    const struct parameter *parameter; /* Null if it is kept. */
    int64_t value;
    long since;
};

struct printer {
    const struct space *space;
    struct field *fields;
    size_t count;
    bool designated;
    const char *owner; /* Null, or the type through whose fields enumerators are named. */
    long version;      /* Of CCCL, for a list by position. */
    struct text out;
};

void add_cpp_value(const struct space *space, const struct parameter *parameter, int64_t value,
                   const char *prefix, struct text *out) {
    if (parameter->kind == PARAMETER_ENUMERATION)
        text_addf(out, "%s%s", prefix, parameter->scope);
    parameter_add_value_text(space, parameter, value, out);
}

void add_value_through(const struct space *space, const struct parameter *parameter, int64_t value,
                       const char *owner, struct text *out) {
    if (parameter->kind == PARAMETER_ENUMERATION)
        text_addf(out, "decltype(%s::%s)::", owner, parameter->name);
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
        const long since = printer->designated && !member[length] ? fields[i].since : 0;
        if (since)
            text_addf(&printer->out, "\n#if CCCL_VERSION >= %ld", since);
        if (printer->designated)
            text_addf(&printer->out, "\n%*s.%.*s = ", indent + 2, "", (int)length, member);
        if (!any_active(printer, i, next))
            text_add(&printer->out, "{}");
        else if (member[length])
            print_struct(printer, i, next, skip + length + 1, indent + 2);
        else if (!fields[i].parameter)
            text_addf(&printer->out, "fallback.%s", fields[i].name);
        else if (printer->owner)
            add_value_through(printer->space, fields[i].parameter, fields[i].value, printer->owner,
                              &printer->out);
        else
            add_cpp_value(printer->space, fields[i].parameter, fields[i].value,
                          printer->designated ? "cub::" : "", &printer->out);
        if (printer->designated)
            text_add(&printer->out, since ? ",\n#endif" : ",");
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
            if (printer.designated || space->kept[kept].since <= printer.version)
                *APPEND(printer.fields, printer.count) =
                    (struct field){space->kept[kept].name, .since = space->kept[kept].since};
        if (i < field_count(space))
            *APPEND(printer.fields, printer.count) =
                (struct field){space->parameters[i].name, &space->parameters[i], policy->values[i], 0};
    }
    print_struct(&printer, 0, printer.count, 0, indent);
    free(printer.fields);
    return text_take(&printer.out);
}

char *policy_initializer(const struct space *space, const struct policy *policy, int indent) {
    return print_policy((struct printer){.space = space, .designated = true}, policy, indent);
}

char *policy_initializer_through(const struct space *space, const struct policy *policy, const char *owner,
                                 int indent) {
    return print_policy((struct printer){.space = space, .designated = true, .owner = owner}, policy, indent);
}

char *policy_positional(const struct space *space, const struct policy *policy, long version) {
    struct printer printer = {.space = space, .version = version};
    text_add(&printer.out,
             space->policy_type + (starts_with(space->policy_type, "cub::") ? strlen("cub::") : 0));
    return print_policy(printer, policy, 0);
}

const char *default_selector_for(const struct space *space, long version) {
    return space->later_selector && version >= space->later_since ? space->later_selector
                                                                  : space->default_selector;
}

char *default_selector_cpp(const struct space *space, bool starts_a_line) {
    if (!space->later_selector)
        return xstrdup(space->default_selector);
    return xformat("%s#if CCCL_VERSION >= %ld\n  %s\n  #else\n  %s\n  #endif\n  ",
                   starts_a_line ? "" : "\n  ", space->later_since, space->later_selector,
                   space->default_selector);
}
