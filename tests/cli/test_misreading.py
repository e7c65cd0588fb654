"""Nothing that is asked for is misread, dropped or overwritten."""

import gzip
import json
import math
import sqlite3
import struct
from contextlib import closing

import harness
from fabricate import finalist, histogram_policy, load, speedups


def nvbench(times, devices=(("Made-up GPU", 900),), noise=0.005):
    """`times` has the seconds at two sizes, for each device that ran."""

    def summary(tag, value):
        return {"tag": f"nv/cold/{tag}", "data": [{"name": "value", "value": str(value)}]}

    states = [
        {
            "device": device,
            "axis_values": [{"name": "Elements{io}", "type": "int64", "value": str(size)}],
            "summaries": [summary("time/gpu/mean", time), summary("sample_size", 400 if noise else 3)]
            + [summary("time/gpu/stdev/relative", noise)] * bool(noise),
        }
        for device, pair in times.items()
        for size, time in zip((2**16, 2**28), pair, strict=True)
    ]
    listed = [{"id": i, "name": name, "sm_version": version} for i, (name, version) in enumerate(devices)]
    return json.dumps({"devices": listed, "benchmarks": [{"name": "base", "devices": list(times), "states": states}]})


def npy(descr, form, values):
    header = f"{{'descr': '{descr}', 'fortran_order': False, 'shape': ({len(values)},), }}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + struct.pack(f"<{len(values)}{form}", *values)


