"""Plan files, dry runs, shards, merging and Slurm scripts, with no GPU."""

import json
import os
import shutil
import statistics
import time

import harness
from fabricate import finalist, histogram_policy, landscape, load, recording, speedups

NIGHTLY = (harness.ROOT / "search_spaces" / "plans" / "nightly.ini").read_text()
REPLAY = ["tune", "histogram_even", "--replay", harness.RECORDING, "--strategy", "random"]


class Plans(harness.Case):
    def test_a_dry_run_shows_every_target_and_touches_nothing(self):
        done = self.cubtune(
            "tune", "--plan", "nightly", "--dry-run", "--jobs", 16, "--db", "dry.db", "--format", "json"
        )
        rows = json.loads(done.stdout)
        self.assertEqual({row["algorithm"] for row in rows}, {row["algorithm"] for row in self.table("list")})
        tour = self.table("tune", "--plan", "tour", "--dry-run")
        self.assertEqual([row["algorithm"] for row in tour], [row["algorithm"] for row in self.table("list")])
        self.assertNotIn("too short", done.stderr)
        seconds = [row["est_search_seconds"] + row["est_other_seconds"] for row in rows]
        usual_share = statistics.mode(seconds)
        exhausted = [row["est_candidates"] == row["points"] for row in rows]
        unused = sum(usual_share - spent for spent, ran_out in zip(seconds, exhausted, strict=True) if ran_out)
        self.assertAlmostEqual(sum(seconds) + unused, 8 * 3600, delta=len(rows))
        self.assertFalse((self.folder / "dry.db").exists() or (self.folder / "cubtune-out").exists())
        self.assertIn("too short", self.cubtune("tune", "reduce_sum", "--budget", "1m", "--dry-run").stderr)

    def test_a_dry_run_knows_what_makes_a_first_answer_dear_or_cheap(self):
        words = ["tune", "scan_inclusive", "segmented_sort", "--type", "I32,U32,F32", "--dry-run", "--jobs", 16]
        guarded, bare = (
            {(row["algorithm"], row["type"]): row["est_first_seconds"] for row in self.table(*words, "--guard", guard)}
            for guard in ("all", "off")
        )
        self.assertLess(guarded["scan_inclusive", "U32"], guarded["scan_inclusive", "F32"])
        self.assertLess(guarded["scan_inclusive", "F32"], guarded["segmented_sort", "F32"])
        self.assertLess(sum(bare.values()), sum(guarded.values()))

    def test_a_space_of_more_points_than_an_integer_holds_keeps_its_size(self):
        (row,) = self.table("tune", "batched_copy", "--type", "I32", "--dry-run")
        self.assertGreater(row["points"], 2**63)

    def test_the_common_calls_fit_their_hour(self):
        done = self.cubtune("tune", "--plan", "common_calls", "--dry-run", "--jobs", 16, "--format", "json")
        self.assertIn("U64/U32", [row["type"] for row in json.loads(done.stdout)])
        self.assertNotIn("too short", done.stderr)

    def test_every_algorithm_comes_before_the_rarer_types(self):
        rows = self.table("tune", "--all", "--type", "C32,F32,I32", "--dry-run")
        types = [row["type"].split("/")[0] for row in rows]
        self.assertEqual(types, sorted(types, key=["I32", "F32", "C32"].index))
        self.assertEqual(set(types), {"I32", "F32", "C32"})

    def test_until_counts_to_a_local_time(self):
        then = time.strftime("%H:%M", time.localtime(time.time() + 7200))
        (row,) = self.table("tune", "reduce_sum", "--type", "I32", "--until", then, "--dry-run")
        self.assertAlmostEqual(row["est_search_seconds"] + row["est_other_seconds"], 7170, delta=40)

    def test_a_mistake_gets_its_line_and_cause(self):
        mistakes = [
            ("budget =", "bugdet =", "did you mean 'budget'"),
            ("= 8h", "= overnight", "not a duration"),
            ("max-regression = 3%", "until = 07:00", "either 'budget' or 'until'"),
            ("priority = 2", "priorty = 2", "did you mean 'priority'"),
            ("[tune reduce_sum]", "[tune reduce_sun]", "did you mean 'reduce_sum'"),
            ("[tune reduce_sum]", "[reduce_sum]", "expected [sweep] or [tune ALGORITHM]"),
            ("types = I8,", "types = I7,", "unknown type"),
            ("offsets = I32, I64", "offsets = I32, I65", "unknown type"),
            ("priority = 2", "axis.bnis = 7", "did you mean 'bins'"),
            ("priority = 2", "weight = bnis=32:2", "did you mean 'bins'"),
            (
                "\n[tune reduce_sum]",
                "\n[tune histogram_even again]\naxis.bins = 7\n[tune reduce_sum]",
                "already in the plan",
            ),
        ]
        for right, wrong, cause in mistakes:
            with self.subTest(wrong):
                self.write("bad.ini", NIGHTLY.replace(right, wrong, 1))
                message = self.cubtune("tune", "--plan", "bad.ini", "--dry-run", status=2).stderr
                line = NIGHTLY[: NIGHTLY.index(right)].count("\n") + 1 + 2 * right.startswith("\n")
                self.assertIn(f"bad.ini:{line}: ", message)
                self.assertIn(cause, message)

    def test_a_section_needs_no_keys_and_options_win(self):
        plan = self.write("p.ini", "\ufeff[SWEEP]\r\nSearch_Time\t=\t1h ; each\r\n[Tune Reduce_Sum]\r\n")
        rows = self.table("tune", "--plan", plan, "--search-time", "100s", "--dry-run")
        (types,) = (row["types"].split() for row in self.table("list") if row["algorithm"] == "reduce_sum")
        self.assertEqual([(row["type"], row["est_search_seconds"]) for row in rows], [(name, 100) for name in types])

    def test_shards_share_the_targets(self):
        words = ["tune", "for_each", "merge", "find_if", "--type", "I8,F32", "--dry-run", "--shard"]
        shares = [[(row["algorithm"], row["type"]) for row in self.table(*words, f"{i}/4")] for i in (1, 2, 3, 4)]
        self.assertEqual(sorted(sum(shares, [])), sorted((r["algorithm"], r["type"]) for r in self.table(*words[:-1])))
        self.assertIn("I from 1 to N", self.cubtune(*words, "0/4", status=2).stderr)


