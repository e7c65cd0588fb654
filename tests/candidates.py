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

# The same for those of search_spaces/shapes.
MULTI_PASS = "algorithm=multi_pass,single_tile.threads_per_block=320,single_tile.items_per_thread=9"
WIDE_DIGITS = "histogram.radix_bits=10,onesweep.threads_per_block=256,onesweep.items_per_thread=9"
OPERATORS = ("min", "max", "product")
SHAPES = {
    "histogram_even_wide": HISTOGRAM,
    "histogram_range_wide": HISTOGRAM,
    "radix_sort_keys_general": MULTI_PASS,
    "radix_sort_pairs_general": WIDE_DIGITS,
    "reduce_product": REDUCE,
    "reduce_sum_wide": REDUCE,
    "scan_exclusive_wide": "algorithm=lookahead",
    "scan_inclusive_by_key": ITEMS,
    "scan_inclusive_wide": ITEMS,
    "segmented_radix_sort_general": SEGMENTED_RADIX,
    "segmented_radix_sort_pairs_general": SEGMENTED_RADIX,
    "segmented_sort_general": SEGMENTED_SORT,
    "segmented_sort_pairs_general": SEGMENTED_SORT,
    **{f"scan_{kind}_{operator}": ITEMS for kind in ("exclusive", "inclusive") for operator in OPERATORS},
    **{f"scan_inclusive_{operator}_by_key": ITEMS for operator in OPERATORS},
    **{f"segmented_reduce_{kind}": "threads_per_block=128" for kind in ("general", *OPERATORS)},
    **{f"segmented_reduce_fixed_{kind}": POLICIES["segmented_reduce_fixed"] for kind in OPERATORS},
}


def type_of(algorithm):
    return "F32" if algorithm in ("reduce_deterministic", "scan_deterministic") else "I32"
