/* Reads the cccl_meta_bench.db of CCCL's own tuning scripts, without changing it. */
#pragma once

#include "tuner/base/error.h"

#include <jansson.h>

/* One variant of one benchmark, on one GPU and toolchain. */
struct bench_variant {
    const char *benchmark; /* "cub.bench.scan.exclusive.sum". */
    const char *variant;   /* "base", or labels such as "ipt_19.tpb_512". */
    const char *gpu;
    const char *toolkit;
    const char *cccl;
    const json_t
        *rows; /* Each has "axes", with the columns' own names, and "seconds" unless the run failed. */
};

/* Visits a benchmark's base before its other variants. */
bool cccl_bench_read(const char *path,
                     bool (*visit)(void *state, const struct bench_variant *variant, struct error *error),
                     void *state, struct error *error);