class Budgets(harness.Case):
    def test_time_goes_to_the_target_that_is_still_improving(self):
        flat = recording(landscape(2000, lambda _: 1.0), type="I32")
        rising = recording(landscape(2000, lambda number: 1 + number / 10000), type="F32")
        path = self.write("two.jsonl", flat + rising.split("\n", 1)[1])
        self.cubtune("tune", "histogram_even", "--replay", path, "--budget", "200s", "--strategy", "exhaustive")
        seconds = {row["type"]: row["search_seconds"] for row in self.table("status")}
        self.assertGreater(seconds["F32"], 1.5 * seconds["I32"])
        self.assertAlmostEqual(sum(seconds.values()), 200, delta=1)

    def test_a_search_that_has_levelled_off_ends_early(self):
        path = self.write("flat.jsonl", recording(landscape(4000, lambda _: 1.1)))
        words = ["tune", "histogram_even", "--replay", path, "--strategy", "random", "--db", "flat.db"]
        self.assertIn("levelled off", self.cubtune(*words, "--budget", "200s").stderr)
        self.assertEqual(self.table("status", "--db", "flat.db")[0]["candidates"], 600)
        self.cubtune(*words, "--search-time", "50s")
        self.assertAlmostEqual(self.table("status", "--db", "flat.db")[0]["candidates"], 1100, delta=2)


