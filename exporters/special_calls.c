#include "exporters/special_calls.h"

#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

static bool names(const char *condition, const struct formula *call) {
    char *without = replace_word(condition ? condition : "", call->name, "");
    const bool is_named = condition && strlen(without) < strlen(condition);
    free(without);
    return is_named;
}

static bool is_asked_about(const struct space *space, const struct formula *call) {
    bool is_named = names(space->function.measured, call) || names(space->drop_in.measured, call);
    for (size_t i = 0; i < space->form_count; i++)
        is_named |= space->forms[i].is_listed && names(space->forms[i].function.measured, call);
    for (size_t i = 0; i < space->drop_in.hook_count; i++)
        is_named |= space->drop_in.hooks[i].is_listed && names(space->drop_in.hooks[i].measured, call);
    return is_named;
}

void special_calls_declare(json_t *algorithm, const struct space *space) {
    const struct formulas *special = &space->special_calls;
    for (const struct formula *call = special->items; call < special->items + special->count; call++)
        json_object_update_new(json_add_item(algorithm, "special"),
                               json_pack("{s:s, s:o, s:b, s:[]}", "call", call->name, "formula",
                                         json_text(call->text), "is_asked_about", is_asked_about(space, call),
                                         "lacking"));
}

/* A guard input that happens to be such a call is one timing, of one size and one policy. */
static bool is_confirmed_on(const struct choice *choice, const struct formula *call) {
    const struct guarding *guarding = &choice_exported(choice)->guarding;
    for (size_t i = 0; i < guarding->count; i++)
        if (!guarding->timings[i].is_drawn &&
            workload_meets(&choice->target, &guarding->timings[i].workload, call))
            return true;
    return false;
}

void special_calls_add_target(json_t *algorithm, json_t *target, const struct choice *choice) {
    const struct formulas *special = &choice->target.space->special_calls;
    const json_t *calls = json_object_get(algorithm, "special");
    for (size_t i = 0; i < special->count; i++)
        if (!is_confirmed_on(choice, &special->items[i]))
            json_array_append(json_object_get(json_array_get(calls, i), "lacking"), target);
}

char *special_calls_expand(const struct space *space, const char *condition, const char *scope,
                           const char *offset_type) {
    const struct formulas *special = &space->special_calls;
    char *text = xstrdup(condition);
    for (const struct formula *call = special->items; call < special->items + special->count; call++) {
        char *constant = xformat("%s::%s_%s<T, %s%s>", scope, space->name, call->name,
                                 space->function.value ? "V, " : "", offset_type);
        char *expanded = replace_word(text, call->name, constant);
        free(constant);
        free(text);
        text = expanded;
    }
    return text;
}
