#include "tuner/base/template.h"

#include "tuner/base/files.h"
#include "tuner/base/process.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void escape_shell(struct text *out, const char *value) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:%";
    if (*value && !value[strspn(value, plain)]) {
        text_add(out, value);
        return;
    }
    text_add(out, "'");
    for (; *value; value++)
        text_addf(out, *value == '\'' ? "'\\%c'" : "%c", *value);
    text_add(out, "'");
}

void escape_plain(struct text *out, const char *value) {
    for (; *value; value++)
        text_add_bytes(out, iscntrl((unsigned char)*value) ? " " : value, 1);
}

void escape_html(struct text *out, const char *value) {
    for (; *value; value++) {
        if (strchr("<>&\"'", *value))
            text_addf(out, "&#%d;", *value);
        else
            text_add_bytes(out, value, 1);
    }
}

void escape_markdown(struct text *out, const char *value) {
    for (const char *c = value; *c; c++) {
        bool inside_word = c > value && isalnum((unsigned char)c[-1]) && isalnum((unsigned char)c[1]);
        bool is_comparison = (*c == '<' || *c == '>') && (c[1] == ' ' || c[1] == '=');
        if (strchr("\\`*[]<>|&~@#$_", *c) && !(*c == '_' && inside_word) && !is_comparison)
            text_add(out, "\\");
        text_add_bytes(out, iscntrl((unsigned char)*c) ? " " : c, 1);
    }
}

void escape_comment(struct text *out, const char *value) {
    for (const char *c = value; *c; c++) {
        if (*c == '\\')
            text_add(out, "/"); /* At the end of a line it would swallow the next. */
        else
            text_add_bytes(out, iscntrl((unsigned char)*c) ? " " : c, 1);
        if (*c == '?' && c[1] == '?')
            text_add(out, " "); /* So would a trigraph. */
    }
}

struct scope {
    json_t *value;
    const struct scope *outer;
};

struct tag {
    char kind;
    char name[64];
    const char *start, *end;
};

struct expansion {
    const char *template;
    escape_function *escape;
    struct text out;
};

static bool next_tag(const struct expansion *expansion, const char *from, struct tag *tag) {
    const char *open = strstr(from, "{{");
    while (open && open[2] == '{')
        open++;
    const char *close = open ? strstr(open, "}}") : NULL;
    if (!close)
        return false;
    *tag = (struct tag){.start = open, .end = close + 2};
    const char *name = open + 2;
    if (strchr("#^/&", *name))
        tag->kind = *name++;
    snprintf(tag->name, sizeof tag->name, "%.*s", (int)(close - name), name);
    bool starts_line = open == expansion->template || open[-1] == '\n';
    if (tag->kind && tag->kind != '&' && starts_line && *tag->end == '\n')
        tag->end++;
    return true;
}

static json_t *look_up(const struct scope *scope, const char *name) {
    if (strcmp(name, ".") == 0)
        return scope->value;
    json_t *value = NULL;
    size_t length = strcspn(name, ".");
    for (; scope && !value; scope = scope->outer)
        value = json_object_getn(scope->value, name, length);
    return name[length] && value ? look_up(&(struct scope){value, NULL}, name + length + 1) : value;
}

static bool is_set(const json_t *value) {
    if (json_is_array(value))
        return json_array_size(value) > 0;
    if (json_is_string(value))
        return json_string_length(value) > 0;
    return value && !json_is_false(value) && !json_is_null(value);
}

static void add_value(struct expansion *expansion, const json_t *value, bool raw) {
    if (json_is_integer(value))
        text_addf(&expansion->out, "%lld", json_integer_value(value));
    else if (json_is_real(value))
        text_addf(&expansion->out, "%.6g", json_real_value(value));
    else if (json_is_string(value))
        (raw || !expansion->escape ? text_add : expansion->escape)(&expansion->out, json_string_value(value));
}

