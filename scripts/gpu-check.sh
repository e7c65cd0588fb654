#!/usr/bin/env bash
# Runs the tests and benchmarks that need a GPU. It builds nothing, so it works on a host that has only the CUDA
# toolkit and Python: copy the source there with build/cubtune and .deps/cccl from `./run setup`.
#
#   scripts/gpu-check.sh [RESULTS_FOLDER [PART...]]
set -uo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cubtune=$root/build/cubtune
results=${1:-$root/out/gpu}
parts=("${@:2}")
((${#parts[@]})) || parts=(first-use histogram-I32 example histogram-F32 scan-I32 scan-I8 reduce-I32 checks algorithms header
    own noise speed-histogram speed-scan grid-constant sweep tour untuned-inputs drop-in
    profile profile-tune top-k pull-request pytorch shapes real-calls search-shapes shipped-drop-in)
database=$results/figures.db
export PYTHONPATH=$root/tests

search() {
    "$cubtune" tune "$1" --type "$2" --search-time "$3" --db "$database"
}

# What a new user types, with nothing in the cache.
first_use() {
    local cache status=0
    cache=$(mktemp -d)
    XDG_CACHE_HOME=$cache "$cubtune" tune histogram_even --type I32 --budget 90s --db "$results/first-use.db" || status=$?
    rm -rf "$cache"
    return "$status"
}

# New files for tunings/, for this GPU, with guards. A target that the plan lacks, or that fails or is not reached,
# keeps its shipped winners. It takes an hour a plan, so only on request. With RETUNE_BUDGET=9m it can be run again and
# again on the same folder, and goes on where it stopped.
retune() {
    local found=$results/retune.db all=$results/with-shipped.db arch status=0
    "$cubtune" tune --plan "$1" --search-time 45s --finalists 4 --max-policies 4 --budget "${RETUNE_BUDGET:-1h}" \
        --db "$found" --out-dir "$results/retune-${1##*/}" || status=$?
    arch=$("$cubtune" query --db "$found" --format csv --sql "SELECT DISTINCT arch FROM results" | tail -n 1) &&
        "$cubtune" merge "$root"/tunings/*.jsonl "$found" --db "$all" &&
        "$cubtune" export --db "$all" --arch "$arch" --format winners -o "$results/$arch.jsonl" &&
        "$cubtune" export --db "$results/$arch.jsonl" --every-function -o "$results/$arch.cuh" &&
        "$cubtune" export --db "$results/$arch.jsonl" --format drop-in -o "$results/${arch}_drop_in.cuh" &&
        return "$status"
}

untuned_inputs() {
    "$root/scripts/build-example.sh" untuned_inputs "$results/untuned_inputs" &&
        "$results/untuned_inputs" >"$results/untuned_inputs.csv"
}

# Runs one of tests/bench on the results for its calls, which it tunes unless the folder has them.
drop_in() {
    local found=$results/drop-in.db
    [[ -f $found ]] || "$cubtune" tune --plan "$root/tests/bench/unchanged_program.ini" --budget 3m --db "$found" \
        --out-dir "$results/drop-in" || return
    python3 "$root/tests/bench/$1.py" "$found"
}

# From search to a function for either order, and for offsets behind an iterator.
search_shapes() {
    local brief=(--search-time 20s --finalists 3 --db "$results/shapes.db")
    "$cubtune" tune radix_sort_pairs_general --type U64/U32 --axis elements=2^12,2^20,2^24 "${brief[@]}" &&
        "$cubtune" tune histogram_even_wide segmented_reduce_max --type I32 "${brief[@]}"
}

# It passes if both have a confirmed policy, whether or not that gains.
top_k() {
    local db=(--db "$results/top-k.db")
    "$cubtune" tune topk_keys topk_pairs --type I32 --search-time 10s --finalists 2 --max-policies 1 "${db[@]}" &&
        "$cubtune" query "${db[@]}" --format csv --sql \
            "SELECT count(DISTINCT algorithm) FROM results WHERE stage = 'confirm' AND status = 'ok'" | grep -x 2
}

run_part() {
    case $1 in
    first-use) first_use ;;
    histogram-*) search histogram_even "${1#*-}" 90s ;;
    scan-*) search scan_exclusive_sum "${1#*-}" 75s ;;
    reduce-*) search reduce_sum "${1#*-}" 20s ;;
    example) python3 "$root/tests/bench/example_agreement.py" "$cubtune" "$database" ;;
    algorithms) python3 "$root/tests/gpu/test_algorithms.py" Algorithms ;;
    own) python3 "$root/tests/gpu/test_algorithms.py" Own ;;
    every-type) python3 "$root/tests/gpu/test_algorithms.py" EveryType ;;
    checks | header | noise | profile) python3 "$root/tests/gpu/test_$1.py" ;;
    speed-histogram) RESULTS=$results python3 "$root/tests/bench/search_speed.py" Histogram ;;
    speed-scan) RESULTS=$results python3 "$root/tests/bench/search_speed.py" Scan ;;
    grid-constant) "$cubtune" tune scan_exclusive_sum select_if merge_sort_keys --type I32 --grid-constant --search-time 60s \
        --max-policies 1 --db "$results/grid.db" && "$cubtune" report --db "$results/grid.db" ;;
    sweep) timeout 245 "$cubtune" tune histogram_even scan_exclusive_sum reduce_sum --type F64 --budget 4m \
        --db "$results/sweep.db" --out-dir "$results/sweep" ;;
    tour) "$cubtune" tune --plan tour --guard off --db "$results/tour.db" --out-dir "$results/tour" ;;
    speed-sweep) RESULTS=$results python3 "$root/tests/bench/sweep_speed.py" ;;
    retune-*) retune "${1#*-}" ;;
    untuned-inputs) untuned_inputs ;;
    drop-in) drop_in drop_in_speed ;;
    shipped-drop-in) python3 "$root/tests/bench/drop_in_speed.py" "$root/tunings/sm_90.jsonl" ;;
    pytorch) drop_in pytorch_extension ;;
    shapes) python3 "$root/tests/gpu/test_algorithms.py" Shapes ;;
    real-calls) python3 "$root/tests/gpu/test_drop_in.py" ;;
    search-shapes) search_shapes ;;
    top-k) top_k ;;
    pull-request) python3 "$root/tests/bench/pull_request_agreement.py" "$results/pull-request" ;;
    profile-tune) RESULTS=$results python3 "$root/tests/gpu/test_profile.py" ThreeCommands ;;
    *)
        echo "unknown part '$1'" >&2
        return 2
        ;;
    esac
}

mkdir -p "$results"
"$cubtune" doctor >"$results/doctor.txt" || {
    cat "$results/doctor.txt"
    exit 3
}
summary=() failed=0
for part in "${parts[@]}"; do
    start=$SECONDS verdict=passed
    echo "== $part"
    run_part "$part" 2>&1 || {
        verdict=FAILED
        failed=1
    }
    summary+=("$part: $verdict in $((SECONDS - start)) s")
done
if [[ -f $database ]]; then
    "$cubtune" query --db "$database" --sql "
        SELECT s.algorithm, s.type, r.candidates, r.candidates / r.search_seconds AS per_second,
               (SELECT max(score) FROM results WHERE run = r.id AND stage = 'confirm' AND kind = 'policy') AS best_policy,
               f.score AS function, f.worst_speedup AS its_worst
        FROM runs r JOIN studies s ON s.id = r.study
        LEFT JOIN results f ON f.trial = (SELECT max(trial) FROM results WHERE run = r.id AND kind = 'dispatch')"
fi
printf '%s\n' "${summary[@]}"
exit "$failed"
