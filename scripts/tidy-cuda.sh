#!/usr/bin/env bash
# Runs clang-tidy on the CUDA and C++ code. Part of lint.sh.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ninja -C build --quiet cubtune >/dev/null
build/cubtune tune histogram_even --replay recordings/histogram_even_guarded_h100.jsonl --db "$scratch/db" &>/dev/null
build/cubtune export --db "$scratch/db" -o "$scratch/tuning.cuh" 2>/dev/null
PYTHONPATH=tests python3 tests/toolchain/everything.py >"$scratch/everything.jsonl"
build/cubtune tune --all --offset I32,I64 --replay "$scratch/everything.jsonl" --db "$scratch/everything.db" \
    --out-dir "$scratch/everything" &>/dev/null
PYTHONPATH=tests python3 tests/toolchain/adapters.py >"$scratch/adapters.cu"
# As one file, the example has CUB parsed once.
cp tunings/sm_90.cuh "$scratch/shipped.cuh"
printf '#include "%s" // NOLINT(bugprone-suspicious-include)\n' "$PWD"/examples/untuned_inputs/{.,algorithms}/*.cu \
    >"$scratch/untuned_inputs.cu"
toolkit=$({ build/cubtune doctor 2>/dev/null || true; } | sed -n 's/^toolkit  *ok  *CUDA [0-9.]* in //p')
# Clang's CUDA wrapper includes this header of cuRAND's, which a toolkit made of wheels lacks.
touch "$scratch/curand_mtgp32_kernel.h"

tidy() {
    clang-tidy --quiet --config-file=.clang-tidy "$@" 2> >(grep -v 'warnings\? generated' >&2)
}

cupti=$({ build/cubtune doctor 2>/dev/null || true; } | sed -n 's|^cupti  *ok  *\(.*\)/lib[0-9]*/libcupti.*|\1|p')
host_code() {
    tidy recorder/*.c tests/sim/cupti_and_driver.c -- -std=c11 -D_GNU_SOURCE -Wall -Wextra -Wconversion -Wshadow \
        -isystem "$cupti/include" -isystem "$toolkit/include"
    tidy tests/lint/simulator.cpp -- -std=c++17 -include tests/lint/prelude.cuh -Itests/sim/include -Ikernels
    tidy tests/toolchain/deterministic_sum.cpp -- -std=c++17 -D__shared__= -isystem .deps/cccl/include/cccl
}
host_code &
host=$!
# The analyzer would spend minutes inside CUB.
cuda=(-x cuda -std=c++20 --cuda-host-only "--cuda-path=$toolkit" --cuda-gpu-arch=sm_90 -nocudalib -w
    -isystem .deps/cccl/include/cccl -isystem "$scratch" -Ikernels -Iexamples -Itests/toolchain -DCUBTUNE_MAKES_PROBLEMS -DTUNED -D__CUDA_ARCH_LIST__=900)
export -f tidy
printf '%s\n' tests/gpu/{flawed,padded}.cu tests/lint/support.cu |
    xargs -P "$(nproc)" -I{} bash -c 'tidy "$@"' - '--checks=-clang-analyzer-*' {} -- "${cuda[@]}" \
        -include tests/lint/prelude.cuh
tidy '--checks=-clang-analyzer-*' tests/toolchain/everything.cu -- -isystem "$scratch/everything" "${cuda[@]}"
wait "$host"
# All the rest. forms.cu and changed_cub.cu compile only with headers that their tests make, and the PyTorch extension
# only with PyTorch's.
printf '%s\n' "$scratch"/{adapters,untuned_inputs}.cu examples/*.cu tests/{gpu,toolchain}/*.cu tests/toolchain/*.cpp |
    grep -vE '/(flawed|padded|everything|forms|changed_cub)\.cu|/deterministic_sum\.cpp' |
    xargs -P "$(nproc)" -I{} bash -c 'tidy "$@"' - '--checks=-clang-analyzer-*' {} -- "${cuda[@]}" \
        '-DTUNING_HEADER=<shipped.cuh>' -DWITH_THRUST
