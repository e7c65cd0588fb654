#include "exporters/table.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"

#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

json_t *table_new(const char *columns) {
    struct strings names = {0};
    json_t *array = json_array();
    strings_split(&names, columns, ",");
    for (size_t i = 0; i < names.count; i++)
        json_array_append_new(array, json_text(names.items[i]));
    strings_free(&names);
    return json_pack("{s:o, s:[]}", "columns", array, "rows");
}

static const char *column_name(const json_t *table, size_t column) {
    return json_string_value(json_array_get(json_object_get(table, "columns"), column));
}

void table_add(json_t *table, const char *types, ...) {
    json_t *row = json_add_item(table, "rows");
    va_list values;
    va_start(values, types);
    for (size_t i = 0; types[i]; i++) {
        json_t *value = NULL;
        if (types[i] == 's') {
            const char *text = va_arg(values, const char *);
            value = text ? json_text(text) : NULL;
        } else if (types[i] == 'i' || types[i] == 'b') {
            int number = va_arg(values, int);
            value = types[i] == 'i' ? json_integer(number) : json_boolean(number);
        } else if (types[i] == 'I') {
            value = json_integer(va_arg(values, int64_t));
        } else {
            value = types[i] == 'f' ? json_real(va_arg(values, double)) : va_arg(values, json_t *);
        }
        json_object_set_new(row, column_name(table, i), value ? value : json_null());
    }
    va_end(values);
}

json_t *table_count(double count) {
    return count < 0x1p63 ? json_integer((json_int_t)count) : json_real(count);
}

void table_narrow(json_t *table, const char *columns) {
    json_t *names = json_array();
    struct strings wanted = {0};
    strings_split(&wanted, columns, ",");
    for (size_t w = 0; w < wanted.count; w++)
        for (size_t i = 0; i < json_array_size(json_object_get(table, "columns")); i++)
            if (strcmp(wanted.items[w], column_name(table, i)) == 0)
                json_array_append_new(names, json_string(wanted.items[w]));
    json_object_set_new(table, "columns", names);
    strings_free(&wanted);
}

size_t table_row_count(const json_t *table) {
    return json_array_size(json_object_get(table, "rows"));
}

json_t *table_value(const char *text) {
    double number = 0;
    if (!parse_number(text, &number, &(struct error){0}))
        return json_text(text);
    return number == floor(number) ? table_count(number) : json_real(number);
}

static json_t *unpacked(const char *packed, const char *prefix, json_t *names) {
    json_t *cells = json_object();
    json_t *pairs = json_of_pairs(*packed == '{' ? "" : packed); /* Rules are JSON. */
    for (void *at = json_object_iter(pairs); at; at = json_object_iter_next(pairs, at)) {
        char *name = xformat("%s%s", prefix, json_object_iter_key(at));
        json_object_set_new(cells, name, table_value(json_string_value(json_object_iter_value(at))));
        json_object_set_new(names, name, json_null());
        free(name);
    }
    json_decref(pairs);
    return cells;
}

void table_unpack(json_t *table, const char *column, const char *prefix) {
    const json_t *rows = json_object_get(table, "rows");
    json_t *names = json_object();
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *packed = json_member_text(json_array_get(rows, i), column);
        if (!json_object_get(seen, packed))
            json_object_set_new(seen, packed, unpacked(packed, prefix, names));
        json_object_update(json_array_get(rows, i), json_object_get(seen, packed));
    }
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_update_missing(json_array_get(rows, i), names);
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        json_append_text(table, "columns", json_object_iter_key(at));
    json_decref(seen);
    json_decref(names);
}

/* A spreadsheet would run a text that starts like a formula. */
static void escape_csv(struct text *out, const char *value) {
    bool needs_quotes = value[strcspn(value, ",\"\r\n")] != '\0';
    text_add(out, needs_quotes ? "\"" : "");
    text_add(out, *value && strchr("=+-@\t\r", *value) ? "'" : "");
    for (; *value; value++)
        text_addf(out, *value == '"' ? "\"%c" : "%c", *value);
    text_add(out, needs_quotes ? "\"" : "");
}

/* Row 0 is the heading. */
static const json_t *cell_value(const json_t *table, size_t row, size_t column) {
    if (row == 0)
        return json_array_get(json_object_get(table, "columns"), column);
    return json_object_get(json_array_get(json_object_get(table, "rows"), row - 1),
                           column_name(table, column));
}

