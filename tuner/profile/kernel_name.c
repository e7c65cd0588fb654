#include "tuner/profile/kernel_name.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

/* CUB_200700_900_NS, THRUST_300001_SM_900_NS or _V_300500_SM_900. */
#define VERSION_NAMESPACE "::(CUB|THRUST|_V)_([0-9]{6})_[A-Za-z0-9_]*"

static bool find(const char *pattern, const char *text, regmatch_t groups[3]) {
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED) != 0)
        return false;
    bool found = regexec(&regex, text, 3, groups, 0) == 0;
    regfree(&regex);
    return found;
}

/* Cuts a group out of each match, in place. */
static void erase(char *text, const char *pattern, size_t group) {
    regmatch_t groups[3];
    for (char *rest = text; find(pattern, rest, groups); rest += groups[0].rm_so)
        memmove(rest + groups[group].rm_so, rest + groups[group].rm_eo,
                strlen(rest + groups[group].rm_eo) + 1);
}

static char *tidy_argument(const char *start, size_t length) {
    char *copy = xformat("%.*s", (int)length, start);
    const char *text = trim(copy);
    const char *cast_end = *text == '(' ? strrchr(text, ')') : NULL;
    char *tidy = xstrdup(strcmp(text, "true") == 0                         ? "1"
                         : strcmp(text, "false") == 0                      ? "0"
                         : cast_end && isdigit((unsigned char)cast_end[1]) ? cast_end + 1
                                                                           : text);
    free(copy);
    return tidy;
}

/* `list` follows the opening bracket. */
static void split_arguments(const char *list, struct strings *arguments) {
    int depth = 0;
    for (const char *start = list, *c = list; *c && depth >= 0; c++) {
        depth += strchr("<([{", *c) ? 1 : strchr(">)]}", *c) ? -1 : 0;
        if (depth < 0 || (!depth && *c == ',')) {
            strings_add_owned(arguments, tidy_argument(start, (size_t)(c - start)));
            start = c + 1;
        }
    }
}

/* A wrapper is whatever stands before the kernel's own `cub`, and Thrust's is the same or none. */
static char *without_wrapper(const char *text, const char *own_scope) {
    static const char *const libraries[] = {"cub::", "thrust::"};
    char *result = xstrdup(text);
    for (size_t i = 0; i < COUNT_OF(libraries) && own_scope > text; i++) {
        char *wrapped = xformat("%.*s%s", (int)(own_scope - text), text, libraries[i]);
        char *shorter = replace_all(result, wrapped, libraries[i]);
        free(wrapped);
        free(result);
        result = shorter;
    }
    return result;
}

struct kernel_name kernel_name_parse(const char *demangled) {
    regmatch_t groups[3];
    struct kernel_name name = {.has_selector = strstr(demangled, "policy_selector") != NULL,
                               .is_tuned = strstr(demangled, "cubtune") != NULL};
    name.has_policy_chain = find("policy_hub|::[Pp]olicy_?[0-9]{3}", demangled, groups);
    if (find(VERSION_NAMESPACE, demangled, groups)) {
        long version = strtol(demangled + groups[2].rm_so, NULL, 10);
        name.cccl_version = version / 100000 * 1000000 + version / 100 % 1000 * 1000 + version % 100;
    }
    name.is_internal = find("^[^<]*cub(::detail::|" VERSION_NAMESPACE ")", demangled, groups);
    name.is_in_cub = find("^([^<]*::)?(cub::)", demangled, groups);
    char *text = without_wrapper(demangled, name.is_in_cub ? demangled + groups[2].rm_so : demangled);
    erase(text, VERSION_NAMESPACE, 0);
    erase(text, "(::__[0-9]+)::", 1);
    erase(text, "\\[abi:[A-Za-z0-9_]*\\]", 0);
    erase(text, ">( )>", 1);
    char *bracket = strchr(text, '<');
    if (bracket) {
        *bracket = '\0';
        split_arguments(bracket + 1, &name.arguments);
    }
    name.identifier = xstrdup(strrchr(text, ':') ? strrchr(text, ':') + 1 : text);
    free(text);
    return name;
}

struct kernel_name kernel_name_read(const char *mangled) {
    /* Under -rdc=true, nvcc puts the file's name before that of a static kernel. */
    const char *start = starts_with(mangled, "__nv_static_") ? strstr(mangled, "_ZN") : NULL;
    struct strings words = {0};
    strings_split(&words, "c++filt --no-params --no-recurse-limit --", " ");
    strings_add(&words, start ? start : mangled);
    char *output = process_output(&words);
    const char *demangled = output ? trim(output) : mangled;
    struct kernel_name name = kernel_name_parse(demangled);
    if (starts_with(demangled, "_ZN3cub"))
        name.is_in_cub = name.is_internal = true;
    free(output);
    strings_free(&words);
    return name;
}

void kernel_name_free(struct kernel_name *name) {
    free(name->identifier);
    strings_free(&name->arguments);
}
