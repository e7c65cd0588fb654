// An exported header with a CUB that has changed three of its four algorithms.
#include "tuning.cuh"

template <class Selector>
constexpr auto on_sm90 = Selector{}(cuda::compute_capability{9, 0});

template <class Selector>
constexpr bool tunes_nothing =
    cuda::std::is_same_v<decltype(on_sm90<Selector>), const cubtune::detail::changed>;

static_assert(tunes_nothing<cubtune::histogram_even<int>>);
static_assert(tunes_nothing<cubtune::adjacent_difference<int>>);
static_assert(on_sm90<cubtune::reduce_sum<int>>.multi_tile.threads_per_block == 608);

struct increment {
    __device__ void operator()(int &item) const {
        item++;
    }
};

cudaError_t call_both_ways(int *items) {
    if (const cudaError_t error = cubtune::ForEach(items, 1000, increment{}))
        return error;
    return cub::DeviceFor::ForEachN(items, 1000, increment{},
                                    cuda::execution::tune(cubtune::for_each<int>{}));
}
