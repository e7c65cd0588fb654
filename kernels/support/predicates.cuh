// Function objects that adapters and spaces name. NVRTC reads this file too.
#pragma once

namespace cubtune {

// In place of a comparison of outputs.
struct bit_for_bit {};

// In place of a user's `Make`; operators.cuh has their values.
struct any_values {};
struct factors {};

// The offsets of segments: multiples of a stride, or else those of a table.
template <class Offset>
struct offset_at {
    const Offset *table;
    Offset stride;

    __host__ __device__ Offset operator()(int segment) const {
        return table != nullptr ? table[segment] : segment * stride;
    }
};

template <class Item>
struct below {
    Item limit;

    __host__ __device__ bool operator()(const Item &item) const {
        return item < limit;
    }
};

} // namespace cubtune
