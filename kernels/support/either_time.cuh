// For the NVRTC route's host side, where a dispatch of CUB needs its policy as a constant. A space's [edits]
// put this in place of dispatch_compute_cap(). Types are then still made from the stand-in, which is CUB's
// default, while a call at run time gives the candidate's policy.
#pragma once

namespace cubtune::support {

template <class Selector, class Capability>
struct policy_at_either_time {
    __host__ __device__ constexpr auto operator()() const {
        return Selector{}(Capability{__CUDA_ARCH_LIST__ / 10});
    }
};

template <class Selector, class Capability, class Dispatch>
auto dispatch_at_either_time(Selector /*selector*/, Capability /*cc*/, Dispatch dispatch) {
    return dispatch(policy_at_either_time<Selector, Capability>{});
}

} // namespace cubtune::support
