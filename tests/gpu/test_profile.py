"""`profile` on real programs. ThreeCommands takes five minutes, and runs only where it is named.

With $RESULTS set, ThreeCommands keeps its plan and database there.
"""

import csv
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import harness
import profiled_calls

HERE = harness.ROOT / "tests" / "gpu"
EXAMPLE = harness.ROOT / "examples" / "profiled_program.cu"


class ProfileCase(harness.Case):
    @classmethod
    def build(cls, source, output, *flags):
        gpu = next(row["detail"] for row in cls.table("doctor", status=None) if row["part"] == "gpu")
        arch = next(word for word in gpu.split(", ") if word.startswith("sm_"))
        cls.run_program(*cls.toolchain(arch), "-O3", *flags, source, "-o", output)

    def profile(self, name, *program, status=0):
        done = self.cubtune("profile", "-o", f"{name}.ini", "--", *program, status=status)
        return profiled_calls.load(self, name), done


class Recording(ProfileCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        sources = [EXAMPLE, HERE / "profiled_algorithms.cu", HERE / "profiled_habits.cu"]
        with ThreadPoolExecutor() as pool:
            list(pool.map(cls.build, sources, ["example", "algorithms", "habits"]))

    def test_the_example_has_its_sources_calls_and_the_times_of_cuda_events(self):
        profile, done = self.profile("example", "./example")
        ratios = profiled_calls.time_ratios(profile, csv.DictReader(done.stdout.splitlines()))
        print(done.stderr, *(f"{call}: {ratio:.3f} of the events' time" for call, ratio in ratios.items()), sep="\n")
        self.assertCountEqual(profiled_calls.calls_of(profile), profiled_calls.EXAMPLE)
        self.assertGreaterEqual(len(ratios), 5)
        self.assertEqual({call: ratio for call, ratio in ratios.items() if abs(ratio - 1) > 0.1}, {})

    def test_many_algorithms(self):
        profile, _ = self.profile("algorithms", "./algorithms")
        self.assertCountEqual(profiled_calls.calls_of(profile), profiled_calls.ALGORITHMS)
        self.cubtune("tune", "--plan", "algorithms.ini", "--dry-run")

    def test_threads_graphs_a_reset_and_a_crash(self):
        for habit, calls in profiled_calls.HABITS.items():
            with self.subTest(habit):
                profile, _ = self.profile(habit, "./habits", habit, status=int(habit == "crash"))
                self.assertCountEqual(profiled_calls.calls_of(profile), calls)
                for call in profile["calls"]:
                    self.assertGreaterEqual(call["timed"], call["count"] - 2 * (habit == "crash"))

    def test_child_processes(self):
        profile, _ = self.profile("children", "sh", "-c", "./habits reset & ./habits reset; wait")
        self.assertEqual(profiled_calls.calls_of(profile), [("scan_exclusive_sum", "I32", {(2**24,): 20})])

    def test_a_launch_takes_under_5_us_more_and_memory_does_not_grow(self):
        def run(calls):
            return [float(word) for word in self.profile("launches", "./habits", "launches", calls)[1].stdout.split()]

        plain = statistics.median(
            float(self.run_program("./habits", "launches", 50000).stdout.split()[0]) for _ in range(3)
        )
        few, many = run(50000), run(400000)
        print(f"a launch: {plain} us, and {many[0]} us profiled; peak memory: {few[1]} KiB, then {many[1]} KiB")
        self.assertLess(many[0] - plain, 5)
        self.assertLess(many[1] - few[1], 4096)


class Frameworks(ProfileCase):
    def planned(self, package):
        if subprocess.run([sys.executable, "-c", f"import {package}"], capture_output=True, check=False).returncode:
            self.skipTest(f"this Python lacks {package}")
        _, done = self.profile(package, sys.executable, HERE / "profiled_framework.py", package)
        print(done.stderr)
        return {row["algorithm"] for row in self.table("tune", "--plan", f"{package}.ini", "--dry-run")}

    def test_pytorch(self):
        self.assertLessEqual({"radix_sort_pairs", "scan_inclusive", "select_flagged"}, self.planned("torch"))

    def test_cupy(self):
        self.assertLessEqual({"radix_sort_keys", "reduce_sum"}, self.planned("cupy"))


class ThreeCommands(ProfileCase):
    def saving(self):
        """In seconds, by the program's own CUDA events."""
        totals = {"./app": [], "./tuned_app": []}
        for program in list(totals) * 3:
            rows = csv.DictReader(self.run_program(program).stdout.splitlines())
            totals[program].append(sum(1e-6 * int(row["calls"]) * float(row["microseconds"]) for row in rows))
        return statistics.median(totals["./app"]) - statistics.median(totals["./tuned_app"])

    def test_they_take_under_5_minutes_and_save_what_was_predicted(self):
        self.env["XDG_CACHE_HOME"] = str(self.folder / "empty-cache")
        self.build(EXAMPLE, "app")
        start = time.monotonic()
        self.profile("app", "./app")
        tuning = self.cubtune("tune", "--plan", "app.ini", "--budget", "3m", status=None)
        print(tuning.stdout, tuning.stderr[-3000:], flush=True)
        self.keep("cubtune.db", "profile-tune.db")
        self.keep("app.ini")
        self.keep("app.profile.json")
        self.cubtune("export", "--format", "drop-in", "-o", "tuned.cuh")
        self.build(EXAMPLE, "tuned_app", "-include", "tuned.cuh")
        taken = time.monotonic() - start
        predicted = sum(row["saved_seconds"] or 0 for row in self.table("report", "--plan", "app.ini"))
        measured = self.saving()
        profile, _ = self.profile("tuned", "./tuned_app")
        print(self.cubtune("compare", "app.ini", "tuned.ini").stdout)
        print(f"{taken:.0f} s in all; predicted saving {1e3 * predicted:.2f} ms, measured {1e3 * measured:.2f} ms")
        self.assertEqual(tuning.returncode, 0)
        self.assertLess(taken, 300)
        self.assertGreater(predicted, 0)
        self.assertLess(abs(measured - predicted), predicted / 5)
        self.assertTrue(any(call["tuned"] for call in profile["calls"]))


if __name__ == "__main__":
    harness.main(None if harness.has_gpu() else "there is no GPU", ["Recording", "Frameworks"])
