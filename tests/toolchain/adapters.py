"""Many adapters in one file of C++, each in a namespace. Run by itself, it prints all of them for clang-tidy."""

import re
from pathlib import Path

import harness
from candidates import POLICIES, SHAPES, type_of

HERE = Path(__file__).resolve().parent
# The words that name a space, and the types of its target.
SHIPPED = {name: ([name], "float" if type_of(name) == "F32" else "int") for name in POLICIES}
NAMED = {name: ([name], "int") for name in SHAPES}
OWN = {
    "running_min_max": (["--space", harness.ROOT / "examples" / "running_min_max.ini"], "example::range"),
    "log_sum_exp": (["--space", harness.ROOT / "examples" / "log_sum_exp.ini"], "double"),
    "hull": (["--space", HERE / "hull.ini"], "example::range"),
    "by_least": (["--space", HERE / "by_least.ini"], "example::range"),
}
PRELUDE = """
#include "support/extrema.cuh"
#include "support/offset_iterators.cuh"
#include "support/operators.cuh"
#include "support/sort_shapes.cuh"
#include "support/wide_histograms.cuh"
#include "by_least.cuh"
#include "log_sum_exp.cuh"
#include <cub/cub.cuh>
#include <cub/device/device_find.cuh>
#include <cub/device/device_segmented_scan.cuh>
"""
INCLUDES = [f"-I{folder}" for folder in (harness.ROOT / "kernels", harness.ROOT / "examples", HERE)]


def facts(case, words):
    rows = case.table("list", *words)
    target = {row["name"]: row["values"] for row in rows if row["kind"] == "target"}
    return target | {"code": {row["name"]: row["values"] for row in rows if row["kind"] == "code"}}


def wrapped(name, item, target, function):
    aliases = "".join(f"using {alias} = {cpp};\n" for alias, cpp in target["code"].items())
    return f"""
#undef CUBTUNE_FUNCTION
#undef CUBTUNE_CALL
#define CUBTUNE_FUNCTION(...) {function}
#define CUBTUNE_CALL CUBTUNE_FUNCTION({target["calls"]})
namespace {name} {{
using T = {item};
using V = {"long" if target["types"].startswith("I32/I64") else "int"};
using OffsetT = int;
{aliases}#include "{target["adapter"]}" // NOLINT(bugprone-suspicious-include)
template cudaError_t call_cub(const problem &, const cuda::std::execution::env<> &);
}}
"""


def caller(name, suffix, target):
    call = f"cubtune::{target['function']}{suffix}{'<4, 3>' * ('Channels' in target['calls'])}"
    two_phase = f"""
    const auto in_two_phases = [](auto &...all) {{
        size_t bytes = 0;
        void *storage = &bytes;
        return {call}(nullptr, bytes, all...) ? cudaErrorUnknown : {call}(storage, bytes, all..., 0);
    }};
    if (const cudaError_t error = in_two_phases(cuda::std::get<I>(arguments)...))
        return error;""" * ("deterministic" not in name)
    return f"""
template <class Tuple, size_t... I>
cudaError_t {name}_both{suffix}(Tuple arguments, cuda::std::index_sequence<I...>) {{{two_phase}
    return {call}(cuda::std::get<I>(arguments)..., cuda::std::get<sizeof...(I)>(arguments));
}}
template <int..., class... Arguments>
cudaError_t {name}_call{suffix}(Arguments... all) {{
    using all_but_the_last = cuda::std::make_index_sequence<sizeof...(all) - 1>;
    return {name}_both{suffix}(cuda::std::tuple<Arguments...>{{all...}}, all_but_the_last{{}});
}}"""


def in_both_ways(name, item, target):
    """The adapter calls its exported functions with an environment, and in two phases if CUB can."""
    suffixes = ["", "Descending"] if "CUBTUNE_DESCENDING" in Path(target["adapter"]).read_text() else [""]
    return "".join(caller(name, suffix, target) for suffix in suffixes) + wrapped(name, item, target, f"{name}_call")


if __name__ == "__main__":
    harness.Case.setUpClass()
    by_adapter = {}
    for algorithm, (words, item) in (SHIPPED | NAMED | OWN).items():
        target = facts(harness.Case, words)
        by_adapter[target["adapter"]] = wrapped(algorithm, item, target, "__VA_ARGS__")
    print(PRELUDE + re.sub(r"(?m)^template cudaError_t.*", "", "".join(by_adapter.values())))
    harness.Case.doClassCleanups()
