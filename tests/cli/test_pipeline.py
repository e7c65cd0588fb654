"""Targets that share the simulated GPU, and what a sweep leaves out to save time."""

import itertools

import harness

BRIEFLY = ["--max-policies", 1, "--finalists", 2, "--guard", "off"]


class Pipeline(harness.SimulatedCase):
    def setUp(self):
        self.db = f"{self._testMethodName}.db"

    def tune(self, *words, env=None):
        return self.cubtune("tune", "--space", "simulated.ini", "--db", self.db, *words, env=env).stderr

    def candidates(self):
        return [row["candidates"] for row in self.table("status", "--db", self.db)]

    def sweep_with(self, name):
        """Three targets, each confirmed on all workloads. Returns the lines of the simulator's file."""
        self.space(types="I32, F32, F64", threads="128", items="8, 12, 16")
        path = self.write(name, "")
        self.tune(*BRIEFLY, "--axis", "elements=2^24,2^28", env={name: str(path)})
        query = "SELECT count(DISTINCT workload) FROM timings WHERE stage = 'confirm' AND status = 'ok' GROUP BY type"
        self.assertEqual(self.sql(self.db, query), [(4,)] * 3)
        self.assertEqual(self.sql(self.db, "SELECT DISTINCT status FROM results"), [("ok",)])
        return path.read_text().splitlines()

    def test_targets_take_turns_and_never_run_at_once(self):
        workers, states = zip(*map(str.split, self.sweep_with("SIM_RUNS")), strict=True)
        self.assertEqual(set(states), {"alone"})
        self.assertEqual(len(set(workers)), 3)
        self.assertGreater(len(list(itertools.groupby(workers))), 3)

    def test_a_gpu_that_takes_one_process_serves_them_all(self):
        self.sweep_with("SIM_LOCK")

    def test_no_workload_is_skipped_for_memory_that_another_target_holds(self):
        self.sweep_with("SIM_MEMORY")

    def test_a_type_that_differs_in_sign_is_confirmed_but_not_searched_again(self):
        self.space(types="I32, U32, F32", threads="128:512:128", items="2, 4, 8, 12, 16")
        self.assertEqual(self.tune(*BRIEFLY, "--axis", "elements=2^28").count("differs only in sign"), 1)
        signed, unsigned, floats = self.candidates()
        self.assertEqual((signed, floats), (20, 20))
        self.assertLessEqual(unsigned, 10)
        scores = dict(self.sql(self.db, "SELECT type, max(score) FROM results WHERE stage = 'confirm' GROUP BY 1"))
        self.assertAlmostEqual(scores["U32"], scores["I32"], delta=0.01)

    def test_a_search_at_the_memorys_limit_ends_early(self):
        self.space(threads="32:4096", items="1:200")
        fast = {"SIM_FLAT": "1", "SIM_TROUBLE": str(self.write("fast", "0.3 0 0"))}
        words = ["--type", "I32", "--axis", "elements=2^28", "--finalists", 0, "--guard", "off", "--budget", "20s"]
        self.assertIn("at the memory's limit", self.tune(*words, env=fast))

    def test_long_runs_are_left_to_the_confirmation(self):
        self.space(threads="128", items="8, 16")
        self.tune("--type", "I32", *BRIEFLY, env={"SIM_TROUBLE": str(self.write("slow", "40 0 0"))})
        query = "SELECT DISTINCT stage FROM timings WHERE workload LIKE 'elements=2^28%' ORDER BY 1"
        self.assertEqual(self.sql(self.db, query), [("baseline",), ("confirm",)])

    def confirm_briefly(self, **space):
        self.space(threads="128", **space)
        words = ["--type", "I32", "--axis", "elements=2^28", "--axis", "bins=32", "--max-policies", 1, "--guard", "off"]
        self.tune(*words, "--finalists", 0)  # It fills the cache.
        self.tune(*words, "--budget", "9s")
        return self.sql(self.db, "SELECT status, policy, checks FROM results WHERE stage = 'confirm' ORDER BY 1")

    def test_a_brief_confirmation_skips_what_the_tools_have_not_seen(self):
        passed, skipped = self.confirm_briefly(items="12, 16")
        self.assertEqual(passed[:2], ("ok", "threads=128,items=16,flaw=none"))
        self.assertIn("racecheck", passed[2])
        self.assertEqual(skipped[:2], ("skipped", "threads=128,items=12,flaw=none"))

    def test_a_brief_confirmation_lets_no_race_pass(self):
        passed, refused = self.confirm_briefly(items="16", flaw="Flaw::none, races")
        self.assertEqual(passed[:2], ("ok", "threads=128,items=16,flaw=none"))
        self.assertIn("racecheck", passed[2])
        self.assertIn(refused[0], ("unsafe", "skipped"))

    def test_the_tools_get_little_more_than_the_least_size_that_a_space_allows(self):
        space = self.space(threads="128", items="16")
        space.write_text(space.read_text() + "[workloads]\nhas_room = elements >= 2^17\n")
        self.tune(*BRIEFLY, "--type", "I32", "--axis", "elements=2^28")  # The tools give up beyond 2^26 items.
        ((checks,),) = self.sql(self.db, "SELECT checks FROM results WHERE stage = 'confirm'")
        self.assertIn("racecheck found only what it finds in the default", checks)

    def test_few_tuned_workloads_do_not_lengthen_the_rounds_of_a_large_lattice(self):
        self.space(threads="128", items="2", probes=", ".join(str(1000 * size) for size in range(1, 40)))
        self.tune("--type", "I32", "--axis", "elements=2^16", "--guard", "off")
        query = "SELECT min(sample_count) FROM timings WHERE stage = 'confirm' GROUP BY kind ORDER BY kind"
        (on_the_lattice,), (on_the_tuned_one,) = self.sql(self.db, query)
        self.assertLess(10 * on_the_lattice, on_the_tuned_one)

    def test_edits_that_no_longer_apply_leave_the_search_to_nvcc(self):
        space = self.space(threads="128", items="8, 16")
        space.write_text(space.read_text() + "[edits]\ncub/version.cuh = gone => new\n")
        self.assertIn("no longer holds 'gone'", self.tune("--type", "I32", "--finalists", 0))
        self.assertEqual(self.sql(self.db, "SELECT route FROM results WHERE stage = 'search'"), [("nvcc",)] * 2)


if __name__ == "__main__":
    harness.main()
