"""On a real GPU: every algorithm agrees with its reference, and both routes run a policy alike."""

import array
import os
import random
from concurrent.futures import ThreadPoolExecutor

import harness
from candidates import POLICIES, SHAPES, type_of

# Small, so that many run at once, and uneven.
SIZES = {"elements": "1000,3000001", "segments": "1,300,5001", "buffers": "1,5001"}


class OnAllCores(harness.Case):
    def launches(self, number, *words):
        axes = {
            row["name"]
            for row in self.table("list", *words[: 2 if words[0] == "--space" else 1])
            if row["kind"] == "axis"
        }
        sizes = [word for axis in axes & set(SIZES) for word in ("--axis", f"{axis}={SIZES[axis]}")]
        sizes += ["--axis", "bins=7,127,257"] * ("bins" in axes)
        rows = self.table("bench", *words, *sizes, "--launches", "--jobs", 2, "--db", f"{number}.db")
        (checks,) = self.sql(f"{number}.db", "SELECT checks FROM results WHERE stage = 'baseline'")[0]
        self.assertRegex(checks, r"corruption caught in ([1-9]) of \1 outputs")
        self.assertEqual({row["status"] for row in rows}, {"ok"})
        self.assertTrue(any(row["launches"] for row in rows))
        return rows

    def each(self, commands):
        with ThreadPoolExecutor(max(1, (os.cpu_count() or 2) * 3 // 4)) as threads:
            futures = [threads.submit(self.launches, f"{self.id()}{i}", *words) for i, words in enumerate(commands)]
            for words, future in zip(commands, futures, strict=True):
                with self.subTest(words):
                    rows = future.result()
                    print(
                        words[0],
                        words[2],
                        *sorted({row["route"] for row in rows}),
                        rows[-1]["launches"][:70],
                        flush=True,
                    )
                    yield words, rows


class Algorithms(OnAllCores):
    policies = POLICIES

    def test_both_routes_launch_the_same_grids_and_give_the_reference(self):
        routes = {row["algorithm"]: row["route"] for row in self.table("list", "--all")}
        commands = [[name, "--type", type_of(name), "--policy", policy] for name, policy in self.policies.items()]
        for words, rows in self.each(commands):
            by_route = {
                route: [row["launches"] for row in rows if row["route"] == route] for route in ("nvrtc", "nvcc")
            }
            self.assertEqual(by_route[routes[words[0]]], by_route["nvcc"])


class Shapes(Algorithms):
    policies = SHAPES

    def test_other_types_and_the_shapes_that_only_guards_have(self):
        ends = ["--axis", "bit_end=low,high"]
        levels = ["--axis", "levels=own,wide"]
        layouts = ["--axis", "layout=fixed,mostly_empty", "--axis", "offset_kind=iterator,array"]
        commands = [
            ["radix_sort_pairs_general", "--type", "U64/B12", "--offset", "I64", "--axis", "bits=1,44,64", *ends],
            ["radix_sort_keys_general", "--type", "I8", "--axis", "bits=3,8", *ends],
            ["radix_sort_keys_general", "--type", "F32", "--policy", SHAPES["radix_sort_keys_general"]],
            ["segmented_radix_sort_pairs_general", "--type", "I64/B3", "--axis", "bits=5,37", *ends],
            ["segmented_sort_pairs_general", "--type", "F32/I32", "--offset", "I64", "--axis", "offset_kind=array"],
            ["histogram_even_wide", "--type", "U8", "--axis", "bins=256", *levels],
            ["histogram_range_wide", "--type", "U8", "--axis", "bins=256", *levels],
            ["histogram_range_wide", "--type", "F32"],
            ["scan_inclusive_wide", "--type", "U8/U64"],
            ["reduce_sum_wide", "--type", "F32/F64", "--axis", "data=standard,sorted"],
            ["scan_exclusive_product", "--type", "I8"],
            ["scan_inclusive_max_by_key", "--type", "I64/F32"],
            ["segmented_reduce_min", "--type", "F16", *layouts],
            ["segmented_reduce_product", "--type", "F32", *layouts],
        ]
        self.assertEqual(len(list(self.each(commands))), len(commands))


class Own(OnAllCores):
    def test_examples_types_and_data(self):
        rng = random.Random(1)
        self.write("samples.bin", array.array("f", (rng.gauss(5, 2) for _ in range(100003))).tobytes())
        spaces = [*(harness.ROOT / "examples").glob("*.ini"), *(harness.ROOT / "tests" / "toolchain").glob("*.ini")]
        data = ["--axis", "data=skewed,single_bin,sorted,samples.bin"]
        commands = [["--space", path, "--offset", "I64"] for path in sorted(spaces)]
        commands += [[name, "--type", "F32", *data] for name in ("histogram_even", "scan_inclusive", "merge_sort_keys")]
        commands += [
            ["scan_exclusive_sum", "--type", "BF16"],
            ["radix_sort_keys", "--type", "I32", "--axis", "data=even_steps"],
            ["reduce_sum", "--type", "C32"],
            ["radix_sort_pairs", "--type", "F16/I128", "--offset", "I64"],
            ["histogram_even", "--type", "U8"],
            ["histogram_range", "--type", "CHAR"],
            ["scan_inclusive", "--type", "LL"],
            ["radix_sort_pairs", "--type", "ULL/LL"],
        ]
        self.assertEqual(len(list(self.each(commands))), len(commands))


class EveryType(OnAllCores):
    """Hundreds of builds, so only on request."""

    def test_every_key_type(self):
        commands = [
            [row["algorithm"], "--type", key]
            for row in self.table("list")
            for key in dict.fromkeys(name.split("/")[0] for name in row["types"].split())
        ]
        self.assertEqual(len(list(self.each(commands))), len(commands))


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU", tests=["Algorithms", "Own", "Shapes"])
