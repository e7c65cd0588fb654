"""A drop-in of made-up results for the calls of toolchain/real_calls.cu, and which algorithm must reach each."""

import re

import harness
from fabricate import finalist, histogram_policy, recording

SOURCES = harness.ROOT / "tests" / "toolchain"
OWN = ["--space", SOURCES / "own_operator.ini"]


def fields(prefix, text):
    return ",".join(f"{prefix}.{field}" for field in text.split(","))


DELAY = "lookback_delay.kind=no_delay,lookback_delay.l2_write_latency=450"
LOAD = "threads_per_block=160,items_per_thread=5,load_algorithm=BLOCK_LOAD_DIRECT,load_modifier=LOAD_DEFAULT"
RUNS = "algorithm=lookback," + fields("lookback", f"{LOAD},scan_algorithm=BLOCK_SCAN_WARP_SCANS,{DELAY}")
SCAN = RUNS + ",lookback.store_algorithm=BLOCK_STORE_DIRECT"
TILE = "threads_per_block=160,items_per_thread=2,vec_size=2,reduce_algorithm=BLOCK_REDUCE_RAKING,load_modifier=LOAD_CS"
REDUCE = f"{fields('multi_tile', TILE)},{fields('single_tile', TILE)}"
WARPS = "threads_per_block=160,vec_size=1,load_modifier=LOAD_CS"
ONE_SIZE = ",".join(
    [
        fields("large_reduce", TILE),
        fields("medium_reduce", f"{WARPS},threads_per_warp=16,items_per_thread=2"),
        fields("small_reduce", f"{WARPS},threads_per_warp=2,items_per_thread=3"),
    ]
)
RANK = "rank_algorithm=RADIX_RANK_MEMOIZE,scan_algorithm=BLOCK_SCAN_WARP_SCANS,radix_bits=5"
ONE_BLOCK = fields("single_tile", f"threads_per_block=320,items_per_thread=3,load_algorithm=BLOCK_LOAD_DIRECT,{RANK}")
ONESWEEP = ",".join(
    [
        "algorithm=onesweep",
        fields("histogram", "threads_per_block=128,items_per_thread=4,private_partitions=1,radix_bits=10"),
        fields("exclusive_sum", "threads_per_block=256,radix_bits=10"),
        fields("onesweep", "threads_per_block=256,items_per_thread=5,store_algorithm=RADIX_SORT_STORE_DIRECT"),
        fields("onesweep", "rank_algorithm=RADIX_RANK_MATCH_EARLY_COUNTS_ANY,scan_algorithm=BLOCK_SCAN_WARP_SCANS"),
        fields("onesweep", "rank_private_partitions=1,radix_bits=10"),
        ONE_BLOCK,
    ]
)


def passes(regular, alternate, text):
    return f"{fields(regular, text)},{fields(alternate, text.replace('radix_bits=5', 'radix_bits=4'))}"


DOWNSWEEPS = passes("downsweep", "alt_downsweep", f"{LOAD},{RANK}".replace("160", "256"))
UPSWEEPS = passes(
    "upsweep", "alt_upsweep", "threads_per_block=128,items_per_thread=5,load_modifier=LOAD_DEFAULT,radix_bits=5"
)
MULTI_PASS = f"algorithm=multi_pass,{DOWNSWEEPS},{UPSWEEPS},{ONE_BLOCK}"
SEGMENTED_RADIX = passes("regular_pass", "alternate_pass", f"{LOAD},{RANK}")
WARP = (
    "threads_per_block=128,items_per_thread=3,load_algorithm=WARP_LOAD_DIRECT,load_modifier=LOAD_DEFAULT,"
    "store_algorithm=WARP_STORE_DIRECT"
)
SEGMENTED_SORT = (
    f"{fields('large_segment', f'{LOAD},{RANK}')},{fields('small_segment', f'threads_per_warp=4,{WARP}')},"
    f"{fields('medium_segment', f'threads_per_warp=16,{WARP}')},partitioning_threshold=500"
)

