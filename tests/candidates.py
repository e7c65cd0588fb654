"""For every shipped algorithm, a type and a policy that is not CUB's default."""

ITEMS = "items_per_thread=4"
HISTOGRAM = "pixels_per_thread=4,threads_per_block=512"
REDUCE = "multi_tile.threads_per_block=512,multi_tile.items_per_thread=4"
RADIX = "onesweep.threads_per_block=512,onesweep.items_per_thread=9"
SEGMENTED_RADIX = "regular_pass.threads_per_block=128,regular_pass.items_per_thread=5"
SEGMENTED_SORT = "large_segment.items_per_thread=5,medium_segment.threads_per_block=128"

POLICIES = {
    "adjacent_difference": ITEMS,
    "batched_copy": "buffers_per_thread=2,large_buffer.threads_per_block=512",
    "find_if": ITEMS,
    "find_lower_bound": ITEMS,
    "find_upper_bound": ITEMS,
    "for_each": ITEMS,
    "histogram_even": HISTOGRAM,
    "histogram_multi_even": HISTOGRAM,
    "histogram_multi_range": HISTOGRAM,
    "histogram_range": HISTOGRAM,
    "merge": ITEMS,
    "merge_pairs": ITEMS,
    "merge_sort_keys": ITEMS,
    "merge_sort_pairs": ITEMS,
    "partition_flagged": ITEMS,
    "partition_if": ITEMS,
    "partition_three_way": ITEMS,
    "radix_sort_keys": RADIX,
    "radix_sort_pairs": RADIX,
    "reduce_argmax": REDUCE,
    "reduce_argmin": REDUCE,
    "reduce_by_key": ITEMS,
    "reduce_deterministic": REDUCE,
    "reduce_max": REDUCE,
    "reduce_min": REDUCE,
    "reduce_nondeterministic": REDUCE,
    "reduce_sum": REDUCE,
    "rle_encode": ITEMS,
    "rle_non_trivial_runs": ITEMS,
    "scan_by_key": ITEMS,
    "scan_deterministic": "algorithm=lookback",
    "scan_exclusive_sum": "algorithm=lookahead",
    "scan_inclusive": ITEMS,
    "segmented_radix_sort": SEGMENTED_RADIX,
    "segmented_radix_sort_pairs": SEGMENTED_RADIX,
    "segmented_reduce": "threads_per_block=128",
    "segmented_reduce_fixed": "large_reduce.threads_per_block=128",
    "segmented_scan": "threads_per_block=256",
    "segmented_sort": SEGMENTED_SORT,
    "segmented_sort_pairs": SEGMENTED_SORT,
    "select_flagged": ITEMS,
    "select_if": ITEMS,
    "select_unique": ITEMS,
    "transform": "algorithm=vectorized",
    "unique_by_key": ITEMS,
}


def type_of(algorithm):
    return "F32" if algorithm in ("reduce_deterministic", "scan_deterministic") else "I32"
