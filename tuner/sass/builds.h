/* Compares what nvcc makes of the adapters: under two CCCL trees, or with and without an exported header. */
#pragma once

#include "tuner/compile/builder.h"
#include "tuner/sass/binary.h"
#include "tuner/sass/findings.h"

struct build_side {
    struct pool *pool;
    const char *header; /* The text of an exported header, whose functions are called; or null. */
};

/* Appends a finding for each target, in order. One that does not build is a finding with a trouble. */
bool builds_compare(const struct build_side sides[2], const struct target *targets, size_t count,
                    const struct disassembler *disassembler, struct sass_findings *findings,
                    struct error *error);
