"""Prints the made-up recording whose header everything.cu includes."""

from fabricate import finalist, recording

LOOKAHEAD = (
    "algorithm=lookahead,reduce_and_scan_warps=4,lookahead.items_per_thread=31,lookahead_items_per_thread=4,"
    "lookahead_stages=2,block_idx_stages=-1"
)
LOOKBACK = (
    "algorithm=lookback,threads_per_block=416,lookback.items_per_thread=9,load_algorithm=BLOCK_LOAD_DIRECT,"
    "load_modifier=LOAD_CA,store_algorithm=BLOCK_STORE_DIRECT,scan_algorithm=BLOCK_SCAN_RAKING,kind=no_delay,"
    "l2_write_latency=450"
)
TILE = "threads_per_block=608,items_per_thread=4,vec_size=2,reduce_algorithm=BLOCK_REDUCE_RAKING,load_modifier=LOAD_CS"
REDUCE = ",".join(f"{kernel}_tile.{field}" for kernel in ("multi", "single") for field in TILE.split(","))
GAIN = {"elements=2^20": 1.2}
STUDIES = [
    recording(finalist(LOOKAHEAD, GAIN), algorithm="scan_exclusive_sum"),
    recording(finalist(LOOKBACK, GAIN), algorithm="scan_exclusive_sum", arch=107),
    recording(finalist(REDUCE, GAIN), algorithm="reduce_sum", type="F64", offset_type="I64"),
]
RECORDING = STUDIES[0] + "".join(study.split("\n", 1)[1] for study in STUDIES[1:])

if __name__ == "__main__":
    print(RECORDING, end="")
