/* One table of columns per record drives its SQL, its JSON and its freeing. */
#pragma once

#include "db/records.h"

enum column_type { COLUMN_TEXT, COLUMN_INTEGER, COLUMN_REAL, COLUMN_ENUM, COLUMN_SAMPLES };

struct column {
    const char *name;
    enum column_type type;
    size_t offset;
    const char *const *names;
};

/* Each ends in a null name, and leaves out the id. */
extern const struct column study_columns[], trial_columns[], measurement_columns[];

#define FIELD(type, record, column) (*(type *)((char *)(record) + (column)->offset))

/* False if the column has no such value. */
bool column_set_enum(const struct column *column, void *record, const char *name);
