// Poisons outputs and temporary storage before a run, and inspects them and their guards after it.
#pragma once

#include "support/workspace.cuh"

#include <algorithm>

namespace cubtune::support {

// `Word` is the widest type that the buffer's alignment and length allow.
template <class Word>
__global__ void compare_kernel(const Word *actual, const Word *expected, size_t words, size_t item_bytes,
                               Word poison, damage *found) {
    unsigned long long wrong = 0;
    unsigned long long unwritten = 0;
    size_t first = 0;
    const size_t stride = size_t{gridDim.x} * blockDim.x;
    for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < words; i += stride) {
        const Word word = actual[i];
        if (word != expected[i]) {
            first = wrong++ == 0 ? i : first;
            unwritten += word == poison ? 1 : 0;
        }
    }
    if (wrong > 0) {
        atomicAdd(&found->wrong, wrong);
        atomicAdd(&found->unwritten, unwritten);
        atomicMin(&found->first_wrong_item, first * sizeof(Word) / item_bytes);
    }
}

// Launched with one thread per guard byte.
static __global__ void guard_kernel(const unsigned char *data, size_t bytes, unsigned char poison,
                                    damage *found) {
    if ((data - guard_bytes)[threadIdx.x] != poison || data[bytes + threadIdx.x] != poison)
        atomicAdd(&found->guard_bytes, 1ULL);
}

// No item of any type stays close to what it was: a float becomes a NaN, or huge.
static __global__ void sabotage_kernel(unsigned char *item, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        item[i] = item[i] == 0xff ? 0x7e : 0xff;
}

static __global__ void publish_kernel(const damage *found, damage *on_host) {
    *on_host = *found;
}

class checker {
public:
    explicit checker(cudaStream_t stream) : stream_{stream}, found_{allocate(sizeof(damage))} {
        require(cudaHostAlloc(&host_, sizeof(damage), cudaHostAllocMapped), "allocating pinned memory");
        reset();
    }

    // The poison changes with every run, so an unwritten byte can't keep passing for a right one.
    void poison(const workspace &space, unsigned char *temp, size_t temp_bytes) {
        poison_ = static_cast<unsigned char>(0x81 + (poison_ + 38) % 0x7e);
        for (const output_buffer &output : space.outputs())
            fill(output.data - guard_bytes, output.bytes + 2 * guard_bytes);
        // Temporary storage can run to gigabytes; state that a run must initialise is at its ends.
        const size_t all = temp_bytes + 2 * guard_bytes;
        const size_t end = size_t{16} << 20U;
        fill(temp - guard_bytes, std::min(all, end));
        if (all > end)
            fill(temp - guard_bytes + all - end, end);
    }

    // Damages the middle item of the nth output that holds any, counting from 1. Returns how many do.
    int sabotage(const workspace &space, int nth) const {
        int seen = 0;
        for (const output_buffer &output : space.outputs())
            if (output.bytes > 0 && ++seen == nth)
                sabotage_kernel<<<1, 1, 0, stream_>>>(output.data + output.bytes / output.item_bytes / 2 *
                                                                        output.item_bytes,
                                                      output.item_bytes);
        return seen;
    }

    void enqueue(const workspace &space, const unsigned char *temp, size_t temp_bytes) {
        for (const output_buffer &output : space.outputs()) {
            if (output.compare)
                output.compare(stream_, found());
            else if ((reinterpret_cast<uintptr_t>(output.data) |
                      reinterpret_cast<uintptr_t>(output.expected) | output.bytes) %
                         sizeof(uint64_t) ==
                     0)
                compare<uint64_t>(output);
            else
                compare<unsigned char>(output);
            guard_kernel<<<1, guard_bytes, 0, stream_>>>(output.data, output.bytes, poison_, found());
        }
        guard_kernel<<<1, guard_bytes, 0, stream_>>>(temp, temp_bytes, poison_, found());
        publish_kernel<<<1, 1, 0, stream_>>>(found(), host_);
        require(cudaGetLastError(), "running");
    }

    // Call once the stream has drained. Throws if the run was wrong.
    void judge(int run) {
        const damage seen = *host_;
        if (seen.wrong == 0 && seen.guard_bytes == 0)
            return;
        reset();
        std::string reason = "wrote outside its output or temporary storage";
        if (seen.guard_bytes == 0) {
            reason = seen.unwritten == seen.wrong ? "left its output unwritten" : "gave wrong output";
            reason += ", first near item " + std::to_string(seen.first_wrong_item);
        }
        throw failure{CUBTUNE_WRONG, reason + " (run " + std::to_string(run + 1) + ")"};
    }

private:
    damage *found() const {
        return reinterpret_cast<damage *>(found_.get());
    }

    void reset() {
        *host_ = {0, 0, ~0ULL, 0};
        require(cudaMemcpyAsync(found(), host_, sizeof(damage), cudaMemcpyHostToDevice, stream_), "checking");
        require(cudaStreamSynchronize(stream_), "checking");
    }

    void fill(unsigned char *start, size_t bytes) const {
        require(cudaMemsetAsync(start, poison_, bytes, stream_), "poisoning");
    }

    template <class Word>
    void compare(const output_buffer &output) const {
        const size_t words = output.bytes / sizeof(Word);
        const auto blocks = static_cast<unsigned>(std::min<size_t>(words / 512 + 1, 16384));
        compare_kernel<<<blocks, 512, 0, stream_>>>(
            reinterpret_cast<const Word *>(output.data), reinterpret_cast<const Word *>(output.expected),
            words, output.item_bytes, static_cast<Word>(0x0101010101010101U * poison_), found());
    }

    cudaStream_t stream_;
    device_memory found_;
    damage *host_ = nullptr;
    unsigned char poison_ = 0;
};

} // namespace cubtune::support