PLAIN = "threads_per_block=160,items_per_thread=5,load_modifier=LOAD_DEFAULT"
MERGE = f"{PLAIN},store_algorithm=BLOCK_STORE_DIRECT,use_bulk_copy_for_keys=false"
ARG_REDUCE = REDUCE.replace("vec_size=2", "vec_size=1").replace("LOAD_CS", "LOAD_DEFAULT")
SEGMENTED_SCAN = f"{LOAD},store_algorithm=BLOCK_STORE_DIRECT,scan_algorithm=BLOCK_SCAN_RAKING,max_segments=1"
SMALL_BUFFERS = (
    "threads_per_block=64,buffers_per_thread=2,bytes_per_thread=8,prefer_pow2_bits=true,block_level_tile_size=4096,"
    f"warp_level_threshold=128,block_level_threshold=2048,buffer_{DELAY.replace(',', ',buffer_')},"
    f"block_{DELAY.replace(',', ',block_')},buffer_lookback_delay.delay=0,block_lookback_delay.delay=0"
)
LARGE_BUFFERS = "threads_per_block=128,bytes_per_thread=32"
COPY = f"algorithm=lookback,{fields('small_buffer', SMALL_BUFFERS)},{fields('large_buffer', LARGE_BUFFERS)}"

ITEMS = "elements=2^20"
HALF = f"{ITEMS},percent=50"
SORT = f"{ITEMS},entropy=1,order=ascending,bits=32,bit_end=low"
ROWS = f"{ITEMS},segment=128,layout=fixed,entropy=1,order=ascending,offset_kind=iterator"
BINS = f"{ITEMS},bins=128,entropy=1"
SEGMENTS = "segments=256,segment=256,layout=fixed,offset_kind=iterator"
# Each algorithm's type, offset type, workload and policy, and the calls that it reaches.
RESULTS = {
    "radix_sort_pairs_general": (
        ("I64/I32", "I64", SORT, ONESWEEP),
        [
            "sort of opaque values on 44 bits",
            "sort of few pairs",
            "descending sort in double buffers",
            "DispatchRadixSort",
        ],
    ),
    "radix_sort_keys_general": (("F32", "I32", SORT, MULTI_PASS), ["descending sort of floats"]),
    "segmented_radix_sort_pairs_general": (
        ("F32/I32", "I32", f"{ROWS},bits=128,bit_end=low", SEGMENTED_RADIX),
        ["descending radix sort of rows", "DispatchSegmentedRadixSort"],
    ),
    "segmented_sort_pairs_general": (("F32/I32", "I32", ROWS, SEGMENTED_SORT), ["descending sort of rows"]),
    "histogram_even": (("U8", "I32", BINS, histogram_policy(512)), []),
    "histogram_even_wide": (
        ("U8", "I32", f"{BINS},levels=wide", histogram_policy(512)),
        ["even histogram of all bytes"],
    ),
    "histogram_range_wide": (
        ("U8", "I32", f"{BINS},levels=wide", histogram_policy(512)),
        ["histogram with levels of doubles"],
    ),
    "scan_inclusive_wide": (("I32/I64", "I32", ITEMS, SCAN), ["scan into 64 bits"]),
    "scan_exclusive_max": (("I32", "I32", ITEMS, SCAN), ["running maximum from a future value"]),
    "scan_inclusive_by_key": (("I32/I32", "I32", f"{ITEMS},max_run=16", SCAN), ["inclusive sum by key"]),
    "scan_inclusive_max_by_key": (("I32/I32", "I32", f"{ITEMS},max_run=16", SCAN), ["running maximum by key"]),
    "own_operator": (("U32", "I32", ITEMS, SCAN), ["scan with an own operator", "DispatchScan"]),
    "reduce_sum_wide": (("I32/I64", "I32", ITEMS, REDUCE), ["sum into 64 bits"]),
    "reduce_min": (("LL", "I32", ITEMS, REDUCE), ["minimum of long long"]),
    "reduce_max": (("I16", "I32", ITEMS, REDUCE), ["maximum with an operator for shorts"]),
    "reduce_product": (("I32", "I32", ITEMS, REDUCE), ["product"]),
    "segmented_reduce_general": (("I32", "I32", SEGMENTS, fields("large_reduce", TILE)), ["sums of rows"]),
    "segmented_reduce_max": (("I32", "I32", SEGMENTS, fields("large_reduce", TILE)), ["maxima of rows"]),
    "segmented_reduce_fixed": (("I32", "I32", "segments=256,segment=256", ONE_SIZE), ["sums of rows of one size"]),
    "segmented_reduce_fixed_min": (
        ("I32", "I32", "segments=256,segment=256", ONE_SIZE),
        ["minima of rows of one size"],
    ),
    "rle_encode": (("I32", "I64", f"{ITEMS},max_run=16", RUNS), ["run lengths"]),
    "rle_non_trivial_runs": (
        ("I32", "I32", f"{ITEMS},max_run=16", f"{RUNS},store_with_time_slicing=false"),
        ["runs of several"],
    ),
    "reduce_by_key": (("I32/I32", "I32", f"{ITEMS},max_run=16", RUNS), ["sums by key"]),
    "reduce_argmin": (("I32", "I32", ITEMS, ARG_REDUCE), ["place of the first minimum"]),
    "reduce_argmax": (("I32", "I32", ITEMS, ARG_REDUCE), ["place of the maximum"]),
    "histogram_multi_even": (("I32", "I32", BINS, histogram_policy(512)), ["histograms of three colours"]),
    "segmented_scan": (("I32", "I32", "segments=64,segment=233,layout=fixed", SEGMENTED_SCAN), ["sums along rows"]),
    "adjacent_difference": (("I32", "I32", ITEMS, f"{LOAD},store_algorithm=BLOCK_STORE_DIRECT"), ["differences"]),
    "partition_if": (("I32", "I32", HALF, RUNS), ["two parts"]),
    "partition_flagged": (("I32", "I32", HALF, RUNS), ["two parts by flags"]),
    "partition_three_way": (("I32", "I32", HALF, RUNS), ["three parts"]),
    "find_if": (("I32", "I32", HALF, f"{PLAIN},vec_size=1"), ["first match"]),
    "find_lower_bound": (("I32", "I32", HALF, PLAIN), ["lower bounds"]),
    "find_upper_bound": (("I32", "I32", HALF, PLAIN), ["upper bounds"]),
    "merge": (("I32", "I32", f"{ITEMS},entropy=1", MERGE), ["merge"]),
    "merge_pairs": (
        ("I32/I32", "I32", f"{ITEMS},entropy=1", f"{MERGE},use_bulk_copy_for_values=false"),
        ["merge of pairs"],
    ),
    "batched_copy": (("I32", "I32", "buffers=1024,segment=512,layout=fixed,shuffled=0", COPY), ["copies of rows"]),
}
UNTUNED = [
    "sort of floats on 16 bits",
    "sort onto its input",
    "all bytes, with results for 128 bins",
    "sum of an iterator",
    "colours with different bins",
    "differences in place",
]