class Results(harness.Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        trials = finalist(histogram_policy(512), speedups(1.2, b2048=2))
        load(cls, "cubtune.db", trials)
        load(cls, "other.db", trials)
        sums = "threads_per_block=256,items_per_thread=2"
        load(cls, "cubtune.db", finalist(sums, {"elements=2^20": 1}), algorithm="for_each", default_policy=sums)

    def test_no_input_or_database_is_overwritten(self):
        self.write("a.json", nvbench({0: (1, 2)}))
        self.write("s.ini", "[include histogram_even]\n")
        self.write("items.bin", bytes(range(256)))
        (self.folder / "link.json").symlink_to("a.json")
        for line in (
            "compare a.json a.json -o ./a.json",
            "compare a.json a.json -o link.json",
            "tune histogram_even --replay other.db.jsonl -o other.db.jsonl",
            "list --space s.ini -o s.ini",
            "report -o other.db",
            "tune reduce_sum --type I32 --axis data=items.bin --dry-run -o items.bin",
        ):
            with self.subTest(line):
                victim = self.folder / line.split()[-1]
                before = victim.read_bytes()
                self.assertIn("write the output elsewhere", self.cubtune(*line.split(), status=2).stderr)
                self.assertEqual(victim.read_bytes(), before)

    def test_an_unusable_output_fails_before_the_work(self):
        for path in ("absent/out.txt", ".", "new.db"):
            words = ["--replay", "other.db", "--db", "new.db", "-o", path]
            self.cubtune("tune", "histogram_even", *words, status=2)
            self.assertFalse((self.folder / "new.db").exists())
        refusal = self.cubtune("export", "-o", "absent/x.cuh", status=2).stderr
        self.assertEqual(refusal, "cubtune: can't write absent/x.cuh: No such file or directory\n")

    def test_the_outputs_name_gives_its_format(self):
        for line, start in (
            ("report -o x.html", "<!DOCTYPE html>"),
            ("query -o x.CSV", "trial,study,"),
            ("query --format json -o x.csv", "["),
        ):
            self.cubtune(*line.split())
            self.assertTrue((self.folder / line.split()[-1]).read_text().startswith(start), line)

    def test_what_would_be_ignored_is_refused_by_name(self):
        self.write("mine.ini", "[include reduce_sum]\n[algorithm]\nname = mine\n")
        self.write("plan.ini", "[tune histogram_even]\ntypes = I32\n")
        for line, status, cause in (
            ("report --avoid bins=2048 --format csv", 2, "--avoid"),
            ("export --baseline", 2, "--baseline"),
            ("export --type I32,F64", 1, "the type F64"),
            ("query -o x.html", 2, "no format 'html'"),
            ("compare a b --axis bins=4", 2, "--axis"),
            ("tune --plan plan.ini --space mine.ini --dry-run", 2, "--space mine.ini"),
            ("tune --all --type I32,F64 --replay other.db", 2, "--type F64"),
            ("query histgram_even", 2, "did you mean 'histogram_even'"),
            ("evidence histgram_even", 2, "did you mean 'histogram_even'"),
            ("query --policy thread_per_block=512", 2, "did you mean 'threads_per_block'"),
            ("query --policy mem_preference=SMEN", 2, "SMEM"),
            ("query --workload bnis=32", 2, "did you mean 'bins'"),
            ("query --workload data=sortde", 2, "did you mean 'sorted'"),
            ("query --since 2026-31-12", 2, "write a date as"),
            ("query --gpu Maed", 0, "they have Made-up GPU"),
            ("report --weight bnis=32:2", 2, "no axis 'bnis'"),
        ):
            with self.subTest(line):
                self.assertIn(cause, self.cubtune(*line.split(), status=status).stderr)

    def test_an_axis_is_for_the_targets_that_have_it(self):
        def score(*words):
            return next(row["score"] for row in self.table("report", *words) if row["algorithm"] == "histogram_even")

        self.assertAlmostEqual(score("--weight", "bins=2048:0", "--limit", "bins=32:1%"), 1.2)
        self.assertGreater(score(), 1.25)
        self.assertIn("to be avoided", self.cubtune("report", "--avoid", "bins=2048").stdout)
        rows = self.table("tune", "histogram_even", "reduce_sum", "--type", "I32", "--axis", "bins=64", "--dry-run")
        self.assertEqual({row["algorithm"]: row["workloads"] for row in rows}["histogram_even"], 8)


class Workloads(harness.Case):
    def plan(self, algorithm, item, *axes, status=0):
        words = [word for axis in axes for word in ("--axis", axis)]
        return self.cubtune("tune", algorithm, "--type", item, *words, "--dry-run", status=status).stderr

    def test_a_value_is_used_or_named(self):
        self.assertRegex(self.plan("reduce_sum", "I32", "elements=2^20,2^32"), r"out elements=2\^32: .*--offset I64")
        self.assertRegex(self.plan("histogram_even", "U8", "bins=64,512"), "out bins=512: .*levels_fit_the_type")
        told = self.plan("segmented_reduce", "F32", "segments=4,2^20", "segment=4,2^20")
        self.assertEqual(told.count("leaves out"), 1)
        self.assertIn("leaves out segments=2^20,segment=2^20", told)
        self.assertNotIn("leaves out", self.plan("segmented_reduce", "F32", "segments=2^20"))
        refusal = self.plan("segmented_reduce", "F32", "segments=4", "segment=100000000", status=2)
        self.assertIn("at_most_2_to_28_items", refusal)

    def test_a_value_outside_its_range_is_refused(self):
        for algorithm, axis, cause in (
            ("radix_sort_pairs", "entropy=7", "0.811, 1; not 7"),
            ("select_if", "percent=150", "from 0 to 100; not 150"),
            ("select_if", "percent=0.5", "whole numbers"),
            ("rle_encode", "max_run=0", "from 1 to"),
        ):
            self.assertIn(cause, self.plan(algorithm, "I32", axis, status=2))
        self.plan("radix_sort_keys", "I32", "entropy=0.2")

    def test_an_unknown_pair_is_told_in_brief(self):
        self.assertLess(len(self.plan("radix_sort_pairs", "C32", status=2)), 250)

    def test_a_file_of_another_format_or_type_is_refused(self):
        for name, contents, item, cause in (
            ("a.bin", gzip.compress(bytes(64)), "U8", "gzip"),
            ("a.bin", b"PAR1" + bytes(60), "I32", "Parquet"),
            ("a.bin", b"SQLite format 3\0", "I32", "a database"),
            ("a.dat", b"1\t2\n" * 8, "U8", "text"),
            ("a.dat", b'{"items": [1,2]}', "I32", "text"),
            ("a.npy", npy("<f4", "f", [1, 2]), "BF16", "not BF16"),
            ("a.npy", npy("<f2", "e", [1, 2]), "BF16", "not BF16"),
            ("a.npy", npy("<f8", "d", [1, 2]), "I128", "not I128"),
        ):
            with self.subTest(cause):
                self.write(name, contents)
                self.assertIn(cause, self.plan("radix_sort_keys", item, f"data={name}", status=2))

    def test_a_file_that_is_read_is_summed_up(self):
        for name, contents, item, summary in (
            ("a.npy", npy("<i2", "h", [-7, 300, 2]), "I16", "3 items of I16, from -7 to 300\n"),
            ("a.npy", npy("<u8", "Q", [2**64 - 1]), "U64", f"1 item of U64, from {2**64 - 1} to"),
            ("a.npy", npy("<f2", "e", [-1.5, math.nan, 96]), "F16", "from -1.5 to 96; warning: 1 is NaN"),
            ("a.npy", npy("<u2", "H", [0x3F80, 0xC020]), "BF16", "from -2.5 to 1\n"),
            ("a.npy", npy("<f8", "d", [math.nan] * 2), "F64", "2 items of F64; warning: all are NaN"),
            ("a.raw", b"1 2\n", "U8", "4 items of U8, from 10 to 50"),
        ):
            with self.subTest(summary):
                self.write(name, contents)
                self.assertIn(summary, self.plan("radix_sort_keys", item, f"data={name}"))


class OtherTools(harness.Case):
    def imported(self, *words):
        db = ["--db", f"{self._testMethodName}.db"]
        self.cubtune("import", *words, *db)
        return self.table("query", *db)

    def meta_bench(self, gpu, times):
        name = f"{gpu}.db"
        with closing(sqlite3.connect(self.folder / name)) as db, db:
            db.execute("CREATE TABLE subbenches AS SELECT 'other' AS algorithm, 'base' AS bench")
            db.execute('CREATE TABLE "other.base"(ctk, cccl, gpu, variant, center, "Elements{io}[pow2]", Odd)')
            db.executemany(
                "INSERT INTO \"other.base\" VALUES ('13.0', '3.5', ?, ?, ?, ?, 'x')",
                [(gpu, variant, time, str(16 + 4 * i)) for variant in times for i, time in enumerate(times[variant])],
            )
        return name

    def test_the_architecture_from_a_name(self):
        models = {"Quadro RTX 5000": "sm_75", "RTX 5000 Ada": "sm_89", "RTX 5090": "sm_120", "RTX A1000": "sm_86"}
        rows = self.imported(*(self.meta_bench(gpu, {"base": [1]}) for gpu in models))
        self.assertEqual({row["gpu_name"]: row["arch"] for row in rows}, models)

    def test_larger_sizes_weigh_more_in_any_benchmark(self):
        times = {"base": [1, 1, 1, 1], "small": [1 / 1.3, 1, 1, 1], "large": [1, 1, 1, 1 / 1.25]}
        rows = self.imported(self.meta_bench("H100", times))
        self.assertEqual(
            [(row["policy"], round(row["score"], 3), round(row["arithmetic_score"], 3)) for row in rows],
            [("large", 1.066, 1.071), ("small", 1.046, 1.052)],
        )

    def test_each_device_that_ran_is_a_study(self):
        host = (("Idle", 750), ("First", 900), ("Second", 1000))
        self.write("base.json", nvbench({1: (2, 2), 2: (3, 3)}, host))
        self.write("tuned.json", nvbench({1: (1, 1), 2: (1, 1)}, host))
        rows = self.imported("base.json", "tuned.json")
        found = {(row["gpu_name"], row["arch"], round(row["score"], 3)) for row in rows}
        self.assertEqual(found, {("First", "sm_90", 2), ("Second", "sm_100", 3)})
        self.assertIn("names no file", self.cubtune("import", "base.json", "--policy", "ipt_1", status=2).stderr)

    def test_a_run_on_one_device_is_compared_with_that_device(self):
        host = (("Made-up GPU", 900),) * 2
        self.write("all.json", nvbench({0: (1, 2), 1: (1, 2)}, host))
        self.write("one.json", nvbench({0: (1.5, 3)}, host))
        rows = self.table("compare", "all.json", "one.json", status=1)
        self.assertEqual(
            [(row["Device"], row["status"]) for row in rows], [("0", "SLOW")] * 2 + [("1", "ONLY REF")] * 2
        )

    def test_a_threefold_slowdown_is_never_unclear(self):
        for noise, rule in ((None, "cubtune"), (None, "nvbench"), (9, "cubtune")):
            self.write("ref.json", nvbench({0: (0.1, 0.1)}, noise=noise))
            self.write("cmp.json", nvbench({0: (0.3, 0.105)}, noise=noise))
            rows = self.table("compare", "ref.json", "cmp.json", "--rule", rule, status=1)
            self.assertEqual([row["status"] for row in rows], ["SLOW", "UNCLEAR"])


if __name__ == "__main__":
    harness.main()
