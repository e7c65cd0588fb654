#include "tuner/space/policy_cpp.h"

#include "tuner/space/values.h"

#include <inttypes.h>
#include <string.h>

struct printer {
    const struct space *space;
    const struct policy *policy;
    bool designated;
    struct text out;
};

void add_cpp_value(const struct space *space, const struct parameter *parameter, int64_t value,
                   const char *prefix, struct text *out) {
    if (parameter->kind == PARAMETER_ENUMERATION)
        text_addf(out, "%s%s", prefix, parameter->scope);
    parameter_add_value_text(space, parameter, value, out);
}

static bool any_active(const struct policy *policy, size_t first, size_t end) {
    while (first < end && policy->values[first] == INACTIVE)
        first++;
    return first < end;
}

/* Prints the struct made of the parameters from `first` to `end`, whose names share `skip` characters. */
static void print_struct(struct printer *printer, size_t first, size_t end, size_t skip, int indent) {
    const struct parameter *parameters = printer->space->parameters;
    text_add(&printer->out, "{");
    for (size_t i = first, next = 0; i < end; i = next) {
        const char *member = parameters[i].name + skip;
        size_t length = strcspn(member, ".");
        for (next = i + 1; member[length] && next < end; next++)
            if (strncmp(parameters[next].name + skip, member, length + 1) != 0)
                break;
        if (printer->designated)
            text_addf(&printer->out, "\n%*s.%.*s = ", indent + 2, "", (int)length, member);
        if (!any_active(printer->policy, i, next))
            text_add(&printer->out, "{}");
        else if (member[length])
            print_struct(printer, i, next, skip + length + 1, indent + 2);
        else
            add_cpp_value(printer->space, &parameters[i], printer->policy->values[i],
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

char *policy_initializer(const struct space *space, const struct policy *policy, int indent) {
    struct printer printer = {.space = space, .policy = policy, .designated = true};
    print_struct(&printer, 0, space->parameter_count, 0, indent);
    return text_take(&printer.out);
}

char *policy_positional(const struct space *space, const struct policy *policy) {
    struct printer printer = {.space = space, .policy = policy};
    text_add(&printer.out,
             space->policy_type + (starts_with(space->policy_type, "cub::") ? strlen("cub::") : 0));
    print_struct(&printer, 0, space->parameter_count, 0, 0);
    return text_take(&printer.out);
}

char *policy_variant_name(const struct target *target, const struct policy *policy) {
    const struct formulas *labels = &target->space->variant;
    struct text name = {0};
    for (size_t i = 0; i < labels->count; i++) {
        int64_t value = 0;
        if (policy_evaluate(target, policy, &labels->items[i], &value))
            text_addf(&name, "%s%s_%" PRId64, name.length ? "." : "", labels->items[i].name, value);
    }
    return name.length ? text_take(&name) : policy_text(target->space, policy);
}
