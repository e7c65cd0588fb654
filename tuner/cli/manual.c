#include "tuner/cli/manual.h"

#include "tuner/base/files.h"
#include "tuner/base/template.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void escape_roff(struct text *out, const char *value) {
    for (const char *c = value; *c; c++)
        text_addf(out, "%s%c", *c == '-' || *c == '\\' ? "\\" : "", *c);
}

/* Within single quotes, and within the brackets of zsh's _arguments. */
static void escape_completion(struct text *out, const char *value) {
    for (const char *c = value; *c; c++)
        text_addf(out, *c == '\'' ? "'\\'%c" : strchr("[]:", *c) ? "\\%c" : "%c", *c);
}

bool print_manual(const struct subcommand *const *commands, size_t count, const char *path,
                  struct error *error) {
    char *template = file_read(path, 1 << 20, NULL, error);
    if (!template)
        return false;
    json_t *values = json_pack("{s:s}", "version", CUBTUNE_VERSION);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_add_item(values, "commands");
        char *listed = command_formats(commands[i]);
        char *formats = replace_all(listed, ",", "");
        free(listed);
        json_object_update_new(item,
                               json_pack("{s:s, s:s, s:s, s:s, s:s}", "name", commands[i]->name, "synopsis",
                                         commands[i]->synopsis, "summary", commands[i]->summary, "examples",
                                         commands[i]->examples, "formats", formats));
        describe_options(commands[i], item);
        free(formats);
    }
    char *text =
        template_expand(template, values, starts_with(template, ".TH") ? escape_roff : escape_completion);
    fputs(text, stdout);
    free(text);
    free(template);
    json_decref(values);
    return true;
}
