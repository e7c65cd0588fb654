"""On a real sm_90 GPU: the exported function keeps the caller's stream, memory resource and tuning."""

import json
import re

import harness


def threads_of(policy):
    return int(re.search(r"threads_per_block=(\d+)", policy)[1])


class Header(harness.Case):
    def test_the_callers_environment_is_kept(self):
        if not any(row["part"] == "gpu" and "sm_90," in row["detail"] for row in self.table("doctor")):
            self.skipTest("the shipped recording is of sm_90")
        self.cubtune("tune", *harness.WITHOUT_SAFETY, "--replay", harness.RECORDING, "--strategy", "exhaustive")
        self.cubtune("export", *harness.WITHOUT_SAFETY, "-o", "tuning.cuh")
        function = json.loads(self.sql("cubtune.db", "SELECT policy FROM results WHERE kind = 'dispatch'")[-1][0])
        workload = {"elements": 2**20, "bins": 32}
        rule = next(
            rule
            for rule in function["rules"]
            if all(
                rule["above"].get(axis, 0) < value <= rule["up_to"].get(axis, value) for axis, value in workload.items()
            )
        )
        tuned = threads_of(function["policies"][rule["policy"]])
        default = threads_of(self.sql("cubtune.db", "SELECT default_policy FROM studies")[0][0])
        self.assertNotEqual(tuned, default)

        source = harness.ROOT / "tests" / "gpu" / "environment.cu"
        self.run_program(*self.toolchain("sm_90"), "-I.", source, "-o", "environment")
        self.assertEqual(
            self.run_program("./environment").stdout.splitlines(),
            [
                f"raw_stream {tuned} 0",
                f"stream_ref {tuned} 0",
                f"resource {tuned} 1",
                "own_tuning 288 1",
                f"other_counters {default} 1",
            ],
        )


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
