"""The morning after, and the questions that people ask of past results."""

import csv
import json
import re

import harness
from fabricate import finalist, histogram_policy, load, recording, speedups, trial

NARROW = {"COLUMNS": ""}  # Not a terminal, so 100 columns.
P = histogram_policy


def function(threads, figures, **fields):
    """That policy up to 256 bins, and CUB's default beyond."""
    rules = {"policies": [P(threads)], "rules": [{"policy": 0, "above": {}, "up_to": {"bins": 256}}]}
    return trial(json.dumps(rules, separators=(",", ":")), figures, kind="dispatch", **fields)


def by_bins(few, many):
    return {name: few if "bins=32" in name else many for name in speedups(1)}


class Explanations(harness.Case):
    def test_a_function_that_gains_too_little_is_named(self):
        trials = [*finalist(P(1024), by_bins(1.6, 0.9)), function(1024, by_bins(1.02, 1), width=0.05)]
        load(self, "cubtune.db", trials)
        report = " ".join(self.cubtune("report").stdout.split())
        self.assertIn("Nor is a dispatching function clearly faster: the best scores 1.010 (", report)

    def test_a_default_that_a_handful_of_candidates_left_standing_needs_time(self):
        trials = [trial(P(64 * i), speedups(0.9), "search", wall_seconds=10) for i in range(1, 17)]
        trials += [trial(P(64 * i), speedups(0.9)) for i in range(1, 17)]
        path = self.write("slow.jsonl", recording(trials))
        for db, words, need in (
            ("hurried.db", ["--budget", "35s"], "time"),
            ("asked.db", ["--candidates", 3], "no"),
            ("ample.db", ["--budget", "1h"], "no"),
        ):
            self.cubtune("tune", "histogram_even", "--replay", path, "--db", db, *words)
            report = self.cubtune("report", "--db", db).stdout
            self.assertRegex(report, rf"default, REPLAYED +{need}\n")
            self.assertEqual("only a few candidates" in " ".join(report.split()), need == "time")

    def test_a_confirmation_that_was_skipped_says_why(self):
        load(self, "skipped.db", [*finalist(P(512), speedups(1.2)), *finalist(P(640), speedups(1.1))])
        change = "UPDATE trials SET status = 'skipped', reason = 'no time' WHERE stage = 'confirm' AND policy = ?"
        self.sql("skipped.db", change, P(640))
        rows = self.table("query", "--db", "skipped.db", "--why")
        self.assertEqual([row["standing"] for row in rows], ["exported", "not confirmed"])
        self.assertIn("was not completed: no time.", rows[1]["why"])


