/* Reads CUB's tuning headers as text: their policy structs, enumerations and selectors. */
#pragma once

#include "tuner/compile/toolchain.h"

#define TUNING_FOLDER "cub/device/dispatch/tuning"

struct tuning_header {
    char *name; /* As it is included. */
    char *text;
    char *code; /* See cpp_code_only(). */
};

struct tuning_headers {
    struct tuning_header *items;
    size_t count;
};

/* A definition, from its name to its closing brace. The pointers are into the header's code. */
struct definition {
    const struct tuning_header *header;
    const char *name;
    const char *open;
    const char *close;
};

/* Free them after a failure too. */
bool tuning_headers_read(struct tuning_headers *headers, const struct cccl *cccl, struct error *error);
void tuning_headers_free(struct tuning_headers *headers);

/* A struct or an enumeration, by a name such as "cub::detail::scan::policy_selector_from_types". */
bool definition_find(const struct tuning_headers *headers, const char *name, struct definition *definition);
/* Appends the type and the name of each data member. */
void definition_fields(const struct definition *definition, struct strings *types, struct strings *names);
/* Appends each, as "class T" or "bool Stable = false". None if it is no template. */
void definition_template_parameters(const struct definition *definition, struct strings *parameters);
/* Appends the types that the header's selectors return, without namespaces. */
void header_list_policies(const struct tuning_header *header, struct strings *policies);

/* Appends the pieces of a list that ends before `end`, split at the commas outside all brackets. */
void split_arguments(const char *start, const char *end, struct strings *arguments);
/* Returns the name of "a::b<x, y>", and appends its arguments. */
char *split_template_id(const char *text, struct strings *arguments);
