// All of kernels/support in one file, for clang-tidy.
#include "reduce_sum.cu" // NOLINT(bugprone-suspicious-include): adapters are made to be included.
#include "support/fields.hpp"

#define CUBTUNE_RUNTIME_POLICY
#define CUBTUNE_TUNED_KERNELS
using cubtune_policy = cub::ReducePolicy;
using cubtune_candidate = cub::detail::reduce::policy_selector_from_types<T, unsigned, cuda::std::plus<>>;
extern cubtune_policy cubtune_current_policy;
extern bool cubtune_policy_was_read;
cubtune_policy cubtune_policy_from_values(const int64_t *values);

#include "support/fixture.cuh"
#include "support/subject.cuh"
