"""Made-up results, as recordings: the way to put known figures before the exporters."""

import itertools
import json
import random

import harness

with open(harness.RECORDING) as shipped:
    HISTOGRAM = json.loads(shipped.readlines()[1])["study"]
SIZES = ["2^16", "2^20", "2^24", "2^28"]


def histogram_policy(threads):
    return HISTOGRAM["default_policy"].replace("threads_per_block=384", f"threads_per_block={threads}")


def speedups(usual, **by_bins):
    """For every size, and for 32 and 2048 bins. `b2048=0.9` is the speed-up at 2^28 items and 2048 bins."""
    return {
        f"elements={size},bins={bins},entropy=1": by_bins.get(f"b{bins}", usual) if size == "2^28" else usual
        for size in SIZES
        for bins in (32, 2048)
    }


def trial(policy, figures, stage="confirm", width=0.005, **fields):
    return (
        {"stage": stage, "kind": "policy", "route": "nvcc", "policy": policy, "status": "ok", **fields},
        figures,
        width,
    )


def finalist(policy, figures, **fields):
    """A policy that was searched and then confirmed."""
    return [trial(policy, figures, "search"), trial(policy, figures, **fields)]


def landscape(count, speedup_of):
    """That many searched candidates, each of which took 0.1 s."""
    choices = itertools.product(
        range(64, 1025, 32),
        range(1, 29),
        ("LOAD_DEFAULT", "LOAD_LDG", "LOAD_CA", "LOAD_CS"),
        ("GMEM", "SMEM", "BLEND"),
        ("false", "true"),
        (0, 256, 2048, 2**16, 2**22),
    )
    form = (
        "threads_per_block={},pixels_per_thread={},vec_size=1,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier={},"
        "rle_compress=true,mem_preference={},use_work_stealing={},init_kernel_pdl_trigger_max_bins={}"
    )
    points = random.Random(1).sample(list(choices), count)
    return [
        trial(form.format(*point), speedups(speedup_of(i)), "search", wall_seconds=0.1)
        for i, point in enumerate(points)
    ]


def recording(trials, **study):
    workloads = list(dict.fromkeys(name for _, figures, _ in trials for name in figures))
    axes = {}
    for pair in ",".join(workloads).split(","):
        axes.setdefault(pair.split("=")[0], {})[pair.split("=")[1]] = True
    study = {**HISTOGRAM, "gpu_name": "Made-up GPU", **study}
    study["axes"] = ";".join(f"{name}={','.join(values)}" for name, values in axes.items())
    lines = [{"cubtune_recording": 1}, {"study": study, "workloads": workloads}]
    for fields, figures, width in trials:
        measurements = [
            [workloads.index(name), 1e-4 / value, 1e-4, value, value * (1 - width), value * (1 + width)]
            for name, value in figures.items()
        ]
        lines.append({"trial": {"measured_at": "2026-01-01T00:00:00Z", **fields}, "measurements": measurements})
    return "".join(json.dumps(line) + "\n" for line in lines)


def load(case, db, trials, **study):
    """Replays the trials into the database."""
    path = case.write(f"{db}.jsonl", recording(trials, **study))
    case.cubtune("tune", study.get("algorithm", "histogram_even"), "--replay", path, "--db", db)
    return ["--db", db]
