// Each Thrust algorithm that the manual says a drop-in reaches. It prints a digest of what each gives.
#include <thrust/adjacent_difference.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/merge.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include "../toolchain/reported_calls.cuh"

namespace {

struct is_rare {
    __device__ bool operator()(int item) const {
        return item == 999;
    }
};

// The call may give a number, which takes the place of its first output.
template <class Call>
void once(const char *name, Call call) {
    int *const output = below<int>(1000);
    report(name, output, [&](const void *storage, size_t &bytes) {
        bytes = 1;
        if constexpr (std::is_void_v<decltype(call(output))>) {
            if (storage)
                call(output);
        } else if (storage) {
            const int number = static_cast<int>(call(output));
            check(cudaMemcpy(output, &number, sizeof number, cudaMemcpyHostToDevice));
        }
        return cudaGetLastError();
    });
}

void run() {
    constexpr int half = items / 2;
    const auto on = thrust::device;
    const int *in = below<int>(1000);
    const int *keys = runs<int>();
    once("exclusive_scan", [&](int *out) { thrust::exclusive_scan(on, in, in + items, out); });
    once("inclusive_scan", [&](int *out) { thrust::inclusive_scan(on, in, in + items, out); });
    once("exclusive_scan_by_key",
         [&](int *out) { thrust::exclusive_scan_by_key(on, keys, keys + items, in, out); });
    once("inclusive_scan_by_key",
         [&](int *out) { thrust::inclusive_scan_by_key(on, keys, keys + items, in, out); });
    once("copy_if", [&](int *out) { thrust::copy_if(on, in, in + items, out, is_rare{}); });
    once("unique_copy", [&](int *out) { thrust::unique_copy(on, keys, keys + items, out); });
    once("reduce", [&](int *) { return thrust::reduce(on, in, in + items); });
    once("min_element", [&](int *) { return thrust::min_element(on, in, in + items) - in; });
    once("max_element", [&](int *) { return thrust::max_element(on, in, in + items) - in; });
    once("sort", [&](int *out) { thrust::sort(on, out, out + items); });
    once("sort_by_key", [&](int *out) {
        int *scrambled = odd<int>();
        thrust::sort_by_key(on, scrambled, scrambled + items, out);
    });
    once("merge", [&](int *out) { thrust::merge(on, keys, keys + half, keys, keys + half, out); });
    once("merge_by_key", [&](int *out) {
        thrust::merge_by_key(on, keys, keys + half, keys, keys + half, in, in + half, zeros<int>(), out);
    });
    once("find_if", [&](int *) { return thrust::find_if(on, in, in + items, is_rare{}) - in; });
    once("adjacent_difference", [&](int *out) { thrust::adjacent_difference(on, in, in + items, out); });
}

} // namespace

int main() {
    try {
        run();
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
