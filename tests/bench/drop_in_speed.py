"""Runs examples/unchanged_program.cu with and without the drop-in header of a database. Needs the database's GPU.

usage: drop_in_speed.py DATABASE_OR_RECORDING
"""

import csv
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness

ROUNDS = 5
LEAST_OVERALL = 1.25
MOST_LOSS = 0.03


def findings(plain, tuned):
    """Prints each call's times, from the rows of several runs of each build."""
    found, totals = [], [0.0, 0.0]
    for call in dict.fromkeys(row["call"] for row in plain):
        before, after = (
            statistics.median(float(row["microseconds"]) for row in rows if row["call"] == call)
            for rows in (plain, tuned)
        )
        totals = [totals[0] + before, totals[1] + after]
        print(f"{call}: {before:.1f} us, and {after:.1f} with the header: {before / after:.3f}x")
        if len({row["digest"] for row in plain + tuned if row["call"] == call}) > 1:
            found.append(f"the outputs of {call} differ")
        if after / before - 1 > MOST_LOSS:
            found.append(f"{call} is over {MOST_LOSS:.0%} slower")
    print(f"In all: {totals[0] / totals[1]:.3f}x")
    return found + [f"the program gains less than {LEAST_OVERALL}x"] * (totals[0] / totals[1] < LEAST_OVERALL)


def main(database):
    case = harness.Case
    case.setUpClass()
    try:
        latest = "SELECT arch FROM results ORDER BY trial DESC LIMIT 1"
        arch = case.table("query", "--db", database, "--sql", latest)[0]["arch"]
        case.cubtune("export", "--db", database, "--arch", arch, "--format", "drop-in", "-o", "tuned.cuh")
        nvcc = [*case.toolchain(arch), "-O3", harness.ROOT / "examples" / "unchanged_program.cu"]
        flags = {"plain": [], "tuned": ["-include", "tuned.cuh"]}
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda build: case.run_program(*nvcc, *flags[build], "-o", build), flags))
        rows: dict[str, list] = {"plain": [], "tuned": []}
        for build in list(rows) * ROUNDS:
            rows[build] += csv.DictReader(case.run_program(f"./{build}").stdout.splitlines())
    finally:
        case.doClassCleanups()
    return "\n".join(findings(rows["plain"], rows["tuned"])) or None


if __name__ == "__main__":
    if not harness.has_gpu():
        harness.main("there is no GPU")
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
