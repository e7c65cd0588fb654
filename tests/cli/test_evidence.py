"""Evidence adds up: no later command forgets a loss or a fault, hides a winner, or gives consent by accident."""

import re
import shutil
import subprocess

import harness

# On the simulated GPU, at these sizes, STEADY gains 10% everywhere. LOPSIDED gains 30% at 2048 bins, and runs at 0.79
# of the default's speed at 32.
STEADY, LOPSIDED = (256, 16), (1024, 8)
SIZES = ["--axis", "elements=2^24,2^28"]
SLOW = {"SIM_PENALTY": "1.3"}
SECOND_GPU = {"SIM_DEVICES": "2"}


class Evidence(harness.SimulatedCase):
    """Each test has a database of its own, and a space of the default and one other policy."""

    def begin(self, policy, **changes):
        self.db = f"{self._testMethodName}.db"
        self.policy = f"threads={policy[0]},items={policy[1]}"
        values = {"threads": ", ".join(map(str, {256, policy[0]})), "items": ", ".join(map(str, {8, policy[1]}))}
        self.words = ["--space", self.space(**{**values, **changes}), "--type", "I32"]

    def run_on(self, command, *words, db=None, **options):
        return self.cubtune(command, *self.words, "--db", db or self.db, *words, **options)

    def tune(self, *words, sizes=SIZES, policies=1, **options):
        return self.run_on("tune", *sizes, "--guard", "off", "--max-policies", policies, *words, **options)

    def bench(self, *words, sizes=SIZES, **options):
        return self.run_on("bench", *sizes, "--guard", "off", "--policy", self.policy, *words, **options)

    def reconfirm(self, *words, **options):
        done = self.run_on("reconfirm", "--guard", "off", "--format", "csv", *words, **options)
        return [line.split(",")[-1] for line in done.stdout.splitlines()[1:]]

    def exported(self, *words, **options):
        """The single policy, or None."""
        done = self.run_on("export", "--max-policies", 1, *words, status=None, **options)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        self.said = done.stderr
        found = re.search(r"\.threads = (\d+),\s+\.items = (\d+)", done.stdout)
        self.assertEqual(bool(found), done.returncode == 0, done.stdout)
        return found and (int(found[1]), int(found[2]))

    def facts(self, kind):
        return [row for row in self.table("evidence", "--db", self.db) if row["fact"] == kind]

    def lift(self, *words, **options):
        return self.cubtune("lift", *words, "--db", self.db, **options)

    def other_cccl(self):
        shutil.copytree(self.folder / "toolkit" / "include", self.folder / "later", dirs_exist_ok=True)
        self.write("later/cuda/std/__cccl/version.h", "#define CCCL_VERSION 3006000\n")
        return ["--cccl", "later"]


