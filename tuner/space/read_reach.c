/* The further ways in which a program reaches a space's results: the other forms of its function, and the
 * hooks of a drop-in header. Both are declared in sections of their own, and take effect by being listed. */
#include "tuner/space/reading.h"

#include <string.h>
#include <strings.h>

struct key {
    const char *name;
    size_t offset;
    bool required;
};

static const struct key form_keys[] = {
    {"template", offsetof(struct form, function.template_parameters), true},
    {"parameters", offsetof(struct form, function.parameters), true},
    {"calls", offsetof(struct form, function.calls), false},
    {"measured", offsetof(struct form, function.measured), false},
    {NULL, 0, false},
};

static const struct key hook_keys[] = {
    {"cccl", offsetof(struct hook, cccl), true},
    {"class", offsetof(struct hook, class_name), true},
    {"header", offsetof(struct hook, header), true},
    {"after", offsetof(struct hook, after), false},
    {"borrows", offsetof(struct hook, borrows), false},
    {"namespace", offsetof(struct hook, scope), true},
    {"function", offsetof(struct hook, function), true},
    {"member", offsetof(struct hook, member), false},
    {"calls", offsetof(struct hook, calls), false},
    {"template", offsetof(struct hook, template_parameters), true},
    {"explicit", offsetof(struct hook, explicit_arguments), false},
    {"parameters", offsetof(struct hook, parameters), true},
    {"selector", offsetof(struct hook, selector), true},
    {"tuning", offsetof(struct hook, tuning), false},
    {"type", offsetof(struct hook, type), true},
    {"value", offsetof(struct hook, value), false},
    {"offsets", offsetof(struct hook, offsets), true},
    {"locals", offsetof(struct hook, locals), false},
    {"measured", offsetof(struct hook, measured), true},
    {"also", offsetof(struct hook, also), false},
    {"when", offsetof(struct hook, when), false},
    {NULL, 0, false},
};

static const struct key drop_in_keys[] = {
    {"hooks", offsetof(struct drop_in, hook_names), false},
    {"measured", offsetof(struct drop_in, measured), false},
    {"when", offsetof(struct drop_in, when), false},
    {"follows_code", offsetof(struct drop_in, follows_code), false},
    {"reorders", offsetof(struct drop_in, reorders), false},
    {NULL, 0, false},
};

static const char **key_place(void *record, const struct key *key) {
    return (const char **)((char *)record + key->offset);
}

static bool read_key(struct reading *reading, const struct key *keys, void *record, struct error *error) {
    const struct ini_entry *entry = &reading->entry;
    struct suggestion nearest = {.wrong = entry->key};
    for (const struct key *key = keys; key->name; key++) {
        suggest(&nearest, key->name);
        if (strcasecmp(key->name, entry->key) == 0) {
            *key_place(record, key) = space_keep(reading->space, entry->value);
            return has_value(entry, error);
        }
    }
    return FAIL(error, EXIT_BAD_INPUT, "unknown key '%s' in [%s]%s", entry->key, entry->section,
                nearest.hint);
}

static bool has_keys(const char *section, const char *name, const struct key *keys, void *record,
                     struct error *error) {
    for (const struct key *key = keys; key->name; key++)
        if (key->required && !*key_place(record, key))
            return FAIL(error, EXIT_BAD_INPUT, "[%s %s] lacks '%s'", section, name, key->name);
    return true;
}

static bool has_name(struct ini_entry *entry, struct error *error) {
    if (is_identifier(entry->detail))
        return true;
    entry->line = entry->section_line;
    return FAIL(error, EXIT_BAD_INPUT, "write [%s NAME]", entry->section);
}

static struct form *find_form(const struct space *space, const char *name) {
    for (size_t i = 0; i < space->form_count; i++)
        if (strcasecmp(space->forms[i].name, name) == 0)
            return &space->forms[i];
    return NULL;
}

static struct hook *find_hook(const struct drop_in *drop_in, const char *name) {
    for (size_t i = 0; i < drop_in->hook_count; i++)
        if (strcasecmp(drop_in->hooks[i].name, name) == 0)
            return &drop_in->hooks[i];
    return NULL;
}

bool read_form(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    struct form *form = find_form(space, reading->entry.detail);
    if (!form) {
        form = APPEND(space->forms, space->form_count);
        form->name = space_keep(space, reading->entry.detail);
    }
    return has_name(&reading->entry, error) && read_key(reading, form_keys, form, error);
}

bool read_hook(struct reading *reading, struct error *error) {
    struct drop_in *drop_in = &reading->space->drop_in;
    struct hook *hook = find_hook(drop_in, reading->entry.detail);
    if (!hook) {
        hook = APPEND(drop_in->hooks, drop_in->hook_count);
        hook->name = space_keep(reading->space, reading->entry.detail);
    }
    return has_name(&reading->entry, error) && read_key(reading, hook_keys, hook, error);
}

bool read_drop_in(struct reading *reading, struct error *error) {
    return read_key(reading, drop_in_keys, &reading->space->drop_in, error);
}