/* Expands up to the closing tag, and returns what follows it. With no scope it only skips. */
static const char *expand(struct expansion *expansion, const char *at, const struct scope *scope) {
    struct tag tag;
    while (next_tag(expansion, at, &tag)) {
        if (scope)
            text_add_bytes(&expansion->out, at, (size_t)(tag.start - at));
        at = tag.end;
        if (tag.kind == '/')
            return at;
        json_t *value = scope ? look_up(scope, tag.name) : NULL;
        if (tag.kind != '#' && tag.kind != '^') {
            add_value(expansion, value, tag.kind == '&');
            continue;
        }
        if (scope && tag.kind == '^' && !is_set(value))
            expand(expansion, at, scope);
        size_t repeats = json_is_array(value) ? json_array_size(value) : is_set(value);
        for (size_t i = 0; tag.kind == '#' && i < repeats; i++)
            expand(expansion, at,
                   &(struct scope){json_is_array(value) ? json_array_get(value, i) : value, scope});
        at = expand(expansion, at, NULL);
    }
    if (scope)
        text_add(&expansion->out, at);
    return at + strlen(at);
}

char *template_expand(const char *template, json_t *values, escape_function *escape) {
    struct expansion expansion = {.template = template, .escape = escape};
    expand(&expansion, template, &(struct scope){values, NULL});
    return text_take(&expansion.out);
}

char *template_render(const char *relative_path, json_t *values, escape_function *escape,
                      struct error *error) {
    char *path = data_path(relative_path);
    struct error cause = {0};
    char *template = file_read(path, 1 << 20, NULL, &cause);
    char *result = template ? template_expand(template, values, escape) : NULL;
    if (!template)
        error_set(error, EXIT_ENVIRONMENT, "cubtune's own files are incomplete: %s", cause.message);
    free(template);
    free(path);
    return result;
}

void json_set_owned(json_t *object, const char *key, char *text) {
    json_object_set_new(object, key, json_text(text));
    free(text);
}

void json_setf(json_t *object, const char *key, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    json_set_owned(object, key, length < 0 ? NULL : text);
}

json_t *json_add_item(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_t *item = json_object();
    json_array_append_new(json_object_get(object, key), item);
    return item;
}

bool json_holds(const json_t *array, const json_t *value) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), value))
            return true;
    return false;
}

void json_append_once(json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_t *array = json_object_get(object, key);
    if (!json_holds(array, value))
        json_array_append(array, value);
    json_decref(value);
}

void json_append_text(json_t *object, const char *key, const char *text) {
    json_append_once(object, key, json_text(text));
}

json_t *json_find_item(const json_t *array, const char *key, const char *text) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (strcmp(json_member_text(json_array_get(array, i), key), text) == 0)
            return json_array_get(array, i);
    return NULL;
}

json_t *json_of_pairs(const char *pairs) {
    json_t *object = json_object();
    struct strings parts = {0};
    strings_split(&parts, pairs, ",");
    for (size_t i = 0; i < parts.count; i++) {
        char *equals = strchr(parts.items[i], '=');
        if (equals) {
            *equals = '\0';
            json_setf(object, parts.items[i], "%s", equals + 1);
        }
    }
    strings_free(&parts);
    return object;
}

char *changes_between(const char *before, const char *after) {
    json_t *old = json_of_pairs(before);
    json_t *new = json_of_pairs(after);
    struct text changes = {0};
    for (void *at = json_object_iter(new); at; at = json_object_iter_next(new, at)) {
        const json_t *was = json_object_get(old, json_object_iter_key(at));
        const json_t *is = json_object_iter_value(at);
        if (!json_equal(was, is))
            text_addf(&changes, "%s%s %s -> %s", changes.length ? ", " : "", json_object_iter_key(at),
                      was ? json_string_value(was) : "(none)", json_string_value(is));
    }
    json_decref(old);
    json_decref(new);
    return text_take(&changes);
}
