"""Every algorithm under the real compilers: its default, another candidate, and the header that exports that one."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import adapters
import harness
from candidates import POLICIES, SHAPES, type_of
from fabricate import finalist, recording

OWN_POLICIES = {
    "running_min_max": "algorithm=lookahead",
    "log_sum_exp": "items_per_thread=4",
    "hull": "multi_tile.threads_per_block=512",
    "by_least": "items_per_thread=3",
}
OWN_WORDS = [word for words, _ in adapters.OWN.values() for word in words]
STRICT = ["-Werror", "all-warnings", "-Xcompiler", "-Wall,-Wextra,-Werror"]


class Algorithms(harness.Case):
    spaces = adapters.SHIPPED | adapters.OWN

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.threads = ThreadPoolExecutor(os.cpu_count())
        cls.addClassCleanup(cls.threads.shutdown)
        cls.builds = dict(zip(cls.spaces, cls.threads.map(cls.compile, cls.spaces), strict=True))

    @classmethod
    def compile(cls, name):
        """The default is read from a build of it, on the way."""
        words = ["--policy", (POLICIES | SHAPES | OWN_POLICIES)[name]]
        words += ["--type", type_of(name)] * (name not in OWN_POLICIES)
        return cls.cubtune("compile", *cls.spaces[name][0], *words, "--arch", 90, "--format", "json", status=None)

    def test_each_builds_a_candidate_by_its_route(self):
        self.assertEqual(sorted(row["algorithm"] for row in self.table("list")), sorted(POLICIES))
        routes = {row["algorithm"]: row["route"] for row in self.table("list", "--all")}
        self.assertEqual(sorted(routes), sorted([*POLICIES, *SHAPES, "topk_keys", "topk_pairs"]))
        for name, done in self.builds.items():
            with self.subTest(name):
                self.assertEqual(done.returncode, 0, done.stderr)
                rows = json.loads(done.stdout)
                self.assertEqual({row["route"] for row in rows}, {routes.get(name, "nvrtc")})
                self.assertTrue(all(row["registers"] > 0 for row in rows))

    def study_of(self, name):
        rows = self.table("list", *self.spaces[name][0])
        axes = {
            row["name"]: row["values"].split(", ")[0] for row in rows if row["kind"] == "axis" and row["name"] != "data"
        }
        types = next(row["values"] for row in rows if row["name"] == "types").split(", ")
        item = next((known for known in types if known.startswith(type_of(name))), types[0])
        workload = ",".join(f"{axis}={value}" for axis, value in axes.items())
        policy = json.loads(self.builds[name].stdout)[0]["policy"]
        return recording(finalist(policy, {workload: 1.2}), algorithm=name, type=item, axes=workload.replace(",", ";"))

    def kernels_of(self, names):
        """Each adapter calls its exported function, and a marker's name tells the type of its default selector."""
        source = (
            adapters.PRELUDE
            + '#include "tuning.cuh"\ntemplate <class Selector, class Algorithm> __global__ void marker() {}\n'
        )
        for name in names:
            target = adapters.facts(self, self.spaces[name][0])
            types = f"{name}::T, {f'{name}::V, ' * ('/' in target['types'])}int"
            source += adapters.in_both_ways(name, self.spaces[name][1], target)
            source += f"template __global__ void marker<cubtune::detail::{name}_default<{types}>, {name}::problem>();\n"
            source += f"static_assert(cubtune::{name}<{types}>{{}}(cuda::compute_capability{{9, 0}}) != "
            source += f"cubtune::detail::{name}_default<{types}>{{}}(cuda::compute_capability{{9, 0}}));\n"
        if "merge_sort_keys" in names:
            source += '#include "forms.cu"\n'
        path = self.write(f"{names[0]}.cu", source)
        self.run_program(
            *self.toolchain("sm_90"), *STRICT, *adapters.INCLUDES, "-I.", "--extended-lambda", "-ptx", path
        )
        mangled = re.findall(r"\.entry (\w+)", path.with_suffix(".ptx").read_text())
        return self.run_program("c++filt", "--no-params", "--no-recurse-limit", *mangled).stdout.splitlines()

    def all_words(self):
        return ["--all", *OWN_WORDS]

    def replay_all(self):
        if (self.folder / "tuning.cuh").exists():
            return
        studies = [self.study_of(name) for name in self.spaces]
        path = self.write("all.jsonl", studies[0] + "".join(study.split("\n", 1)[1] for study in studies[1:]))
        self.cubtune("tune", *self.all_words(), "--replay", path, "--out-dir", ".")

    def test_each_exported_function_tunes_its_adapters_call_and_falls_back_on_cubs_own_selector(self):
        self.replay_all()
        halves = [list(self.spaces)[i::2] for i in range(2)]
        for names, kernels in zip(halves, self.threads.map(self.kernels_of, halves), strict=True):
            real = [kernel for kernel in kernels if not kernel.startswith("marker<")]
            for name in names:
                with self.subTest(name):
                    self.assertTrue(any(re.search(rf"::{name}_\w+_sm90_1\b", kernel) for kernel in real))
                    (marker,) = (kernel for kernel in kernels if kernel.endswith(f", {name}::problem>"))
                    selector = marker[len("marker<") : marker.rindex(",")]
                    if not selector.startswith("cubtune::"):  # The partitions' is converted.
                        self.assertTrue(any(selector in kernel for kernel in real), selector)

    def test_a_drop_in_header_reaches_the_call_of_each_algorithm_that_has_hooks(self):
        """The front end is enough: a deprecation, put where a policy is about to be used, names that policy.

        It warns only of code that can run on the device, which with -rdc=true is all of it."""
        self.replay_all()
        done = self.cubtune("export", *OWN_WORDS, "--format", "drop-in")
        left_out = set(re.findall(r"(\w+), .* is left out", done.stderr))
        hooked = re.findall(r"-DCUBTUNE_OFF_(\w+)", done.stdout)
        self.assertEqual(sorted([*hooked, *left_out]), sorted(self.spaces))
        manual = (harness.ROOT / "docs" / "drop-in.md").read_text()
        shipped = [name for name in hooked if name in POLICIES]
        self.assertEqual([name for name in shipped if f"`{name.removesuffix('_pairs')}" not in manual], [])
        marker = "template <class Policy> [[deprecated]] __host__ __device__ void reached() {}\n"
        self.write(
            "drop_in.cuh", marker + done.stdout.replace("size_t needed = 0;", "size_t needed = 0; reached<Tuning>();")
        )
        source = adapters.PRELUDE + '#include "other_calls.cu"\n'
        for name in self.spaces:
            target = adapters.facts(self, self.spaces[name][0])
            source += adapters.wrapped(name, self.spaces[name][1], target, "__VA_ARGS__")
        flags = ["-include", "drop_in.cuh", "--extended-lambda", "-fdevice-syntax-only", "-ptx", *adapters.INCLUDES]
        log = self.run_program(*self.toolchain("sm_90"), "-rdc=true", *flags, self.write("unchanged.cu", source)).stderr
        warnings = re.findall(r"warning #.*", log)
        self.assertEqual([warning for warning in warnings if "reached" not in warning], [])
        self.assertEqual([name for name in hooked if not re.search(rf"::{name}_([if]\d+_|range_)+sm90_1", log)], [])


class EveryShape(Algorithms):
    """The same for search_spaces/shapes. It takes minutes, so only on request."""

    spaces = adapters.NAMED

    def all_words(self):
        return list(self.spaces)


if __name__ == "__main__":
    harness.main(tests=["Algorithms"])
