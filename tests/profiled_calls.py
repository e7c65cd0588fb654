"""The calls in the sources of the profiled programs, to hold live profiles and recorded traces to."""

import json

# Algorithm, type, and then each size with its number of calls. None is a size that no kernel is told.
EXAMPLE = [
    ("histogram_even", "I32", {(200_000_000, 128): 400, (50_000_000, 128): 400}),
    ("scan_inclusive", "I32", {(200_000_000,): 60}),
    ("radix_sort_pairs", "U32/I32", {(10_000_000,): 20}),
    ("reduce_sum", "F32", {(100_000_000,): 15}),
    ("select_flagged", "I32", {(100_000_000,): 5}),
    ("scan_inclusive", "I32", {(100_000_000,): 7}),
]
ALGORITHMS = [
    ("histogram_even", "U8", {(1000001, 256): 1}),
    ("histogram_range", "I32", {(1000002, 1000): 1}),
    ("scan_exclusive_sum", "F32", {(1000003,): 1}),
    ("scan_by_key", "I32/F32", {(1000004,): 1}),
    ("reduce_max", "F32", {(1000005,): 1, (100,): 1}),
    ("reduce_argmin", "I32", {(1000006,): 1}),
    ("reduce_by_key", "I32/F32", {(1000007,): 1}),
    ("segmented_reduce", "I32", {(4000, None): 1}),
    ("radix_sort_pairs_general", "U64/I32", {(1000008,): 2}),
    ("radix_sort_keys_general", "F32", {(1000009,): 1, (200,): 1}),
    ("segmented_radix_sort", "I32", {(3000, None, None): 2}),
    ("segmented_sort_pairs", "F32/I32", {(2000, None, None): 1, (20, None, None): 1}),
    ("merge_sort_keys", "I32", {(100010,): 1}),
    ("merge_sort_keys", "app::point", {(100011,): 1}),
    ("merge", "I32", {(1000012,): 1}),
    ("select_if", "I32", {(1000013,): 1}),
    ("select_unique", "I32", {(1000014,): 1}),
    ("unique_by_key", "I32/U64", {(1000015,): 1}),
    ("partition_if", "I32", {(1000016,): 1}),
    ("partition_three_way", "I32", {(1000017,): 1}),
    ("rle_encode", "I32", {(1000018,): 1}),
    ("rle_non_trivial_runs", "I32", {(1000019,): 1}),
    ("adjacent_difference", "I32", {(1000020,): 1}),
    ("scan_inclusive", "I32", {(1000022,): 1}),
    ("reduce_sum", "I32", {(1000023,): 1}),
    ("radix_sort_keys", "I32", {(1000024,): 1}),
]
HABITS = {
    "threads": [("scan_exclusive_sum", "I32", {(2**24 >> i,): 10 for i in range(4)})],
    "graph": [("scan_exclusive_sum", "I32", {(2**24,): 7}), ("reduce_sum", "I32", {(2**24,): 7})],
    "updated-graph": [
        ("scan_exclusive_sum", "I32", {(2**24,): 7, (2**23,): 3}),
        ("reduce_sum", "I32", {(2**24,): 7, (2**23,): 3}),
    ],
    "reset": [("scan_exclusive_sum", "I32", {(2**24,): 10})],
    "crash": [("scan_exclusive_sum", "I32", {(2**24,): 12})],
}
EXAMPLE_NAMES = {
    "HistogramEven": "histogram_even",
    "InclusiveSum": "scan_inclusive",
    "SortPairs": "radix_sort_pairs",
    "Sum": "reduce_sum",
    "Flagged": "select_flagged",
    "InclusiveScan": "scan_inclusive",
}


def load(case, name):
    return json.loads((case.folder / f"{name}.profile.json").read_text())


def calls_of(profile):
    """As above. Thrust's own fills and copies, which differ from one CCCL to the next, are left out."""
    return [
        (call["algorithm"], call.get("type"), {tuple(size["at"].values()): size["count"] for size in call["sizes"]})
        for call in profile["calls"]
        if call["algorithm"] not in ("for_each", "transform")
    ]


def time_ratios(profile, rows):
    """For each row of the example's output, the profile's time of a call over that by CUDA events."""
    seconds = {
        (call["algorithm"], size["at"]["elements"]): size["seconds"] / size["timed"]
        for call in profile["calls"]
        for size in call["sizes"]
    }
    return {
        (row["call"], row["items"]): 1e6
        * seconds[EXAMPLE_NAMES[row["call"]], int(row["items"])]
        / float(row["microseconds"])
        for row in rows
        if float(row["microseconds"]) > 100
    }
