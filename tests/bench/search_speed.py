"""On a real GPU: how many candidates a second, how soon the search has found what it will, and whether it leaks.

    PYTHONPATH=tests python3 tests/bench/search_speed.py [Histogram] [Scan]

Every search starts with an empty database and an empty cache. With $RESULTS set, the databases are copied there.
"""

import os

import harness
from soak import GpuSoak

# One nvcc build for each candidate, on the same cores, and the same number of samples of every workload.
BASELINE = ["--route", "nvcc", "--per-build", 1, "--samples", 10]


class Search(harness.Case):
    def tune(self, name, *words, cache_of=None):
        cache = {"XDG_CACHE_HOME": str(self.folder / (cache_of or name))}
        print(self.cubtune("tune", *words, "--type", "I32", "--guard", "off", "--db", f"{name}.db", env=cache).stderr)
        return self.outcome(name)

    def outcome(self, name):
        """Candidates a second, and the best confirmed score that is exported."""
        ((rate,),) = self.sql(f"{name}.db", "SELECT sum(candidates) / sum(search_seconds) FROM runs")
        query = "SELECT max(score) FROM results WHERE stage = 'confirm' AND status = 'ok' AND worst_speedup >= 1 / 1.03"
        score = self.sql(f"{name}.db", query)[0][0] or 1
        self.keep(f"{name}.db")
        print(f"\n{name}: {rate:.1f} candidates a second, confirmed score {score:.3f}", flush=True)
        return rate, score

    def beside_baseline(self, algorithm, rate, adapter_from):
        """The baseline's rate is that of cores that never wait, which its short run would understate."""
        name = f"{algorithm}-baseline"
        self.tune(name, algorithm, "--candidates", os.cpu_count(), "--finalists", 0, *BASELINE, cache_of=adapter_from)
        ((seconds,),) = self.sql(f"{name}.db", "SELECT avg(compile_seconds) FROM trials WHERE stage = 'search'")
        baseline = os.cpu_count() / seconds
        print(
            f"{algorithm}: {rate:.1f} candidates a second; baseline at most {baseline:.2f}; {rate / baseline:.1f}x",
            flush=True,
        )
        with self.subTest("twelve a second"):
            self.assertGreaterEqual(rate, 12 * min(1, os.cpu_count() / 16))


class Histogram(Search):
    def test_throughput(self):
        rate, _ = self.tune("histogram", "histogram_even", "--search-time", "60s", "--finalists", 0)
        self.beside_baseline("histogram_even", rate, "histogram")


class Scan(GpuSoak, Search):
    def test_throughput_and_one_minute_against_five(self):
        words = ["scan_exclusive_sum", "--search-time"]
        short = [self.tune(f"seed-{seed}", *words, "60s", "--seed", seed) for seed in (1, 2, 3)]
        self.beside_baseline("scan_exclusive_sum", min(rate for rate, _ in short), "seed-1")
        with self.subTest("flat"):
            self.watch(300, *words, "5m", "--type", "I32", "--seed", 4)
        rate, long = self.outcome("cubtune")
        self.assertGreaterEqual(300 * rate, 3000 * min(1, os.cpu_count() / 16))
        self.assertGreaterEqual(min(score for _, score in short), 0.98 * long)


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
