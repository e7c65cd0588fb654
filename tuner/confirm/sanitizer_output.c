#include "tuner/confirm/sanitizer_output.h"

#include "kernels/support/abi.h"
#include "tuner/base/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static char *kind_of_finding(const char *line) {
    struct text kind = {0};
    for (const char *c = line; *c && *c != '<' && *c != '(' && !starts_with(c, " of size"); c++) {
        if (starts_with(c, "0x"))
            c += 1 + strspn(c + 2, "0123456789abcdef");
        else if (!isdigit((unsigned char)*c))
            text_add_bytes(&kind, c, 1);
    }
    return text_take(&kind);
}

/* The worker's own replies tell more of that. */
static bool is_about_the_ending(const char *line) {
    return starts_with(line, "Error: process didn't terminate successfully") ||
           starts_with(line, "Target application returned an error");
}

/* The tool prints its own errors like findings, and may go on to run the program unchecked. An error in a
 * kernel is always at some place. */
static bool is_complaint(const char *line) {
    return strstr(line, "Device not supported") || starts_with(line, "Internal Sanitizer") ||
           (starts_with(line, "Error: ") && !strstr(line, " at "));
}

static void read_tool_line(struct sanitizer_output *output, const char *line) {
    output->has_summary |= strstr(line, " SUMMARY: ") != NULL;
    /* A finding's first line starts at the margin, and its details are indented. */
    if (!*line || *line == ' ' || strstr(line, " SUMMARY: ") || starts_with(line, "COMPUTE-SANITIZER") ||
        is_about_the_ending(line))
        return;
    if (is_complaint(line)) {
        line += starts_with(line, "Error: ") ? strlen("Error: ") : 0;
        if (!output->complaint)
            output->complaint = xformat("%.*s", (int)strcspn(line, ".;"), line);
        return;
    }
    char *kind = kind_of_finding(line);
    if (!strings_contain(&output->findings, kind))
        strings_add(&output->findings, kind);
    free(kind);
}

static size_t count_replies(const char *text, enum cubtune_outcome outcome) {
    char *start = xformat("{\"outcome\":%d,", (int)outcome);
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, start)); at++)
        count++;
    free(start);
    return count;
}

struct sanitizer_output sanitizer_output_read(char *text) {
    static const char mark[] = "========= ";
    struct sanitizer_output output = {.text = text,
                                      .passed_runs = count_replies(text, CUBTUNE_OK),
                                      .has_wrong_run = count_replies(text, CUBTUNE_WRONG) > 0,
                                      .ran_out_of_memory = count_replies(text, CUBTUNE_NO_MEMORY) > 0};
    struct strings lines = {0};
    strings_split(&lines, text, "\n");
    for (size_t i = 0; i < lines.count; i++)
        if (starts_with(lines.items[i], mark))
            read_tool_line(&output, lines.items[i] + strlen(mark));
    strings_free(&lines);
    return output;
}

void sanitizer_output_free(struct sanitizer_output *output) {
    strings_free(&output->findings);
    free(output->complaint);
    free(output->text);
    *output = (struct sanitizer_output){0};
}