class Merging(harness.Case):
    TABLES = ("spaces", "studies", "runs", "trials", "measurements", "acceptances")

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.shards = [f"{i}.db" for i in (1, 2, 3)]
        for i in (1, 2, 3):
            cls.cubtune(*REPLAY, "--shard", f"{i}/3", "--db", f"{i}.db")
        cls.cubtune(*REPLAY, "--db", "whole.db")

    def contents(self, db):
        return [self.sql(db, f"SELECT * FROM {table}") for table in self.TABLES]

    def test_merged_shards_export_what_one_run_does(self):
        self.cubtune("merge", *self.shards, "--db", "all.db")
        query = "SELECT policy, status, score FROM trials WHERE stage <> 'baseline' ORDER BY 1, 2, 3"
        self.assertEqual(self.sql("all.db", query), self.sql("whole.db", query))
        self.assertEqual(
            self.cubtune("export", "--db", "all.db").stdout, self.cubtune("export", "--db", "whole.db").stdout
        )

    def test_order_and_repetition_make_no_difference_and_sources_stay_as_they_are(self):
        before = [(self.folder / name).read_bytes() for name in self.shards]
        self.cubtune("merge", *self.shards, "--db", "a.db")
        self.cubtune("merge", *reversed(self.shards), "1.db", "--db", "b.db")
        self.assertIn("0 runs and 0 trials", self.cubtune("merge", "a.db", "b.db", "2.db", "--db", "b.db").stderr)
        self.assertEqual(self.contents("a.db"), self.contents("b.db"))
        self.assertEqual([(self.folder / name).read_bytes() for name in self.shards], before)

    def test_a_run_that_has_grown_adds_only_what_is_new(self):
        shutil.copy(self.folder / "1.db", self.folder / "early.db")
        self.sql("early.db", "DELETE FROM measurements WHERE trial > 50")
        self.sql("early.db", "DELETE FROM trials WHERE id > 50")
        self.sql("early.db", "UPDATE runs SET finished_at = NULL, candidates = NULL")
        self.cubtune("merge", "early.db", "--db", "grown.db")
        self.cubtune("merge", "1.db", "--db", "grown.db")
        self.assertEqual(self.contents("grown.db"), self.contents("1.db"))

    def test_a_failure_merges_nothing(self):
        shutil.copy(self.folder / "3.db", self.folder / "damaged.db")
        self.sql("damaged.db", "UPDATE studies SET origin = 'rumour'")
        self.cubtune("merge", "1.db", "--db", "kept.db")
        before = self.contents("kept.db")
        self.assertIn("damaged.db", self.cubtune("merge", "2.db", "damaged.db", "--db", "kept.db", status=2).stderr)
        self.assertEqual(self.contents("kept.db"), before)

    def test_sm107_results_and_consent_arrive_by_merging(self):
        rubin = load(self, "rubin.db", finalist(histogram_policy(1024), speedups(1.5, b32=0.95)), arch=107)
        self.cubtune("export", *rubin, "--max-regression", "6%", "--reason", "agreed in review")
        self.cubtune("merge", "whole.db", "rubin.db", "rubin.db", "--db", "both.db")
        self.assertIn("agreed in review", self.cubtune("export", "--db", "both.db", "--arch", "sm107").stdout)
        self.assertEqual(self.sql("both.db", "SELECT count(*) FROM acceptances"), [(1,)])

    def test_the_slurm_scripts_run_whatever_the_paths_hold(self):
        awkward = 'it\'s $(touch x) `y` "%j" */'
        shutil.copy(harness.RECORDING, self.write(f"{awkward}/r.jsonl", ""))
        self.cubtune(
            "slurm",
            "--all",
            "--replay",
            f"{awkward}/r.jsonl",
            "--strategy",
            "random",
            "--shards",
            2,
            "--out-dir",
            awkward,
        )
        sbatch = """#!/usr/bin/env python3
import json, os, re, subprocess, sys
print(json.dumps(sys.argv[1:]), file=sys.stderr)
last = re.search(r"--array=1-(\\d+)", open(sys.argv[-1]).read())
for task in range(1, int(last[1]) + 1 if last else 2):
    env = {**os.environ, "SLURM_ARRAY_TASK_ID": str(task)}
    subprocess.run(["bash", sys.argv[-1]], env=env, check=True, capture_output=True)
print("41;cluster")
"""
        self.write("bin/sbatch", sbatch).chmod(0o755)
        path = f"PATH={self.folder}/bin:{os.environ['PATH']}"
        calls = self.run_program("env", path, self.folder / awkward / "submit.sh", "-p", "a b").stderr.splitlines()
        self.assertEqual(json.loads(calls[1]), ["--parsable", "-p", "a b", "--dependency=afterany:41", "merge.sbatch"])
        self.assertEqual(
            (self.folder / awkward / "tuning.cuh").read_text(), self.cubtune("export", "--db", "whole.db").stdout
        )
        self.assertEqual(list(self.folder.rglob("x")), [])


if __name__ == "__main__":
    harness.main()
