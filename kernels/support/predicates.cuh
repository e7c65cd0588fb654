// Function objects that adapters and spaces name. NVRTC reads this file too.
#pragma once

namespace cubtune {

// In place of a comparison of outputs.
struct bit_for_bit {};

template <class Item>
struct below {
    Item limit;

    __host__ __device__ bool operator()(const Item &item) const {
        return item < limit;
    }
};

} // namespace cubtune