static bool is_entry(const struct ini_entry *entry, const char *section, const char *key) {
    return strcmp(entry->section, section) == 0 && (!key || strcasecmp(entry->key, key) == 0);
}

static bool changes_the_function(const struct ini_entry *entry) {
    return (is_entry(entry, "function", NULL) && !is_entry(entry, "function", "name") &&
            !is_entry(entry, "function", "forms") && !is_entry(entry, "function", "suffixes")) ||
           is_entry(entry, "axis", "argument") || is_entry(entry, "cub", "requires");
}

/* A hook has conditions of its own, which would not follow these. */
static bool changes_what_is_measured(const struct ini_entry *entry, bool follows_code) {
    return is_entry(entry, "algorithm", "adapter") || (is_entry(entry, "code", NULL) && !follows_code) ||
           is_entry(entry, "cub", "policy") || is_entry(entry, "cub", "default");
}

static bool file_follows_code(const struct assembly *assembly, const char *path) {
    for (const struct placed_entry *placed = assembly->entries; placed < assembly->entries + assembly->count;
         placed++)
        if (placed->path == path && is_entry(&placed->entry, "drop_in", "follows_code"))
            return strcasecmp(placed->entry.value, "true") == 0;
    return false;
}

bool is_for_another_call(const struct assembly *assembly, const struct placed_entry *placed) {
    const bool is_drop_in = is_entry(&placed->entry, "drop_in", NULL);
    if (!is_drop_in && !is_entry(&placed->entry, "function", "forms"))
        return false;
    const bool follows_code = file_follows_code(assembly, placed->path);
    for (const struct placed_entry *other = assembly->entries; other < assembly->entries + assembly->count;
         other++)
        if (other->path != placed->path && other->order > placed->order &&
            (changes_the_function(&other->entry) ||
             (is_drop_in && changes_what_is_measured(&other->entry, follows_code))))
            return true;
    return false;
}

static bool list_form(struct space *space, const char *name, struct error *error) {
    if (strcasecmp(name, "two_phase") == 0 || strcasecmp(name, "two_phase_without_storage") == 0) {
        space->two_phase = strcasecmp(name, "two_phase") == 0 ? TWO_PHASE : TWO_PHASE_WITHOUT_STORAGE;
        return !space->requirement ||
               FAIL(error, EXIT_BAD_INPUT, "[function] lists %s, but CUB's takes no requirements", name);
    }
    struct form *form = find_form(space, name);
    if (!form)
        return FAIL(error, EXIT_BAD_INPUT, "[function] lists the form '%s', but there is no [form %s]", name,
                    name);
    const struct function own = form->function;
    form->is_listed = true;
    if (!has_keys("form", name, form_keys, form, error))
        return false;
    form->function = space->function;
    form->function.template_parameters = own.template_parameters;
    form->function.parameters = own.parameters;
    form->function.calls = own.calls ? own.calls : space->function.calls;
    form->function.measured = own.measured ? own.measured : space->function.measured;
    expand_aliases(space, &form->function.measured);
    return true;
}

static bool list_hook(struct space *space, const char *name, struct error *error) {
    struct hook *hook = find_hook(&space->drop_in, name);
    if (!hook)
        return FAIL(error, EXIT_BAD_INPUT, "[drop_in] lists the hook '%s', but there is no [hook %s]", name,
                    name);
    hook->is_listed = true;
    return has_keys("hook", name, hook_keys, hook, error) &&
           (!hook->member || (hook->calls && hook->explicit_arguments) ||
            FAIL(error, EXIT_BAD_INPUT, "[hook %s] has a 'member', so it needs 'calls' and 'explicit'",
                 name)) &&
           (!space->function.value || hook->value ||
            FAIL(error, EXIT_BAD_INPUT, "[hook %s] lacks 'value', the type of the values", name));
}

static bool list_each(struct space *space, const char *list,
                      bool (*add)(struct space *, const char *, struct error *), struct error *error) {
    struct strings names = {0};
    strings_split(&names, list ? list : "", ",");
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++)
        ok = add(space, names.items[i], error);
    strings_free(&names);
    return ok;
}

bool reach_complete(struct reading *reading, struct error *error) {
    struct space *space = reading->space;
    if (space->drop_in.hook_names && !space->function.name)
        return FAIL(error, EXIT_BAD_INPUT, "[drop_in] needs a [function], whose rules it applies");
    const char *reorders = space->drop_in.reorders;
    if (reorders && strcmp(reorders, "T") != 0 &&
        (strcmp(reorders, "V") != 0 || !space->types.items[0].value))
        return FAIL(error, EXIT_BAD_INPUT, "[drop_in] reorders T, or the V of pairs, and not '%s'", reorders);
    const char *follows = space->drop_in.follows_code;
    if (follows && strcasecmp(follows, "true") != 0 && strcasecmp(follows, "false") != 0)
        return FAIL(error, EXIT_BAD_INPUT, "[drop_in] follows_code is true or false, and not '%s'", follows);
    expand_aliases(space, &space->drop_in.measured);
    return list_each(space, space->function.form_names, list_form, error) &&
           list_each(space, space->drop_in.hook_names, list_hook, error);
}
