"""How fast sweeps are on a real GPU with 16 cores, from an empty cache, and where their time goes.

    PYTHONPATH=tests python3 tests/bench/sweep_speed.py [Ten] [Ten.test_with_guards] [Noise] [Sample] [Rates]

$SWEEP_SECONDS shortens the budget of the ten targets. With $RESULTS set, databases and messages are kept there.
"""

import math
import os
import random
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import harness

# With the scores that a sweep of nine minutes and no guards has confirmed, where it got that far.
TARGETS = [
    ("scan_exclusive_sum", "I64", 1.039),
    ("scan_inclusive", "F16", 1.190),
    ("select_if", "I8", 1.000),
    ("reduce_argmax", "BF16", 1.027),
    ("radix_sort_keys", "I16", 1.130),
    ("merge_sort_pairs", "I64/I64", 1.145),
    ("reduce_by_key", "I64/F32", 1),
    ("reduce_sum", "F16", 1.067),
    ("partition_flagged", "F64", 1),
    ("histogram_even", "U8", 1),
]
UTILISATION = ["nvidia-smi", "-i", "0", "--query-gpu=utilization.gpu", "--format=csv,noheader,nounits", "-lms", "200"]


# CUB's default for sm_90 and four-byte samples, but for a threshold that these bin counts never reach.
UNCHANGED = """
[include histogram_even]

[algorithm]
name = unchanged

[function]
name = Unchanged

[parameters]
threads_per_block = 384
pixels_per_thread = 16
vec_size = 4
load_algorithm = BLOCK_LOAD_DIRECT
load_modifier = LOAD_LDG
rle_compress = true
mem_preference = SMEM
use_work_stealing = false
init_kernel_pdl_trigger_max_bins = 1
"""
UNCHANGED_TARGETS = [(types, offsets) for types in ("I32", "U32", "F32") for offsets in ("I32", "I64")]


def memory():
    """The GiB of cubtune's processes: that which searches, those on the GPU, and those that run NVRTC."""
    kib = {"own": 0, "workers": 0, "compilers": 0}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            if (process / "exe").readlink() == harness.CUBTUNE:
                status = (process / "status").read_text()
                is_first = f"PPid:\t{os.getpid()}\n" in status
                kind = "own" if is_first else "compilers" if "libnvrtc" in (process / "maps").read_text() else "workers"
                kib[kind] += int(status.split("RssAnon:")[1].split()[0])
    return {kind: amount / 2**20 for kind, amount in kib.items()}


def most_memory(running):
    most = memory()
    while not wait([running], timeout=2).done:
        most = {kind: max(amount, most[kind]) for kind, amount in memory().items()}
    return most


class Sweep(harness.Case):
    def plan(self, targets, others=()):
        """The others go between the targets, from the second on."""
        sections = [f"[tune {name} {i}]\ntypes = {types}\n" for i, (name, types, *_) in enumerate(targets)]
        for i, other in enumerate(others):
            sections[i + 1] += other
        return self.write("plan.ini", "".join(sections))

    def tune(self, name, *words):
        """The seconds that it took, and the share of them in which NVML saw a kernel."""
        with open(self.folder / "busy", "w") as samples, subprocess.Popen(UTILISATION, stdout=samples) as watcher:
            start = time.monotonic()
            cache = {"XDG_CACHE_HOME": str(self.folder / name)}
            with ThreadPoolExecutor() as pool:
                running = pool.submit(self.cubtune, "tune", *words, "--db", f"{name}.db", env=cache, status=None)
                most = most_memory(running)
            done, took = running.result(), time.monotonic() - start
            watcher.terminate()
        busy = statistics.mean(map(int, (self.folder / "busy").read_text().split())) / 100
        self.write(f"{name}.log", done.stderr)
        self.keep(f"{name}.db")
        self.keep(f"{name}.log")
        status = self.cubtune("status", "--db", f"{name}.db").stdout
        print(f"\n{status}{name}: {took:.0f} s, the GPU {busy:.0%} busy")
        print("most memory:", ", ".join(f"{kind} {gib:.2f} GiB" for kind, gib in most.items()), flush=True)
        with self.subTest("memory"):
            self.assertLess(most["own"] + most["workers"], 4)
        return took, busy

    def sweep(self, name, words, budget):
        """Every target is confirmed in time."""
        words = [*words, "--budget", f"{budget}s"]
        foreseen = sum(row["est_candidates"] for row in self.table("tune", *words, "--dry-run", "--db", "none.db"))
        took, busy = self.tune(name, *words)
        rows = self.table("status", "--db", f"{name}.db")
        tried = sum(row["candidates"] for row in rows)
        print(f"{tried} candidates, {foreseen} foreseen")
        with self.subTest("in time"):
            self.assertLess(took, 1.02 * budget)
            self.assertEqual({(row["state"], row["confirmed_score"] is None) for row in rows}, {("done", False)})
        return rows, busy, foreseen / tried


