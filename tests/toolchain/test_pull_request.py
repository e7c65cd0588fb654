"""From made-up results to a patch that git applies. With `EveryFamily` as its argument, the long check: every family
on both versions of CCCL, for sm_90 and sm_107."""

import json
import shlex
import shutil

import harness
from candidates import POLICIES
from everything import REDUCE
from fabricate import finalist, histogram_policy, recording, speedups

RELEASE = harness.ROOT / ".deps" / "cccl"
MAIN = harness.ROOT / ".deps" / "cccl-main"
GAIN = {"elements=2^20": 1.2}


class Case(harness.Case):
    def replay(self, *studies):
        db = f"{self._testMethodName}.db"
        path = self.write(f"{db}.jsonl", studies[0] + "".join(study.split("\n", 1)[1] for study in studies[1:]))
        self.cubtune("tune", "--all", "--offset", "I32,I64", "--replay", path, "--db", db)
        return ["--db", db]

    def export(self, *words, **options):
        return self.cubtune("export", "--format", "pull-request", "-o", self._testMethodName, *words, **options)

    def read(self, name):
        return (self.folder / self._testMethodName / name).read_text()

    def workload(self, algorithm):
        axes = [row for row in self.table("list", algorithm) if row["kind"] == "axis" and row["name"] != "data"]
        return ",".join(f"{row['name']}={row['values'].split(', ')[0]}" for row in axes)

    def asked_for(self, arch):
        """The algorithm and the options of each command in the script for that architecture."""
        lines = self.read(f"measure_sm_{arch}.sh").replace("\\\n", "").splitlines()
        commands = [shlex.split(line) for line in lines if " bench " in line]
        return [(words[2], dict(zip(words[3:-1:2], words[4::2], strict=True))) for words in commands]

    def pretend_to_measure(self, arch):
        """Made-up results for all that the script asks for."""
        studies = []
        for name, options in self.asked_for(arch):
            trials = finalist(
                options["--policy"], {options.get("--axis", "").replace(";", ",") or self.workload(name): 1}
            )
            studies.append(
                recording(trials, algorithm=name, type=options["--type"], offset_type=options["--offset"], arch=arch)
            )
        self.replay(*studies)

    def applied_to_a_copy(self, tree):
        copy = self.folder / f"{self._testMethodName}-{tree.name}"
        shutil.copytree(tree, copy)
        self.run_program("git", "-C", copy, "init", "-q")
        self.run_program("git", "-C", copy, "apply", "--whitespace=error", f"../{self._testMethodName}/tunings.patch")
        return copy


