// Two-phase scans, under a name that the build gives. Only WITH_FUNCTIONS knows of cubtune.
#include <cub/device/device_scan.cuh>
#ifdef WITH_THRUST
#include <thrust/device_ptr.h>
#include <thrust/scan.h>
#endif
#ifdef WITH_FUNCTIONS
#include "tuning.cuh"
#endif

#include <string>

#ifndef SCAN
#define SCAN scan
#endif

using scans = CUB_NS_QUALIFIER::DeviceScan;

extern "C" cudaError_t SCAN(const char *name, void *storage, size_t *bytes, int count) {
    const std::string call = name;
    int *items = nullptr;
    if (call == "int")
        return scans::ExclusiveSum(storage, *bytes, items, items, count);
    if (call == "float")
        return scans::ExclusiveSum(storage, *bytes, static_cast<float *>(nullptr), count);
    if (call == "unsigned")
        return scans::ExclusiveSum(storage, *bytes, static_cast<unsigned *>(nullptr), count);
    if (call == "maximum")
        return scans::ExclusiveScan(storage, *bytes, items, items, cuda::maximum<>{}, 0, count);
#ifdef WITH_THRUST
    if (call == "thrust") {
        const thrust::device_ptr<int> first{items};
        thrust::exclusive_scan(first, first + count, first);
        return cudaSuccess;
    }
#endif
#ifdef WITH_FUNCTIONS
    if (call == "function")
        return cubtune::ExclusiveSum(storage, *bytes, items, items, count);
    if (call == "function in place")
        return cubtune::ExclusiveSum(storage, *bytes, items, count, cudaStream_t{});
#endif
    return cudaErrorNotSupported;
}
