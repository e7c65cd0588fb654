"""Makes a pull request for a histogram and a scan, applies it, and holds `compare` of the stock and the patched tree to
the description's figures. Needs a GPU on which these two policies gain, as they do on an H100.

usage: pull_request_agreement.py FOLDER [measure] [propose] [compare]

Each step takes what the one before left in FOLDER. `propose` needs no GPU.
"""

import re
import shutil
import sys
from pathlib import Path

import harness

TOLERANCE = 0.03
STOCK = harness.ROOT / ".deps" / "cccl"
SIZES = ["--axis", "elements=2^24,2^28"]
TARGETS = {
    "histogram_even": (
        "ipt_8.tpb_1024.rle_0.ws_0.mem_1.ld_0.laid_2.vec_2",
        ["--axis", "bins=32", "--axis", "entropy=1"],
    ),
    "scan_exclusive_sum": ("ipt_32.tpb_128.ns_648.dcid_1.l2w_1440.trp_1.ld_0", []),
}
# With their offsets, the calls that each target's selector can't tell apart.
MEASURED = {
    "histogram_even": [("histogram_even", "I32"), ("histogram_even", "I64")],
    "scan_exclusive_sum": [("scan_exclusive_sum", "I32"), ("scan_inclusive", "I32")],
}


def described(description, algorithm):
    """The speed-up in each row of that algorithm's comparison table, by the number of items."""
    section = re.search(rf"(?ms)^## {algorithm} .*?(?=^## )", description.replace("\\", ""))
    rows = re.findall(
        r"(?m)^\| I32 \| I32 \| (\S+) \|.*? ([\d.]+) us \|.*? ([\d.]+) us \|", section[0] if section else ""
    )
    return {size: float(before) / float(after) for size, before, after in rows}


def findings(algorithm, promised, rows):
    measured = {row["elements"]: row["ref_seconds"] / row["cmp_seconds"] for row in rows}
    if not promised or promised.keys() != measured.keys():
        return [f"{algorithm}: the description has {list(promised)}, and compare has {list(measured)}"]
    found = []
    for size, speedup in promised.items():
        print(f"{algorithm}, {size} items: {speedup:.3f}x in the description, and {measured[size]:.3f}x by compare")
        if abs(measured[size] / speedup - 1) > TOLERANCE:
            found.append(f"{algorithm} at {size} items differs by over {TOLERANCE:.0%}")
    return found


def measure(case, kept):
    for target, (policy, axes) in TARGETS.items():
        for algorithm, offset in MEASURED[target]:
            words = ["--type", "I32", "--offset", offset, "--policy", policy, *SIZES, *axes, "--guard", "off"]
            print(case.cubtune("bench", algorithm, *words, "--cccl", STOCK, "--db", kept / "cubtune.db").stdout)
    return []


def propose(case, kept):
    export = ["export", *TARGETS, "--offset", "I32", "--format", "pull-request", "--cccl", STOCK, "-o", kept / "pr"]
    export += ["--max-regression", "25%"]  # The figures must agree, whether or not they are good.
    print(case.cubtune(*export, "--db", kept / "cubtune.db").stderr)
    return []


def compare(case, kept):
    shutil.copytree(STOCK, case.folder / "patched")
    case.run_program("git", "-C", "patched", "apply", kept / "pr" / "tunings.patch")
    description, found = (kept / "pr" / "description.md").read_text(), []
    for algorithm, (_, axes) in TARGETS.items():
        rows = case.table("compare", STOCK, "patched", "--algorithm", algorithm, "--type", "I32", *SIZES, *axes)
        found += findings(algorithm, described(description, algorithm), rows)
    return found


STEPS = {step.__name__: step for step in (measure, propose, compare)}


def main(kept, steps):
    if steps != ["propose"] and not harness.has_gpu():
        harness.main("there is no GPU")
    kept.mkdir(parents=True, exist_ok=True)
    case = harness.Case
    case.setUpClass()
    try:
        return "\n".join(finding for step in steps for finding in STEPS[step](case, kept)) or None
    finally:
        case.doClassCleanups()


if __name__ == "__main__":
    is_understood = len(sys.argv) > 1 and set(sys.argv[2:]) <= STEPS.keys()
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:] or list(STEPS)) if is_understood else __doc__)
