#include "tuner/sass/listing.h"

#include "tuner/base/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SCHEDULE_SHIFT = 41, SCHEDULE_MASK = (1 << 17) - 1 }; /* Reuse flags lie above; the text has those. */

struct parser {
    struct listing *listing;
    size_t first;    /* Of this text's kernels. */
    size_t current;  /* One more than the index of the kernel whose code this is; or zero. */
    size_t costed;   /* Likewise, for the kernel whose resources come next. */
    bool is_padding; /* The last instruction is a NOP. */
};

static size_t find_or_add(struct parser *parser, const char *name, size_t length) {
    struct listing *listing = parser->listing;
    for (size_t i = parser->first; i < listing->count; i++)
        if (strlen(listing->kernels[i].name) == length &&
            strncmp(listing->kernels[i].name, name, length) == 0)
            return i + 1;
    APPEND(listing->kernels, listing->count)->name = xformat("%.*s", (int)length, name);
    return listing->count;
}

static int64_t figure(const char *line, const char *label) {
    return strstr(line, label) ? strtoll(strstr(line, label) + strlen(label), NULL, 10) : 0;
}

static char *tidy_instruction(const char *start, const char *end) {
    struct text text = {0};
    for (const char *c = start; c < end; c++)
        if (!isspace((unsigned char)*c) || (text.length && c + 1 < end && !isspace((unsigned char)c[1])))
            text_add_bytes(&text, isspace((unsigned char)*c) ? " " : c, 1);
    return text_take(&text);
}

static bool read_line(struct parser *parser, const char *line) {
    struct sass_kernel *kernel = parser->current ? &parser->listing->kernels[parser->current - 1] : NULL;
    if (starts_with(line, "Function : ")) {
        parser->current =
            find_or_add(parser, line + strlen("Function : "), strlen(line + strlen("Function : ")));
    } else if (starts_with(line, "Function ")) {
        parser->costed =
            find_or_add(parser, line + strlen("Function "), strcspn(line + strlen("Function "), ":"));
    } else if (starts_with(line, "REG:") && parser->costed) {
        kernel = &parser->listing->kernels[parser->costed - 1];
        kernel->registers = figure(line, "REG:");
        kernel->shared_bytes = figure(line, "SHARED:");
        kernel->stack_bytes = figure(line, "STACK:");
    } else if (starts_with(line, "/* 0x")) {
        if (kernel && !parser->is_padding)
            kernel->schedule =
                kernel->schedule * 1000003 + (strtoull(line + 3, NULL, 16) >> SCHEDULE_SHIFT & SCHEDULE_MASK);
    } else if (starts_with(line, "/*")) {
        const char *start = strstr(line + 2, "*/");
        const char *end = start ? strchr(start, ';') : NULL;
        if (!kernel || !end)
            return false;
        strings_add_owned(&kernel->code, tidy_instruction(start + 2, end));
        parser->is_padding = strcmp(kernel->code.items[kernel->code.count - 1], "NOP") == 0;
    }
    return true;
}

bool listing_parse(struct listing *listing, const char *text, struct error *error) {
    struct parser parser = {listing, .first = listing->count};
    struct strings lines = {0};
    strings_split(&lines, text, "\n");
    for (size_t i = 0; i < lines.count && !error->status; i++)
        if (!read_line(&parser, lines.items[i]))
            error_set(error, EXIT_ENVIRONMENT, "can't make sense of the disassembly at '%.100s'",
                      lines.items[i]);
    strings_free(&lines);
    for (struct sass_kernel *kernel = listing->kernels + parser.first;
         kernel < listing->kernels + listing->count; kernel++) {
        while (kernel->code.count && strcmp(kernel->code.items[kernel->code.count - 1], "NOP") == 0)
            free(kernel->code.items[--kernel->code.count]);
        if (!kernel->code.count)
            error_set(error, EXIT_ENVIRONMENT,
                      "the disassembly has no instructions for %.200s; is nvdisasm older than the compiler?",
                      kernel->name);
    }
    return !error->status;
}

void listing_free(struct listing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->kernels[i].name);
        strings_free(&listing->kernels[i].code);
    }
    free(listing->kernels);
    *listing = (struct listing){0};
}

const char *instruction_opcode(const char *instruction) {
    const char *opcode = instruction + (*instruction == '@' ? strcspn(instruction, " ") : 0);
    return opcode + (*opcode == ' ');
}
