// Just enough of CUDA, libcu++ and CUB for a simulated algorithm and its exported header to compile with g++.
#pragma once

#include <cstdint>
#include <type_traits>

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
#define __host__
#define __device__

using cudaError_t = int;
using cudaStream_t = void *;
inline constexpr cudaError_t cudaSuccess = 0;

namespace cuda {
struct compute_capability {
    int major;
    int minor;
    constexpr bool operator==(compute_capability other) const {
        return major == other.major && minor == other.minor;
    }
};
struct stream_ref {
    cudaStream_t stream;
};
struct get_stream_t {};
template <class Env>
stream_ref get_stream(const Env &);

namespace mr {
struct get_memory_resource_t {};
template <class Env>
int get_memory_resource(const Env &);
} // namespace mr

namespace execution {
struct __get_tuning_t {};
struct __get_requirements_t {};
template <class Selector>
Selector tune(Selector selector) {
    return selector;
}
} // namespace execution
// NOLINTEND(bugprone-reserved-identifier)

namespace std {
using ::std::int32_t, ::std::int64_t, ::std::uint32_t, ::std::is_integral_v, ::std::is_invocable_v,
    ::std::is_same_v, ::std::remove_cv_t, ::std::enable_if_t;

namespace execution {
template <class... Parts>
struct env {
    env(Parts... /*parts*/) {}
};
template <class Query, class Value>
struct prop {
    prop(Query, Value);
};
} // namespace execution
} // namespace std
} // namespace cuda

namespace cub {

enum class Flaw {
    none,
    harmless, // The same code and launches as none.
    silent,
    faults,
    spins,
    kills_worker,
    flaky,
    races,
    corrupts,
    rejected,
    kills_compiler
};

struct SimPolicy {
    int threads;
    int items;
    Flaw flaw;

    constexpr bool operator==(const SimPolicy &other) const {
        return threads == other.threads && items == other.items && flaw == other.flaw;
    }
};

namespace detail {
struct sim_default {
    constexpr SimPolicy operator()(cuda::compute_capability /*cc*/) const {
        return {256, 8, Flaw::none};
    }
};

// That of a CUB which has been tuned for sm_107.
struct sim_later_default {
    constexpr SimPolicy operator()(cuda::compute_capability cc) const {
        return cc == cuda::compute_capability{10, 7} ? SimPolicy{896, 13, Flaw::none} : sim_default{}(cc);
    }
};

inline cudaError_t ptx_compute_cap(cuda::compute_capability &cc) {
    cc = {__CUDA_ARCH_LIST__ / 100, __CUDA_ARCH_LIST__ / 10 % 10};
    return cudaSuccess;
}
} // namespace detail

// "Runs" by telling which policy it was given.
template <class T, class OffsetT, class... Parts>
cudaError_t Simulate(const T * /*in*/, SimPolicy *used, OffsetT /*items*/, int /*bins*/,
                     const cuda::std::execution::env<Parts...> & /*env*/) {
    cuda::compute_capability cc{};
    detail::ptx_compute_cap(cc);
    *used = detail::sim_default{}(cc);
    [[maybe_unused]] const auto apply = [&](auto part) {
        if constexpr (std::is_invocable_v<decltype(part), cuda::compute_capability>)
            *used = part(cc);
    };
    (apply(Parts{}), ...);
    return cudaSuccess;
}

} // namespace cub
