"""No policy is blamed for its surroundings, and no check that did not run counts as passed."""

import tempfile

import harness

ONE_WORKLOAD = ["--axis", "elements=2^20", "--axis", "bins=32"]
FAILURES = "SELECT status, reason FROM results WHERE status NOT IN ('ok', 'dropped', 'duplicate')"
UNSUPPORTED = 'Device not supported. Please refer to the "Supported Devices" section of the sanitizer documentation'


class Surroundings(harness.SimulatedCase):
    """The space has the default, and one policy that beats it."""

    def setUp(self):
        self.db = f"{self._testMethodName}.db"
        space = self.space(threads="256", items="2, 8")
        space.write_text(space.read_text() + "[workloads]\nwhere_it_wins = elements <= 2^21\n")
        self.target = ["--space", space, "--type", "I32", "--db", self.db]
        self.shared_gpu = {"SIM_TROUBLE": str(self.write("trouble", "1 1 0"))}

    def start_afresh(self):
        (self.folder / self.db).unlink(missing_ok=True)

    def suffer(self, mishaps, *words, env=None, status=0):
        path = self.write("mishaps", mishaps)
        env = {"SIM_MISHAPS": str(path), **(env or {})}
        done = self.cubtune(*words, *self.target, *ONE_WORKLOAD, env=env, status=status)
        self.assertEqual(path.read_text().split(), [], "a mishap never happened")
        return done

    def tune(self, mishaps="", *words, **options):
        return self.suffer(mishaps, "tune", "--strategy", "exhaustive", "--max-policies", 1, *words, **options)

    def bench(self, mishaps="", **options):
        return self.suffer(mishaps, "bench", "--policy", "items=2", **options)

    def failures(self):
        return [status for status, _ in self.sql(self.db, FAILURES)]

    def assert_exported(self):
        done = self.cubtune("export", *self.target)
        self.assertIn(".items = 2", done.stdout)
        return done


class Workers(Surroundings):
    def test_the_end_of_the_whole_job_blames_nobody(self):
        for command in (self.tune, self.bench):
            with self.subTest(command.__name__):
                self.start_afresh()
                self.assertIn("stopped", command("job_ends", status=1).stderr)
                self.assertEqual(self.failures(), [])
                self.tune()
                self.assert_exported()

    def test_one_kill_or_timeout_is_made_good_at_once(self):
        for command in (self.tune, self.bench):
            for mishap in ("killed", "terminated", "times_out"):
                with self.subTest(command.__name__, mishap=mishap):
                    self.start_afresh()
                    command(mishap)
                    self.assertEqual(self.failures(), [])
                    self.assert_exported()

    def test_timeouts_on_a_shared_gpu_are_skipped_and_tried_again(self):
        self.tune("times_out times_out", env=self.shared_gpu)
        ((status, reason),) = self.sql(self.db, FAILURES)
        self.assertEqual(status, "skipped")
        self.assertIn("the GPU was shared", reason)
        self.tune()
        self.assert_exported()

    def test_a_skipped_confirmation_is_tried_again(self):
        self.tune("", "--finalists", 0)
        self.tune("terminated terminated")
        self.assertEqual(self.sql(self.db, "SELECT status FROM results WHERE stage = 'confirm'"), [("skipped",)])
        self.cubtune("export", *self.target, status=1)
        self.tune()
        self.assert_exported()

    def test_a_fault_that_does_not_repeat_neither_passes_nor_bars(self):
        self.assertIn("did not happen again", self.bench("faults", status=3).stderr)
        self.assertEqual(self.failures(), ["skipped"])
        self.bench()
        self.assert_exported()

    def test_what_repeats_on_a_quiet_gpu_is_the_policys_and_so_is_any_wrong_output(self):
        for mishaps, status, env in (
            ("faults faults", "fault", None),
            ("times_out times_out", "hang", None),
            ("killed miscounts", "wrong", None),
            ("miscounts", "wrong", self.shared_gpu),
            ("racecheck:miscounts", "unsafe", None),
            ("racecheck:killed " * 3, "unsafe", None),
        ):
            with self.subTest(mishaps):
                self.start_afresh()
                self.bench(mishaps, env=env, status=1)
                self.assertEqual(self.failures(), [status])
                self.tune()
                self.cubtune("export", *self.target, status=1)