char *cell_text(const json_t *value, enum table_format format) {
    static escape_function *const escapes[] = {[TABLE_TEXT] = escape_plain,
                                               [TABLE_CSV] = escape_csv,
                                               [TABLE_MARKDOWN] = escape_markdown,
                                               [TABLE_HTML] = escape_html};
    struct text text = {0};
    double real = json_real_value(value);
    if (json_is_string(value))
        escapes[format](&text, json_string_value(value));
    else if (json_is_integer(value))
        text_addf(&text, "%lld", json_integer_value(value));
    else if (json_is_real(value) && format == TABLE_CSV)
        text_addf(&text, "%.15g", real);
    else if (json_is_real(value))
        text_addf(&text, real == 0 || (fabs(real) >= 0.1 && fabs(real) < 1e6) ? "%.3f" : "%.4g", real);
    else if (json_is_boolean(value))
        text_add(&text, json_is_true(value) ? "true" : "false");
    return text_take(&text);
}

struct layout {
    size_t width;
    bool is_numeric;
};

static struct layout *lay_out(const json_t *table, size_t columns) {
    struct layout *layouts = xcalloc(columns, sizeof *layouts);
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 0; row <= table_row_count(table); row++) {
            char *text = cell_text(cell_value(table, row, column), TABLE_TEXT);
            layouts[column].width =
                strlen(text) > layouts[column].width ? strlen(text) : layouts[column].width;
            layouts[column].is_numeric |= json_is_number(cell_value(table, row, column));
            free(text);
        }
    }
    return layouts;
}

/* A browser may then break a workload after its commas. The style sheet deals with whole commands. */
static char *with_breaks(char *html) {
    char *breakable =
        strlen(html) > 30 && strlen(html) < 140 ? replace_all(html, ",", ",<wbr>") : xstrdup(html);
    free(html);
    return breakable;
}

static void add_cell(struct text *out, const char *text, struct layout layout, bool is_heading, bool is_first,
                     enum table_format format) {
    const char *tag = is_heading ? "th" : "td";
    if (format == TABLE_CSV)
        text_addf(out, "%s%s", is_first ? "" : ",", text);
    else if (format == TABLE_MARKDOWN)
        text_addf(out, "%s %s |", is_first ? "|" : "", text);
    else if (format == TABLE_HTML)
        text_addf(out, "%s<%s%s>%s</%s>", is_first ? "<tr>" : "", tag,
                  layout.is_numeric ? " class=\"number\"" : "", text, tag);
    else
        text_addf(out, "%s%*s", is_first ? "" : "  ",
                  layout.is_numeric ? (int)layout.width : -(int)layout.width, text);
}

char *table_text(const json_t *table, enum table_format format) {
    struct text out = {0};
    if (format == TABLE_JSON) {
        char *json = json_dumps(json_object_get(table, "rows"), JSON_INDENT(1) | JSON_REAL_PRECISION(15));
        text_addf(&out, "%s\n", json ? json : "[]");
        free(json);
        return text_take(&out);
    }
    size_t columns = json_array_size(json_object_get(table, "columns"));
    struct layout *layouts = lay_out(table, columns);
    text_add(&out, format == TABLE_HTML ? "<table>\n" : "");
    for (size_t row = 0; row <= table_row_count(table); row++) {
        for (size_t column = 0; column < columns; column++) {
            char *text = cell_text(cell_value(table, row, column), format);
            text = format == TABLE_HTML ? with_breaks(text) : text;
            add_cell(&out, text, layouts[column], row == 0, column == 0, format);
            free(text);
        }
        while (format == TABLE_TEXT && out.length && out.data[out.length - 1] == ' ')
            out.length--;
        text_add(&out, format == TABLE_HTML ? "</tr>\n" : "\n");
        for (size_t column = 0; row == 0 && format == TABLE_MARKDOWN && column < columns; column++)
            text_addf(&out, "%s---%s|%s", column ? "" : "|", layouts[column].is_numeric ? ":" : "",
                      column + 1 == columns ? "\n" : "");
    }
    text_add(&out, format == TABLE_HTML ? "</table>\n" : "");
    free(layouts);
    return text_take(&out);
}
