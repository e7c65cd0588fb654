#include "tuner/base/colour.h"

#include "tuner/base/alloc.h"
#include "tuner/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) && terminal && strcmp(terminal, "dumb") != 0;
}

char *with_colour(const char *text) {
    static const char *const words[][2] = {{"FAST", GREEN},       {"faster", GREEN},    {"SLOW", RED},
                                           {"slower", RED},       {"wrong", RED},       {"unsafe", RED},
                                           {"missing", RED},      {"UNCLEAR", YELLOW},  {"REPLAYED", YELLOW},
                                           {"replayed", YELLOW},  {"imported", YELLOW}, {"DISTURBED", YELLOW},
                                           {"UNMEASURED", YELLOW}};
    char *coloured = xstrdup(text);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        char *word = xformat("%s%s" PLAIN, words[i][1], words[i][0]);
        char *next = replace_word(coloured, words[i][0], word);
        free(word);
        free(coloured);
        coloured = next;
    }
    return coloured;
}
