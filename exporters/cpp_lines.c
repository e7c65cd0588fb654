#include "exporters/cpp_lines.h"

#include "tuner/base/alloc.h"
#include "tuner/base/wrap.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A break before this column would leave a line nearly empty. */
enum { EARLIEST_BREAK = 40, DEEPEST_INDENT = 40 };

static void add_comment(struct text *out, const char *line, size_t indent) {
    const size_t lead = indent + strspn(line + indent, "/!");
    struct strings pieces = {0};
    wrap_line(line + lead + (line[lead] == ' '), CPP_COLUMNS - lead - 1, &pieces);
    for (size_t i = 0; i < pieces.count; i++)
        text_addf(out, "%.*s %s\n", (int)lead, line, pieces.items[i]);
    strings_free(&pieces);
}

/* `open` is the quote at which the message starts. */
static void add_message(struct text *out, const char *line, const char *open) {
    const int lead = (int)(open - line);
    char *message = xformat("%.*s", (int)(strrchr(open, '"') - open - 1), open + 1);
    struct strings pieces = {0};
    wrap_line(message, CPP_COLUMNS - (size_t)lead - strlen("\" \" \\"), &pieces);
    for (size_t i = 0; i < pieces.count; i++)
        text_addf(out, "%*.*s\"%s%s\n", lead, i ? 0 : lead, line, pieces.items[i],
                  i + 1 < pieces.count ? " \" \\" : "\")");
    strings_free(&pieces);
    free(message);
}

static int nesting_change(const char *line, const char *at) {
    const bool is_attached = at > line && at[-1] != ' ' && at[-1] != '-';
    if (strchr("({", *at) || (*at == '<' && is_attached && is_word_character(at[-1])))
        return 1;
    return strchr(")}", *at) || (*at == '>' && is_attached) ? -1 : 0;
}

/* The cost of a new line that starts at `at`, or INT_MAX if none can. */
static int break_cost(const char *at, int depth) {
    if (starts_with(at, " && ") || starts_with(at, " || ") || (at[-1] == ',' && *at == ' '))
        return 2 * depth;
    return at[-1] == '(' || starts_with(at - 1, "= ") || starts_with(at, " -> ") ? 2 * depth + 1 : INT_MAX;
}

/* The last place that fits among those in the fewest brackets, or else the first that does not fit. */
static size_t find_break(const char *code, size_t column) {
    size_t best = 0;
    int least = INT_MAX;
    int depth = 0;
    char quote = '\0';
    for (size_t i = 0; code[i] && (quote || !starts_with(code + i, "//")); i++) {
        const int cost = i && !quote ? break_cost(code + i, depth) : INT_MAX;
        if (cost < INT_MAX && column + i > CPP_COLUMNS)
            return best ? best : i;
        if (cost < INT_MAX && (cost <= least || column + best < EARLIEST_BREAK)) {
            best = i;
            least = cost;
        }
        if (quote && code[i] == '\\' && code[i + 1])
            i++;
        else if (quote ? code[i] == quote : code[i] == '"' || code[i] == '\'')
            quote = quote ? '\0' : code[i];
        else if (!quote)
            depth += nesting_change(code, code + i);
    }
    return best ? best : strlen(code);
}

static void add_code(struct text *out, const char *line, size_t indent) {
    const char *rest = line + indent;
    for (size_t column = indent; *rest; column = indent + 4) {
        const size_t length = column + strlen(rest) > CPP_COLUMNS ? find_break(rest, column) : strlen(rest);
        text_addf(out, "%*s%.*s\n", (int)column, "", (int)length, rest);
        rest += length + strspn(rest + length, " ");
    }
}

char *cpp_fitted(const char *source) {
    struct text out = {0};
    while (*source) {
        const size_t whole = strcspn(source, "\n");
        size_t length = whole;
        while (length && source[length - 1] == ' ')
            length--;
        char *line = xformat("%.*s", (int)length, source);
        const size_t indent = strspn(line, " ");
        const char *message = line[indent] == '#' ? strstr(line, "pragma message(\"") : NULL;
        if (length <= CPP_COLUMNS || indent > DEEPEST_INDENT || (line[indent] == '#' && !message))
            text_addf(&out, "%s\n", line);
        else if (message)
            add_message(&out, line, strchr(message, '"'));
        else if (starts_with(line + indent, "//"))
            add_comment(&out, line, indent);
        else
            add_code(&out, line, indent);
        free(line);
        source += whole + (source[whole] != '\0');
    }
    return text_take(&out);
}