def reaching(results):
    return {call: [name] for name, (_, calls) in results.items() for call in calls}


EXPECTED = reaching(RESULTS) | {call: [] for call in UNTUNED}


def export(case, results=RESULTS, source=SOURCES / "real_calls.cu"):
    """Leaves tuned.cuh and the folder tuned/. Returns nvcc's command for the program, less the drop-in's flag."""
    for name, ((item, offset, workload, policy), _) in results.items():
        text = recording(finalist(policy, {workload: 1.2}), algorithm=name, type=item, offset_type=offset)
        space = OWN if name == "own_operator" else [name]
        case.cubtune("tune", *space, "--type", item, "--offset", offset, "--replay", case.write("made_up.jsonl", text))
    case.cubtune("export", *OWN, "--format", "drop-in", "-o", "tuned.cuh")
    case.cubtune("export", *OWN, "--format", "drop-in-folder", "-o", "tuned")
    return [*case.toolchain("sm_90"), f"-I{SOURCES}", "-DCUBTUNE_TRACE", source]


def reached(trace):
    """The algorithms that the trace names after each call."""
    calls = re.findall(r"(?m)^(?!cubtune: )(.+)\n((?:cubtune: .*\n)*)", trace)
    return {call: re.findall(r"cubtune: (\w+) is tuned", lines) for call, lines in calls}
