/* This process's trace: a text file that is written through a mapping, so that a crash loses none of it.
 * docs/profiling.md describes its lines. Any thread may call these. */
#pragma once

#include <stdbool.h>

/* Creates a file of a new name in the folder. */
bool trace_open(const char *folder);
/* Appends a line. Once the disk is full, the trace says so and takes no more. */
void trace_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