class Losses(Evidence):
    def test_a_narrow_tune_forgets_no_loss(self):
        self.begin(LOPSIDED)
        self.tune("--weight", "bins=2048:3")
        summary = self.tune("--axis", "bins=2048", "--out-dir", "out").stdout
        self.assertIsNone(self.exported())
        self.assertRegex(summary, r"slower by 2\d\.\d% at elements=2\^2\d,bins=32")
        self.assertNotIn("1024", (self.folder / "out" / "tuning.cuh").read_text())
        self.assertEqual({row["policy"] for row in self.table("query", "--history", "--db", self.db)}, {None})
        self.assertEqual(self.exported("--study", 2), LOPSIDED)
        self.assertRegex(self.said, r"NOT COUNTED: .*bins=32, it was 0\.79")

    def test_a_loss_that_bench_finds_counts(self):
        self.begin(LOPSIDED)
        self.tune("--axis", "bins=2048")
        self.assertEqual(self.exported(), LOPSIDED)
        self.bench("--axis", "bins=32")
        self.assertIsNone(self.exported())
        self.assertIn("is known from another study", self.said)

    def test_a_function_gives_back_the_region_where_its_policy_is_found_to_lose(self):
        self.begin(LOPSIDED)
        self.tune(policies=2)
        before = self.run_on("export").stdout
        self.bench("--axis", "bins=2048", sizes=["--axis", "elements=2^30"], env={"SIM_PENALTY": "2"})
        after = self.run_on("export")
        self.assertNotRegex(before, r"elements <= \(1 << 2[89]\)")
        self.assertIn("the region has gone back to CUB's default", after.stderr)
        self.assertRegex(after.stdout, r"elements <= \(1 << 2[89]\)")

    def test_a_failed_reconfirm_on_a_second_gpu_counts(self):
        self.begin(STEADY)
        self.tune()
        self.assertEqual(self.reconfirm("--device", 1, env=SLOW | SECOND_GPU, status=1), ["loses too much"])
        self.assertIsNone(self.exported())
        self.assertIn("CONFLICT", self.said)
        self.assertEqual(
            self.exported("--gpu", self.sql(self.db, "SELECT gpu_uuid FROM studies WHERE id = 1")[0][0]), STEADY
        )

    def test_a_merge_keeps_the_cautious_side_in_either_order(self):
        self.begin(STEADY)
        self.tune(db="lucky.db")
        self.bench(db="unlucky.db", env=SLOW)
        self.sql("unlucky.db", "UPDATE trials SET measured_at = '2001-01-01T00:00:00.000Z'")
        for db, order in (("ab.db", ["lucky.db", "unlucky.db"]), ("ba.db", ["unlucky.db", "lucky.db"])):
            told = [self.cubtune("merge", source, "--db", db).stderr for source in order]
            self.assertIsNone(self.exported(db=db))
            self.assertEqual(["CONFLICT" in text for text in told], [False, True])

    def test_a_later_timing_on_the_same_gpu_replaces_a_loss_whatever_the_clock_says(self):
        self.begin(STEADY)
        self.bench(env=SLOW)
        self.sql(self.db, "UPDATE trials SET measured_at = '2099-01-01T00:00:00.000Z'")
        self.bench()
        self.assertEqual(self.exported(), STEADY)
        self.bench(env=SLOW)
        self.assertIsNone(self.exported())

    def test_two_models_of_one_architecture_both_count(self):
        self.begin(STEADY)
        self.bench("--device", 1, env=SLOW | SECOND_GPU | {"SIM_MODEL": "7"})
        self.tune()
        self.assertIsNone(self.exported())
        (conflict,) = self.facts("conflict")
        self.assertEqual((conflict["gpu_name"], conflict["workload"][:13]), ("Simulated GPU 7", "elements=2^28"))
        self.assertEqual(self.exported("--gpu", "GPU 0"), STEADY)

    def test_a_disturbed_result_overrules_no_sound_one(self):
        self.begin(STEADY)
        shared = {"SIM_TROUBLE": str(self.write("trouble", "1 1 0"))}
        self.bench(env=SLOW)
        self.bench(env=shared)
        self.assertIsNone(self.exported())
        self.bench()
        self.bench(env=SLOW | shared)
        self.assertEqual(self.exported(), STEADY)
        self.assertEqual(self.reconfirm(env=shared, status=1), ["disturbed"])

    def test_a_loss_outlasts_a_run_in_which_its_workload_did_not_fit(self):
        self.begin(STEADY)
        self.bench(env=SLOW)
        self.bench(env=SLOW | {"SIM_MOST_ITEMS": "1e8"})
        self.assertIsNone(self.exported("--max-regression", "10%"))

    def test_a_loss_on_a_guard_counts_in_other_studies_and_in_recordings(self):
        self.begin(STEADY)
        self.run_on("bench", *SIZES, "--policy", self.policy, "--device", 1, env=SECOND_GPU, status=None)
        self.tune()
        self.run_on("export", "--format", "recording", "-o", "guarded.jsonl")
        self.assertTrue((self.folder / "guarded.jsonl").read_text().startswith('{"cubtune_recording":2}'))
        self.run_on("tune", "--replay", "guarded.jsonl", db="guarded.db")
        for db in (self.db, "guarded.db"):
            self.assertIsNone(self.exported(db=db))
            self.assertEqual(self.exported("--guard", "off", db=db), STEADY)

    def test_a_replay_knows_what_the_database_knew(self):
        self.begin(STEADY)
        self.tune()
        self.bench(sizes=["--axis", "elements=2^29"], env=SLOW)
        self.run_on("export", "--format", "recording", "-o", "known.jsonl")
        for source in (self.db, "known.jsonl"):
            self.run_on("tune", "--replay", source, db=f"{source}.replayed")
            self.assertIsNone(self.exported(db=f"{source}.replayed"))
            self.assertEqual(self.exported("--max-regression", "25%", db=f"{source}.replayed"), STEADY)


