"""On a real GPU: how many candidates a second, and how soon the search has found what it will find.

    PYTHONPATH=tests python3 tests/bench/search_speed.py [Throughput] [Convergence]

Every search starts with an empty database and an empty cache. With $RESULTS set, the databases are copied there.
"""

import os
import shutil

import harness

# One nvcc build for each candidate, on the same cores, and the same number of samples of every workload.
BASELINE = ["--route", "nvcc", "--samples", 10]


class Search(harness.Case):
    def tune(self, name, algorithm, *words):
        cache = {"XDG_CACHE_HOME": str(self.folder / name)}
        (row,) = self.table("tune", algorithm, "--type", "I32", "--db", f"{name}.db", *words, env=cache)
        ((rate,),) = self.sql(f"{name}.db", "SELECT sum(candidates) / sum(search_seconds) FROM runs")
        if "RESULTS" in os.environ:
            shutil.copy(self.folder / f"{name}.db", os.environ["RESULTS"])
        return rate, max(row["function_score"] or 1, row["policy_score"] or 1)

    def steady_rate(self, name):
        """Leaves out the wait for the first build, which would count against the baseline."""
        seconds = [row[0] for row in self.sql(f"{name}.db", "SELECT wall_seconds FROM trials WHERE stage = 'search'")]
        return (len(seconds) - 1) / (sum(seconds) - max(seconds[0], 0))


class Throughput(Search):
    def test_twelve_candidates_a_second(self):
        for algorithm in ("histogram_even", "scan_exclusive_sum"):
            rate, _ = self.tune(algorithm, algorithm, "--search-time", "60s", "--finalists", 0)
            self.tune(f"{algorithm}-baseline", algorithm, "--search-time", "50s", "--finalists", 0, *BASELINE)
            baseline = self.steady_rate(f"{algorithm}-baseline")
            print(f"\n{algorithm}: {rate:.1f} candidates a second; baseline {baseline:.2f}; {rate / baseline:.1f}x")
            with self.subTest(algorithm):
                self.assertGreaterEqual(rate, 12 * min(1, os.cpu_count() / 16))


class Convergence(Search):
    def confirmed_after(self, search_time, seed):
        name = f"{search_time}-{seed}"
        rate, score = self.tune(name, "scan_exclusive_sum", "--search-time", search_time, "--seed", seed)
        print(f"\n{search_time} of search, seed {seed}: {rate:.1f} candidates a second, confirmed score {score:.3f}")
        return score

    def test_one_minute_comes_within_two_percent_of_five(self):
        long = self.confirmed_after("5m", 4)
        for seed in (1, 2, 3):
            with self.subTest(seed=seed):
                self.assertGreaterEqual(self.confirmed_after("60s", seed), 0.98 * long)


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
