"""CCCL's main branch: what `doctor` finds in a tree, and that adapters and exported headers compile there too."""

import re
import shutil

import harness
from candidates import POLICIES, type_of
from everything import GAIN, REDUCE
from fabricate import finalist, histogram_policy, recording, speedups

RELEASE = harness.ROOT / ".deps" / "cccl"
MAIN = harness.ROOT / ".deps" / "cccl-main"
RLE = "ipt_9.tpb_256.trp_1.ld_0.ns_4.dcid_1.l2w_5"

TILE = "threads_per_block=128,items_per_thread=4"
DIFFERENCE = f"{TILE},load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_CA,store_algorithm=BLOCK_STORE_DIRECT"
# What a later CUB might do: rename a field and its values, add a field, and give a selector one more argument.
RENAMES = {"mem_preference": "storage", "GMEM": "IN_GLOBAL", "BLEND": "IN_BOTH", "SMEM": "IN_SHARED"}
CHANGES = {
    "agent/agent_histogram.cuh": RENAMES,
    "device/dispatch/kernels/kernel_histogram.cuh": RENAMES,
    "device/dispatch/tuning/tuning_histogram.cuh": RENAMES,
    "device/dispatch/tuning/tuning_for.cuh": {"int items_per_thread;": "int items_per_thread; bool is_new = false;"},
    "device/dispatch/tuning/tuning_adjacent_difference.cuh": {
        ">\nstruct policy_selector_from_types": ", class OffsetT>\nstruct policy_selector_from_types"
    },
    "device/dispatch/dispatch_adjacent_difference.cuh": {"== MayAlias::Yes>;": "== MayAlias::Yes, int>;"},
}


class Main(harness.Case):
    def gaps(self, tree):
        rows = self.table("doctor", "--cccl", tree, status=None)
        return [row["detail"] for row in rows if row["part"] == "coverage"]

    def test_every_field_and_selector_of_both_versions_is_covered(self):
        for tree in (RELEASE, MAIN):
            gaps = self.gaps(tree)
            self.assertTrue(any("no space tunes" in gap and "tuning_batched_topk.cuh" in gap for gap in gaps))
            self.assertIn("radix_sort_keys does not search algorithm = multi_pass", gaps)
            self.assertEqual([gap for gap in gaps if "does not search" not in gap and "no space tunes" not in gap], [])

    def test_doctor_finds_the_next_change(self):
        tree = self.folder / "next"
        shutil.copytree(MAIN / "include", tree)
        path = tree / "cub" / "device" / "dispatch" / "tuning" / "tuning_histogram.cuh"
        text = path.read_text().replace("  bool rle_compress;", "  int stages = 2;")
        path.write_text(
            text.replace(
                "bool IsEven>\nstruct policy_selector_from", "bool IsEven, class OffsetT>\nstruct policy_selector_from"
            )
        )
        (path.parent / "tuning_new.cuh").write_text(
            "struct s { auto operator()(compute_capability cc) -> NewPolicy {} };"
        )
        gaps = "\n".join(self.gaps(tree))
        self.assertIn("histogram_even lacks the field stages of cub::HistogramPolicy", gaps)
        self.assertIn("histogram_even has the field rle_compress, which cub::HistogramPolicy lacks", gaps)
        self.assertIn("policy_selector_from_types 5 template arguments, but it has 6", gaps)
        self.assertIn("no space tunes NewPolicy, of cub/device/dispatch/tuning/tuning_new.cuh", gaps)

    def test_an_algorithm_whose_policy_has_grown_builds_and_exports_for_both(self):
        words = ["rle_encode", "--type", "I32", "--arch", 107, "--cccl", MAIN, "--policy", RLE]
        policy = self.table("compile", *words)[0]["policy"]
        study = recording(finalist(policy, {"elements=2^20,max_run=16": 1.2}), algorithm="rle_encode")
        self.cubtune("tune", "rle_encode", "--replay", self.write("rle.jsonl", study), "--out-dir", ".")
        source = self.write(
            "rle.cu",
            '#include "tuning.cuh"\n'
            "constexpr auto policy = cubtune::rle_encode<int>{}(cuda::compute_capability{9, 0});\n"
            "static_assert(policy.lookback.items_per_thread == 9);\n",
        )
        nvcc, *flags = self.toolchain("sm_90")
        for first in ([], [f"-I{MAIN / 'include'}"]):
            self.run_program(nvcc, *first, *flags, "-Werror", "all-warnings", "-ptx", source)

    def test_algorithms_that_cub_has_changed_fall_back_and_leave_the_others_tuned(self):
        studies = [
            recording(finalist(histogram_policy(512), speedups(1.2))),
            recording(finalist(TILE, GAIN), algorithm="for_each"),
            recording(finalist(DIFFERENCE, GAIN), algorithm="adjacent_difference"),
            recording(finalist(REDUCE, GAIN), algorithm="reduce_sum"),
        ]
        path = self.write("four.jsonl", studies[0] + "".join(study.split("\n", 1)[1] for study in studies[1:]))
        self.cubtune("tune", "--all", "--replay", path, "--db", "four.db", "--out-dir", "four")
        for name, edits in CHANGES.items():
            text = (MAIN / "include" / "cub" / name).read_text()
            for old, new in edits.items():
                text = text.replace(old, new)
            self.write(f"changed/cub/{name}", text)
        nvcc, *flags = self.toolchain("sm_90")
        flags += ["-Werror", "all-warnings", "-Xcompiler", "-Wall,-Wextra,-Werror", "-Xptxas", "-v", "-Ifour", "-c"]
        source = harness.ROOT / "tests" / "toolchain" / "changed_cub.cu"
        told = self.run_program(nvcc, "-Ichanged", f"-I{MAIN / 'include'}", *flags, source).stderr
        warned = re.findall(r"(\w+)_lookup<.*is deprecated: cubtune: this CCCL has changed", told)
        self.assertEqual(set(warned), {"histogram_even", "for_each", "adjacent_difference"})
        self.assertIn("static_kernel", told)
        self.assertNotRegex(told, "Compiling entry function '[^']*cubtune")

    def test_top_k_builds_by_its_variants_name(self):
        words = ["topk_pairs", "--type", "I64/I8", "--arch", 90, "--cccl", MAIN, "--policy", "ipt_9.tpb_128.ld_0"]
        rows = self.table("compile", *words)
        self.assertIn("threads_per_block=128,items_per_thread=4,", rows[0]["policy"])
        self.assertTrue(any("DeviceTopKKernel" in row["kernel"] for row in rows))

    def test_the_shipped_header_compiles_with_main(self):
        nvcc, *flags = self.toolchain("sm_90")
        source = self.write("shipped.cu", f'#include "{harness.ROOT}/tunings/sm_90.cuh"\n')
        done = self.run_program(nvcc, f"-I{MAIN / 'include'}", *flags, "-ptx", source)
        self.assertIn("but compiled with another", done.stderr)


class EveryAlgorithm(harness.Case):
    """The long check, which runs when it is named."""

    def test_each_builds_a_candidate_with_main(self):
        for name, policy in (POLICIES | dict.fromkeys(("topk_keys", "topk_pairs"), "items_per_thread=3")).items():
            with self.subTest(name):
                rows = self.table(
                    "compile", name, "--type", type_of(name), "--arch", 90, "--cccl", MAIN, "--policy", policy
                )
                self.assertTrue(rows)


if __name__ == "__main__":
    harness.main(tests="Main")
