// What an adapter makes its problem from: the workload's axes and the buffers that belong to it.
#pragma once

#include "support/device_memory.cuh"
#include "support/predicates.cuh"

#include <cstring>
#include <functional>
#include <memory>
#include <vector>

namespace cubtune {
namespace support {

inline constexpr size_t guard_bytes = 1024;

// What the checks of one run have found.
struct damage {
    unsigned long long wrong;     // Words or items.
    unsigned long long unwritten; // Wrong, and still poison.
    unsigned long long first_wrong_item;
    unsigned long long guard_bytes;
};

// An output, with `guard_bytes` on either side, and what it must hold after a run.
struct output_buffer {
    unsigned char *data;
    const unsigned char *expected;
    size_t bytes;
    size_t item_bytes;
    std::function<void(cudaStream_t, damage *)> compare; // Empty to compare bit for bit.
};

template <class Item, class Matches>
__global__ void match_kernel(const Item *actual, const Item *expected, size_t items, Matches matches,
                             damage *found) {
    const size_t stride = size_t{gridDim.x} * blockDim.x;
    for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < items; i += stride) {
        if (!matches(actual[i], expected[i])) {
            atomicAdd(&found->wrong, 1ULL);
            atomicMin(&found->first_wrong_item, i);
            return;
        }
    }
}

template <class Item, class Accepts>
__global__ void judge_kernel(const Item *actual, size_t items, Accepts accepts, damage *found) {
    const size_t stride = size_t{gridDim.x} * blockDim.x;
    for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < items; i += stride) {
        if (!accepts(actual[i], i)) {
            atomicAdd(&found->wrong, 1ULL);
            atomicMin(&found->first_wrong_item, i);
            return;
        }
    }
}

} // namespace support

// Device memory for as long as it is in scope. Not zeroed.
template <class Item>
class temporary {
public:
    explicit temporary(size_t items) : memory_{support::allocate(items * sizeof(Item))} {}

    Item *get() const {
        return reinterpret_cast<Item *>(memory_.get());
    }

private:
    support::device_memory memory_;
};

class workspace {
public:
    // What the workload points to lasts only while the problem is made.
    explicit workspace(const cubtune_workload &workload)
        : workload_{workload}, misalign_(workload.misalign) {}

    double axis(const char *name) const {
        return workload_.values[position_of(name)];
    }

    // The value of an axis of names.
    std::string label(const char *name) const {
        return workload_.labels[position_of(name)];
    }

    size_t count(const char *name) const {
        return static_cast<size_t>(axis(name));
    }

    uint64_t seed() const {
        return workload_.seed;
    }

    bool has_standard_data() const {
        return axis("data") == 0;
    }

    // The label of the axis `data`, for whoever honours it.
    std::string use_data() {
        uses_data_ = true;
        return label("data");
    }

    bool uses_data() const {
        return uses_data_;
    }

    const void *file() const {
        return workload_.file;
    }

    size_t file_bytes() const {
        return workload_.file_bytes;
    }

    // Shifts the buffers that follow by more items.
    void misalign(size_t items) {
        misalign_ += items;
    }

    // For a call that waits for the GPU between its launches. Its time then includes the host's part.
    void allow_waiting() {
        allows_waiting_ = true;
    }

    bool allows_waiting() const {
        return allows_waiting_;
    }

    // Ends where its allocation ends, so that memcheck sees a read past it.
    template <class Item>
    Item *input(size_t items) {
        traffic_bytes_ += items * sizeof(Item);
        return scratch<Item>(items + misalign_) + misalign_;
    }

    // For the reference's own use. Zeroed.
    template <class Item>
    Item *scratch(size_t items) {
        unsigned char *memory = memory_.emplace_back(support::allocate(items * sizeof(Item))).get();
        support::require(cudaMemset(memory, 0, items * sizeof(Item)), "clearing device memory");
        return reinterpret_cast<Item *>(memory);
    }

    // Poisoned before every run, and compared bit for bit with `expected` after it.
    template <class Item>
    Item *output(size_t items, const Item *expected, bit_for_bit /*matches*/ = {}) {
        const size_t bytes = items * sizeof(Item);
        const size_t shift =
            3 * misalign_ * sizeof(Item); // Not the input's shift: the two must be free to differ.
        unsigned char *data =
            scratch<unsigned char>(shift + bytes + 2 * support::guard_bytes) + shift + support::guard_bytes;
        outputs_.push_back(
            {data, reinterpret_cast<const unsigned char *>(expected), bytes, sizeof(Item), {}});
        traffic_bytes_ += bytes;
        return reinterpret_cast<Item *>(data);
    }

    // The same, but each item must satisfy `matches(actual, expected)`.
    template <class Item, class Matches>
    Item *output(size_t items, const Item *expected, Matches matches) {
        Item *data = output(items, expected);
        outputs_.back().compare = [=](cudaStream_t stream, support::damage *found) {
            support::match_kernel<<<1024, 256, 0, stream>>>(data, expected, items, matches, found);
        };
        return data;
    }

    // For an output with more than one right answer: each item must satisfy `accepts(item, position)`. That
    // may keep count in `tally`, which is zeroed before each check.
    template <class Item, class Accepts>
    Item *judged_output(size_t items, Accepts accepts, void *tally = nullptr, size_t tally_bytes = 0) {
        Item *data = output(items, static_cast<const Item *>(nullptr));
        outputs_.back().compare = [=](cudaStream_t stream, support::damage *found) {
            if (tally_bytes > 0)
                support::require(cudaMemsetAsync(tally, 0, tally_bytes, stream), "checking");
            support::judge_kernel<<<1024, 256, 0, stream>>>(data, items, accepts, found);
        };
        return data;
    }

    const std::vector<support::output_buffer> &outputs() const {
        return outputs_;
    }

    size_t traffic_bytes() const {
        return traffic_bytes_;
    }

    // For an algorithm that need not touch all of its buffers.
    void set_traffic_bytes(size_t bytes) {
        traffic_bytes_ = bytes;
    }

private:
    int position_of(const char *name) const {
        for (int i = 0; i < workload_.axis_count; i++)
            if (std::strcmp(workload_.names[i], name) == 0)
                return i;
        throw support::failure{CUBTUNE_LAUNCH_ERROR, std::string{"the adapter needs an axis named "} + name};
    }

    cubtune_workload workload_;
    size_t misalign_;
    size_t traffic_bytes_ = 0;
    bool uses_data_ = false;
    bool allows_waiting_ = false;
    std::vector<support::device_memory> memory_;
    std::vector<support::output_buffer> outputs_;
};

} // namespace cubtune
