"""The shipped safety rules bar the policies that docs/faults.md describes, and no others."""

import json
import re
import statistics

import harness
from fabricate import finalist, histogram_policy, recording, speedups, trial

HISTOGRAMS = ("histogram_even", "histogram_range", "histogram_multi_even", "histogram_multi_range")
RULE = "breaks the safety rule tiles_are_kept_apart"
DIRECT = histogram_policy(256).replace("pixels_per_thread=16", "pixels_per_thread=8")


def transposing(pixels, stealing="false"):
    changes = {
        "pixels_per_thread": pixels,
        "vec_size": 1,
        "load_algorithm": "BLOCK_LOAD_WARP_TRANSPOSE",
        "use_work_stealing": stealing,
    }
    fields = dict(field.split("=") for field in DIRECT.split(","))
    return ",".join(f"{name}={value}" for name, value in (fields | changes).items())


class Histograms(harness.Case):
    def export_after_storing(self, algorithm, trials):
        """Stores the trials as a cubtune without the rule would, and exports with the shipped space."""
        self.write("former.ini", f"[include {algorithm}]\n[safety]\ntiles_are_kept_apart = 1\n")
        self.write("made-up.jsonl", recording(trials, algorithm=algorithm))
        (self.folder / "cubtune.db").unlink(missing_ok=True)
        self.cubtune("tune", "--space", "former.ini", "--replay", "made-up.jsonl")
        self.assertIn("WARP_TRANSPOSE", self.cubtune("export", "--space", "former.ini").stdout)
        return self.cubtune("export")

    def test_a_stored_policy_that_races_gives_way_to_the_next_best(self):
        for algorithm in HISTOGRAMS:
            for pixels, stealing, races in (
                (8, "false", True),
                (2, "false", True),
                (1, "false", "multi" in algorithm),
                (8, "true", False),
            ):
                with self.subTest(algorithm, pixels=pixels, stealing=stealing):
                    trials = finalist(transposing(pixels, stealing), speedups(1.5)) + finalist(DIRECT, speedups(1.2))
                    done = self.export_after_storing(algorithm, trials)
                    self.assertEqual(RULE in done.stderr, races)
                    self.assertEqual("WARP_TRANSPOSE" in done.stdout, not races)
                    self.assertEqual("BLOCK_LOAD_DIRECT" in done.stdout, races)

    def test_a_stored_function_with_such_a_policy_is_left_out(self):
        rules = [
            {"policy": 0, "above": {}, "up_to": {"elements": 2**20}},
            {"policy": 1, "above": {"elements": 2**20}, "up_to": {}},
        ]
        function = json.dumps({"policies": [DIRECT, transposing(2)], "rules": rules})
        trials = finalist(DIRECT, speedups(1.2)) + finalist(transposing(2), speedups(1.1))
        done = self.export_after_storing("histogram_even", [*trials, trial(function, speedups(1.5), kind="dispatch")])
        self.assertEqual(sum(RULE in line and "leaving out" in line for line in done.stderr.splitlines()), 2)
        self.assertNotIn("WARP_TRANSPOSE", done.stdout)
        self.assertIn("BLOCK_LOAD_DIRECT", done.stdout)

    def test_replaying_the_shipped_recording_exports_a_gain_and_no_race(self):
        self.cubtune(
            "tune", "histogram_even", "--replay", harness.RECORDING, "--strategy", "random", "--db", "replayed.db"
        )
        header = self.cubtune("export", "--db", "replayed.db").stdout
        self.assertRegex(header, r"Score 1\.[1-9]")
        self.assertNotRegex(header, r"WARP_TRANSPOSE,[^}]*use_work_stealing = false")


RELEASED_FUNCTIONS = """
AdjacentDifference ArgMax ArgMin BatchedCopy DeterministicExclusiveSum DeterministicSum ExclusiveSum FindIf
FindLowerBound FindUpperBound ForEach HistogramEven HistogramRange InclusiveSum Max Merge MergePairs MergeSortKeys
MergeSortPairs Min MultiHistogramEven MultiHistogramRange NondeterministicSum PartitionFlagged PartitionIf
PartitionThreeWay RadixSortKeys RadixSortPairs ReduceByKey RleEncode RleNonTrivialRuns ScanByKey SegmentedRadixSort
SegmentedRadixSortPairs SegmentedReduce SegmentedReduceFixed SegmentedScan SegmentedSort SegmentedSortPairs
SelectFlagged SelectIf SelectUnique Sum Transform UniqueByKey
"""


