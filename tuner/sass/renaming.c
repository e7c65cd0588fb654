#include "tuner/sass/renaming.h"

#include "tuner/sass/listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILES = 4,
    WIDEST = 4,               /* A 128-bit operand spans four registers. */
    REGISTERS = 256 + WIDEST, /* Room for such an operand at the last register. */
};

struct name {
    int file; /* R, UR, P or UP; -1 for any other text. */
    int number;
    size_t length;
};

static struct name name_at(const char *text, const char *at) {
    static const char *const prefixes[FILES] = {"R", "UR", "P", "UP"};
    for (int file = 0; file < FILES && (at == text || (!is_word_character(at[-1]) && at[-1] != '.'));
         file++) {
        const char *digits = at + strlen(prefixes[file]);
        char *end = NULL;
        long number = starts_with(at, prefixes[file]) && isdigit((unsigned char)*digits)
                          ? strtol(digits, &end, 10)
                          : -1;
        if (number >= 0 && number < REGISTERS - WIDEST && !is_word_character(*end))
            return (struct name){file, (int)number, (size_t)(end - at)};
    }
    return (struct name){-1, 0, 1};
}

/* In the order of the text, which for straight code is that of execution. */
struct writers {
    size_t of[FILES][REGISTERS]; /* Zero if nothing has written it. */
};

static int width_of(const char *instruction) {
    const char *opcode = instruction_opcode(instruction);
    size_t length = strcspn(opcode, " ");
    if (memmem(opcode, length, ".128", 4))
        return WIDEST;
    return memmem(opcode, length, ".64", 3) || memmem(opcode, length, ".WIDE", 5) ||
                   memmem(opcode, length, "F64", 3) || *opcode == 'D' || starts_with(opcode, "CS2R")
               ? 2
               : 1;
}

/* Results come first: any predicates, one register, and the predicates right after it. */
static bool follow(const char *const texts[2], size_t position, struct writers writers[2]) {
    const char *at[2] = {texts[0], texts[1]};
    struct name results[2][WIDEST];
    size_t result_count = 0;
    bool in_results = true;
    bool has_register = false;
    while (*at[0] || *at[1]) {
        const struct name names[2] = {name_at(texts[0], at[0]), name_at(texts[1], at[1])};
        bool is_guard = *texts[0] == '@' && at[0] < texts[0] + strcspn(texts[0], " ");
        if (names[0].file != names[1].file || (names[0].file < 0 && *at[0] != *at[1]))
            return false;
        in_results &= *at[0] != '[' && !(names[0].file >= 0 && names[0].file < 2 &&
                                         (has_register || (result_count && strstr(texts[0], "SETP"))));
        if (names[0].file >= 0 && in_results && !is_guard && result_count < WIDEST) {
            has_register |= names[0].file < 2;
            results[0][result_count] = names[0];
            results[1][result_count++] = names[1];
        } else if (names[0].file >= 0 && writers[0].of[names[0].file][names[0].number] !=
                                             writers[1].of[names[1].file][names[1].number]) {
            return false;
        }
        at[0] += names[0].length;
        at[1] += names[1].length;
    }
    for (size_t i = 0; i < 2 * result_count; i++) {
        const struct name *result = &results[i % 2][i / 2];
        for (int part = 0; part < (result->file < 2 ? width_of(texts[0]) : 1); part++)
            writers[i % 2].of[result->file][result->number + part] =
                1 + (position * WIDEST + i / 2) * WIDEST + (size_t)part;
    }
    return true;
}

bool is_renaming(const struct strings *a, const struct strings *b) {
    struct writers writers[2] = {0};
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (!follow((const char *[]){a->items[i], b->items[i]}, i, writers))
            return false;
    return a->count == b->count;
}