class Faults(Evidence):
    def spoil(self, *words, sizes=("--axis", "elements=2^24")):
        """Wrong output, as the default would not give."""
        self.bench(*words, sizes=sizes)
        self.sql(self.db, "DELETE FROM measurements WHERE trial = (SELECT max(id) FROM trials)")
        self.sql(
            self.db, "UPDATE trials SET status = 'wrong', reason = 'miscounted' WHERE id = (SELECT max(id) FROM trials)"
        )

    def test_a_bar_outlasts_a_comment_in_the_adapter(self):
        self.begin(STEADY)
        self.spoil()
        with open(self.folder / "simulated.cu", "a") as adapter:
            adapter.write("// A comment.\n")
        self.tune()
        self.assertIsNone(self.exported())
        self.assertEqual(self.sql(self.db, "SELECT count(*) FROM results WHERE policy LIKE '%items=16%'"), [(1,)])

    def test_wrong_output_on_a_data_file_bars_a_winner_until_it_is_lifted(self):
        self.begin(STEADY)
        self.tune()
        self.spoil("--axis", f"data={self.write('mine.bin', bytes(4000)).name}")
        self.assertIsNone(self.exported())
        (bar,) = self.facts("bar")
        self.assertEqual((bar["state"], bar["detail"]), ("stands", "wrong: miscounted"))
        for form in ("text", "md", "html"):
            report = self.run_on("report", "--format", form).stdout
            self.assertRegex(report, rf"BARRED: the policy of trial \d+ scored 1.* trial {bar['trial']} ended as wrong")
        self.lift("trial", bar["trial"], "--reason", "the file was cut short")
        self.assertEqual(self.exported(), STEADY)
        self.assertEqual([row["lift_reason"] for row in self.facts("bar")], ["the file was cut short"])
        self.cubtune("merge", self.db, "--db", "lifted.db")
        self.assertEqual(self.exported(db="lifted.db"), STEADY)

    def test_a_lifted_candidate_is_listed_and_tried_again(self):
        self.begin(STEADY)
        searched = "SELECT trial FROM results WHERE stage = 'search' AND policy LIKE '%items=16%'"
        self.tune("--finalists", 0)
        ((number,),) = self.sql(self.db, searched)
        self.lift("trial", number, "--reason", "timed during a backup")
        self.assertEqual([(row["trial"], row["state"]) for row in self.facts("result")], [(number, "lifted")])
        self.tune("--finalists", 0)
        self.assertEqual(len(self.sql(self.db, searched)), 2)

    def test_a_mistaken_lift_changes_nothing(self):
        self.begin(STEADY)
        self.spoil()
        number = self.facts("bar")[0]["trial"]
        for words, cause in (
            (["trial", number], "needs a --reason"),
            (["bar", number, "--reason", "x"], "'trial' or 'acceptance'"),
            (["trial", "first", "--reason", "x"], "'first' is not the number of a trial"),
            (["trial", number, 999, "--reason", "x"], "has no trial 999"),
            (["acceptance", 1, "--reason", "x"], "has no acceptance 1"),
        ):
            self.assertIn(cause, self.lift(*words, status=2).stderr)
        self.assertEqual(self.facts("bar")[0]["state"], "stands")


