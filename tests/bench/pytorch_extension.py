"""Times pytorch_extension.cu with and without the drop-in header of a database. Needs PyTorch and the database's GPU.

usage: pytorch_extension.py DATABASE
"""

import importlib.util
import os
import re
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness
from drop_in_speed import ROUNDS, findings

ITEMS = 200_000_000
PAIRS = 10_000_000
BINS = 128
ROWS = 32768
COLUMNS = 128


def build(case, arch, name, flags):
    """Both are loaded into this process, beside PyTorch's own copy of CUB."""
    import torch
    from torch.utils import cpp_extension

    (case.folder / name).mkdir()
    cpp_extension.load(
        name,
        [str(Path(__file__).with_suffix(".cu"))],
        extra_cuda_cflags=["-O3", "-DCUB_WRAPPED_NAMESPACE=at_cuda_detail", *flags],
        extra_include_paths=[word[2:] for word in case.toolchain(arch) if word.startswith("-I")],
        build_directory=str(case.folder / name),
        is_python_module=False,
    )
    return getattr(torch.ops, name)


def microseconds(call, arguments):
    import torch

    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    times = []
    for _ in range(21):
        start.record()
        call(*arguments)
        stop.record()
        stop.synchronize()
        times.append(1000 * start.elapsed_time(stop))
    return statistics.median(times)


def compare(builds):
    import torch

    def below(limit, count):
        return torch.randint(limit, (count,), dtype=torch.int32, device="cuda")

    samples, counts, keys = below(BINS, ITEMS), below(8, ITEMS), below(2**31 - 1, PAIRS)
    scores, labels = torch.rand(ROWS, COLUMNS, device="cuda"), keys[: ROWS * COLUMNS].view(ROWS, COLUMNS)
    row_starts = COLUMNS * torch.arange(ROWS + 1, dtype=torch.int32, device="cuda")
    ranked = labels.gather(1, scores.sort(stable=True).indices).flatten()
    calls = {
        "histogram": ((samples, BINS), torch.bincount(samples, minlength=BINS).int()),
        "inclusive_sum": ((counts,), counts.cumsum(0, dtype=torch.int32)),
        "sorted_by": ((samples, keys), samples[keys.sort(stable=True).indices]),
        "rows_sorted_by": ((labels, scores, row_starts), ranked),
    }
    rows: dict[str, list] = {name: [] for name in builds}
    wrong = set()
    for name in list(builds) * ROUNDS:
        for call, (arguments, expected) in calls.items():
            function = getattr(builds[name], call)
            is_right = torch.equal(function(*arguments), expected)
            wrong |= set() if is_right else {f"{call} of the {name} build differs from PyTorch's own"}
            rows[name].append({"call": call, "microseconds": microseconds(function, arguments), "digest": is_right})
    return sorted(wrong) + findings(rows["plain"], rows["tuned"])


def main(database):
    case = harness.Case
    case.setUpClass()
    try:
        ((arch,),) = case.sql(database, "SELECT arch FROM results ORDER BY trial DESC LIMIT 1")
        case.cubtune("export", "--db", database, "--arch", arch, "--format", "drop-in", "-o", "tuned.cuh")
        os.environ["CUDA_HOME"] = str(Path(case.toolchain(arch)[0]).parent.parent)
        flags = {"plain": [], "tuned": [f"--pre-include={case.folder / 'tuned.cuh'}"]}
        with ThreadPoolExecutor() as threads:
            builds = dict(
                zip(flags, threads.map(lambda name: build(case, arch, name, flags[name]), flags), strict=True)
            )
        is_tuned = re.search(rb"_sm\d+_1", (case.folder / "tuned" / "tuned.so").read_bytes())
        found = compare(builds) + ["no kernel has a tuned policy"] * (not is_tuned)
    finally:
        case.doClassCleanups()
    return "\n".join(found) or None


if __name__ == "__main__":
    if not harness.has_gpu() or not importlib.util.find_spec("torch"):
        harness.main("it needs a GPU and PyTorch")
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
