#include "exporters/tuning_code.h"

#include "tuner/base/template.h"
#include "tuner/base/units.h"
#include "tuner/compile/cpp_text.h"
#include "tuner/space/grid_parameter.h"
#include "tuner/space/policy_cpp.h"
#include "tuner/space/variant_name.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 120, SELECTOR_INDENT = 4 }; /* Those of CUB's headers. */

#define STD "::cuda::std::"

static void replace(char **text, const char *old, const char *replacement, bool as_word) {
    char *changed = (as_word ? replace_word : replace_all)(*text, old, replacement);
    free(*text);
    *text = changed;
}

static void fill_type(char **text, const char *name, const struct type *type) {
    char *sum = xformat("decltype(%s{} + %s{})", name, name);
    replace(text, sum, !type->is_float && type->size < 4 ? "cuda::std::int32_t" : name, false);
    replace(text, name, type->cpp, true);
    free(sum);
}

static char *with_types(const char *text, const struct target *target) {
    char *filled = xstrdup(text);
    fill_type(&filled, "T", target->type);
    if (target->type->value)
        fill_type(&filled, "V", target->type->value);
    replace(&filled, "OffsetT", target->offset->cpp, true);
    return filled;
}

char *target_selector(const struct target *target, long version) {
    return with_types(default_selector_for(target->space, version), target);
}

/* As CUB spells it inside its own namespace. */
static char *spelled_for_cub(const char *argument, const struct target *target) {
    char *text = with_types(argument, target);
    replace(&text, "::cuda::", "cuda::", false);
    replace(&text, "cuda::", "::cuda::", false);
    replace(&text, "cub::", "", false);
    return text;
}

/* A pointer stands for those to const and to mutable items, and an offset for all of its width. */
static char *condition_on(const char *name, bool is_type, const char *argument, const struct target *target) {
    char *value = spelled_for_cub(argument, target);
    const int length = (int)strlen(value);
    const int skip = starts_with(value, "const ") ? (int)strlen("const ") : 0;
    char *condition = NULL;
    if (!is_type && (strcmp(value, "true") == 0 || strcmp(value, "false") == 0))
        condition = xformat("%s%s", *value == 't' ? "" : "!", name);
    else if (!is_type)
        condition = xformat("%s == %s", name, value);
    else if (length && value[length - 1] == '*')
        condition = xformat(STD "is_convertible_v<%s, const %.*s>", name, length - skip, value + skip);
    else if (starts_with(value, STD "tuple<const "))
        condition = xformat(STD "is_convertible_v<%s, %s>", name, value);
    else if (strstr(argument, "<OffsetT>"))
        condition = xformat("sizeof(%s) == %d", name, target->offset->size);
    else
        condition = xformat(STD "is_same_v<%s, %s>", name, value);
    free(value);
    return condition;
}

/* Each parameter is compared with its argument, or else with its default. A partial specialization knows the
 * parameters by its `patterns`. */
static bool add_conditions(struct text *out, const struct strings *parameters, const struct strings *patterns,
                           const struct strings *arguments, const struct target *target) {
    for (size_t i = 0; i < parameters->count; i++) {
        char *declaration = parameters->items[i];
        char *equals = strchr(declaration, '=');
        const char *argument = i < arguments->count ? arguments->items[i] : equals ? trim(equals + 1) : NULL;
        if (equals)
            *equals = '\0';
        const char *name = strrchr(trim(declaration), ' ');
        if (!argument || !name)
            return false;
        char *condition = condition_on(
            i < patterns->count ? patterns->items[i] : name + 1,
            starts_with(declaration, "class ") || starts_with(declaration, "typename "), argument, target);
        text_separate(out, " && ");
        text_add(out, condition);
        free(condition);
    }
    return arguments->count <= parameters->count;
}

/* Follows a selector that has no operator() to its partial specialization, if the next mention is one. */
static void follow_specialization(struct definition *selector, struct strings *patterns) {
    char *name = xformat("struct %.*s<", (int)strcspn(selector->name, " \n{"), selector->name);
    const char *at = strstr(selector->close, name);
    const char *open = at ? strchr(at, '{') : NULL;
    if (open && !cpp_find_word(selector->open, selector->close, "operator")) {
        char *id = xformat("%.*s", (int)(open - at), at);
        free(split_template_id(id, patterns));
        free(id);
        selector->open = open;
        selector->close = cpp_closing(open);
    }
    free(name);
}

