/* What CCCL's benchmarks build from their labels, from search_spaces/import/benchmarks.ini. Benchmarks are
 * named as there, without BENCHMARK_PREFIX. */
#pragma once

#include "tuner/space/ini_file.h"
#include "tuner/space/policy.h"

#define BENCHMARK_PREFIX "cub.bench."

enum { MAX_LABELS = 16, MAX_BENCHMARK_ENTRIES = 48 };

struct benchmark_label {
    const char *name;
    int64_t first;
    int64_t last;
    int64_t usual; /* For a name that lacks it; INACTIVE if it must be there. */
};

struct benchmark_entry {
    const char *name;
    const struct expr *expr;
    size_t field;    /* The parameter that it gives, or MAX_PARAMETERS. */
    unsigned labels; /* One bit for each on which it depends. */
};

/* One benchmark, as it applies to one target. */
struct benchmark {
    const struct target *target;
    struct benchmark_label labels[MAX_LABELS];
    size_t label_count;
    struct benchmark_entry entries[MAX_BENCHMARK_ENTRIES];
    size_t entry_count;
    struct arena arena;
};

bool benchmarks_load(struct ini_file *file, struct error *error);
/* The algorithm that it measures with these compile-time axes, or null. The caller frees it. */
char *benchmark_algorithm(const struct ini_file *file, const char *name, const char *axes);
/* Appends those whose names the algorithm's policies have. */
void benchmarks_of_algorithm(const struct ini_file *file, const char *algorithm, struct strings *names);

/* The file must outlive the benchmark. Close it after a failure too. */
bool benchmark_open(struct benchmark *benchmark, const struct ini_file *file, const char *name,
                    const struct target *target, struct error *error);
void benchmark_close(struct benchmark *benchmark);
/* The fields that these values of the labels give. The others are INACTIVE, and nothing is settled. */
void benchmark_build(const struct benchmark *benchmark, const int64_t *labels, struct policy *policy);
/* Finds labels that build the policy, or one near it. Returns how far off that is: zero if not at all. */
int64_t benchmark_find_labels(const struct benchmark *benchmark, const struct policy *policy,
                              int64_t labels[MAX_LABELS]);
