/* The schema, as the list of migrations that builds it. */
#pragma once

#include <stddef.h>

enum { APPLICATION_ID = 0x43554254 }; /* "CUBT" */

/* Entry i takes a database from version i to version i + 1. A released entry never changes. */
extern const char *const migrations[];
extern const size_t migration_count;
