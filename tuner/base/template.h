/* Fills in the templates under kernels/ and exporters/, in a subset of Mustache:
 *
 *   {{name}}                a value, escaped; "a.b" reaches into objects and "." is the current item
 *   {{&name}}               a value as it is
 *   {{#name}}...{{/name}}   once for each item of an array, or once if the value is set and not empty
 *   {{^name}}...{{/name}}   if it is not
 *
 * A line that holds only a section's tag leaves nothing behind. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/text.h"

#include <jansson.h>

typedef void escape_function(struct text *out, const char *value);

escape_function escape_html, escape_markdown;
/* For the terminal: control characters become spaces. */
escape_function escape_plain;
/* For the rest of a line after two slashes: nothing in the value can end the comment or extend it. */
escape_function escape_comment;
/* One word for a POSIX shell. */
escape_function escape_shell;

/* `escape` may be null. */
char *template_expand(const char *template, json_t *values, escape_function *escape);
/* The same for a file under the data folder. */
char *template_render(const char *relative_path, json_t *values, escape_function *escape,
                      struct error *error);

/* Sets a member to a formatted string. */
void json_setf(json_t *object, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Sets a member to a heap string, and frees that. */
void json_set_owned(json_t *object, const char *key, char *text);
bool json_holds(const json_t *array, const json_t *value);
/* Appends a string to the array under `key`, which is created if need be, unless it is there already. */
void json_append_text(json_t *object, const char *key, const char *text);
/* Likewise for any value, which is taken over. */
void json_append_once(json_t *object, const char *key, json_t *value);
/* The first object of the array whose member `key` is that text, or null. */
json_t *json_find_item(const json_t *array, const char *key, const char *text);
/* An object of texts, in order, from "name=value,...". What has no '=' is left out. */
json_t *json_of_pairs(const char *pairs);
/* "name old -> new, ..." for two lists of "name=value". Empty if they agree. */
char *changes_between(const char *before, const char *after);
/* Appends an empty object to the array under `key`, which is created if need be, and returns that object. */
json_t *json_add_item(json_t *object, const char *key);
