#include "tuner/space/ini_file.h"

#include "tuner/base/alloc.h"
#include "tuner/base/text.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ENTRIES = 4096 };

/* inih cuts long lines and section names and tells its handler no line number, so it is fed one tidy line at
 * a time, while the reader keeps the section, the number and whatever does not fit. */
struct reader {
    struct ini_file *file;
    const char *path;
    struct error *error;
    const char *next;
    int lines_read;
    int line_number;
    char *line;
    const char *overflow;
    bool expects_entry;
};

static void strip_comment(char *line) {
    for (char *c = line; *c; c++) {
        if (*c == '#' || *c == ';') {
            *c = '\0';
            return;
        }
    }
}

static char *read_logical_line(struct reader *reader) {
    struct text joined = {0};
    bool continues = true;
    reader->line_number = reader->lines_read + 1;
    while (continues && *reader->next) {
        size_t length = strcspn(reader->next, "\r\n");
        char *copy = xformat("%.*s", (int)length, reader->next);
        reader->next += length;
        reader->next += starts_with(reader->next, "\r\n") ? 2 : *reader->next != '\0';
        reader->lines_read++;
        for (char *space = copy; (space = strstr(space, "\xc2\xa0"));) /* No-break spaces, from web pages. */
            space[0] = space[1] = ' ';
        strip_comment(copy);
        char *line = trim(copy);
        continues = *line && line[strlen(line) - 1] == '\\';
        if (continues)
            line[strlen(line) - 1] = '\0';
        line = trim(line);
        if (*line) {
            text_separate(&joined, " ");
            text_add(&joined, line);
        }
        free(copy);
    }
    return text_take(&joined);
}

static void reject_line(struct reader *reader, const char *cause) {
    error_set(reader->error, EXIT_BAD_INPUT, "%s:%d: %s", reader->path, reader->line_number, cause);
}

/* Takes the text over. */
static void add_heading(struct reader *reader, char *text) {
    char *words = trim(text);
    size_t first = strcspn(words, " \t");
    struct ini_heading *heading = APPEND(reader->file->headings, reader->file->heading_count);
    *heading = (struct ini_heading){xformat("%.*s", (int)first, words), xstrdup(trim(words + first)),
                                    reader->line_number};
    for (char *c = heading->section; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (reader->file->heading_count > MAX_ENTRIES)
        reject_line(reader, "more than 4096 sections");
    free(text);
}

static char *feed_line(char *buffer, int size, void *stream) {
    struct reader *reader = stream;
    if (reader->expects_entry)
        reject_line(reader, "expected 'name = value' or '[section]'");
    if (!*reader->next || reader->error->status)
        return NULL;
    free(reader->line);
    char *line = reader->line = read_logical_line(reader);
    size_t length = strlen(line);
    if (line[0] == '[') {
        if (line[length - 1] != ']')
            reject_line(reader, "a section's name must end with ']'");
        add_heading(reader, xformat("%.*s", length > 1 ? (int)length - 2 : 0, line + 1));
        length = 0;
    } else if (length > (size_t)size - 4) {
        for (length = (size_t)size - 4; length && isspace((unsigned char)line[length - 1]);)
            length--;
    }
    reader->overflow = line + length;
    reader->expects_entry = length > 0;
    snprintf(buffer, (size_t)size, "%.*s\n", (int)length, line);
    return buffer;
}

static char *unquoted(const char *value) {
    const char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    return closing && !closing[1] ? xformat("%.*s", (int)(closing - value) - 1, value + 1) : xstrdup(value);
}

static int add_entry(void *user, const char *unused_section, const char *key, const char *value) {
    (void)unused_section;
    struct reader *reader = user;
    struct ini_file *file = reader->file;
    reader->expects_entry = false;
    if (!file->heading_count || file->count == MAX_ENTRIES) {
        reject_line(reader,
                    file->heading_count ? "more than 4096 entries" : "this entry comes before any [section]");
        return 0;
    }
    const struct ini_heading *heading = &file->headings[file->heading_count - 1];
    char *whole_value = xformat("%s%s", value, reader->overflow);
    struct ini_entry *entry = APPEND(file->entries, file->count);
    *entry = (struct ini_entry){.section = heading->section,
                                .detail = heading->detail,
                                .key = xstrdup(key),
                                .value = unquoted(trim(whole_value)),
                                .section_line = heading->line,
                                .line = reader->line_number};
    free(whole_value);
    for (const struct ini_entry *other = file->entries; other < entry; other++)
        if (!strcmp(other->section, entry->section) && !strcasecmp(other->detail, entry->detail) &&
            !strcasecmp(other->key, key))
            return FAIL(reader->error, EXIT_BAD_INPUT, "%s:%d: '%s' is already set on line %d", reader->path,
                        entry->line, key, other->line);
    return 1;
}

bool ini_read(struct ini_file *file, const char *path, const char *text, size_t length, struct error *error) {
    if (strlen(text) != length)
        return FAIL(error, EXIT_BAD_INPUT, "%s:1: this is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                    path);
    struct reader reader = {.file = file, .path = path, .error = error, .next = text};
    if (starts_with(text, "\xef\xbb\xbf"))
        reader.next += 3;
    ini_parse_stream(feed_line, &reader, add_entry, &reader);
    free(reader.line);
    return error->status == EXIT_DONE;
}

void ini_free(struct ini_file *file) {
    for (size_t i = 0; i < file->count; i++) {
        free(file->entries[i].key);
        free(file->entries[i].value);
    }
    for (size_t i = 0; i < file->heading_count; i++) {
        free(file->headings[i].section);
        free(file->headings[i].detail);
    }
    free(file->headings);
    free(file->entries);
    *file = (struct ini_file){0};
}