class Compilers(Surroundings):
    def compile_with(self, trouble, route, **options):
        """The trouble meets only the winner, which no earlier build may have left in the cache."""
        self.start_afresh()
        self.cache = {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=self.folder)}
        env = {**self.cache, "SIM_COMPILER_TROUBLE": str(self.write("compiler", trouble))}
        return self.tune("", "--route", route, "--finalists", 0, "--jobs", 1, env=env, **options)

    def assert_tried_again(self, route):
        self.tune("", "--route", route, env=self.cache)
        self.assert_exported()

    def test_a_killed_compiler_is_skipped_and_tried_again(self):
        for route, trouble in (
            ("nvrtc", "killed"),
            ("nvcc", "killed"),
            ("nvcc", "nvcc error   : 'cicc' died due to signal 9 (Kill signal)"),
            ("nvrtc", "catastrophic error: out of memory"),
        ):
            with self.subTest(route, trouble=trouble):
                self.compile_with(trouble, route)
                self.assertEqual(self.failures(), ["skipped"])
                self.assert_tried_again(route)

    def test_one_killed_compiler_is_made_good_at_once(self):
        self.target[1] = self.space("alone.ini", threads="256", items="2")
        self.compile_with("killed once", "nvrtc")
        self.assertFalse((self.folder / "compiler").exists())
        self.assertEqual(self.failures(), [])

    def test_a_full_quota_stops_the_sweep_and_blames_nobody(self):
        for route in ("nvrtc", "nvcc"):
            with self.subTest(route):
                done = self.compile_with("error: can't write a file: Disk quota exceeded", route, status=3)
                self.assertIn("(Disk quota exceeded); set TMPDIR", done.stderr)
                self.assertEqual(self.failures(), [])
                self.assert_tried_again(route)


class Sanitizer(Surroundings):
    def checks(self):
        return self.sql(self.db, "SELECT checks FROM results WHERE stage = 'confirm' AND kind = 'policy'")[0][0]

    def test_a_tool_that_refuses_the_gpu_is_reported_as_not_run(self):
        self.tune(env={"SIM_SANITIZER_ERROR": UNSUPPORTED})
        for tool in ("memcheck", "racecheck"):
            self.assertIn(f"NOT RUN: {tool} could not run here (Device not supported)", self.checks())
        self.assertNotRegex(self.checks(), "clean|found only")
        for text in (self.assert_exported().stdout, self.cubtune("report", *self.target).stdout):
            self.assertRegex(text, "NOT RUN: racecheck could not run here")

    def test_a_function_tells_of_the_checks_that_its_policies_missed(self):
        self.target[1] = self.space("wide.ini", threads="256", items="2, 8, 16")
        words = ["--axis", "elements=2^16,2^28", "--axis", "bins=32"]
        self.cubtune("tune", *self.target, *words, env={"SIM_SANITIZER_ERROR": UNSUPPORTED})
        self.assertRegex(self.cubtune("export", *self.target).stderr, r"(?s)Call cubtune::Simulate.*NOT RUN.*single")

    def test_a_tool_that_ran_gives_no_such_warning(self):
        self.tune()
        self.assertNotIn("NOT RUN", self.checks() + self.assert_exported().stdout)

    def test_a_run_that_is_killed_once_is_repeated(self):
        self.bench("racecheck:killed")
        self.assertIn("racecheck found only", self.checks())

    def test_a_run_that_fails_for_its_surroundings_is_skipped(self):
        for mishap, env in (("lacks_memory", {}), ("times_out", self.shared_gpu)):
            with self.subTest(mishap):
                self.start_afresh()
                always = {"SIM_MISHAPS": str(self.write("mishaps", f"memcheck:{mishap} " * 100)), **env}
                done = self.cubtune("bench", "--policy", "items=2", *self.target, *ONE_WORKLOAD, env=always, status=3)
                self.assertIn("(skipped): memcheck did not finish", done.stderr)


if __name__ == "__main__":
    harness.main()
