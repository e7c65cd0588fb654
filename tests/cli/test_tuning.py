"""The whole path from search to header, on the simulated GPU."""

import json
import re
import shlex
import shutil
import unittest.mock

import harness
from fabricate import finalist, recording, trial


class Tuning(harness.SimulatedCase):
    def tune(self, space, *words, **options):
        self.db = f"{self._testMethodName}.db"
        return self.cubtune("tune", "--space", space, "--type", "I32", "--db", self.db, *words, **options)

    def export(self, **options):
        return self.cubtune("export", "--db", self.db, "--space", "simulated.ini", **options)

    def searched(self):
        return [
            policy for (policy,) in self.sql(self.db, "SELECT policy FROM trials WHERE stage = 'search' ORDER BY id")
        ]

    def test_the_function_gives_each_region_its_specialist(self):
        self.tune(self.space(items="2, 8, 16", threads="128, 256, 1024"), "--max-policies", 5)
        ((text, score, worst),) = self.sql(
            self.db, "SELECT policy, score, worst_speedup FROM results WHERE kind = 'dispatch'"
        )
        self.assertEqual(
            sorted(json.loads(text)["policies"]),
            [f"threads={threads},items={items},flaw=none" for threads in (1024, 128) for items in (16, 2)],
        )
        self.assertAlmostEqual(score, 1.40, delta=0.03)
        self.assertGreater(worst, 1.1)
        probed = [name for (name,) in self.sql(self.db, "SELECT workload FROM timings WHERE kind = 'dispatch'")]
        self.assertIn("elements=3*2^21,bins=257", probed)
        self.assertIn("static cudaError_t Simulate(", self.export().stdout)

    def test_a_failure_costs_one_candidate(self):
        statuses = {
            "silent": "wrong",
            "faults": "fault",
            "spins": "hang",
            "kills_worker": "fault",
            "corrupts": "wrong",
            "rejected": "compile_error",
            "kills_compiler": "skipped",
            "none": "ok",
        }
        space = self.space(threads="256", items="7, 8", flaw="Flaw::" + ", ".join(statuses))
        self.tune(space, "--strategy", "exhaustive", "--finalists", 0, "--jobs", 1)
        rows = self.sql(self.db, "SELECT policy, status, reason, score FROM results WHERE stage = 'search'")
        self.assertEqual(len(rows), 16)
        for policy, status, reason, score in rows:
            self.assertEqual(status, statuses[policy.split("flaw=")[1]], policy)
            if status == "ok":
                self.assertAlmostEqual(score, 1, delta=0.03)
            else:
                self.assertTrue(reason)

    def test_a_report_gives_commands_that_repeat_each_failure(self):
        space = self.space("it's mine.ini", threads="256", items="8", flaw="Flaw::none, silent, faults")
        self.tune(space, "--strategy", "exhaustive", "--finalists", 0, "--axis", "bins=77")
        report = self.cubtune("report", "--space", space, "--db", self.db, "--format", "md").stdout
        rows = [line.strip("| ").split(" | ") for line in report.splitlines() if "cubtune bench" in line]
        self.assertEqual(sorted(row[2] for row in rows), ["fault", "wrong"])
        for _, _, status, _, cell in rows:
            program, *words = shlex.split(re.sub(r"\\(.)", r"\1", cell))
            self.assertEqual(program, "cubtune")
            message = self.cubtune(*words, "--db", "again.db", status=1).stderr
            self.assertIn(f"the policy failed ({status})", message)
            self.assertIn("bins=77", message)

    def test_bench_catches_what_one_run_does_not(self):
        space = self.space(flaw="Flaw::none, flaky, races")
        words = ["bench", "--space", space, "--type", "I32", "--db", "bench.db", "--policy"]
        self.assertIn("(wrong)", self.cubtune(*words, "flaw=flaky", status=1).stderr)
        self.assertIn("(unsafe): racecheck", self.cubtune(*words, "flaw=races", status=1).stderr)
        rows = {row["workload"]: row for row in self.table(*words, "items=16")}
        self.assertEqual(rows["elements=2^16,bins=32"]["verdict"], "slower")
        large = rows["elements=2^28,bins=32"]
        self.assertTrue(large["low"] < 1.1 < large["high"] < 1.12, large)
        self.cubtune(*words, "items=16", "--max-regression", "3%", status=1)

    def test_no_policy_is_blamed_for_what_the_default_gets_wrong(self):
        words = ["bench", "--space", self.space(), "--type", "I32", "--policy", "items=16", "--db"]
        confirmations = "SELECT status, checks FROM results WHERE stage = 'confirm'"
        self.cubtune(*words, "empty.db", env={"SIM_BAD_SIZE": "0"})
        ((status, checks),) = self.sql("empty.db", confirmations)
        self.assertEqual(status, "ok")
        self.assertIn("fails on empty input, as CUB's default does: left its output unwritten", checks)
        message = self.cubtune(*words, "one.db", env={"SIM_BAD_SIZE": "1"}, status=1).stderr
        self.assertIn("CUB's default fails its check (wrong): left its output unwritten, at elements=1,", message)
        self.assertEqual(self.sql("one.db", confirmations), [])

    def test_the_sanitizer_is_given_no_more_than_it_can_finish(self):
        space = self.space(items="8, 512")  # A full GPU of such tiles is over 2^26 items.
        self.cubtune("bench", "--space", space, "--type", "I32", "--policy", "items=512", "--db", "large.db")
        ((checks,),) = self.sql("large.db", "SELECT checks FROM results WHERE stage = 'confirm'")
        self.assertIn("racecheck found only what it finds in the default", checks)

    def test_the_sanitizer_is_spared_a_workload_that_is_slow_at_any_size(self):
        space = self.space(probes="2^12")
        limits = "allowed = 1:2^20\nargument = num_bins\n[workloads]\nfilled = bins <= elements\n"
        space.write_text(space.read_text().replace("argument = num_bins\n", limits))
        words = ["--policy", "items=4", "--axis", "elements=2^26,2^28", "--axis", "bins=32,2^17", "--guard", "off"]
        self.cubtune(
            "bench", "--space", space, "--type", "I32", *words, "--db", "serial.db", env={"SIM_SERIAL": "1e-3"}
        )
        ((checks,),) = self.sql("serial.db", "SELECT checks FROM results WHERE stage = 'confirm'")
        self.assertIn("racecheck found only what it finds in the default", checks)

    def test_a_safety_rule_bars_searching_and_exporting_but_not_benching(self):
        space = self.space(threads="256", items="2, 4, 8")
        words = ["--axis", "elements=2^20", "--axis", "bins=32", "--max-policies", 1, "--guard", "off"]
        self.tune(space, *words)
        self.assertIn(".items = 2", self.export().stdout)
        space.write_text(space.read_text() + "[safety]\nenough = items > 2\n")
        guarded = self.export()
        self.assertIn(".items = 4", guarded.stdout)
        self.assertIn("breaks the safety rule enough", guarded.stderr)
        bench = ["bench", "--space", space, "--type", "I32", "--db", "unsafe.db", "--policy", "items=2"]
        self.assertIn("breaks the safety rule enough", self.cubtune(*bench).stderr)
        (self.folder / self.db).unlink()
        self.tune(space, *words)
        self.assertEqual(sorted(self.searched()), [f"threads=256,items={items},flaw=none" for items in (4, 8)])

    def test_pure_noise_exports_nothing(self):
        self.tune(self.space(), "--candidates", 60, env={"SIM_FLAT": "1"})
        self.assertIn("nothing to export", self.export(status=1).stderr)

    def test_keeping_the_default_rests_on_a_confirmation_of_its_nearest_rival(self):
        self.tune(self.space(threads="256", items="8, 15, 16"), "--axis", "elements=2^16", "--axis", "bins=32")
        ((policy, score),) = self.sql(self.db, "SELECT policy, score FROM results WHERE stage = 'confirm'")
        self.assertNotIn("items=8", policy)
        self.assertLess(score, 0.99)
        self.assertIn("nothing to export", self.export(status=1).stderr)

    def test_a_search_shorter_than_one_build_still_sees_candidates(self):
        self.tune(self.space(), "--route", "nvcc", "--search-time", "0.01s", "--finalists", 0, "--jobs", 2)
        self.assertIn(len(self.searched()), range(4, 9))

    def test_racing_spares_hopeless_candidates_the_costly_workloads(self):
        words = ["--offset", "I64", "--axis", "elements=2^16,2^30", "--strategy", "random", "--finalists", 0]
        self.tune(self.space(), *words, "--max-policies", 1)
        counts = dict(self.sql(self.db, "SELECT workload, count(*) FROM timings WHERE stage = 'search' GROUP BY 1"))
        self.assertEqual(counts["elements=2^16,bins=32"], 128)
        self.assertLess(counts["elements=2^30,bins=32"], 64)
        (self.folder / self.db).unlink()
        self.tune(self.space(), *words, "--samples", 3)
        query = "SELECT count(*), min(sample_count), max(sample_count) FROM timings WHERE stage = 'search'"
        self.assertEqual(self.sql(self.db, query), [(4 * 128, 3, 3)])

    def test_running_again_resumes(self):
        self.tune(self.space(), "--candidates", 15, "--finalists", 0)
        self.assertIn("resuming after 15", self.tune(self.space(), "--candidates", 15, "--finalists", 0).stderr)
        self.assertEqual(len(set(self.searched())), 30)

    def test_a_seed_repeats_a_search(self):
        orders = []
        for number, seed in enumerate((1, 1, 2)):
            self.db = f"seed{number}.db"
            words = ["histogram_even", "--replay", harness.RECORDING, "--candidates", 40, "--seed", seed]
            self.cubtune("tune", *words, "--db", self.db)
            orders.append(self.searched())
        self.assertEqual(orders[0], orders[1])
        self.assertNotEqual(orders[0], orders[2])

    def test_a_new_architecture_starts_from_other_winners(self):
        self.tune(self.space(), "--candidates", 25, "--finalists", 1, "--max-policies", 1)
        ((winner,),) = self.sql(self.db, "SELECT policy FROM results WHERE stage = 'confirm'")
        self.tune(self.space(), "--candidates", 2, "--finalists", 0, env={"SIM_ARCH": "107"})
        self.assertIn((winner,), self.sql(self.db, "SELECT policy FROM results WHERE arch = 'sm_107'"))

    def test_a_search_that_is_out_of_time_waits_for_the_winners_that_it_has_begun(self):
        self.tune(self.space(), "--candidates", 25, "--finalists", 1, "--max-policies", 1)
        known = self.sql(self.db, "SELECT policy FROM results WHERE stage IN ('baseline', 'confirm')")
        self.tune(self.space(), "--search-time", "0.001s", "--budget", "1m", "--finalists", 0, env={"SIM_ARCH": "107"})
        searched = self.sql(self.db, "SELECT policy FROM results WHERE arch = 'sm_107' AND stage = 'search'")
        self.assertLessEqual(set(known), set(searched))

    def test_a_search_starts_from_cubs_tunings_for_other_architectures(self):
        self.tune(self.space(default="cub::detail::sim_later_default"), "--candidates", 2, "--finalists", 0)
        self.assertIn("threads=896,items=13,flaw=none", self.searched())

    def tune_with_shipped(self, winners, candidates):
        copy = self.folder / f"installed-{self._testMethodName}"
        (copy / "tunings").mkdir(parents=True)
        (copy / "tunings" / "sm_100.jsonl").write_text(winners)
        for name in ("search_spaces", "kernels", "exporters"):
            (copy / name).symlink_to(harness.ROOT / name)
        (copy / "build").mkdir()
        shutil.copy(harness.CUBTUNE, copy / "build")
        with unittest.mock.patch("harness.CUBTUNE", copy / "build" / "cubtune"):
            self.tune(self.space(), "--candidates", candidates, "--finalists", 0)

    def test_a_search_starts_from_the_shipped_winners(self):
        study = {"algorithm": "simulated", "default_policy": "threads=256,items=8,flaw=none", "arch": 100}
        trials = finalist("threads=640,items=11,flaw=none", {"elements=2^20,bins=32": 1.2})
        db = ["--space", self.space(), "--db", "elsewhere.db"]
        self.cubtune("tune", *db, "--replay", self.write("elsewhere.jsonl", recording(trials, **study)))
        self.tune_with_shipped(self.cubtune("export", *db, "--format", "winners").stdout, 2)
        self.assertIn("threads=640,items=11,flaw=none", self.searched())

    def test_a_search_starts_from_the_best_winners_of_algorithms_with_its_fields(self):
        lines = ['{"cubtune_recording":1}']
        for items in range(2, 13):
            # The flaw is no value of this space, and the last and best has a field too many.
            more = ",stages=2" if items == 12 else ""
            policy, score = f"threads=640,items={items},flaw=silent{more}", 1 + items / 10
            winner = trial(policy, {"elements=2^20,bins=32": score}, score=score)
            study = {"algorithm": f"kin_{items}", "default_policy": f"threads=256,items=8,flaw=none{more}"}
            lines += recording([winner], **study).splitlines()[1:]
        self.tune_with_shipped("\n".join(lines), 7)
        self.assertLessEqual({f"threads=640,items={items},flaw=none" for items in range(6, 12)}, set(self.searched()))

    def test_winners_are_replaced_only_by_what_was_confirmed_since(self):
        space = ["--space", self.space(threads="128", items="8")]
        brief = ["--axis", "elements=2^28", "--axis", "bins=32", "--guard", "off", "--max-policies", 1]

        def winners(db):
            text = self.cubtune("export", *space, "--db", db, "--format", "winners").stdout
            studies = [json.loads(line).get("study") for line in text.splitlines()]
            return text, {study["type"]: study["origin"] for study in studies if study}

        self.cubtune("tune", *space, *brief, "--finalists", 1, "--db", "first.db")
        self.write("shipped.jsonl", winners("first.db")[0])
        self.cubtune("tune", *space, *brief, "--type", "I32", "--finalists", 1, "--db", "since.db")
        self.cubtune("tune", *space, *brief, "--type", "F32", "--finalists", 0, "--db", "since.db")
        self.cubtune("merge", "shipped.jsonl", "since.db", "--db", "both.db")
        text, origins = winners("both.db")
        self.assertEqual(origins, {"I32": "measured", "F32": "replayed"})
        header = self.cubtune("export", *space, "--db", self.write("updated.jsonl", text)).stdout
        self.assertEqual(header.count("// Score "), 2)

    def test_the_report_tells_why_a_target_failed(self):
        self.tune(self.space(), "--candidates", 4, "--finalists", 1, env={"SIM_BAD_SIZE": "1"}, status=1)
        report = " ".join(self.cubtune("report", "--db", self.db, "--space", "simulated.ini").stdout.split())
        self.assertIn("simulated I32 failed failure", report)
        self.assertIn("FAILED in the last sweep: CUB's default fails its check (wrong)", report)
        self.assertNotIn("goes on from here", report)
        winners = self.cubtune("export", "--db", self.db, "--space", "simulated.ini", "--format", "winners")
        self.assertIn("is left out, because nothing has been confirmed", winners.stderr)
        self.assertNotIn("study", winners.stdout)

    def test_a_workload_that_does_not_fit_is_skipped(self):
        self.tune(
            self.space(threads="128", items="8"), "--offset", "I64", "--axis", "elements=2^28,2^32", "--axis", "bins=32"
        )
        self.assertIn("out of memory", self.sql(self.db, "SELECT reason FROM results WHERE stage = 'baseline'")[0][0])
        ((score,),) = self.sql(self.db, "SELECT score FROM results WHERE stage = 'confirm' AND kind = 'policy'")
        self.assertAlmostEqual(score, 1.15, delta=0.01)

    def test_it_stops_early_if_everything_fails(self):
        message = self.tune(self.space(flaw="Flaw::rejected"), status=1).stderr
        self.assertIn("static assertion failed", message)
        self.assertEqual(len(self.searched()), 40)

    def test_a_damaged_cache_is_rebuilt(self):
        words = ["compile", "--space", self.space(), "--type", "I32", "--arch", 90]
        first = self.table(*words)
        self.assertEqual(self.table(*words), first)  # Even the compile time, which comes from the cache.
        for path in (self.folder / "cache" / "cubtune").glob("*.bin"):
            path.write_bytes(path.read_bytes()[:10])
        self.assertEqual(self.table(*words)[0]["registers"], 40)

    def test_a_full_cache_keeps_the_builds_in_use(self):
        words = ["--candidates", 1500, "--strategy", "random", "--finalists", 1, "--max-policies", 1]
        small = {"CUBTUNE_CACHE_MB": "1", "XDG_CACHE_HOME": str(self.folder / "small")}
        self.tune(self.space(threads="32:4096"), *words, env=small)
        self.assertEqual(self.sql(self.db, "SELECT status FROM trials WHERE stage = 'confirm'"), [("ok",)])
        self.assertLess(sum(path.stat().st_size for path in self.folder.glob("small/*/*")), 1e6)

    def test_a_missing_gpu_or_an_old_driver_exits_3(self):
        self.assertIn("no GPU", self.tune(self.space(), env={"SIM_DEVICES": "0"}, status=3).stderr)
        self.assertIn("too old", self.tune(self.space(), env={"SIM_DRIVER": "12080"}, status=3).stderr)


if __name__ == "__main__":
    harness.main()
