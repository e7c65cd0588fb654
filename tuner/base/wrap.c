#include "tuner/base/wrap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 100, LEAST_WIDTH = 40 };

size_t terminal_width(void) {
    const char *columns = getenv("COLUMNS");
    struct winsize size = {0};
    long width = columns ? strtol(columns, NULL, 10) : 0;
    if (width <= 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0)
        width = size.ws_col;
    return width <= 0 ? USUAL_WIDTH : width < LEAST_WIDTH ? LEAST_WIDTH : (size_t)width;
}

static bool follows_option(const char *line, size_t space) {
    size_t start = space;
    while (start && line[start - 1] != ' ')
        start--;
    return start && starts_with(line + start, "--");
}

/* The line is longer than `width`. */
static size_t first_piece(const char *line, size_t width) {
    size_t at = width;
    while (at && (line[at] != ' ' || follows_option(line, at)))
        at--;
    if (at && strcspn(line + at + 1, " ") <= width)
        return at;
    for (const char *mark = ",.="; *mark; mark++)
        for (size_t end = width; end > at + 1; end--)
            if (line[end - 1] == *mark)
                return end;
    if (at)
        return at;
    while (width > 1 && ((unsigned char)line[width] & 0xc0U) == 0x80) /* Within a character of UTF-8. */
        width--;
    return width;
}

void wrap_line(const char *line, size_t width, struct strings *pieces) {
    do {
        size_t length = strnlen(line, width + 1) > width ? first_piece(line, width) : strlen(line);
        strings_add_owned(pieces, xformat("%.*s", (int)length, line));
        line += length + strspn(line + length, " ");
    } while (*line);
}

char *wrap_text(const char *text, size_t width) {
    struct text out = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        size_t indent = strspn(text, " ");
        indent += starts_with(text + indent, "* ") ? strlen("* ") : 0;
        indent = indent < width / 2 && length > width ? indent : 0;
        struct strings pieces = {0};
        char *rest = xformat("%.*s", (int)(length - indent), text + indent);
        wrap_line(rest, width - indent, &pieces);
        text_add_bytes(&out, text, indent);
        for (size_t i = 0; i < pieces.count; i++)
            text_addf(&out, "%s%*s%s", i ? "\n" : "", i ? (int)indent : 0, "", pieces.items[i]);
        text_add(&out, text[length] ? "\n" : "");
        text += length + (text[length] != '\0');
        strings_free(&pieces);
        free(rest);
    }
    return text_take(&out);
}
