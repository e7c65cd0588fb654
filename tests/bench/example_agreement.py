#!/usr/bin/env python3
"""Runs examples/histogram.cu against a database's header, and sets its speed-ups beside the reported intervals.

usage: example_agreement.py CUBTUNE DATABASE
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = [(20, "128"), (24, "32"), (24, "2048"), (24, "2^21")]
RUNS = 3


def output(*words: str | Path) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def speedups(program: Path, power: int, bins: str) -> dict[str, float]:
    """The mean of a few processes, as the report's figures are."""
    count = 2 ** int(bins[2:]) if bins.startswith("2^") else int(bins)
    runs = [output(program, str(2**power), str(count)).splitlines() for _ in range(RUNS)]
    return {
        kind: statistics.geometric_mean(float(lines[row].split()[-1].rstrip("x")) for lines in runs)
        for row, kind in ((1, "policy"), (2, "dispatch"))
    }


def main(cubtune: str, database: str) -> int:
    # With no limit there is a single policy to try as well as the function.
    choice = ["histogram_even", "--type", "I32", "--db", database, "--max-regression", "none"]
    rows = json.loads(output(cubtune, "report", *choice, "--format", "json"))
    reported = {(row["workload"], row["kind"]): row for row in rows if row["exported"]}
    outside = 0
    with tempfile.TemporaryDirectory() as folder:
        header, program = Path(folder, "tuning.cuh"), Path(folder, "histogram")
        subprocess.run([cubtune, "export", *choice, "-o", header], check=True, capture_output=True)
        output(ROOT / "scripts" / "build-example.sh", cubtune, database, header, program)
        for power, bins in WORKLOADS:
            workload = f"elements=2^{power},bins={bins},entropy=1"
            for kind, seen in speedups(program, power, bins).items():
                row = reported[workload, kind]
                inside = row["low"] <= seen <= row["high"]
                outside += not inside
                print(
                    f"{workload:36} {kind:8} example {seen:.3f}  reported {row['speedup']:.3f}"
                    f" ({row['low']:.3f} to {row['high']:.3f})  {'inside' if inside else 'OUTSIDE'}"
                )
    return 1 if outside else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