class PullRequest(Case):
    def test_a_carried_policy_is_patched_into_main_for_its_type_and_architecture_alone(self):
        trials = finalist(histogram_policy(512), speedups(1.25, b2048=0.99))
        db = self.replay(recording(trials), recording(trials, offset_type="I64"))
        self.export(*db, "--arch", 107, "--from", 90, "--offset", "I32", "--cccl", MAIN)
        patch, description = self.read("tunings.patch"), self.read("description.md")
        self.assertIn("+++ b/include/cub/device/dispatch/tuning/tuning_histogram.cuh", patch)
        self.assertRegex(patch, r"\+ +// ipt_16\.tpb_512\.")
        self.assertIn("UNMEASURED on sm_107", patch)
        for part in (
            "UNMEASURED on sm_107",
            "| I32 | I32 | 2^28 | 2048 | 1 | 100.000 us | | 101.010 us | | 1.010 us | 1.01% |",
            "histogram_even I32 with I64 offsets: measured",
            "on sm\\_107 is unchanged",
            "run histogram.even after",
        ):
            self.assertIn(part.replace("\\", ""), description.replace("\\", ""))
        checks = ("int, 10, 7) == 512", "float, 10, 7) == 384", "unsigned, 10, 7) == 384", "int, 11, 0) == 384")
        source = self.write(
            "patched.cu",
            "#include <cub/device/dispatch/tuning/tuning_histogram.cuh>\n"
            "#define THREADS(T, ...) cub::detail::histogram::policy_selector_from_types<T, int, 1, 1, true>{}("
            "cuda::compute_capability{__VA_ARGS__}).threads_per_block\n"
            + "".join(f"static_assert(THREADS({check});\n" for check in checks),
        )
        nvcc, *flags = self.toolchain("sm_90")
        self.run_program(nvcc, f"-I{self.applied_to_a_copy(MAIN)}/include", *flags, "-ptx", source)

    def test_a_policy_that_would_reach_other_types_waits_for_their_timings(self):
        def study(item, gain):
            return recording(finalist(REDUCE, {"elements=2^20": gain}), algorithm="reduce_sum", type=item)

        words = ["reduce_sum", "--type", "I32", "--cccl", RELEASE]
        refusal = self.export(*words, *self.replay(study("I32", 1.2), study("I8", 1.0)), status=1).stderr
        self.assertIn("has not been measured: reduce_sum I16; reduce_sum U8; reduce_sum U16.", refusal)
        asked = [
            (name, options["--type"], options["--policy"], options["--axis"]) for name, options in self.asked_for(90)
        ]
        self.assertEqual(asked, [("reduce_sum", item, REDUCE, "elements=2^20") for item in ("I16", "U8", "U16")])
        refusal = self.export(*words, *self.replay(study("U8", 0.8)), status=1).stderr
        self.assertIn("reduce_sum U8, which it slows by up to 25.0%", refusal)
        self.assertFalse((self.folder / self._testMethodName / "tunings.patch").exists())

    def test_other_offsets_and_sister_algorithms_must_be_measured_too(self):
        policy = (
            "threads_per_block=128,items_per_thread=4,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_DEFAULT,"
            "store_algorithm=BLOCK_STORE_DIRECT"
        )
        db = self.replay(recording(finalist(policy, {"elements=2^20,entropy=1": 1.2}), algorithm="merge_sort_keys"))
        self.export(*db, "--cccl", RELEASE, status=1)
        asked = {(name, options["--type"], options["--offset"]) for name, options in self.asked_for(90)}
        self.assertLessEqual({("merge_sort_keys", "I32", "I64"), ("merge_sort_pairs", "I32/I32", "I32")}, asked)
        self.assertEqual({item.split("/")[0] for _, item, _ in asked}, {"I32"})

    def test_mistakes_are_named(self):
        policy = "threads_per_block=128,items_per_thread=4"
        db = self.replay(recording(finalist(policy, GAIN), algorithm="for_each"))
        self.assertIn("needs --cccl TREE", self.export(*db, status=2).stderr)
        words = ["export", *db, "--format", "pull-request", "--cccl", RELEASE, "-o", db[1]]
        self.assertIn("that is a file", self.cubtune(*words, status=2).stderr)


class EveryFamily(Case):
    ALGORITHMS = [
        "histogram_even",
        "scan_exclusive_sum",
        "reduce_sum",
        "select_if",
        "radix_sort_pairs",
        "merge_sort_keys",
        "partition_flagged",
        "rle_encode",
        "unique_by_key",
        "segmented_reduce_fixed",
        "transform",
        "for_each",
        "batched_copy",
    ]

    def studies_of(self, name):
        workload = self.workload(name)
        item = "I64/I32" if name in ("radix_sort_pairs", "unique_by_key") else "I64"
        words = [name, "--type", item, "--arch", 90, "--policy", POLICIES[name], "--format", "json"]
        policy = json.loads(self.cubtune("compile", *words).stdout)[0]["policy"]
        return [
            recording(finalist(policy, {workload: 1.2}), algorithm=name, type=item, arch=arch) for arch in (90, 107)
        ]

    def test_each_is_patched_into_both_versions(self):
        db = self.replay(*(study for name in self.ALGORITHMS for study in self.studies_of(name)))
        for tree in (MAIN, RELEASE):
            words = [*self.ALGORITHMS, *db, "--cccl", tree]
            shutil.rmtree(self.folder / self._testMethodName, ignore_errors=True)
            told = self.export(*words).stderr
            if "measure_sm_" in told:
                for arch in (90, 107):
                    self.pretend_to_measure(arch)
                told = self.export(*words).stderr
            self.assertEqual(told.count(": patched"), 2 * len(self.ALGORITHMS), told)
            self.applied_to_a_copy(tree)


if __name__ == "__main__":
    harness.main(tests="PullRequest")
