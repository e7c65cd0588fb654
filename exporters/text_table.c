#include "exporters/text_table.h"

#include "tuner/base/alloc.h"
#include "tuner/base/hash.h"
#include "tuner/base/template.h"
#include "tuner/base/wrap.h"

#include <stdlib.h>
#include <string.h>

/* Narrower text is too hard to read. */
enum { GAP = 2, LEAST_TEXT_WIDTH = 22 };

struct text_column {
    struct strings cells; /* The heading first. */
    size_t width;
    size_t longest_word;
    bool is_numeric;
};

static void read_column(const json_t *table, const json_t *name, struct text_column **columns,
                        size_t *count) {
    const json_t *rows = json_object_get(table, "rows");
    struct text_column column = {0};
    strings_add_owned(&column.cells, cell_text(name, TABLE_TEXT));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *value = json_object_get(json_array_get(rows, i), json_string_value(name));
        char *text = cell_text(value, TABLE_TEXT);
        column.is_numeric |= json_is_number(value);
        column.width = strlen(text) > column.width ? strlen(text) : column.width;
        for (const char *word = text; *word; word += strcspn(word, " "), word += strspn(word, " "))
            column.longest_word =
                strcspn(word, " ") > column.longest_word ? strcspn(word, " ") : column.longest_word;
        strings_add_owned(&column.cells, text);
    }
    if (!column.width) {
        strings_free(&column.cells);
        return;
    }
    if (strlen(column.cells.items[0]) > column.width)
        column.width = strlen(column.cells.items[0]);
    *APPEND(*columns, *count) = column;
}

/* Null if none can give way. */
static struct text_column *widest_of(struct text_column *columns, size_t count, bool keeps_words) {
    struct text_column *widest = NULL;
    for (struct text_column *column = columns; column < columns + count; column++)
        if (column->width > LEAST_TEXT_WIDTH && (!keeps_words || column->width > column->longest_word) &&
            (!widest || column->width > widest->width))
            widest = column;
    return widest;
}

/* The widest texts give way first, and words are broken last. */
static void shrink(struct text_column *columns, size_t count, size_t width) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += columns[i].width + (i ? GAP : 0);
    for (; total > width; total--) {
        struct text_column *widest = widest_of(columns, count, true);
        widest = widest ? widest : widest_of(columns, count, false);
        if (!widest)
            return;
        widest->width--;
    }
}

static bool tells_rows_apart(const struct text_column *columns, size_t count) {
    struct hash_set seen = {0};
    bool is_distinct = true;
    for (size_t row = 1; is_distinct && row < columns[0].cells.count; row++) {
        struct text key = {0};
        for (size_t i = 0; i < count; i++)
            text_addf(&key, "%s\n", columns[i].cells.items[row]);
        is_distinct = !hash_set_has(&seen, key.data, key.length);
        hash_set_add(&seen, key.data, key.length);
        free(key.data);
    }
    hash_set_free(&seen);
    return is_distinct;
}

/* How many columns each part of a divided table starts with: enough to tell the rows apart, in half the
 * width. */
static size_t count_keys(const struct text_column *columns, size_t count, size_t width) {
    size_t keys = 1;
    for (size_t used = columns[0].width; keys < count && !tells_rows_apart(columns, keys); keys++) {
        used += GAP + columns[keys].width;
        if (used > width / 2)
            break;
    }
    return keys;
}

/* Of the first `keys` columns, and of those from `from` to before `to`. */
static void add_row(struct text *out, const struct text_column *columns, size_t keys, size_t from, size_t to,
                    size_t row) {
    struct strings *pieces = xcalloc(to, sizeof *pieces);
    size_t lines = 0;
    for (size_t i = 0; i < to; i = i + 1 == keys ? from : i + 1) {
        wrap_line(columns[i].cells.items[row], columns[i].width, &pieces[i]);
        lines = pieces[i].count > lines ? pieces[i].count : lines;
    }
    for (size_t line = 0; line < lines; line++) {
        for (size_t i = 0; i < to; i = i + 1 == keys ? from : i + 1)
            text_addf(out, "%*s%*s", i ? GAP : 0, "",
                      (columns[i].is_numeric ? 1 : -1) * (int)columns[i].width,
                      line < pieces[i].count ? pieces[i].items[line] : "");
        while (out->length && out->data[out->length - 1] == ' ')
            out->length--;
        text_add(out, "\n");
    }
    for (size_t i = 0; i < to; i++)
        strings_free(&pieces[i]);
    free(pieces);
}

