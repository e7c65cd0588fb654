"""What Kernel Tuner's strategies reach on the tables that search_quality takes, in its simulation mode.

    pip install kernel_tuner==1.5.0 scikit-learn
    python3 tests/bench/kernel_tuner_baseline.py TABLE.csv... [--evals 50,100,200] [--seeds 30] [--strategy NAME]...

Prints the mean fraction of the optimum for each strategy and budget. As in search_quality, a failed point costs an
evaluation, and a repeated point or one outside the table does not.
"""

import argparse
import contextlib
import csv
import functools
import io
import json
import random
import signal
import statistics
import tempfile
import warnings
from pathlib import Path

import kernel_tuner
import numpy

STRATEGIES = [
    "random_sample",
    "genetic_algorithm",
    "greedy_ils",
    "greedy_mls",
    "mls",
    "ordered_greedy_mls",
    "simulated_annealing",
    "pso",
    "firefly_algorithm",
    "diff_evo",
    "dual_annealing",
    "basinhopping",
    "hybrid_vndx",
    "adaptive_tabu_greywolf",
    "minimize",
    "bayes_opt",
]


class Table:
    def __init__(self, path, folder):
        with open(path, encoding="utf-8-sig") as file:
            (*self.names, _), *rows = csv.reader(file)
        self.times = {tuple(map(int, row[:-1])): float(row[-1]) if row[-1] else None for row in rows}
        self.optimum = min(filter(None, self.times.values()))
        self.values = {name: sorted({point[i] for point in self.times}) for i, name in enumerate(self.names)}
        points = {
            ",".join(map(str, point)): {
                **dict(zip(self.names, point, strict=True)),
                "time": time or "RuntimeFailedConfig",
            }
            for point, time in self.times.items()
        }
        head = {"device_name": "table", "kernel_name": "table", "problem_size": 1, "objective": "time"}
        self.cache = Path(folder) / f"{Path(path).stem}.json"
        self.cache.write_text(
            json.dumps({**head, "tune_params_keys": self.names, "tune_params": self.values, "cache": points}, indent="")
        )

    def holds(self, *values, **named):
        """Kernel Tuner passes a point by position, by keyword or as a dictionary."""
        point = values[0] if values and isinstance(values[0], dict) else named
        return (tuple(point[name] for name in self.names) if point else values) in self.times

    def reach(self, strategy, evaluations, seed):
        random.seed(seed)
        numpy.random.seed(seed)
        with contextlib.redirect_stdout(io.StringIO()):
            results, _ = kernel_tuner.tune_kernel(
                "table",
                "__global__ void table() {}",
                1,
                [],
                self.values,
                restrictions=self.holds,
                cache=str(self.cache),
                simulation_mode=True,
                quiet=True,
                strategy=strategy,
                strategy_options={"max_fevals": evaluations},
            )
        visited = dict.fromkeys(tuple(int(result[name]) for name in self.names) for result in results)
        times = [self.times[point] for point in visited if point in self.times][:evaluations]
        return max((self.optimum / time for time in times if time), default=0)


def reuse_loaded_tables():
    """Reading a cache and listing its space take far longer than a search does."""
    kernel_tuner.util.read_cache = functools.cache(kernel_tuner.util.read_cache)
    build, spaces = kernel_tuner.interface.Searchspace, {}

    def space_for(tune_params, *arguments, **options):
        key = json.dumps(tune_params)
        if key not in spaces:
            spaces[key] = build(tune_params, *arguments, **options)
        return spaces[key]

    kernel_tuner.interface.Searchspace = space_for


def give_up(*_):
    raise TimeoutError("the searches took over two minutes each")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="+")
    parser.add_argument("--evals", default="50,100,200")
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--strategy", action="append")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGALRM, give_up)
    reuse_loaded_tables()
    with tempfile.TemporaryDirectory() as folder:
        tables = [Table(path, folder) for path in options.tables]
        for strategy in options.strategy or STRATEGIES:
            for evaluations in map(int, options.evals.split(",")):
                try:
                    means = []
                    for table in tables:
                        signal.alarm(120 * options.seeds)
                        means.append(
                            statistics.mean(table.reach(strategy, evaluations, s) for s in range(options.seeds))
                        )
                    figures = " ".join(f"{mean:.3f}" for mean in means) + f"  mean {statistics.mean(means):.3f}"
                except Exception as failure:  # noqa: BLE001 - one strategy's failure should not hide the others.
                    figures = f"failed: {failure!r}"
                print(f"{strategy:22} {evaluations:4}  {figures}", flush=True)


if __name__ == "__main__":
    main()
