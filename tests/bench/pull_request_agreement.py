"""Makes a pull request for a histogram and a scan, applies it, and holds `compare` of the stock and the patched tree to
the description's figures. Needs a GPU on which these two policies gain, as they do on an H100.

usage: pull_request_agreement.py FOLDER
"""

import re
import shutil
import sys
from pathlib import Path

import harness

TOLERANCE = 0.03
SIZES = ["--axis", "elements=2^24,2^28"]
TARGETS = {
    "histogram_even": (
        "ipt_8.tpb_1024.rle_0.ws_0.mem_1.ld_0.laid_2.vec_2",
        ["--axis", "bins=32", "--axis", "entropy=1"],
    ),
    "scan_exclusive_sum": ("ipt_32.tpb_128.ns_648.dcid_1.l2w_1440.trp_1.ld_0", []),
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


def main(kept):
    case = harness.Case
    case.setUpClass()
    try:
        stock = harness.ROOT / ".deps" / "cccl"
        for algorithm, (policy, axes) in TARGETS.items():
            words = ["--type", "I32", "--policy", policy, *SIZES, *axes, "--guard", "off", "--cccl", stock]
            case.cubtune("bench", algorithm, *words)
        export = ["export", "--offset", "I32", "--format", "pull-request", "--cccl", stock, "-o", "pr"]
        export += ["--max-regression", "25%"]  # The figures must agree, whether or not they are good.
        shutil.copytree(stock, case.folder / "patched")
        print(case.cubtune(*export, *TARGETS, status=None).stderr)
        for script in (case.folder / "pr").glob("measure_*.sh"):
            case.run_program("env", f"XDG_CACHE_HOME={case.env['XDG_CACHE_HOME']}", "sh", script, "--guard", "off")
            print(case.cubtune(*export, *TARGETS).stderr)
        shutil.copytree(case.folder / "pr", kept, dirs_exist_ok=True)
        case.run_program("git", "-C", "patched", "apply", "../pr/tunings.patch")
        description, found = (case.folder / "pr" / "description.md").read_text(), []
        for algorithm, (_, axes) in TARGETS.items():
            rows = case.table("compare", stock, "patched", "--algorithm", algorithm, "--type", "I32", *SIZES, *axes)
            found += findings(algorithm, described(description, algorithm), rows)
    finally:
        case.doClassCleanups()
    return "\n".join(found) or None


if __name__ == "__main__":
    if not harness.has_gpu():
        harness.main("there is no GPU")
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
