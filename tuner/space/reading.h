/* What the readers of a space's sections share. Each takes one entry; load.c says where it was if one fails.
 */
#pragma once

#include "tuner/space/includes.h"
#include "tuner/space/space.h"

typedef bool name_test(const struct space *space, const char *name);

struct reading {
    struct space *space;
    const char *path;       /* Of the entry's file. */
    struct ini_entry entry; /* A reader that finds fault with the section's own line points this at it. */
    struct type *own_types;
    size_t own_type_count;
    struct strings type_names;
    struct strings value_names;
    struct strings other_value_names;
    struct axis data;
    name_test *is_enumerator; /* Optional: admits a name that no parameter lists. */
};

typedef bool section_reader(struct reading *reading, struct error *error);

/* read_settings.c: what is to be called. */
section_reader read_setting, read_code, read_edit;
bool settings_complete(struct reading *reading, struct error *error);
/* An exported header has no aliases, so their meanings are written out. The text may be null. */
void expand_aliases(struct space *space, const char **text);

/* read_types.c */
section_reader read_type;
bool read_type_list(const struct reading *reading, struct strings *names, struct error *error);
bool lists_a_pair(const struct reading *reading);
bool types_complete(struct reading *reading, struct error *error);

/* read_reach.c: the function's other forms, and the drop-in header's hooks. The settings must be complete. */
section_reader read_form, read_drop_in, read_hook;
bool reach_complete(struct reading *reading, struct error *error);
/* Whether the entry lists forms or hooks for a call that a later file has changed. It is then left out. */
bool is_for_another_call(const struct assembly *assembly, const struct placed_entry *placed);

/* read_fields.c: the policy's fields, and formulas on them. */
section_reader read_parameter, read_derived, read_kept, read_start, read_formula;

/* read_axes.c */
section_reader read_axis;
bool axes_complete(struct reading *reading, struct error *error);

/* read_guards.c: the guards that all spaces share, and then the space's own. The axes must be complete. */
bool read_shared_guards(struct space *space, struct error *error);
section_reader read_guard;

bool has_value(const struct ini_entry *entry, struct error *error);
/* The CCCL_VERSION of a section such as [kept from 3.6], or zero for a plain one. */
bool read_since(struct reading *reading, long *since, struct error *error);

const char *space_keep(struct space *space, const char *text);
const char *space_keep_lower_case(struct space *space, const char *text);
