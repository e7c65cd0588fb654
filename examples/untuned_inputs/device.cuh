// Checked CUDA calls, and device memory that is kept from one input to the next.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>

inline void require(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
        std::exit(3);
    }
}

class device_buffer {
public:
    device_buffer() = default;
    device_buffer(const device_buffer &) = delete;
    device_buffer &operator=(const device_buffer &) = delete;
    ~device_buffer() {
        cudaFree(data_);
    }

    // Room for `count` items, which start `shift` items past an aligned address. Growing loses the contents.
    template <class T>
    T *items(size_t count, int shift = 0) {
        constexpr size_t step = size_t{256} << 20U; // Allocating is slow, so it is done seldom.
        const size_t needed = (count + shift) * sizeof(T);
        if (data_ == nullptr || needed > bytes_) {
            bytes_ = (needed / step + 1) * step;
            require(cudaFree(data_));
            require(cudaMalloc(&data_, bytes_));
        }
        return static_cast<T *>(data_) + shift;
    }

private:
    void *data_ = nullptr;
    size_t bytes_ = 0;
};

// For kernels that stride over their items.
constexpr int block_threads = 256;

inline unsigned blocks_for(long long count) {
    return static_cast<unsigned>(std::min(count / block_threads + 1, 4096LL));
}

template <class Visit>
__device__ void for_each_index(long long count, Visit visit) {
    const long long stride = static_cast<long long>(gridDim.x) * block_threads;
    for (long long i = static_cast<long long>(blockIdx.x) * block_threads + threadIdx.x; i < count;
         i += stride)
        visit(i);
}
