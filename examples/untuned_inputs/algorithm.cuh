// What a file in algorithms/ is given, and how it makes itself known.
#pragma once

#include "comparison.cuh"

struct session {
    session(cudaStream_t stream, double scale, double effort)
        : stream{stream}, scale{scale}, compare{stream, effort} {}

    cudaStream_t stream;
    double scale;
    comparison compare;
    device_buffer keys_in, keys_out, values_in, values_out;
    device_buffer bounds; // Levels or offsets.
    device_buffer temporary;
};

// Each file defines one, so the program has the algorithms that it is linked with.
struct algorithm {
    using function = void (*)(session &, results &);

    algorithm(const char *name, function run) noexcept : name{name}, run{run} {
        const algorithm **place = &first;
        while (*place != nullptr)
            place = &(*place)->next;
        *place = this;
    }

    static inline const algorithm *first = nullptr;
    mutable const algorithm *next = nullptr;
    const char *name;
    function run;
};