char *table_within(const json_t *table, size_t width) {
    const json_t *names = json_object_get(table, "columns");
    struct text_column *columns = NULL;
    size_t count = 0;
    struct text out = {0};
    for (size_t i = 0; i < json_array_size(names); i++)
        read_column(table, json_array_get(names, i), &columns, &count);
    shrink(columns, count, width);
    const size_t keys = count ? count_keys(columns, count, width) : 0;
    for (size_t from = keys, to = keys; count && (!out.length || from < count); from = to) {
        size_t used = 0;
        for (size_t i = 0; i < keys; i++)
            used += columns[i].width + (i ? GAP : 0);
        for (; to < count && (to == from || used + GAP + columns[to].width <= width); to++)
            used += GAP + columns[to].width;
        text_separate(&out, "\n");
        for (size_t row = 0; row < columns[0].cells.count; row++)
            add_row(&out, columns, keys, from, to, row);
    }
    for (size_t i = 0; i < count; i++)
        strings_free(&columns[i].cells);
    free(columns);
    return text_take(&out);
}

char *table_fitted(const json_t *table) {
    return table_within(table, terminal_width());
}

static bool fits(const json_t *table) {
    char *text = table_text(table, TABLE_TEXT);
    const size_t width = terminal_width();
    const char *line = text;
    while (*line && strcspn(line, "\n") <= width)
        line += strcspn(line, "\n") + 1;
    const bool is_whole = !*line;
    free(text);
    return is_whole;
}

/* The text that the column has in every row, or null. */
static char *common_text(const json_t *rows, const char *name) {
    const json_t *first = json_object_get(json_array_get(rows, 0), name);
    char *text = cell_text(first, TABLE_TEXT);
    for (size_t i = 1; text && i < json_array_size(rows); i++) {
        char *other = cell_text(json_object_get(json_array_get(rows, i), name), TABLE_TEXT);
        if (strcmp(text, other) != 0) {
            free(text);
            text = NULL;
        }
        free(other);
    }
    return text;
}

static char *wrapped_heading(const json_t *table) {
    char *heading = table_text(table, TABLE_TEXT);
    char *text = wrap_text(heading, terminal_width());
    free(heading);
    return text;
}

char *table_printed(const json_t *table, enum table_format format) {
    if (format != TABLE_TEXT || fits(table))
        return table_text(table, format);
    json_t *rows = json_object_get(table, "rows");
    if (!json_array_size(rows))
        return wrapped_heading(table);
    json_t *names = json_copy(json_object_get(table, "columns"));
    json_t *rest = json_pack("{s:o, s:O}", "columns", names, "rows", rows);
    struct text common = {0};
    for (size_t i = 0; i < json_array_size(names);) {
        char *text = common_text(rows, json_string_value(json_array_get(names, i)));
        if (text && (!*text || (json_array_size(rows) > 1 && json_array_size(names) > 1 && !fits(rest)))) {
            text_add(&common, common.length ? "; " : "In every row: ");
            escape_plain(&common, json_string_value(json_array_get(names, i)));
            text_addf(&common, " %s", *text ? text : "empty");
            json_array_remove(names, i);
        } else {
            i++;
        }
        free(text);
    }
    text_add(&common, common.length ? "\n" : "");
    char *heading = wrap_text(common.data, terminal_width());
    char *body = table_fitted(rest);
    char *text = xformat("%s%s%s", heading, *heading && *body ? "\n" : "", body);
    free(body);
    free(heading);
    free(common.data);
    json_decref(rest);
    return text;
}

static void add_renamed(json_t *group, const json_t *row, const struct strings *columns) {
    json_t *copy = json_add_item(group, "rows");
    for (size_t i = 0; i < columns->count; i++) {
        const char *name = columns->items[i];
        size_t length = strcspn(name, ":");
        const char *label = name[length] ? name + length + 1 : name;
        json_t *value = json_object_getn(row, name, length);
        json_append_text(group, "columns", label);
        json_object_set(copy, label, value ? value : json_null());
    }
}

static void add_group(struct text *out, const char *title, json_t *group) {
    char *heading = wrap_text(title, terminal_width());
    char *body = table_fitted(group);
    text_addf(out, "%s%s%s%s", out->length ? "\n" : "", heading, *heading ? "\n" : "", body);
    json_object_clear(group);
    free(body);
    free(heading);
}

char *table_in_groups(const json_t *table, const char *heading, const char *columns) {
    const json_t *rows = json_object_get(table, "rows");
    json_t *group = json_object();
    struct strings names = {0};
    struct text out = {0};
    char *title = NULL;
    strings_split(&names, columns, ",");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        char *next = template_expand(heading, json_array_get(rows, i), escape_plain);
        if (title && strcmp(title, next) != 0)
            add_group(&out, title, group);
        free(title);
        title = next;
        add_renamed(group, json_array_get(rows, i), &names);
    }
    if (title)
        add_group(&out, title, group);
    free(title);
    strings_free(&names);
    json_decref(group);
    return text_take(&out);
}
