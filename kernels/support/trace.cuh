// A digest of kernel launches, for telling whether two candidates with the same code would do the same thing.
#pragma once

#include <cstdint>
#include <cstring>

#include <cuda_runtime_api.h>

namespace cubtune::support {

// FNV-1a. Padding inside an argument can make equal launches look different, which only costs a measurement.
class launch_trace {
public:
    void add_launch(const void *kernel, dim3 grid, dim3 block, size_t shared, void **arguments) {
        add(&kernel, sizeof kernel);
        add(&grid, sizeof grid);
        add(&block, sizeof block);
        add(&shared, sizeof shared);
        size_t count = 0;
        for (size_t offset = 0, size = 0; cudaFuncGetParamInfo(kernel, count, &offset, &size) == cudaSuccess;)
            add(arguments[count++], size);
        cudaGetLastError();
        is_known_ = is_known_ && count > 0;
    }

    void add_attribute(const cudaLaunchAttribute &attribute) {
        // The value is a union, of which only this member is known to be all that matters.
        is_known_ = is_known_ && attribute.id == cudaLaunchAttributeProgrammaticStreamSerialization;
        add(&attribute.val.programmaticStreamSerializationAllowed, sizeof(int));
    }

    // Zero if some launch could not be told in full.
    int64_t digest() const {
        return is_known_ ? static_cast<int64_t>(state_ >> 1U) : 0;
    }

private:
    void add(const void *bytes, size_t length) {
        for (size_t i = 0; i < length; i++)
            state_ = (state_ ^ static_cast<const unsigned char *>(bytes)[i]) * 0x100000001b3U;
    }

    uint64_t state_ = 0xcbf29ce484222325U;
    bool is_known_ = true;
};

} // namespace cubtune::support