/* The last `return` of its operator(), if that starts a line; or null. Sets `unnamed` to the end of a
 * parameter that has no name. */
static const char *last_return(const struct definition *selector, const char **unnamed) {
    static const char bare[] = "compute_capability)";
    const char *call = cpp_find_word(selector->open, selector->close, "operator");
    const char *body = call ? memchr(call, '{', (size_t)(selector->close - call)) : NULL;
    const char *type = body ? memmem(call, (size_t)(body - call), bare, strlen(bare)) : NULL;
    if (!body || !(type || cpp_find_word(call, body, "cc")))
        return NULL;
    *unnamed = type ? strchr(type, ')') : NULL;
    const char *last = NULL;
    const char *end = cpp_closing(body);
    for (const char *at = body; (at = cpp_find_word(at, end, "return")); at++)
        last = at;
    return last && starts_with(last - SELECTOR_INDENT - 1, "\n    ") && strchr(last, ';') ? last : NULL;
}

/* On one line. */
static char *returned_value(const char *statement) {
    struct strings pieces = {0};
    statement += strlen("return");
    split_arguments(statement, strchr(statement, ';'), &pieces);
    char *value = strings_join(&pieces, ", ");
    replace(&value, "{ ", "{", false);
    strings_free(&pieces);
    return value;
}

bool tuning_site_find(struct tuning_site *site, const struct tuning_headers *headers,
                      const struct target *target, long version, struct error *error) {
    struct strings arguments = {0};
    struct strings parameters = {0};
    struct strings patterns = {0};
    struct text types = {0};
    struct definition selector;
    *site = (struct tuning_site){
        .selector = split_template_id(default_selector_for(target->space, version), &arguments),
        .version = version};
    bool ok =
        !target->space->own_header ||
        FAIL(error, EXIT_FINDING, "its types or operators are your own, and CUB's headers can't name them");
    ok = ok && (definition_find(headers, site->selector, &selector) ||
                FAIL(error, EXIT_FINDING, "no tuning header defines %s", site->selector));
    if (ok) {
        definition_template_parameters(&selector, &parameters);
        follow_specialization(&selector, &patterns);
    }
    const char *unnamed = NULL;
    const char *statement = ok ? last_return(&selector, &unnamed) : NULL;
    ok = ok && ((statement && add_conditions(&types, &parameters, &patterns, &arguments, target)) ||
                FAIL(error, EXIT_FINDING, "%s has a form that cubtune can't edit", site->selector));
    site->types = text_take(&types);
    if (ok) {
        site->header = selector.header;
        site->offset = (size_t)(statement - selector.header->code) - SELECTOR_INDENT;
        site->unnamed = unnamed ? (size_t)(unnamed - selector.header->code) : 0;
        site->fallback = returned_value(statement);
    }
    strings_free(&patterns);
    strings_free(&parameters);
    strings_free(&arguments);
    return ok;
}

char *tuning_site_filled(const struct tuning_site *site, const char *lines) {
    const char *old = site->header->text;
    return xformat("%.*s%s%.*s%s%s", (int)site->unnamed, old, site->unnamed ? " cc" : "",
                   (int)(site->offset - site->unnamed), old + site->unnamed, lines, old + site->offset);
}

void tuning_site_free(struct tuning_site *site) {
    free(site->selector);
    free(site->types);
    free(site->fallback);
}

/* CCCL's four figures: its weighted arithmetic score, then the least, mean and greatest speed-up. */
static char *name_and_scores(const struct choice *choice, const struct confirmed_result *result) {
    const struct trial *trial = result->trial;
    double mean = 0;
    for (size_t i = 0; i < trial->measurement_count; i++)
        mean += trial->measurements[i].speedup / (double)trial->measurement_count;
    char *variant = policy_variant_name(&choice->target, &result->rules.policies[0]);
    char *text = xformat("%s %.6f  %.6f  %.6f  %.6f", variant, result->score.arithmetic,
                         result->score.worst->speedup, mean, result->score.best->speedup);
    free(variant);
    return text;
}

