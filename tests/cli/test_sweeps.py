"""Plans, budgets, status, signals, several GPUs and disturbances, on the simulated GPU."""

import os
import shlex
import signal
import threading
import time

import harness

PLAN = """
[sweep]
max-policies = 1
finalists = 2
guard = off

[tune simulated]
space = simulated.ini
offsets = I32, I64
axis.bins = 32
weight = elements=2^28:2
"""
VAST = {"threads": "32:4096", "items": "1:200"}


class Sweeps(harness.SimulatedCase):
    def setUp(self):
        self.db = f"{self._testMethodName}.db"
        self.plain = ["tune", "--space", "simulated.ini", "--type", "I32", "--db", self.db]

    def status(self):
        return self.table("status", "--db", self.db)

    def wait_for_search(self):
        for _ in range(600):
            time.sleep(0.1)
            if self.cubtune("status", "--db", self.db, status=None).returncode == 0 and any(
                row["candidates"] for row in self.status()
            ):
                return
        self.fail("the search never began")

    def test_a_plan_ends_on_time_with_a_header_and_reports(self):
        self.space(**VAST)
        start = time.monotonic()
        rows = self.table(
            "tune", "--plan", self.write("plans/../my plan.ini", PLAN), "--budget", "60s", "--db", self.db
        )
        self.assertLess(time.monotonic() - start, 60)
        self.assertEqual([row["state"] for row in rows], ["done"] * 4)
        self.assertTrue(all(row["policy_score"] > 1.1 for row in rows), rows)
        out = self.folder / "cubtune-out"
        self.assertEqual((out / "tuning.cuh").read_text().count("return Policy{"), 8)
        self.assertEqual((out / "report.md").read_text().count("\n## simulated"), 4)
        self.assertIn("weighted elements=2^28:2", (out / "report.html").read_text())
        self.assertEqual({(row["sweep_state"], row["state"]) for row in self.status()}, {("finished", "done")})

    def test_a_short_budget_leaves_targets_unreached_and_the_next_sweep_takes_those_first(self):
        self.space(threads="128", items="8, 9")
        self.cubtune(*self.plain, "--finalists", 1, "--max-policies", 1)
        done = self.cubtune("tune", "--space", "simulated.ini", "--budget", "4s", "--db", self.db)
        self.assertRegex(done.stderr, r"\Asimulated F32, on")
        self.assertEqual((self.status()[0]["type"], self.status()[0]["state"]), ("I32", "not reached"))

    def test_a_sweep_ends_with_its_counts_and_a_command_that_the_shell_reads_back(self):
        self.space(threads="256", items="8, 16")
        words = ["--space", "simulated.ini", "--axis", "elements=2^28", "--guard", "off", "--db", "it's mine.db"]
        last = self.cubtune("tune", *words).stderr.splitlines()[-1]
        counts, command = last.split(" To search on: ")
        self.assertEqual(
            counts, "2 targets: 2 tuned, 0 default kept, 0 searched but not confirmed, 0 failed, 0 not reached."
        )
        self.assertEqual(shlex.split(command), ["cubtune", "tune", *words])
        self.assertIn("0 tuned, 1 default kept", self.cubtune(*self.plain, env={"SIM_FLAT": "1"}).stderr)

    def test_a_target_with_no_candidate_is_not_reached_rather_than_done(self):
        self.space()
        self.assertIn("0 default kept", self.cubtune(*self.plain, "--candidates", 0).stderr)
        self.assertEqual([(row["state"], row["confirmed_score"]) for row in self.status()], [("not reached", None)])

    def test_the_gpus_time_is_accounted_for(self):
        self.space(threads="128", items="2, 8, 16")
        self.cubtune(*self.plain)
        seconds = dict(self.sql(self.db, "SELECT activity, seconds FROM sweep_times"))
        self.assertEqual(len(seconds), 7)
        self.assertGreater(min(seconds.values()), 0)
        spent = self.status()[0]["spent_seconds"]
        self.assertTrue(0.5 * spent < sum(seconds.values()) < 1.05 * spent, (seconds, spent))
        self.assertRegex(self.cubtune("status", "--db", self.db).stdout, r"The GPU's time: .*compiling \d+%")
        self.cubtune("merge", self.db, "--db", "copy.db")
        report = self.cubtune("report", "--space", "simulated.ini", "--db", "copy.db").stdout
        self.assertRegex(report, r"The GPU's time in the latest sweep: .*guarding \d+%")

    def test_a_confirmation_that_would_overrun_the_budget_is_cut_off(self):
        self.space(threads="256", items="8, 16")
        words = [*self.plain, "--axis", "elements=2^28", "--max-policies", 1, "--guard", "off"]
        self.cubtune(*words)  # It fills the cache.
        (self.folder / self.db).unlink()
        sanitizer = self.folder / "toolkit" / "bin" / "compute-sanitizer"
        sanitizer.unlink()
        self.addCleanup(lambda: (sanitizer.unlink(), sanitizer.symlink_to(harness.SIM / "compute-sanitizer")))
        self.write(sanitizer, "#!/bin/sh\nexec sleep 600\n").chmod(0o755)
        done = self.cubtune(*words, "--budget", "20s")
        self.assertIn("compute-sanitizer", done.stderr)
        self.assertIn("1 searched but not confirmed", done.stderr)
        self.assertEqual([(row["sweep_state"], row["state"]) for row in self.status()], [("finished", "paused")])
        self.assertEqual(self.sql(self.db, "SELECT status FROM results WHERE stage = 'confirm'"), [])

    def test_a_target_that_was_cut_off_before_its_function_needs_the_user(self):
        self.space(threads="256", items="8, 16")
        self.cubtune(*self.plain, "--max-policies", 1, "--guard", "off")
        report = ["report", "--space", "simulated.ini", "--db", self.db, "--full"]
        self.assertNotRegex(self.cubtune(*report).stdout, r"UNFINISHED|tune \(1\)")
        self.sql(self.db, "UPDATE sweep_targets SET state = 'paused'")
        self.assertRegex(self.cubtune(*report).stdout, r"(?s)tune \(1\): its confirmation is not done.*UNFINISHED")

    def test_a_target_that_had_no_time_for_a_function_needs_the_user(self):
        self.space(threads="256", items="8, 16", probes=", ".join(f"{i}*2^25" for i in range(2, 62)))
        self.cubtune(*self.plain, "--budget", "25s", "--axis", "bins=32,64,128,512,1024,2048")
        (row,) = self.status()
        self.assertEqual((row["state"], row["reason"]), ("done", "too little time for a dispatching function"))
        report = self.cubtune("report", "--space", "simulated.ini", "--db", self.db).stdout
        self.assertRegex(report, r"(?s)time \(1\): .*no function was tried.*had too little time")

    def test_status_sees_a_sweep_that_a_signal_stops_and_that_then_resumes(self):
        self.space(**VAST)
        words = [*self.plain, "--search-time", "1h"]
        counts = []
        for ending, state in ((signal.SIGINT, "stopped"), (signal.SIGTERM, "stopped"), (signal.SIGKILL, "killed")):
            with self.start(*words) as process:
                self.wait_for_search()
                while self.status()[0]["state"] != "searching" or self.status()[0]["sweep_state"] != "running":
                    time.sleep(0.05)
                self.assertIn("already running", self.cubtune(*words, status=3).stderr)
                time.sleep(1.5)
                process.send_signal(ending)
                self.assertEqual(process.wait(10), -ending if ending == signal.SIGKILL else 1)
            self.assertEqual([(row["sweep"], row["sweep_state"]) for row in self.status()], [(1, state)])
            self.assertEqual(self.leftovers(), [])
            counts += self.sql(self.db, "SELECT count(*), count(DISTINCT policy) FROM trials WHERE stage = 'search'")
        self.assertTrue(all(total == distinct for total, distinct in counts), counts)
        self.assertTrue(counts[0] < counts[1] < counts[2], counts)
        self.assertIn("the same command resumes it", self.cubtune("status", "--db", self.db).stdout)

    def test_gpus_share_the_targets_and_each_has_its_own_default(self):
        self.space(threads="128", items="8, 9")
        words = ["tune", "--plan", self.write("plan.ini", PLAN), "--device", "all", "--db", self.db]
        rows = self.table(*words, env={"SIM_DEVICES": "3"})
        self.assertEqual(sorted(row["device"] for row in self.status()), [0, 0, 1, 2])
        for row in rows:
            self.assertAlmostEqual(row["policy_score"], 1.15, delta=0.03)
        query = "SELECT DISTINCT round(default_seconds / 700e-6) FROM timings WHERE workload LIKE 'elements=2^28%'"
        self.assertEqual(sorted(self.sql(self.db, query)), [(1,), (2,), (3,)])  # The GPUs' speeds differ.

    def test_every_model_of_gpu_gets_every_target(self):
        self.space(threads="128", items="8")
        rows = self.table(*self.plain, "--finalists", 0, "--device", "0,1", env={"SIM_DEVICES": "2", "SIM_MIXED": "1"})
        self.assertEqual([row["arch"] for row in rows], ["sm_90", "sm_100"])

    def test_a_search_resumes_on_another_gpu_of_the_same_model(self):
        self.space()
        words = [*self.plain, "--candidates", 20, "--max-policies", 1]
        self.cubtune(*words, env={"SIM_DEVICES": "2"})
        done = self.cubtune(*words, "--finalists", 0, "--device", 1, env={"SIM_DEVICES": "2"})
        self.assertIn("resuming after 20", done.stderr)
        self.assertEqual(self.sql(self.db, "SELECT count(DISTINCT policy) FROM trials WHERE stage = 'search'"), [(40,)])
        report = self.cubtune("report", "--full", "--db", self.db, "--space", "simulated.ini").stdout
        self.assertIn("Everything confirmed", report)  # On the first GPU, since the second has only searched.

    def test_a_failing_target_leaves_the_others_their_turn(self):
        self.space(threads="128", items="8")
        self.space("broken.ini", name="broken", flaw="Flaw::rejected")
        words = ["--space", "broken.ini", *self.plain[1:], "--finalists", 1, "--max-policies", 1]
        self.assertIn("broken I32: all of 40", self.cubtune("tune", *words, status=1).stderr)
        self.assertEqual([row["state"] for row in self.status()], ["failed", "done"])

    def test_the_same_code_and_launches_are_timed_once(self):
        self.space(threads="128", items="8", flaw="Flaw::none, harmless, races")
        self.cubtune(*self.plain, "--strategy", "exhaustive", "--finalists", 0, "--jobs", 1)
        rows = self.sql(self.db, "SELECT status, reason, code, score FROM trials WHERE stage = 'search' ORDER BY id")
        self.assertEqual([row[0] for row in rows], ["ok", "duplicate", "ok"])
        self.assertEqual(len({row[2] for row in rows}), 1)
        self.assertEqual(rows[1][1], "the same machine code and launches as threads=128,items=8,flaw=none")

    def search_with_trouble(self, trouble, lasts):
        """All policies are equally fast, so every score should be 1."""
        path = self.folder / "trouble"
        self.addCleanup(path.unlink, missing_ok=True)

        def disturb():
            self.wait_for_search()
            os.replace(self.write("next trouble", trouble), path)
            if lasts:
                time.sleep(lasts)
                path.unlink()

        self.space(**VAST)
        thread = threading.Thread(target=disturb)
        thread.start()
        words = [*self.plain, "--search-time", "6s", "--finalists", 0, "--strategy", "random"]
        done = self.cubtune(*words, env={"SIM_FLAT": "1", "SIM_TROUBLE": str(path)})
        thread.join()
        self.assertNotIn(" 0 disturbed", done.stderr)
        return done.stderr, [score for (score,) in self.sql(self.db, "SELECT worst_speedup FROM trials ORDER BY id")]

    def test_what_another_process_spoils_is_measured_again(self):
        messages, worst = self.search_with_trouble("3 1 0", lasts=1)
        self.assertIn("another process is using the GPU", messages)
        self.assertGreater(min(worst), 0.85)

    def test_what_throttling_spoils_is_measured_again(self):
        messages, worst = self.search_with_trouble("3 0 0x40", lasts=1)
        self.assertIn("throttled", messages)
        self.assertGreater(min(worst), 0.85)

    def test_the_search_follows_a_drift_that_nothing_announces(self):
        _, worst = self.search_with_trouble("2 0 0", lasts=0)
        self.assertGreater(min(worst[-20:]), 0.85)

    def test_a_disturbance_that_stays_is_reported_and_does_not_stall_the_sweep(self):
        self.space(threads="128", items="8")
        start = time.monotonic()
        trouble = {"SIM_TROUBLE": str(self.write("lasting", "1 1 0"))}
        done = self.cubtune(*self.plain, "--axis", "bins=32", "--max-policies", 1, "--guard", "off", env=trouble)
        self.assertIn("DISTURBED: on 4 of those workloads", done.stdout)
        self.assertLess(time.monotonic() - start, 60)
        self.assertIn("// DISTURBED", self.cubtune("export", "--space", "simulated.ini", "--db", self.db).stdout)
        self.assertNotIn(
            "DISTURBED", self.cubtune(*self.plain, "--axis", "bins=32", "--max-policies", 1, "--guard", "off").stdout
        )


if __name__ == "__main__":
    harness.main()
