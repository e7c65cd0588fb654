/* The workloads whose names were read lately. A report reads each name many times over. */
#pragma once

#include "tuner/space/suite.h"

/* One block, for free(). */
struct workload_memo *workload_memo_new(void);
bool workload_memo_find(const struct workload_memo *memo, const char *name, struct workload *workload);
/* May push another out. A very long name is not kept. */
void workload_memo_keep(struct workload_memo *memo, const char *name, const struct workload *workload);