char *tuning_statement(const struct choice *choice, const struct confirmed_result *result) {
    char *comment = name_and_scores(choice, result);
    char *policy = policy_positional(choice->target.space, &result->rules.policies[0],
                                     cccl_version_number(choice->study.cccl_version));
    char *text = xformat("%s// %s\nreturn %s;",
                         strstr(policy, "fallback.")
                             ? "// `fallback` is the policy that the selector returns otherwise.\n"
                             : "",
                         comment, policy);
    free(policy);
    free(comment);
    return text;
}

struct writer {
    struct text out;
    bool is_indented;
    int indent;
};

/* Takes the line over. When indenting, a long one is broken at `gap`, and goes on after `lead`. */
static void add_line(struct writer *writer, const char *gap, const char *lead, char *line) {
    const int indent = writer->is_indented ? writer->indent : 0;
    const char *start = "";
    for (const char *rest = line; *rest; start = lead) {
        const size_t room = (size_t)(COLUMNS - indent) - strlen(start);
        const char *end = rest + strlen(rest);
        if (writer->is_indented && strlen(rest) > room) {
            const char *cut = strstr(rest + 1, gap);
            for (const char *at = cut; at && at < rest + room; at = strstr(at + 1, gap))
                cut = at;
            end = cut ? cut + strcspn(cut, " ") : end;
        }
        while (*end && end > rest + 1 && end[-1] == ' ')
            end--;
        text_addf(&writer->out, "%*s%s%.*s\n", indent, "", start, (int)(end - rest), rest);
        rest = end + strspn(end, " ");
    }
    free(line);
}

static void add_statement(struct writer *writer, char *line) {
    add_line(writer, ", ", "  ", line);
}

static void add_comment(struct writer *writer, const char *text) {
    struct text line = {0};
    text_add(&line, "// ");
    escape_comment(&line, text);
    add_line(writer, " ", "// ", text_take(&line));
}

/* Takes the condition over. */
static void open_block(struct writer *writer, const char *lead, char *condition) {
    add_line(writer, " && ", lead, condition);
    add_statement(writer, xstrdup("{"));
    writer->indent += 2;
}

static void close_block(struct writer *writer) {
    writer->indent -= 2;
    add_statement(writer, xstrdup("}"));
}

/* For a selector that returns another struct than the policy, with the same fields. */
static void add_assignments(struct writer *writer, const struct space *space, const struct policy *policy,
                            const char *fallback) {
    add_statement(writer, xformat("auto policy = %s;", fallback));
    for (size_t i = 0; i < field_count(space); i++) {
        const struct parameter *field = &space->parameters[i];
        if (field->kind == PARAMETER_ENUMERATION && field->value_count == 1)
            continue;
        struct text value = {0};
        if (policy->values[i] == INACTIVE)
            text_add(&value, "{}");
        else
            add_cpp_value(space, field, policy->values[i], "", &value);
        add_statement(writer, xformat("policy.%s = %s;", field->name, value.data));
        free(value.data);
    }
    add_statement(writer, xstrdup("return policy;"));
}

char *tuning_block(const struct tuning_site *site, const struct choice *choice, const struct strings *remarks,
                   bool is_indented) {
    const struct target *target = &choice->target;
    const struct policy *policy = &choice->policy->rules.policies[0];
    struct writer writer = {.is_indented = is_indented, .indent = SELECTOR_INDENT};
    char *positional = policy_positional(target->space, policy, site->version);
    char *scores = name_and_scores(choice, choice->policy);
    if (*site->types)
        open_block(&writer, "              ", xformat("if constexpr (%s)", site->types));
    open_block(
        &writer, "    ",
        xformat("if (cc == ::cuda::compute_capability{%d, %d})", target->arch / 10, target->arch % 10));
    if (!target->space->conversion && strstr(positional, "fallback."))
        add_statement(&writer, xformat("const auto fallback = %s;", site->fallback));
    for (size_t i = 0; i < remarks->count; i++)
        add_comment(&writer, remarks->items[i]);
    add_comment(&writer, scores);
    if (target->space->conversion)
        add_assignments(&writer, target->space, policy, site->fallback);
    else
        add_statement(&writer, xformat("return %s;", positional));
    close_block(&writer);
    if (*site->types)
        close_block(&writer);
    free(scores);
    free(positional);
    return text_take(&writer.out);
}
