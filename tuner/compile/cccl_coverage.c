#include "tuner/compile/cccl_coverage.h"

#include "tuner/base/units.h"
#include "tuner/compile/cpp_text.h"
#include "tuner/compile/tuning_headers.h"
#include "tuner/space/grid_parameter.h"
#include "tuner/space/policy_cpp.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 1024 }; /* A struct that seems to hold itself ends here. */

/* Every field's path, of structs and of what they hold, with its type. */
struct fields {
    struct strings paths;
    struct strings types;
    struct strings leaves;
};

static void add_members(const struct definition *definition, const char *prefix, struct fields *fields) {
    struct strings names = {0};
    definition_fields(definition, &fields->types, &names);
    for (size_t i = 0; i < names.count; i++)
        strings_add_owned(&fields->paths, xformat("%s%s%s", prefix, *prefix ? "." : "", names.items[i]));
    strings_free(&names);
}

static void list_fields(const struct tuning_headers *headers, const struct definition *policy,
                        struct fields *fields) {
    add_members(policy, "", fields);
    for (size_t i = 0; i < fields->paths.count && i < MOST_FIELDS; i++) {
        struct definition inner;
        const size_t before = fields->paths.count;
        if (*fields->types.items[i] && definition_find(headers, fields->types.items[i], &inner))
            add_members(&inner, fields->paths.items[i], fields);
        if (fields->paths.count == before)
            strings_add(&fields->leaves, fields->paths.items[i]);
    }
}

static bool is_covered(const struct space *space, const char *path) {
    for (size_t i = 0; i < field_count(space); i++)
        if (strcmp(space->parameters[i].name, path) == 0)
            return true;
    for (size_t i = 0; i < space->kept_count; i++) {
        const char *kept = space->kept[i].name;
        if (starts_with(path, kept) && (!path[strlen(kept)] || path[strlen(kept)] == '.'))
            return true;
    }
    return false;
}

/* Scoped enumerations choose among a policy's algorithms, so each value is a way to tune, unless it is
 * internal. */
static void check_enumerators(const struct tuning_headers *headers, const struct space *space,
                              const struct parameter *parameter, const char *type, struct strings *gaps) {
    struct definition definition;
    struct strings values = {0};
    if (parameter->kind != PARAMETER_ENUMERATION || !*parameter->scope ||
        !definition_find(headers, type, &definition))
        return;
    split_arguments(definition.open + 1, definition.close, &values);
    for (size_t i = 0; i < values.count; i++) {
        values.items[i][strcspn(values.items[i], " =")] = '\0';
        if (*values.items[i] != '_' && !strings_contain(&space->symbols, values.items[i]))
            strings_add_owned(
                gaps, xformat("%s does not search %s = %s", space->name, parameter->name, values.items[i]));
    }
    strings_free(&values);
}

static void check_fields(const struct tuning_headers *headers, const struct space *space,
                         const struct definition *policy, long version, struct strings *gaps) {
    struct fields fields = {0};
    list_fields(headers, policy, &fields);
    for (size_t i = 0; i < fields.leaves.count; i++)
        if (!is_covered(space, fields.leaves.items[i]))
            strings_add_owned(gaps, xformat("%s lacks the field %s of %s", space->name,
                                            fields.leaves.items[i], space->policy_type));
    for (size_t i = 0; i < field_count(space) + space->kept_count; i++) {
        const struct kept *kept = i < field_count(space) ? NULL : &space->kept[i - field_count(space)];
        const char *name = kept ? kept->name : space->parameters[i].name;
        const size_t at = strings_find(&fields.paths, name);
        if (at == fields.paths.count && (!kept || kept->since <= version))
            strings_add_owned(
                gaps, xformat("%s has the field %s, which %s lacks", space->name, name, space->policy_type));
        else if (!kept)
            check_enumerators(headers, space, &space->parameters[i], fields.types.items[at], gaps);
    }
    strings_free(&fields.paths);
    strings_free(&fields.types);
    strings_free(&fields.leaves);
}

static void check_selector(const struct tuning_headers *headers, const struct space *space, long version,
                           struct strings *gaps) {
    struct strings arguments = {0};
    struct strings parameters = {0};
    struct definition selector;
    char *name = split_template_id(default_selector_for(space, version), &arguments);
    if (definition_find(headers, name, &selector)) {
        definition_template_parameters(&selector, &parameters);
        if (arguments.count > parameters.count ||
            (arguments.count < parameters.count && !strchr(parameters.items[arguments.count], '=')))
            strings_add_owned(gaps, xformat("%s gives %s %zu template arguments, but it has %zu", space->name,
                                            name, arguments.count, parameters.count));
    } else {
        strings_add_owned(gaps, xformat("%s needs %s, which no tuning header defines", space->name, name));
    }
    free(name);
    strings_free(&parameters);
    strings_free(&arguments);
}

static bool has_space(const struct space *const *spaces, size_t count, const char *policy) {
    for (size_t i = 0; i < count; i++) {
        const char *type = spaces[i]->policy_type;
        if (cpp_find_word(type, type + strlen(type), policy))
            return true;
    }
    return false;
}

bool cccl_list_gaps(const struct cccl *cccl, const struct space *const *spaces, size_t count,
                    struct strings *gaps, struct error *error) {
    const long version = cccl_version_number(cccl->version);
    struct tuning_headers headers;
    const bool ok = tuning_headers_read(&headers, cccl, error);
    for (size_t i = 0; ok && i < headers.count; i++) {
        struct strings policies = {0};
        header_list_policies(&headers.items[i], &policies);
        if (!policies.count && strstr(headers.items[i].name, "/tuning_"))
            strings_add_owned(gaps, xformat("no space tunes the policies of %s", headers.items[i].name));
        for (size_t j = 0; j < policies.count; j++)
            if (!has_space(spaces, count, policies.items[j]))
                strings_add_owned(
                    gaps, xformat("no space tunes %s, of %s", policies.items[j], headers.items[i].name));
        strings_free(&policies);
    }
    for (size_t i = 0; ok && i < count; i++) {
        struct definition policy;
        if (definition_find(&headers, spaces[i]->policy_type, &policy))
            check_fields(&headers, spaces[i], &policy, version, gaps);
        else
            strings_add_owned(gaps, xformat("%s needs %s, which no tuning header defines", spaces[i]->name,
                                            spaces[i]->policy_type));
        check_selector(&headers, spaces[i], version, gaps);
    }
    tuning_headers_free(&headers);
    return ok;
}
