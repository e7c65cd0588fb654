/* What `cubtune export` can write. A format is one file in this folder, and one row of the table in
 * formats.c. */
#pragma once

#include "tuner/choice/choice.h"
#include "tuner/compile/pool.h"

struct export_request {
    struct db *db;
    const char *db_path;
    const struct choice *const *choices; /* By algorithm, type, offset type and architecture. */
    size_t count;
    const struct space *const *spaces; /* Those that a header offers whether or not they have results. */
    size_t space_count;
    bool baseline;           /* The default's times are wanted, rather than the winners'. */
    const char *cccl_folder; /* As the user named it, or null. */
    const char *folder;      /* For a format that fills one. */

    /* Only for a format that needs compilers. */
    struct pool *pool;
    const struct toolkit *toolkit;
    const struct cccl *cccl;
    const struct choice *const *all_choices; /* Of every target in the database, asked for or not. */
    size_t all_count;
};

/* What a program gets from the output. A --reason accepts the losses of that, and of nothing else. */
enum shipped { SHIPS_NOTHING, SHIPS_POLICIES, SHIPS_POLICIES_AND_FUNCTIONS };

struct export_format {
    const char *name;
    enum shipped ships;
    bool needs_compilers;
    bool edits_a_tree;   /* That of --cccl, whichever CCCL the results are of. */
    bool fills_a_folder; /* That of --output. Its text is a summary for stdout. */
    char *(*text)(const struct export_request *request, struct error *error); /* Null after a failure. */
};

/* Null if there is none of that name. */
const struct export_format *export_format_find(const char *name);
/* Separated by commas; the first is the default. */
char *export_format_names(void);
/* If the format ships policies, this first tells each verdict, and fails if there is nothing to ship. */
char *export_text(const struct export_format *format, const struct export_request *request,
                  struct error *error);
