"""Querying and importing."""

import json
import sqlite3
import unittest
from contextlib import closing

import harness
from fabricate import HISTOGRAM, finalist, histogram_policy, load, recording, speedups, trial

SCAN = "cub.bench.scan.exclusive.sum"
VARIANT = "ipt_22.tpb_1024.ns_4.dcid_0.l2w_500.trp_1.ld_0"


class Queries(harness.Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        wrong = {"status": "wrong", "reason": "miscounted", "log": "first\nsecond \x1b[2J"}
        first = [
            *finalist(histogram_policy(512), speedups(1.3, b2048=0.9)),
            *finalist(histogram_policy(640), speedups(1.1, b32=0.9, b2048=0.99)),
            *finalist(histogram_policy(768), speedups(1.05)),
            trial(histogram_policy(704), {}, "search", **wrong),
        ]
        load(cls, "cubtune.db", first)
        default = HISTOGRAM["default_policy"].replace("=16", "=12")
        later = {"cccl_version": "3.6.0", "cccl_hash": "later", "default_policy": default}
        load(
            cls,
            "cubtune.db",
            finalist(histogram_policy(896), speedups(1.2), measured_at="2026-06-01T00:00:00Z"),
            **later,
        )
        load(
            cls,
            "cubtune.db",
            finalist(histogram_policy(128), speedups(1.5)),
            type="F32",
            arch=107,
            gpu_name="Other GPU",
        )

    def threads(self, *words):
        return [int(row["policy"].split(",")[0].split("=")[1]) for row in self.table("query", *words)]

    def test_plain_options_narrow_the_results(self):
        old = ["--cccl-version", "3.5", "--type", "int"]
        for words, expected in (
            (["histogram_even", "--type", "float", "--arch", "10.7", "--top", 1], [128]),
            ([*old, "--top", 4], [512, 640, 768, 512]),
            ([*old, "--stage", "confirm", "--workload", "Bins=2^11", "--max-regression", "2%"], [640, 768]),
            ([*old, "--stage", "confirm", "--max-regression", "2%"], [768]),
            (["--status", "Wrong,unsafe"], [704]),
            (["--gpu", "other", "--stage", "search"], [128]),
            (["--since", "2026-02", "--before", "2026-06-02"], [896]),
            (["--policy", "threads_per_block=640,mem_preference=cub::smem"], [640, 640]),
            (["--policy", "threads_per_block=64"], []),
            (["--run", 2, "--origin", "replayed"], [896, 896]),
            (["--origin", "measured"], []),
            (["--gpu", "'; DROP TABLE trials; --"], []),
        ):
            with self.subTest(words):
                self.assertEqual(self.threads(*words), expected)

    def test_text_marks_what_is_exported(self):
        self.assertRegex(
            self.cubtune("query", "--type", "F32").stdout, r"confirm +exported +1.500 +1.500 +threads_per_block=128"
        )

    def test_mistakes_are_named(self):
        for words, cause in (
            (["--status", "wrnog"], "did you mean 'wrong'"),
            (["--since", "24.12.2026"], "write a date as"),
            (["--trial", 1, "--type", "I32"], "takes no other conditions"),
            (["--trial", 999], "has no trial 999"),
        ):
            self.assertIn(cause, self.cubtune("query", *words, status=2).stderr)

    def test_one_candidate_in_full(self):
        number = self.table("query", "--status", "wrong")[0]["trial"]
        text = self.cubtune("query", "--trial", number).stdout
        self.assertRegex(text, r"reason +miscounted\n(.*\n)+Log:\n  first\n  second  \[2J\n")
        rows = self.table("query", "--trial", self.table("query", "--type", "F32")[0]["trial"])
        self.assertEqual({(row["speedup"], row["arch"]) for row in rows}, {(1.5, "sm_107")})
        self.assertEqual(len(rows), 8)

    def test_history_and_coverage(self):
        first, second = self.table("query", "--type", "I32", "--history")
        self.assertEqual((first["cccl_version"], first["winner_changes"]), ("3.5.0", None))
        self.assertEqual(second["winner_changes"], "threads_per_block 768 -> 896")
        self.assertEqual(second["default_changes"], "pixels_per_thread 16 -> 12")
        (row,) = self.table("query", "--coverage", "--type", "I32", "--cccl-version", "3.5.0")
        self.assertEqual((row["searched"], row["rejected"], row["confirmed"]), (4, 1, 3))
        self.assertAlmostEqual(row["share_searched"] * row["valid_points"], 4)

    def test_nvbench_files_hold_the_confirmed_times(self):
        export = ["export", "--type", "F32", "--format", "nvbench", "-o"]
        self.cubtune(*export, "tuned.json")
        self.cubtune(*export, "base.json", "--baseline")
        self.assertEqual({round(row["diff"], 4) for row in self.table("compare", "base.json", "tuned.json")}, {-0.3333})
        self.assertIn("REPLAYED", json.loads((self.folder / "tuned.json").read_text())["devices"][0]["name"])


class Imports(harness.Case):
    def meta_bench(self, name, rows, gpu="H100 80GB HBM3 (5120, 132, eccon)"):
        columns = 'ctk, cccl, gpu, variant, elapsed, center, bw, samples, "T{ct}", "OffsetT{ct}", "Elements{io}[pow2]"'
        with closing(sqlite3.connect(self.folder / name)) as db, db:
            db.execute("CREATE TABLE subbenches(algorithm, bench)")
            db.executemany("INSERT INTO subbenches VALUES (?, 'base')", [(SCAN,), ('never "ran"',)])
            db.execute(f'CREATE TABLE "{SCAN}.base"({columns})')
            insert = (
                f"INSERT INTO \"{SCAN}.base\" VALUES ('13.0', 'v3.5.0-12-gabc', ?, ?, 1, ?, 0.5, x'00', ?, 'I32', ?)"
            )
            db.executemany(insert, [(gpu, *row) for row in rows])
        return name

    def test_variants_become_final_policies_once_and_are_never_exported(self):
        hostile = "x*/ int y; //"
        times = {VARIANT: (1e-5, 8e-4), "base": (1e-5, 1e-3), hostile: (1e-6, 1e-4), "ipt_7": (1e-5, float("inf"))}
        rows = [
            (variant, time, "I64", size)
            for variant, pair in times.items()
            for time, size in zip(pair, ("16", "28"), strict=True)
        ]
        path = self.meta_bench("meta.db", [*rows, (VARIANT, 1e-5, "F32", "16")])
        before = (self.folder / path).read_bytes()
        self.assertIn("1 were left out", self.cubtune("import", path).stderr)
        self.assertIn("of which 0 are new", self.cubtune("import", path).stderr)
        self.assertEqual((self.folder / path).read_bytes(), before)

        _, row, failed = self.table("query", "scan_exclusive_sum", "--arch", 90, "--cccl-version", "3.5")
        self.assertEqual(
            (row["origin"], row["stage"], row["type"], failed["status"]), ("imported", "search", "I64", "dropped")
        )
        self.assertIn("threads_per_block=576,lookback.items_per_thread=11,", row["policy"])
        self.assertIn("kind=no_delay,lookback.lookback_delay.l2_write_latency=500", row["policy"])
        self.assertAlmostEqual(row["arithmetic_score"], 0.3797 + 0.6203 * 1.25, places=3)
        self.cubtune("export", status=1)

    def test_a_baseline_that_was_imported_alone_is_shown(self):
        self.cubtune("import", self.meta_bench("alone.db", [("base", 1e-5, "I32", "16")]), "--db", "base.db")
        self.assertEqual([row["stage"] for row in self.table("query", "--db", "base.db")], ["baseline"])

    def test_a_failure_imports_nothing(self):
        good = self.meta_bench("good.db", [("base", 1e-5, "I32", "16")])
        odd = self.meta_bench("odd.db", [("base", 1e-5, "I32", "16")], gpu="Prototype")
        self.assertIn("give it with --arch", self.cubtune("import", good, odd, "--db", "none.db", status=2).stderr)
        self.assertFalse((self.folder / "none.db").exists())
        self.cubtune("import", odd, "--arch", "sm_107", "--db", "ours.db")
        self.assertIn("cubtune merge", self.cubtune("import", "ours.db", "--db", "none.db", status=2).stderr)

    def test_an_imported_winner_seeds_a_search(self):
        labels = "ipt_21.tpb_352.ns_100.dcid_1.l2w_500.trp_1.ld_0"
        self.cubtune(
            "import",
            self.meta_bench("seed.db", [("base", 2e-5, "I32", "16"), (labels, 1e-5, "I32", "16")]),
            "--db",
            "s.db",
        )
        winner = self.table("query", "--db", "s.db")[0]["policy"]
        field = [
            trial(winner.replace("=100", f"={delay}"), {"elements=2^16": 1}, "search") for delay in range(0, 2000, 4)
        ]
        path = self.write("field.jsonl", recording(field, algorithm="scan_exclusive_sum"))
        self.cubtune("tune", "scan_exclusive_sum", "--replay", path, "--candidates", 1, "--db", "s.db")
        self.assertEqual(
            [row["policy"] for row in self.table("query", "--origin", "replayed", "--db", "s.db")], [winner]
        )

    @unittest.skipUnless(harness.SHARED.exists(), "the shared data is absent")
    def test_real_output_of_nvbench(self):
        files = [harness.SHARED / "data" / "nvbench" / f"scan_i32_{name}.json" for name in ("default", "tuned")]
        self.cubtune("import", *files, "--algorithm", "scan_exclusive_sum", "--policy", VARIANT, "--db", "n.db")
        (row,) = self.table("query", "--db", "n.db", "--workload", "elements=268435456")
        self.assertEqual((row["algorithm"], row["type"], row["arch"]), ("scan_exclusive_sum", "I32", "sm_90"))
        self.assertAlmostEqual(row["speedup_there"], 956.8 / 900.6, places=3)


if __name__ == "__main__":
    harness.main()