class Winners(Evidence):
    def test_a_narrow_tune_hides_no_winner(self):
        self.begin(STEADY)
        self.tune()
        self.tune(sizes=["--axis", "elements=2^26", "--axis", "bins=32"], env={"SIM_FLAT": "1"})
        self.assertEqual(self.exported(), STEADY)
        self.assertIn("over the workloads of study 1. --study chooses others that were tuned: 2", self.said)

    def test_a_tune_with_no_finalists_hides_no_winner(self):
        self.begin(STEADY)
        self.tune()
        self.tune("--finalists", 0, sizes=["--axis", "elements=2^24,2^26,2^28"])
        self.assertEqual(self.exported(), STEADY)

    def test_a_bench_that_ran_out_of_memory_hides_no_winner(self):
        self.begin(STEADY)
        self.tune()
        last = self.sql(self.db, "SELECT max(id) FROM trials")[0][0]
        self.bench()
        self.sql(self.db, "DELETE FROM measurements WHERE trial > ?", last)
        self.sql(self.db, "UPDATE trials SET status = 'skipped' WHERE id > ? AND stage = 'confirm'", last)
        self.assertEqual(self.exported(), STEADY)

    def test_the_limit_chooses_among_the_winners_of_peers(self):
        self.begin(STEADY)
        self.tune()
        self.policy = "threads=1024,items=16"
        self.words[1] = self.space(threads="256, 1024", items="8, 16")
        self.bench("--device", 1, env=SECOND_GPU)
        self.assertEqual(self.exported("--weight", "bins=2048:3"), STEADY)
        self.assertEqual(self.exported("--weight", "bins=2048:3", "--max-regression", "20%"), (1024, 16))

    def test_export_goes_by_the_results_for_the_named_cccl(self):
        self.begin(STEADY)
        later = self.other_cccl()
        self.tune()
        self.assertIsNone(self.exported(*later))
        self.assertIn("no results with that copy of CCCL", self.said)
        self.assertEqual(self.reconfirm(*later, env=SLOW, status=1), ["loses too much"])
        self.assertIsNone(self.exported())
        self.assertIn("other copies of CCCL (3.5.0)", self.said)
        self.assertEqual(self.exported("--cccl", "toolkit"), STEADY)

    def test_a_disturbed_reconfirm_withdraws_no_function(self):
        self.begin(LOPSIDED)
        self.tune(policies=2)
        self.reconfirm(env={"SIM_TROUBLE": str(self.write("busy", "1 1 0")), "SIM_FLAT": "1"}, status=1)
        self.assertIn(".threads = 1024", self.run_on("export").stdout)

    def test_a_study_or_gpu_that_is_not_there_is_named(self):
        self.begin(STEADY)
        self.bench()
        for words in (["--study", 9], ["--gpu", "other"]):
            self.assertIn("lists the studies", self.run_on("export", *words, status=1).stderr)


class Consent(Evidence):
    ACCEPT = ("--max-regression", "30%", "--reason", "few bins are rare")

    def setUp(self):
        self.begin(LOPSIDED)
        self.tune("--weight", "bins=2048:3")

    def test_a_failed_export_stores_no_consent(self):
        for path in ("/nonexistent/a.cuh", "/dev/full", self.db):
            self.assertNotEqual(self.run_on("export", *self.ACCEPT, "-o", path, status=None).returncode, 0)
        with open("/dev/full", "w") as full:
            words = [harness.CUBTUNE, "export", *self.words, "--db", self.db, *self.ACCEPT]
            done = subprocess.run(words, cwd=self.folder, stdout=full, stderr=subprocess.DEVNULL, check=False)
        self.assertEqual(done.returncode, 3)
        self.assertIsNone(self.exported())
        self.assertEqual(self.sql(self.db, "SELECT * FROM acceptances"), [])

    def test_an_acceptance_is_listed_and_stays_revoked_after_a_merge(self):
        self.assertEqual(self.exported(*self.ACCEPT), LOPSIDED)
        self.assertEqual(self.exported(), LOPSIDED)
        shutil.copy(self.folder / self.db, self.folder / "stale.db")
        (acceptance,) = self.facts("acceptance")
        self.assertEqual(acceptance["detail"], "up to 30%: few bins are rare")
        self.lift("acceptance", acceptance["acceptance"], "--reason", "no longer")
        self.cubtune("merge", self.db, "--db", "stale.db")
        self.cubtune("merge", "stale.db", "--db", self.db)
        for db in (self.db, "stale.db"):
            self.assertIsNone(self.exported(db=db))

    def test_a_function_keeps_its_acceptance(self):
        self.begin((1024, 16), threads="1024", items="16")
        self.tune("--max-regression", "30%", "--limit", "bins=32:0%", policies=2)
        self.bench("--axis", "bins=2048", sizes=["--axis", "elements=2^30"], env={"SIM_PENALTY": "1.7"})
        accepted = self.run_on("export", *self.ACCEPT).stdout
        self.assertTrue(any(row["policy"].startswith("{") for row in self.facts("acceptance")))
        self.assertEqual(self.run_on("export").stdout, accepted)

    def test_consent_ends_where_its_limit_does(self):
        self.exported(*self.ACCEPT)
        self.bench(env=SLOW)
        self.assertIsNone(self.exported())


if __name__ == "__main__":
    harness.main()
