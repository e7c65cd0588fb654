#pragma once

namespace program {

struct multiply {
    template <class Item>
    __host__ __device__ Item operator()(Item a, Item b) const {
        return a * b;
    }
};

} // namespace program