class Night(harness.Case):
    """I32 gets a policy, F32 a function, I64 keeps the default, and F64 is not reached."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        integers = [
            *finalist(P(512), speedups(1.2, b2048=0.98)),
            *finalist(P(544), speedups(1.21, b2048=0.96)),  # A near twin.
            *finalist(P(640), speedups(1.5, b2048=0.93)),
            *finalist(P(768), speedups(2.2, b32=0.2)),
            *finalist(P(256), speedups(1.1)),
            trial(P(704), {}, "search", status="wrong", reason="miscounted"),
        ]
        load(cls, "cubtune.db", integers)
        floats = [*finalist(P(1024), by_bins(1.6, 0.4)), function(1024, by_bins(1.6, 0.975))]
        load(cls, "cubtune.db", floats, type="F32")
        load(cls, "cubtune.db", [trial(P(896), speedups(1.059), "search"), trial(P(896), speedups(0.974))], type="I64")
        load(cls, "cubtune.db", finalist(P(128), speedups(1.5)), arch=100)
        cls.sql(
            "cubtune.db",
            "INSERT INTO sweep_targets(sweep, position, algorithm, type, offset_type, arch, device, origin, state) "
            "VALUES (1, 9, 'histogram_even', 'F64', 'I32', 90, 0, 'replayed', 'not reached')",
        )

    def text(self, line):
        return self.cubtune(*line.split()).stdout

    def test_the_report_opens_with_a_line_for_each_target(self):
        lines = [re.split(" {2,}", line) for line in self.text("report --arch 90").splitlines()]
        self.assertEqual(lines[0], ["target", "gain", "loss", "where", "decision", "needs you"])
        rows = {line[0].split()[1]: line[1:] for line in lines[1:5]}
        self.assertEqual(rows["I32"][1:4], ["2.0%", "elements=2^28,bins=2048,entropy=1", "policy, REPLAYED"])
        self.assertEqual(rows["F32"][1:], ["none", "function, REPLAYED", "reconfirm"])  # 0.975 is the default's noise.
        self.assertEqual((rows["I64"], rows["F64"]), (["default, REPLAYED", "no"], ["not reached", "tune"]))
        self.assertRegex(lines[6][0], "2 of 4.* Not reached: 1. Wrong or unsafe policies: 1")

    def test_the_rest_is_a_flag_away(self):
        for part in ("histogram_even, I64 items", "Everything confirmed", "miscounted"):
            self.assertNotIn(part, self.text("report"))
            self.assertIn(part, self.text("report --full"))
        brief = self.cubtune("report", "--type", "I32,F32", "--arch", 90, env=NARROW).stdout
        self.assertLessEqual(len(brief.splitlines()), 100)

    def test_text_fits_the_terminal(self):
        queries = ("", "--why", "--history", "--coverage", "--sweeps", "--by bins", "--trial 2", "--parameter vec_size")
        for line in ("report", "report --full", "evidence", "export -o t.cuh", *(f"query {q}" for q in queries)):
            for columns, width in (("", 100), ("72", 72)):
                done = self.cubtune(*line.split(), env={"COLUMNS": columns})
                text = done.stderr if line.startswith("export") else done.stdout
                self.assertIn(max(map(len, text.splitlines())), range(30, width + 1), line)
        narrow = self.cubtune("report", "--type", "I32", env=NARROW).stdout
        self.assertIn(" ".join(self.text("report --type I32").split("====")[1].split()), " ".join(narrow.split()))

    def test_wide_tables_fit_and_keep_every_word(self):
        dry_run = f"tune histogram_even --replay {harness.RECORDING} --dry-run"
        for line in ("list", "list scan_exclusive_sum", "status", dry_run):
            narrow = self.cubtune(*line.split(), env=NARROW).stdout
            self.assertLessEqual(max(map(len, narrow.splitlines())), 100, line)
            words = set(re.findall(r"\w+", self.text(line)))
            self.assertLessEqual(words, set(re.findall(r"\w+", narrow)), line)

    def test_a_divided_table_repeats_what_names_its_rows(self):
        query = "SELECT DISTINCT arch, type, 'alike' AS note, " + ", ".join(f"study AS column_{i}" for i in range(12))
        text = self.cubtune("query", "--sql", f"{query} FROM results", env=NARROW).stdout
        self.assertIn("In every row: note alike\n", text)
        self.assertEqual(len(re.findall(r"(?m)^sm_90 +F32 ", text)), 2)

    def test_the_winners_alone_answer_queries_and_give_the_same_header(self):
        self.cubtune("export", "--format", "winners", "-o", "winners.jsonl")
        shipped = ["--db", "winners.jsonl"]
        self.assertNotIn("threads_per_block=768", (self.folder / "winners.jsonl").read_text())
        self.assertEqual(self.cubtune("export", *shipped).stdout, self.text("export"))
        self.assertEqual(self.text("query --by type,arch --db winners.jsonl"), self.text("query --by type,arch"))
        for gained in ("4 runs", "0 runs"):
            self.assertIn(gained, self.cubtune("merge", "winners.jsonl", "--db", "mine.db").stderr)
        self.assertIn("can only be read", self.cubtune("merge", "mine.db", *shipped, status=2).stderr)

    def test_a_header_can_offer_the_algorithms_that_have_no_results(self):
        self.assertNotIn("cudaError_t Sum(", self.text("export"))
        header = self.text("export --every-function")
        self.assertIn("cudaError_t Sum(", header)
        opening = header[header.index("These have no results") : header.index("#pragma once")]
        listed = {row["algorithm"] for row in self.table("list")}
        self.assertEqual(set(re.findall(r"//   (\w+)", opening)), listed - {"histogram_even"})
        refused = self.cubtune("export", "--every-function", "--format", "drop-in", status=2)
        self.assertIn("goes only with --format header", refused.stderr)

    def test_a_header_opens_with_an_index_and_states_the_gpu_once(self):
        for form in ("header", "drop-in"):
            header = self.text(f"export --arch 90 --format {form}")
            opening = header[: header.index("#pragma once")]
            self.assertRegex(opening, r"// histogram_even +I32 +I32 +sm_90 +1\.\d+ +0\.980 +REPLAYED, UNGUARDED\n")
            self.assertRegex(opening, r"// histogram_even +F32 +I32 +sm_90 +1\.\d+ +1\.600 ")
            self.assertEqual((opening.count("Made-up GPU"), header.count("Made-up GPU")), (1, 1))
            self.assertLessEqual(max(map(len, header.splitlines())), 120)

    def test_only_trade_offs_that_someone_might_take_are_offered(self):
        verdict = self.text("report --type I32 --arch 90")
        self.assertEqual(re.findall(r"With --max-regression (\S+), .* could be \w+=(\d+)", verdict), [("7.6%", "640")])
        self.assertIn("1 policy was wrong or unsafe", verdict)

    def test_a_policy_that_fails_only_on_a_guard_is_offered_with_it(self):
        db = load(self, "guarded.db", finalist(P(640), speedups(1.5)))
        self.sql(db[1], "CREATE TABLE copy AS SELECT * FROM trials WHERE stage = 'confirm'")
        self.sql(db[1], "UPDATE copy SET id = 99, stage = 'guard'")
        self.sql(db[1], "INSERT INTO trials SELECT * FROM copy")
        insert = (
            "INSERT INTO measurements(trial, workload, seconds, default_seconds, speedup) VALUES (99, ?, 10, 1, 0.1)"
        )
        self.sql(db[1], insert, "elements=5000,bins=32,entropy=1,data=sorted")
        refusal = self.cubtune("export", *db, status=1).stderr
        self.assertIn("With --guard no-sorted, the single policy could be", refusal)
        self.assertNotIn("--max-regression", refusal)
        self.assertIn("= 640", self.cubtune("export", *db, "--guard", "no-sorted").stdout)

    def test_a_gain_that_vanished_is_told(self):
        self.assertIn("scored 1.059 in the search, and 0.974 in confirmation", self.text("report --type I64"))

    def test_too_few_policies_is_given_as_the_reason(self):
        verdict = self.text("report --type F32 --max-policies 1")
        self.assertIn("--max-policies 1 rules out the function", verdict)
        self.assertIn("With --max-policies 2, the function", verdict)

    def test_why_this_one_and_not_that(self):
        rows = self.table("query", "--type", "I32", "--arch", 90, "--why")
        self.assertEqual(
            {row["policy_threads_per_block"]: row["standing"] for row in rows},
            {512: "exported", 256: "outscored", **dict.fromkeys((544, 640, 768), "over the limit")},
        )
        self.assertEqual([row["policy_threads_per_block"] for row in rows if row["exported"]], [512])
        refused = self.text("query --type I32 --policy threads_per_block=768 --why")
        self.assertIn("400.0% slower at elements=2^28,bins=32,entropy=1, and the limit is 3%", refused)
        self.assertIn("ended as wrong: miscounted", self.text("query --policy threads_per_block=704 --why"))
        self.assertEqual(
            [row["standing"] for row in self.table("query", "--type", "F32", "--why")], ["exported", "in the function"]
        )
        self.assertRegex(self.text(f"query --trial {rows[0]['trial']}"), r"standing +over the limit\nwhy +It is 400")

    def test_a_policys_label_is_one_that_policy_takes(self):
        for row in self.table("query", "--type", "I32", "--arch", 90, "--why"):
            found = self.table("query", "histogram_even", "--type", "I32", "--policy", row["variant"])
            self.assertEqual({other["policy"] for other in found}, {row["policy"]})

    def test_the_gain_by_type_and_bins_or_by_architecture(self):
        rows = csv.DictReader(self.text("query --arch 90 --by type,bins --format csv").splitlines())
        gains = {(row["type"], row["axis_bins"]): round(float(row["speedup"]), 3) for row in rows}
        self.assertEqual(len(gains), 6)
        self.assertEqual((gains["I32", "32"], gains["F32", "32"], gains["I64", "2048"]), (1.2, 1.6, 1))
        self.assertRegex(
            self.text("query --type I32 --by arch --workload bins=32"), r"sm_90 +sm_100\n.* 1.200 +1.500\n"
        )
        self.assertRegex(self.text("query --type F32 --by elements,bins"), r"32 +2048\n.* 2\^16 +1.600 +0.975\n")
        self.assertIn("did you mean 'bins'", self.cubtune("query", "--by", "bnis", status=2).stderr)

    def test_which_values_win(self):
        words = ["query", "--type", "I32", "--arch", 90, "--parameter", "threads_per_block"]
        rows = self.table(*words)
        self.assertEqual([row["value"] for row in rows], [768, 640, 544, 512, 256, 704])
        self.assertEqual([rows[-1][key] for key in ("tried", "rejected", "timed", "best")], [1, 1, 0, None])
        first = self.table(*words, "--workload", "elements=2^28,bins=32")[0]
        self.assertEqual((first["value"], round(first["best"], 3)), (640, 1.5))
        (row,) = self.table(*words[:-1], "vec_size")
        self.assertEqual((row["tried"], row["timed"], row["median"]), (6, 5, rows[2]["best"]))
        self.assertIn("did you mean 'vec_size'", self.cubtune(*words[:-1], "vec_sise", status=2).stderr)

    def test_the_best_for_one_workload(self):
        (row,) = self.table("query", "--type", "I32", "--arch", 90, "--workload", "elements=2^28,bins=32", "--top", 1)
        self.assertEqual((row["policy_threads_per_block"], row["speedup_there"]), (640, 1.5))

    def test_tables_are_tidy_and_never_cut_short_in_silence(self):
        words = ["query", "--type", "I32", "--arch", 90, "--format", "csv"]
        cut, whole = self.cubtune(*words), self.cubtune(*words, "--top", "all")
        self.assertEqual((len(cut.stdout.splitlines()), len(whole.stdout.splitlines())), (11, 12))
        self.assertIn("--top all", cut.stderr)
        self.assertEqual(whole.stderr + self.cubtune(*words, "--top", 11).stderr, "")
        rows = self.table("report", "--type", "F32")
        self.assertEqual({row["axis_elements"] for row in rows}, {2**16, 2**20, 2**24, 2**28})
        self.assertEqual({row["policy_threads_per_block"] for row in rows}, {1024, None})

    def test_how_sweeps_ended_also_after_a_merge(self):
        def sweeps(db):
            rows = self.table("query", "--sweeps", "--db", db)
            return [(row["started_at"], row["type"], row["state"], row["confirmed_score"]) for row in rows]

        for _ in range(2):
            self.cubtune("merge", "cubtune.db", "--db", "all.db")
        self.assertEqual([row[1] for row in sweeps("all.db")], ["I32", "F64", "F32", "I64", "I32"])
        self.assertEqual(sweeps("all.db"), sweeps("cubtune.db"))
        self.assertEqual(self.table("status", "--db", "all.db")[0]["arch"], "sm_100")
        self.assertIn("not reached", self.text("query --sweeps --type F64 --db all.db"))
        self.assertEqual(self.table("query", "--sweeps", "--before", "2020"), [])


class History(harness.Case):
    def test_it_has_functions_and_obeys_the_filters(self):
        load(self, "cubtune.db", finalist(P(512), speedups(1.1)))
        load(self, "cubtune.db", finalist(P(640), speedups(1.2), measured_at="2026-03-01T00:00:00Z"))
        june = {"measured_at": "2026-06-01T00:00:00Z"}
        later = [*finalist(P(1024), by_bins(2, 0.5), **june), function(1024, by_bins(2, 0.96), **june)]
        load(self, "cubtune.db", later, cccl_version="3.6.0", cccl_hash="later")

        def changes(*words):
            return [(row["kind"], row["winner_changes"]) for row in self.table("query", "--history", *words)]

        new = ("function", "policy -> function")
        self.assertEqual(changes(), [("policy", None), new])
        self.assertEqual(changes("--cccl-version", "3.6"), [new])
        self.assertEqual(changes("--since", "2026-05"), [new])
        self.assertEqual(changes("--since", "2026-02"), [("policy", "threads_per_block 512 -> 640"), new])
        self.assertEqual(changes("--before", "2026-02"), [("policy", None)])
        self.assertEqual(changes("--policy", "threads_per_block=1024"), [("function", None)])


if __name__ == "__main__":
    harness.main()