class Ten(Sweep):
    def ten(self, guard, budget):
        words = ["--plan", self.plan(TARGETS), "--guard", guard]
        rows, busy, foresight = self.sweep(f"guard-{guard}", words, int(os.environ.get("SWEEP_SECONDS", budget)))
        with self.subTest("busy"):
            self.assertGreaterEqual(busy, 0.65)
        with self.subTest("dry run"):
            self.assertAlmostEqual(foresight, 1, delta=0.25)
        return rows

    def test_without_guards(self):
        for row, (name, _, score) in zip(self.ten("off", 300), TARGETS, strict=True):
            with self.subTest(name):
                self.assertGreaterEqual(row["confirmed_score"] or 0, score - 0.02)

    def test_with_guards(self):
        self.ten("all", 420)


class Noise(Sweep):
    def test_the_default_against_itself_among_the_ten(self):
        self.write("unchanged.ini", UNCHANGED)
        others = [
            f"[tune unchanged {types} {offsets}]\nspace = unchanged.ini\ntypes = {types}\noffsets = {offsets}\n"
            "axis.bins = 32, 64, 128, 512, 2048, 2^21\npriority = 0.05\n"
            for types, offsets in UNCHANGED_TARGETS
        ]
        self.sweep("noise", ["--plan", self.plan(TARGETS, others), "--guard", "off"], 235)
        query = "SELECT speedup, high FROM timings WHERE algorithm = 'unchanged' AND stage = 'confirm'"
        rows = self.sql("noise.db", query + " AND kind = 'policy'")
        verdicts = sum(
            abs(math.log(speedup)) > 1.75 * math.log(high / speedup) for speedup, high in rows
        )  # As `bench`.
        print(f"{verdicts} verdicts in {len(rows)} timings of the default against itself")
        self.assertGreaterEqual(len(rows), 250)
        self.assertLess(verdicts, len(rows) / 100)


class Sample(Sweep):
    def first_answers(self, *words):
        rows = self.table("tune", *words, "--dry-run", "--db", "none.db")
        return rows, sum(row["est_first_seconds"] for row in rows)

    def test_fifteen_of_all_targets_take_what_is_estimated(self):
        rows, night = self.first_answers("--all")
        plan = self.plan([(row["algorithm"], row["type"]) for row in random.Random(1).sample(rows, 15)])
        _, budget = self.first_answers("--plan", plan)
        print(f"\n{len(rows)} targets in {night / 3600:.1f} h; the sample in {budget} s", flush=True)
        self.sweep("sample", ["--plan", plan], budget)
        self.assertLessEqual(night, 8 * 3600)


class Rates(Sweep):
    def rate(self, algorithm, types):
        self.tune(algorithm, algorithm, "--type", types, "--search-time", "25s", "--finalists", 0, "--guard", "off")
        ((rate,),) = self.sql(f"{algorithm}.db", "SELECT candidates / search_seconds FROM runs")
        print(f"{rate:.1f} candidates a second")
        return rate

    def test_selection(self):
        self.assertGreaterEqual(self.rate("select_if", "I8"), 8)

    def test_segmented_sort(self):
        self.assertGreaterEqual(self.rate("segmented_sort_pairs", "F32/I32"), 3)


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
