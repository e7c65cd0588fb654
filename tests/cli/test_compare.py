"""`compare` and `reconfirm`."""

import csv
import json
import unittest

import harness

DATA = harness.SHARED / "data"


def nvbench(rows, gpu="Made-up GPU"):
    """Rows are axes, microseconds and noise in percent."""

    def summary(tag, value):
        return {"tag": f"nv/cold/{tag}", "data": [{"name": "value", "type": "float64", "value": str(value)}]}

    states = [
        {
            "device": 0,
            "axis_values": [{"name": name, "type": "string", "value": value} for name, value in axes.items()],
            "summaries": [
                summary("time/gpu/mean", float(time) * 1e-6),
                summary("time/gpu/stdev/relative", float(noise) / 100),
                summary("sample_size", 400),
            ],
        }
        for axes, time, noise in rows
    ]
    return json.dumps({"devices": [{"id": 0, "name": gpu}], "benchmarks": [{"name": "base", "states": states}]})


class Files(harness.Case):
    def test_verdicts_unmatched_rows_and_the_exit_status(self):
        times = {"same": (1000, 1002), "fast": (1000, 900), "slow": (1000, 1050), "unclear": (5, 5.3)}
        for side, (name, only) in enumerate((("a.json", "gone"), ("b.json", "new"))):
            rows = [({"Case": case}, pair[side], 2) for case, pair in times.items()] + [({"Case": only}, 10, 1)]
            self.write(name, "\ufeff" + nvbench(rows, gpu=name))
        rows = self.table("compare", "a.json", "b.json", status=1)
        expected = {case: case.upper() for case in times} | {"gone": "ONLY REF", "new": "ONLY CMP"}
        self.assertEqual({row["Case"]: row["status"] for row in rows}, expected)
        done = self.cubtune("compare", "a.json", "b.json", "--max-regression", "6%")
        self.assertRegex(done.stdout, r"Case +Ref Time +Ref Noise +Cmp Time +Cmp Noise +Diff +%Diff +Status")
        self.assertIn("1 SAME, 1 FAST, 1 SLOW, 1 UNCLEAR, 1 ONLY REF, 1 ONLY CMP", done.stdout)
        self.assertIn("warning: these are from different GPUs", done.stderr)

    def test_bad_files_are_named(self):
        self.write("good.json", nvbench([({}, 1, 1)]))
        for text, message in (("{\n,", "bad.json:2: this is not JSON"), ("[]", "bad.json holds no cold times")):
            self.write("bad.json", text)
            self.assertIn(message, self.cubtune("compare", "good.json", "bad.json", status=2).stderr)

    @unittest.skipUnless(DATA.exists(), "the shared data is absent")
    def test_nvbenchs_rule_gives_the_published_verdicts(self):
        with open(DATA / "tables" / "scan_grid_constant_b200.csv") as file:
            table = list(csv.DictReader(file))

        def disagreements(cmp_time):
            self.write(
                "ref.json",
                nvbench([({"Row": str(i)}, row["ref_us"], row["ref_noise_pct"]) for i, row in enumerate(table)]),
            )
            self.write(
                "cmp.json",
                nvbench([({"Row": str(i)}, cmp_time(row), row["cmp_noise_pct"]) for i, row in enumerate(table)]),
            )
            rows = self.table("compare", "ref.json", "cmp.json", "--rule", "nvbench", "--max-regression", "none")
            return [
                tuple(row.values())[:3]
                for row, ours in zip(table, rows, strict=True)
                if row["status"] != ours["status"]
            ]

        # This row's times are rounded to 3175 and 3173 us. That makes its -0.04% into -0.063%, past a noise of 0.06%.
        self.assertEqual(disagreements(lambda row: row["cmp_us"]), [("I8", "I64", "32")])
        self.assertEqual(disagreements(lambda row: float(row["ref_us"]) * (1 + float(row["diff_pct"]) / 100)), [])

    @unittest.skipUnless(DATA.exists(), "the shared data is absent")
    def test_real_output_of_nvbench(self):
        rows = self.table("compare", *(DATA / "nvbench" / f"scan_i32_{name}.json" for name in ("default", "tuned")))
        (large,) = (row for row in rows if row["Elements{io}"] == "2^28")
        self.assertEqual((large["T{ct}"], large["status"]), ("I32", "FAST"))
        self.assertAlmostEqual(large["diff"], 900.6 / 956.8 - 1, places=3)


class Measured(harness.SimulatedCase):
    def setUp(self):
        self.words = ["--space", self.space(threads="128, 256, 1024", items="2, 8, 16"), "--type", "I32"]

    def test_two_policies_by_turns(self):
        rows = self.table("compare", "items=16", "items=2", *self.words, "--db", "live.db", status=1)
        by_size = {row["elements"]: row for row in rows if row["bins"] == "32"}
        self.assertEqual(by_size["2^28"]["status"], "SLOW")
        self.assertAlmostEqual(by_size["2^28"]["diff"], 0.3, delta=0.02)
        self.assertAlmostEqual(by_size["2^16"]["diff"], 1 / 1.3 - 1, delta=0.04)

    def test_stored_runs_and_reconfirming_after_an_upgrade(self):
        self.cubtune("tune", *self.words, "--candidates", 9, "--axis", "elements=2^24,2^28", "--guard", "off")
        self.cubtune("export", *self.words, "-o", "tuning.cuh")
        for sides in (["1:default", "run:1"], ["default", "tuning.cuh", *self.words, "--db", "live.db"]):
            statuses = {row["status"] for row in self.table("compare", *sides) if row["elements"] == "2^28"}
            self.assertEqual(statuses, {"FAST"})
        self.assertIn("no run 99", self.cubtune("compare", 1, 99, status=2).stderr)

        self.write("toolkit/include/cuda/std/__cccl/version.h", "#define CCCL_VERSION 3006000\n")
        rows = self.table("reconfirm", *self.words, "--guard", "off")
        self.assertEqual({(row["kind"], row["verdict"]) for row in rows}, {("policy", "holds"), ("dispatch", "holds")})
        self.assertIn("tuned with CCCL 3.6.0", self.cubtune("export", *self.words).stdout)
        rows = self.table("reconfirm", *self.words, status=1)
        self.assertEqual([row["verdict"] for row in rows], ["loses too much", "holds"])
        self.assertLess(rows[0]["worst_speedup"], 0.95)
        rows = self.table("reconfirm", *self.words, env={"SIM_FLAT": "1"}, status=1)
        self.assertNotIn("holds", {row["verdict"] for row in rows})
        self.cubtune("export", *self.words, status=1)


if __name__ == "__main__":
    harness.main()
