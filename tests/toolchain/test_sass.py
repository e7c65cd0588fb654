"""`sass-diff` and `export --format patch`, on real machine code."""

import re
import shutil
import subprocess
from pathlib import Path

import harness
from fabricate import HISTOGRAM, finalist, recording

KERNEL = """
#ifdef __CUDA_ARCH__
#define ARCH __CUDA_ARCH__
#else
#define ARCH 0
#endif
__constant__ float table[2] = {1, TABLE};
__global__ void NAME(float *p, int n) { for (int i = 0; i < n; i++) p[i] = p[i] * table[i & 1] + NUMBER; }
"""
SCAN = ["--algorithm", "scan_exclusive_sum"]


class Sass(harness.Case):
    def binary(self, output, *flags, name="first", number=1234, table=2):
        self.write("k.cu", KERNEL)
        defines = [f"-DNAME={name}", f"-DNUMBER={number}", f"-DTABLE={table}"]
        self.run_program(*self.toolchain("sm_90"), *defines, *flags, "k.cu", "-o", output)
        return output

    def states(self, *words, status):
        rows = self.table("sass-diff", *words, status=status)
        return {row["arch"]: row["state"] for row in rows}, "\n".join(row["details"] for row in rows)

    def copy_of_cccl(self, name):
        original = next(word[2:] for word in self.toolchain("sm_90") if word.startswith("-I"))
        return original, Path(shutil.copytree(original, self.folder / name))

    def test_a_rename_is_unchanged_and_one_immediate_or_constant_is_not(self):
        first = self.binary("first.cubin", "-cubin")
        renamed = self.binary("second.cubin", "-cubin", name="second")
        odd = shutil.copy(self.folder / renamed, self.folder / "it's $(odd).cubin")
        self.assertEqual(self.states(first, odd, status=0)[0], {"sm_90": "unchanged"})
        done = self.cubtune(
            "sass-diff", first, self.binary("other.cubin", "-cubin", number=1235), "--format", "md", status=1
        )
        self.assertRegex(done.stdout, r"```diff\n(.*\n)+- FFMA .*1234\n\+ FFMA .*1235\n")
        self.assertIn("constant memory", self.states(first, self.binary("data.cubin", "-cubin", table=3), status=1)[1])

    def test_objects_are_compared_by_architecture(self):
        both = ["-c", "-gencode=arch=compute_80,code=sm_80"]
        first = self.binary("first.o", *both)
        second = self.binary("second.o", *both, number="(ARCH==900?7:1234)")
        self.assertEqual(self.states(first, second, status=1)[0], {"sm_80": "unchanged", "sm_90": "changed"})
        self.cubtune("sass-diff", first, second, "--allow", "9.0")
        self.assertIn(
            "Not checked: sm_100", self.cubtune("sass-diff", first, first, "--arch", "80,100", status=3).stdout
        )

    def test_nothing_to_compare_is_an_error(self):
        self.write("empty.cu", "")
        self.run_program(*self.toolchain("sm_90"), "-cubin", "empty.cu")
        for path in ("empty.cubin", "empty.cu"):
            self.cubtune("sass-diff", path, path, status=2)

    def test_a_tree_with_one_policy_altered_is_flagged_there_and_nowhere_else(self):
        original, altered = self.copy_of_cccl("altered")
        path = altered / "cub/device/dispatch/tuning/tuning_scan.cuh"
        text, count = re.subn(
            r"(\{LookbackDelayAlgorithm::fixed_delay, )648(, 1245\})", r"\g<1>652\2", path.read_text()
        )
        self.assertEqual(count, 1)
        path.write_text(text)
        words = [original, altered, *SCAN, "--arch", "89,90,107"]
        states, details = self.states(*words, status=1)
        self.assertEqual(states, {"sm_89": "unchanged", "sm_90": "changed", "sm_107": "unchanged"})
        self.assertIn("the default policy changed: lookback.lookback_delay.delay 648 -> 652\n", details)
        text = self.cubtune("sass-diff", *words, "--allow", "sm_90").stdout
        self.assertRegex(text, r"cubtune compare .*altered'? --algorithm scan_exclusive_sum --type I32 .*# on sm_90\n")

    def test_a_patch_applies_compiles_and_changes_one_architecture(self):
        default = self.table("compile", "scan_exclusive_sum", "--type", "I32", "--arch", 90)[0]["policy"]
        tuned = default.replace("items_per_thread=24", "items_per_thread=23")
        detail = next(row["detail"] for row in self.table("doctor", status=None) if row["part"] == "cccl")
        study = {"algorithm": "scan_exclusive_sum", "default_policy": default}
        self.assertIn(HISTOGRAM["cccl_hash"][:12], detail)

        def results(policy_gain, default_gain, **more):
            trials = finalist(f"{tuned},grid_constant=all", {"elements=2^24": policy_gain}) + finalist(
                tuned, {"elements=2^24": 1.04}
            )
            trials += finalist(f"{default},grid_constant=all", {"elements=2^24": default_gain})
            path = self.write("grid.jsonl", recording(trials, **study, **more))
            self.cubtune("tune", "scan_exclusive_sum", "--replay", path, "--db", "grid.db", "--strategy", "exhaustive")

        export = ["export", "--db", "grid.db", "--type", "I32", "--format", "patch"]
        results(1.1, 1.02)
        results(1.0, 0.95, type="U32")
        self.assertIn("would slow another use", self.cubtune(*export, status=1).stderr)
        patch = self.cubtune(*export, "--max-regression", "6%").stdout
        self.assertRegex(patch, r"With CUB's own policy, .*U32.*: 0\.950")

        original, patched = self.copy_of_cccl("patched")
        subprocess.run(["patch", "-p1"], cwd=patched, input=patch, text=True, check=True, capture_output=True)
        states, _ = self.states(original, patched, *SCAN, "--arch", "89,90,107", status=1)
        self.assertEqual([arch for arch, state in states.items() if state != "unchanged"], ["sm_90"])
        header = ["default", patched / "cub/cubtune_patched.cuh", "--cccl", patched, "--arch", "90"]
        self.assertIn("DeviceScanKernel: added", self.states(*header, status=1)[1])


if __name__ == "__main__":
    harness.main()
