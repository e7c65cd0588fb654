"""On a real sm_90 GPU: calls of many kinds give the same outputs with a drop-in of unusual policies as without."""

from concurrent.futures import ThreadPoolExecutor

import harness
import real_calls
from real_calls import ITEMS, ONESWEEP, REDUCE, RESULTS, RUNS, SCAN

BUILDS = {"plain": [], "folder": ["-Ituned"], "header": ["-include", "tuned.cuh"]}
EIGHT_BITS = ",".join(
    field for field in ONESWEEP.replace("radix_bits=10", "radix_bits=8").split(",") if "single_tile" not in field
)
THRUST = {
    "scan_exclusive_sum": (("I32", "I32", ITEMS, SCAN), ["exclusive_scan"]),
    "scan_inclusive": (("I32", "I32", ITEMS, SCAN), ["inclusive_scan"]),
    "scan_by_key": (RESULTS["scan_inclusive_by_key"][0], ["exclusive_scan_by_key"]),
    "scan_inclusive_by_key": (RESULTS["scan_inclusive_by_key"][0], ["inclusive_scan_by_key"]),
    "select_if": (RESULTS["partition_if"][0], ["copy_if"]),
    "select_unique": (("I32", "I32", f"{ITEMS},max_run=16", RUNS), ["unique_copy"]),
    "reduce_sum": (("I32", "I32", ITEMS, REDUCE), ["reduce"]),
    "reduce_argmin": (RESULTS["reduce_argmin"][0], ["min_element"]),
    "reduce_argmax": (RESULTS["reduce_argmax"][0], ["max_element"]),
    "radix_sort_keys": (("I32", "I64", f"{ITEMS},entropy=1", EIGHT_BITS), ["sort"]),
    "radix_sort_pairs": (("I32/I32", "I64", f"{ITEMS},entropy=1", EIGHT_BITS), ["sort_by_key"]),
    "merge": (RESULTS["merge"][0], ["merge"]),
    "merge_pairs": (RESULTS["merge_pairs"][0], ["merge_by_key"]),
    "find_if": (RESULTS["find_if"][0], ["find_if"]),
    "adjacent_difference": (RESULTS["adjacent_difference"][0], ["adjacent_difference"]),
}


class Case(harness.Case):
    def setUp(self):
        if not any(row["part"] == "gpu" and "sm_90," in row["detail"] for row in self.table("doctor")):
            self.skipTest("the made-up results are of sm_90")

    def compare_builds(self, command, expected):
        nvcc, *arguments = command
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda name: self.run_program(nvcc, *BUILDS[name], *arguments, "-o", name), BUILDS))
        plain = self.run_program("./plain").stdout.splitlines()
        self.assertEqual(len(plain), len(expected))
        for name in ("folder", "header"):
            with self.subTest(name):
                done = self.run_program(f"./{name}")
                self.assertEqual(done.stdout.splitlines(), plain)
                self.assertEqual(real_calls.reached(done.stderr), expected)


class RealCalls(Case):
    def test_outputs_stay_the_same(self):
        self.compare_builds(real_calls.export(self), real_calls.EXPECTED)


class Thrust(Case):
    def test_each_gets_its_policy_and_outputs_stay_the_same(self):
        command = real_calls.export(self, THRUST, harness.ROOT / "tests" / "gpu" / "thrust_calls.cu")
        self.compare_builds(command, real_calls.reaching(THRUST))


class Shipped(Case):
    def test_outputs_stay_the_same_with_the_shipped_drop_in(self):
        source = real_calls.SOURCES / "real_calls.cu"
        nvcc = [*self.toolchain("sm_90"), f"-I{real_calls.SOURCES}", "-DCUBTUNE_TRACE", source]
        flags = {"plain": [], "shipped": ["-include", harness.ROOT / "tunings" / "sm_90_drop_in.cuh"]}
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda name: self.run_program(*nvcc, *flags[name], "-o", name), flags))
        plain, shipped = (self.run_program(f"./{name}") for name in flags)
        self.assertEqual(shipped.stdout, plain.stdout)
        tuned = [call for call, algorithms in real_calls.reached(shipped.stderr).items() if algorithms]
        print(f"{len(tuned)} of {len(plain.stdout.splitlines())} calls are tuned")
        self.assertTrue(tuned)


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
