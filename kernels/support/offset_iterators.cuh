// Segments' offsets as an array or behind an iterator, by the axis `offset_kind`. CUB's kernels need other
// numbers of registers for each.
#pragma once

#include "support/segments.cuh"

#include <cuda/iterator>

namespace cubtune {

template <class Offset>
struct any_offsets {
    const Offset *array; // Null where the iterator is meant.
    offset_at<Offset> at;

    // Returns `call(begins, ends)`.
    template <class Call>
    cudaError_t pass_to(Call call) const {
        if (array != nullptr)
            return call(array, array + 1);
        using iterator = cuda::transform_iterator<offset_at<Offset>, cuda::counting_iterator<int>>;
        return call(iterator{cuda::counting_iterator<int>{0}, at},
                    iterator{cuda::counting_iterator<int>{1}, at});
    }
};

// The iterator works them out if all segments have one length, as for the rows of a matrix, and otherwise
// reads them.
template <class Offset>
any_offsets<Offset> offsets_of(const workspace &space, segments<Offset> parts, size_t items) {
    const bool are_equal = parts.count * parts.longest == items;
    return {space.label("offset_kind") == "array" ? parts.offsets : nullptr,
            {are_equal ? nullptr : parts.offsets, static_cast<Offset>(parts.longest)}};
}

} // namespace cubtune
