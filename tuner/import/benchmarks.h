/* What CCCL's benchmarks mean by their variants' names, from search_spaces/import/benchmarks.ini. */
#pragma once

#include "tuner/space/ini_file.h"
#include "tuner/space/policy.h"

bool benchmarks_load(struct ini_file *benchmarks, struct error *error);
/* The algorithm that a benchmark such as "cub.bench.scan.exclusive.sum" measures, or null. */
const char *benchmark_algorithm(const struct ini_file *benchmarks, const char *benchmark);
/* The first benchmark of that algorithm, or null. */
char *benchmark_of_algorithm(const struct ini_file *benchmarks, const char *algorithm);
/* The final policy of a variant such as "ipt_19.tpb_512". False if its labels don't tell all of it. */
bool benchmark_policy(const struct ini_file *benchmarks, const char *benchmark, const char *variant,
                      const struct target *target, struct policy *policy);
