// Makes items, histogram levels and segment offsets on the GPU. The same arguments give the same data.
#pragma once

#include "device.cuh"

enum class values { uniform, normal, sorted, reversed, constant, zipf, few_distinct, long_runs };

enum class lengths {
    equal,
    uniform,
    log_normal,
    pareto,
    mostly_empty, // One segment in twenty has items.
    one_huge,     // One segment holds half of the items.
};

const char *name_of(values kind);
const char *name_of(lengths kind);

// Items from `lowest` up to, but without, `lowest + span`. The span is at most 2^32.
void make_items(int *items, int count, values kind, long long lowest, long long span, cudaStream_t stream);
void make_items(float *items, int count, values kind, cudaStream_t stream);

// The `bins + 1` levels of bins of unequal width, from 0 to `bins * mean_width`.
void make_levels(int *levels, int bins, int mean_width, cudaStream_t stream);

// The `segments + 1` offsets of segments that hold exactly `items` together.
void make_offsets(int *offsets, int segments, int items, lengths kind, device_buffer &scratch,
                  cudaStream_t stream);
