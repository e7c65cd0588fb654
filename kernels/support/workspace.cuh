// What an adapter makes its problem from: the workload's axes and the buffers that belong to it.
#pragma once

#include "support/failure.cuh"

#include <cstring>
#include <memory>
#include <vector>

namespace cubtune {
namespace support {

inline constexpr size_t guard_bytes = 1024;

struct device_free {
    void operator()(void *pointer) const {
        cudaFree(pointer);
    }
};
using device_memory = std::unique_ptr<unsigned char, device_free>;

inline device_memory allocate(size_t bytes) {
    void *pointer = nullptr;
    require(cudaMalloc(&pointer, bytes > 0 ? bytes : 1), "allocating device memory");
    return device_memory{static_cast<unsigned char *>(pointer)};
}

// An output, with `guard_bytes` on either side, and the bytes that it must hold after a run.
struct output_buffer {
    unsigned char *data;
    const unsigned char *expected;
    size_t bytes;
    size_t item_bytes;
};

} // namespace support

class workspace {
public:
    explicit workspace(const cubtune_workload &workload)
        : seed_{workload.seed}, misalign_(workload.misalign) {
        for (int i = 0; i < workload.axis_count; i++)
            axes_.emplace_back(workload.names[i], workload.values[i]);
    }

    double axis(const char *name) const {
        for (const auto &[known, value] : axes_)
            if (known == name)
                return value;
        throw support::failure{CUBTUNE_LAUNCH_ERROR, std::string{"the adapter needs an axis named "} + name};
    }

    size_t count(const char *name) const {
        return static_cast<size_t>(axis(name));
    }

    uint64_t seed() const {
        return seed_;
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
    Item *output(size_t items, const Item *expected) {
        const size_t bytes = items * sizeof(Item);
        const size_t shift =
            3 * misalign_ * sizeof(Item); // Not the input's shift: the two must be free to differ.
        unsigned char *data =
            scratch<unsigned char>(shift + bytes + 2 * support::guard_bytes) + shift + support::guard_bytes;
        outputs_.push_back({data, reinterpret_cast<const unsigned char *>(expected), bytes, sizeof(Item)});
        traffic_bytes_ += bytes;
        return reinterpret_cast<Item *>(data);
    }

    const std::vector<support::output_buffer> &outputs() const {
        return outputs_;
    }

    size_t traffic_bytes() const {
        return traffic_bytes_;
    }

private:
    uint64_t seed_;
    size_t misalign_;
    size_t traffic_bytes_ = 0;
    std::vector<std::pair<std::string, double>> axes_;
    std::vector<support::device_memory> memory_;
    std::vector<support::output_buffer> outputs_;
};

} // namespace cubtune
