/* The axis values of the workloads whose names were read lately. A report reads each many times. */
#pragma once

#include "tuner/space/space.h"

/* One block, for free(). */
struct workload_memo *workload_memo_new(void);
bool workload_memo_find(const struct workload_memo *memo, const char *name, double values[MAX_AXES]);
/* May push another out. A very long name is not kept. */
void workload_memo_keep(struct workload_memo *memo, const char *name, const double values[MAX_AXES]);
