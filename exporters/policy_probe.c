#include "exporters/policy_probe.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/compile/tuning_headers.h"
#include "tuner/space/grid_parameter.h"
#include "tuner/space/policy_cpp.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* One argument is spelled as the expansion of a pack of one. The compiler then counts the arguments only when
 * the selector is used, where a wrong number is no error. */
static char *with_late_arguments(const char *selector) {
    struct strings arguments = {0};
    char *name = split_template_id(selector, &arguments);
    size_t type = 0;
    while (type < arguments.count &&
           (isdigit((unsigned char)*arguments.items[type]) || !strcmp(arguments.items[type], "true") ||
            !strcmp(arguments.items[type], "false")))
        type++;
    struct text text = {0};
    if (type < arguments.count && starts_with(name, "cub::detail::") &&
        selector[strlen(selector) - 1] == '>') {
        text_add(&text, name);
        for (size_t i = 0; i < arguments.count; i++)
            text_addf(&text, i == type ? "%slate<%s, One>..." : "%s%s", i ? ", " : "<", arguments.items[i]);
        text_add(&text, ">");
    } else {
        text_addf(&text, "late<%s, T>", selector);
    }
    strings_free(&arguments);
    free(name);
    return text_take(&text);
}

/* `path` is that of a field, such as "lookback.delay.kind". Each struct on the way gets its member once. */
static void add_field(json_t *algorithm, const char *path, const char *value, long since) {
    for (const char *member = path;; member += strcspn(member, ".") + 1) {
        const size_t length = strcspn(member, ".");
        char *type = member == path
                         ? xstrdup(POLICY_ALIAS)
                         : xformat("decltype(" POLICY_ALIAS "::%.*s)", (int)(member - path - 1), path);
        json_t *owner = json_find_item(json_object_get(algorithm, "structs"), "type", type);
        if (!owner) {
            owner = json_add_item(algorithm, "structs");
            json_setf(owner, "type", "%s", type);
        }
        json_t *item =
            json_pack("{s:s#, s:s}", "member", member, (int)length, "value", member[length] ? "{}" : value);
        if (since && !member[length])
            json_setf(item, "since", "%ld", since);
        json_append_once(owner, "members", item);
        free(type);
        if (!member[length])
            return;
    }
}

/* Sets its "count" of members, and an "initializer" that names each. */
static void spell_out(json_t *owner) {
    const json_t *members = json_object_get(owner, "members");
    struct text later = {0};
    struct text list = {0};
    size_t always = 0;
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        const char *since = json_member_text(member, "since");
        if (*since) {
            text_addf(&later, " + (CCCL_VERSION >= %s)", since);
            text_addf(&list, "\n#if CCCL_VERSION >= %s\n   ", since);
        }
        text_addf(&list, "%s.%s = %s%s", list.length ? " " : "", json_member_text(member, "member"),
                  json_member_text(member, "value"),
                  *since                             ? ",\n#endif\n   "
                  : i + 1 < json_array_size(members) ? ","
                                                     : "");
        always += !*since;
    }
    json_setf(owner, "count", "%zu%s", always, later.length ? later.data : "");
    json_set_owned(owner, "initializer", text_take(&list));
    free(later.data);
}

void policy_probe_declare(json_t *algorithm, const struct space *space) {
    static const char *const values[] = {
        [PARAMETER_INTEGER] = "int{}", [PARAMETER_BOOLEAN] = "bool{}", [PARAMETER_ENUMERATION] = "{}"};
    json_set_owned(algorithm, "default_selector", with_late_arguments(space->default_selector));
    if (space->later_selector) {
        json_set_owned(algorithm, "later_selector", with_late_arguments(space->later_selector));
        json_setf(algorithm, "later_since", "%ld", space->later_since);
    }
    for (size_t i = 0, kept = 0; i <= field_count(space); i++) {
        for (; kept < space->kept_count && space->kept[kept].position == i; kept++)
            add_field(algorithm, space->kept[kept].name, "{}", space->kept[kept].since);
        if (i < field_count(space))
            add_field(algorithm, space->parameters[i].name, values[space->parameters[i].kind], 0);
    }
    const json_t *structs = json_object_get(algorithm, "structs");
    for (size_t i = 0; i < json_array_size(structs); i++)
        spell_out(json_array_get(structs, i));
}

void policy_probe_add(json_t *algorithm, const struct space *space, const struct policy *policy) {
    for (size_t i = 0; i < field_count(space); i++) {
        if (space->parameters[i].kind != PARAMETER_ENUMERATION || policy->values[i] == INACTIVE)
            continue;
        struct text name = {0};
        add_value_through(space, &space->parameters[i], policy->values[i], POLICY_ALIAS, &name);
        json_append_text(algorithm, "enumerators", name.data);
        free(name.data);
    }
}