class ShippedHeader(harness.Case):
    text = (harness.ROOT / "tunings" / "sm_90.cuh").read_text()

    def test_it_keeps_every_function_that_was_released(self):
        self.assertLessEqual(set(RELEASED_FUNCTIONS.split()), set(re.findall(r"cudaError_t (\w+)\(", self.text)))

    def test_no_histogram_policy_races(self):
        policies = re.findall(r"struct (histogram_\w+_sm90_\d)\n.*?return [\w:]*Policy\{(.*?)\}", self.text, re.DOTALL)
        self.assertGreater(len(policies), 8)
        for name, fields in policies:
            has_one_sample = "multi" not in name and ".pixels_per_thread = 1," in fields
            self.assertTrue("WARP_TRANSPOSE" not in fields or "stealing = true" in fields or has_one_sample, name)

    def test_no_rule_holds_at_one_point_alone(self):
        ranges = re.findall(r"(\w+) (>=?) (\d+|\(\d+ << \d+\)) && \1 (<=?) (\d+|\(\d+ << \d+\))", self.text)
        self.assertGreater(len(ranges), 10)
        for name, above, low, below, high in ranges:
            self.assertLess(number(low) + (above == ">"), number(high) - (below == "<"), name)

    def test_both_headers_are_what_the_shipped_winners_give(self):
        tunings = harness.ROOT / "tunings"
        for name, words in (("sm_90.cuh", ["--every-function"]), ("sm_90_drop_in.cuh", ["--format", "drop-in"])):
            exported = self.cubtune("export", "--db", tunings / "sm_90.jsonl", *words).stdout
            self.assertTrue(exported == (tunings / name).read_text(), f"{name} needs exporting again")
            self.assertNotRegex(exported, "UNGUARDED|NOT AUDITED|DISTURBED")
            self.assertLessEqual(max(map(len, exported.splitlines())), 120)

    def test_every_result_is_audited(self):
        self.assertGreater(self.text.count("// Score "), 45)
        self.assertEqual(self.text.count("// Score "), self.text.count("// Audited on"))

    def test_the_manual_gives_the_mean_of_its_table(self):
        page = (harness.ROOT / "docs" / "results.md").read_text()
        scores = re.findall(r"(?m)^\| `\w+` \| (?:policy|function|keep the default) \| ([\d.]*)", page)
        mean = statistics.geometric_mean(float(score or 1) for score in scores)
        faster = sum(map(bool, scores))
        self.assertIn(
            f"**{faster} of the {len(scores)} beat CUB's default, and the geometric mean is {mean:.3f}**", page
        )


def number(text):
    factor, _, shift = text.strip("()").partition(" << ")
    return int(factor) << int(shift or 0)


def onesweep(histogram_threads):
    return (
        f"algorithm=onesweep,histogram.threads_per_block={histogram_threads},histogram.items_per_thread=4,"
        "histogram.private_partitions=1,histogram.radix_bits=8,exclusive_sum.threads_per_block=256,"
        "exclusive_sum.radix_bits=8,onesweep.threads_per_block=256,onesweep.items_per_thread=8,"
        "onesweep.store_algorithm=RADIX_SORT_STORE_DIRECT,onesweep.rank_algorithm=RADIX_RANK_MATCH_EARLY_COUNTS_ANY,"
        "onesweep.scan_algorithm=BLOCK_SCAN_WARP_SCANS,onesweep.rank_private_partitions=1,onesweep.radix_bits=8"
    )


class RadixSort(harness.Case):
    def test_a_histogram_tile_that_does_not_divide_a_portion_is_not_exported(self):
        trials = finalist(onesweep(384), {"elements=2^20,entropy=1": 1.5})
        trials += finalist(onesweep(512), {"elements=2^20,entropy=1": 1.2})
        study = {"algorithm": "radix_sort_keys", "operator": "less", "default_policy": onesweep(128)}
        self.write("former.ini", "[include radix_sort_keys]\n[safety]\ntiles_end_with_portions = 1\n")
        self.cubtune(
            "tune", "--space", "former.ini", "--replay", self.write("made-up.jsonl", recording(trials, **study))
        )
        self.assertIn(".threads_per_block = 384", self.cubtune("export", "--space", "former.ini").stdout)
        done = self.cubtune("export")
        self.assertIn("breaks the safety rule tiles_end_with_portions", done.stderr)
        self.assertIn(".threads_per_block = 512", done.stdout)
        self.assertNotIn(".threads_per_block = 384", done.stdout)


if __name__ == "__main__":
    harness.main()
