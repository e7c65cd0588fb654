"""Watches memory, open files and the cache through a long search, and fails if any of them keeps growing.

    PYTHONPATH=tests python3 tests/bench/soak.py [Replayed] [Simulated]

Replayed takes 100,000 made-up candidates; Simulated takes 10,000 through the workers and compilers of the simulated
GPU. The long search of search_speed.py is watched in the same way on a real one.
"""

import random
import sqlite3
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import harness
from fabricate import landscape, recording


def usage(pid):
    """Megabytes resident and open files."""
    resident = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 1e6
    return resident, len(list(Path(f"/proc/{pid}/fd").iterdir()))


def children_of(pid):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rsplit(")")[-1].split()[1]) == pid:
                yield stat.parent.name


class Soak:
    interval = 1

    def gpu_megabytes(self):
        return 0

    def sample(self, pid, cache):
        own, files = usage(pid)
        children = sum(usage(child)[0] for child in children_of(pid))
        cached = sum(path.stat().st_size for path in cache.glob("cubtune/*")) / 1e6
        count = self.sql("cubtune.db", "SELECT coalesce(max(id), 0) FROM trials")[0][0]
        return count, own, children, self.gpu_megabytes(), files, cached

    def soak(self, candidates, cache_megabytes, *words):
        self.watch(cache_megabytes, *words, "--candidates", candidates, "--finalists", 0)
        self.assertEqual(self.sql("cubtune.db", "SELECT sum(candidates) FROM runs"), [(candidates,)])

    def watch(self, cache_megabytes, *words):
        """Only the search is judged: a confirmation starts other processes, on other workloads."""
        cache = self.folder / "soak-cache"
        self.env.update(XDG_CACHE_HOME=str(cache), CUBTUNE_CACHE_MB=str(cache_megabytes))
        samples = []
        with self.start("tune", *words) as process:
            while process.poll() is None:
                time.sleep(self.interval)
                with suppress(OSError, sqlite3.Error):  # Files and processes come and go.
                    samples += [self.sample(process.pid, cache)] if (self.folder / "cubtune.db").exists() else []
            self.assertEqual(process.returncode, 0)
        ((candidates,),) = self.sql("cubtune.db", "SELECT sum(candidates) FROM runs")
        print("\nthe most in each quarter:\ncandidates  own MB  children MB  GPU MB  files  cache MB")
        peaks = []
        for quarter in range(4):
            part = [row for row in samples if quarter < 4 * row[0] / candidates < quarter + 1]
            peaks.append([max(column) for column in zip(*part, strict=True)])
            print("{:10} {:7.1f} {:12.1f} {:7.0f} {:6} {:9.1f}".format(*peaks[-1]))
        for column, allowed in ((1, 8), (2, 0.1 * peaks[1][2] + 8), (3, 0.1 * peaks[1][3]), (4, 2)):
            self.assertLessEqual(peaks[3][column] - max(peaks[0][column], peaks[1][column]), allowed)
        self.assertLessEqual(max(row[5] for row in samples), cache_megabytes)


class Replayed(Soak, harness.Case):
    def test_flat(self):
        rng = random.Random(1)
        path = self.write("r.jsonl", recording(landscape(100_000, lambda _: 0.7 + 0.5 * rng.random())))
        self.soak(100_000, 10, "histogram_even", "--replay", path)


class Simulated(Soak, harness.SimulatedCase):
    def test_flat(self):
        self.soak(10_000, 2, "--space", self.space(threads="32:4096", items="1:200"), "--type", "I32")


class GpuSoak(Soak):
    interval = 5  # Asking the driver can hold up a launch.

    def gpu_megabytes(self):
        words = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits", "--id=0"]
        return int(subprocess.run(words, capture_output=True, check=True).stdout)


if __name__ == "__main__":
    harness.main()
