/* The files in search_spaces/calls/, which tell what CUB's kernels and their arguments mean. */
#pragma once

#include "tuner/base/error.h"
#include "tuner/base/text.h"

#include <jansson.h>

/* A section is an object of its entries' texts, with its first word after the bracket as "name". */
struct call_rules {
    json_t *kernels; /* An array of sections. */
    json_t *calls;   /* Likewise. */
    json_t *types;   /* An object with those of types.ini. */
};

/* Free them after a failure too. */
bool call_rules_load(struct call_rules *rules, struct error *error);
void call_rules_free(struct call_rules *rules);

/* Whether an entry's list, separated by commas, has the word. */
bool section_lists(const json_t *section, const char *key, const char *word);
/* Appends the names of `template` or `parameters`. False if the list can't end after `count` of them. */
bool section_names(const json_t *section, const char *key, size_t count, struct strings *names);
/* Whether `facts`, an object of texts, meets all of the section's if.NAME and unless.NAME. */
bool section_admits(json_t *section, const json_t *facts);
/* Shell patterns, separated by |. */
bool matches_any(const char *patterns, const char *text);
/* What $ stands for in the first of the forms, separated by |, that fits. Null if none does, or `text` is. */
char *match_placeholder(const char *forms, const char *text);
/* The lines of the recorder's file `arguments`. */
char *readable_arguments(const struct call_rules *rules);
