"""`profile` on traces that its recorder made on an H100, of the programs that tests/gpu/test_profile.py runs.

PyTorch was 2.11 and CuPy 14. example.csv is what the example printed during its trace. example_tuned.trace is of
the example with the drop-in header that recordings/histogram_even_guarded_h100.jsonl gives.
"""

import csv

import harness
import profiled_calls

TRACES = harness.ROOT / "tests" / "traces"


class Traces(harness.Case):
    def replay(self, name, *words):
        done = self.cubtune("profile", "--replay", TRACES / f"{name}.trace", "-o", f"{name}.ini", *words)
        return profiled_calls.load(self, name), done.stderr

    def targets(self, name):
        rows = self.table("tune", "--plan", f"{name}.ini", "--dry-run")
        return [f"{row['algorithm']} {row['type']} {row['offset_type']}" for row in rows]

    def test_the_example_has_its_sources_calls_and_the_times_of_cuda_events(self):
        profile, table = self.replay("example")
        self.assertCountEqual(profiled_calls.calls_of(profile), profiled_calls.EXAMPLE)
        ratios = profiled_calls.time_ratios(profile, csv.DictReader((TRACES / "example.csv").read_text().splitlines()))
        self.assertEqual([abs(ratio - 1) < 0.1 for ratio in ratios.values()], [True] * 7, ratios)
        self.assertRegex(table, r"example::either_but_not_both .*\(2\)\n(.*\n)+\(2\) needs a stub")
        self.assertNotRegex(table, "no drop-in|too old|Warning")
        self.assertEqual(len(self.targets("example")), 5)

    def test_the_rebuilt_example_saves_what_was_predicted(self):
        recording = harness.ROOT / "recordings" / "histogram_even_guarded_h100.jsonl"
        self.cubtune("tune", "histogram_even", "--replay", recording, "--db", "known.db")
        before, after = self.replay("example")[0], self.replay("example_tuned")[0]
        rows = self.table("report", "--plan", "example.ini", "--db", "known.db")
        predicted = sum(row["saved_seconds"] or 0 for row in rows)
        self.assertAlmostEqual((before["gpu_seconds"] - after["gpu_seconds"]) / predicted, 1, delta=0.2)
        rows = self.table("compare", "example.ini", "example_tuned.ini")
        self.assertEqual([row["cmp_tuned"] for row in rows], [800, 0, 0, 0, 0, 0])

    def test_many_algorithms_of_an_old_cccl_and_a_new_one(self):
        for version in ("2.8.2", "3.5.0"):
            with self.subTest(version):
                name = f"algorithms_{version[:3]}"
                profile, table = self.replay(name)
                self.assertCountEqual(profiled_calls.calls_of(profile), profiled_calls.ALGORITHMS)
                self.assertEqual({call["cccl"] for call in profile["calls"]}, {version})
                self.assertEqual("CCCL 2.8.2 is too old" in table, version == "2.8.2")
                self.assertEqual(len(self.targets(name)), 25)
                sorts = {
                    (call["type"], call["offset"], call["order"], call["bits"])
                    for call in profile["calls"]
                    if "radix" in call["algorithm"]
                }
                expected = {("U64/I32", "I32", "ascending", "0:44"), ("F32", "I32", "descending", "0:32")}
                expected |= {("I32", "I32", "ascending", "0:32"), ("I32", "I64", "ascending", "0:32")}
                self.assertEqual(sorts, expected)
                self.assertNotIn("iterators", table)
                plan = (self.folder / f"{name}.ini").read_text()
                self.assertEqual("alone, since" in plan, version == "2.8.2")
                self.assertRegex(plan, r"_general U64/I32 I32]\n(.+\n)*axis.bits = 44\n")
                self.assertRegex(plan, r"_general F32 I32]\n(.+\n)*axis.order = descending\n")

    def test_threads_graphs_a_reset_and_a_crash(self):
        for habit, calls in profiled_calls.HABITS.items():
            with self.subTest(habit):
                profile, _ = self.replay(habit)
                self.assertCountEqual(profiled_calls.calls_of(profile), calls)
                untimed = sum(call["count"] - call["timed"] for call in profile["calls"])
                self.assertEqual((untimed, len(profile["warnings"])), (2, 1) if habit == "crash" else (0, 0))

    def test_pytorch_in_its_wrapped_namespace(self):
        profile, table = self.replay("torch")
        self.assertEqual({(call["count"], call["cccl_is_too_old"]) for call in profile["calls"]}, {(3, True)})
        self.assertRegex(table.splitlines()[1], "CCCL 3.0.1 is too old")
        sorts = ["radix_sort_pairs F32/I64 I64", "radix_sort_keys I64 I64"]
        others = ["select_flagged I64 I32", "scan_inclusive I64 I32", "select_unique I64 I32", "reduce_sum I32 I64"]
        self.assertCountEqual(self.targets("torch"), sorts + others)

    def test_cupy(self):
        profile, _ = self.replay("cupy")
        self.assertEqual([sizes for _, _, sizes in profiled_calls.calls_of(profile)], [{(10_000_000,): 3}] * 3)
        self.assertCountEqual(
            self.targets("cupy"), ["radix_sort_keys F32 I64", "scan_inclusive F32 I32", "reduce_sum F32 I32"]
        )


if __name__ == "__main__":
    harness.main()
