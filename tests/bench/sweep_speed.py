"""How fast a sweep of ten mixed targets is on a real GPU, from an empty cache, and where its time goes.

PYTHONPATH=tests python3 tests/bench/sweep_speed.py [Sweep.test_without_guards] [Sweep.test_with_guards]
"""

import os
import shutil
import time

import harness

TARGETS = {
    "scan_exclusive_sum": "I64",
    "scan_inclusive": "F16",
    "select_if": "I8",
    "reduce_argmax": "BF16",
    "radix_sort_keys": "I16",
    "merge_sort_pairs": "I64/I64",
    "reduce_by_key": "I64/F32",
    "reduce_sum": "F16",
    "partition_flagged": "F64",
    "histogram_even": "U8",
}


class Sweep(harness.Case):
    def sweep(self, guard, budget):
        plan = self.write("ten.ini", "".join(f"[tune {name}]\ntypes = {types}\n" for name, types in TARGETS.items()))
        db = f"sweep-guard-{guard}.db"
        words = ["tune", "--plan", plan, "--guard", guard, "--budget", f"{budget}s", "--db", db]
        start = time.monotonic()
        done = self.cubtune(*words, env={"XDG_CACHE_HOME": str(self.folder / guard)}, status=None)
        took = time.monotonic() - start
        if "RESULTS" in os.environ:
            shutil.copy(self.folder / db, os.environ["RESULTS"])
        seconds = dict(self.sql(db, "SELECT activity, seconds FROM sweep_times"))
        busy = 1 - (seconds["idle"] + seconds["compiling"]) / sum(seconds.values())
        print(
            done.stderr, self.cubtune("status", "--db", db).stdout, f"{took:.0f} s, the GPU {busy:.0%} in use", sep="\n"
        )
        self.assertLess(took, 1.02 * budget)
        self.assertEqual([row["state"] for row in self.table("status", "--db", db)], ["done"] * len(TARGETS))
        self.assertGreater(busy, 0.65)

    def test_without_guards(self):
        self.sweep("off", 300)

    def test_with_guards(self):
        self.sweep("all", 420)


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
