#!/usr/bin/env bash
# Compiles an example against an exported header, with the toolchain that cubtune finds.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

usage() {
    cat >&2 <<'END'
usage: build-example.sh CUBTUNE DATABASE HEADER OUTPUT
         Builds examples/histogram.cu for the architecture of the database's latest study.
       build-example.sh untuned_inputs [OPTION...] OUTPUT [NVCC_FLAG...]
         Builds examples/untuned_inputs/.
         --header FILE    default: tunings/sm_90.cuh
         --arch ARCH      default: sm_90; compute_90 leaves only PTX, for the driver to compile
         --only NAME,...  default: each of its algorithms that the header has
         --cubtune FILE   default: build/cubtune
END
    exit 2
}

# Sets `nvcc` to the start of a command line.
find_nvcc() {
    local cubtune=$1 arch=$2 parts toolkit cccl
    parts=$("$cubtune" doctor --arch "${arch/compute_/sm_}" 2>/dev/null || true)
    toolkit=$(sed -n 's/^toolkit  *ok  *CUDA [0-9.]* in //p' <<<"$parts")
    cccl=$(sed -n 's/^cccl  *ok  *[0-9.]* ([0-9a-f]*) in //p' <<<"$parts")
    if [[ -z $toolkit || -z $cccl ]]; then
        echo "build-example.sh: no toolkit or no CCCL; see '$cubtune doctor --arch ${arch/compute_/sm_}'" >&2
        exit 3
    fi
    nvcc=("$toolkit/bin/nvcc" -std=c++17 -O3 -arch="$arch" -Werror all-warnings -Xcompiler "-Wall,-Wextra,-Werror"
        -I"$cccl" -L"$toolkit/lib")
}

build_histogram() {
    (($# == 4)) || usage
    local cubtune=$1 database=$2 header=$3 output=$4 arch
    arch=$("$cubtune" query --db "$database" --format csv --sql 'SELECT arch FROM results ORDER BY trial DESC LIMIT 1' |
        tail -n 1)
    find_nvcc "$cubtune" "$arch"
    "${nvcc[@]}" -I"$(dirname "$header")" "$root/examples/histogram.cu" -o "$output"
}

build_untuned_inputs() {
    local folder=$root/examples/untuned_inputs
    local cubtune=$root/build/cubtune header=$root/tunings/sm_90.cuh arch=sm_90 names=() sources=() name source
    while [[ ${1-} == --* ]]; do
        (($# > 2)) || usage
        case $1 in
        --header) header=$(realpath -e "$2") || exit 2 ;;
        --arch) arch=$2 ;;
        --only) IFS=, read -ra names <<<"$2" ;;
        --cubtune) cubtune=$2 ;;
        *) usage ;;
        esac
        shift 2
    done
    (($#)) || usage
    local output=$1 flags=("${@:2}")

    if ((${#names[@]} == 0)); then
        for source in "$folder"/algorithms/*.cu; do
            name=$(basename "$source" .cu)
            if grep -qx "struct $name" "$header"; then
                names+=("$name")
            else
                echo "build-example.sh: leaving out $name, which the header lacks" >&2
            fi
        done
    fi
    for name in "${names[@]}"; do
        sources+=("$folder/algorithms/$name.cu")
        [[ -f ${sources[-1]} ]] || {
            echo "build-example.sh: '$name' is not among the files of $folder/algorithms" >&2
            exit 2
        }
    done
    ((${#sources[@]})) || exit 2
    sources+=("$folder"/*.cu)

    find_nvcc "$cubtune" "$arch"
    objects=$(mktemp -d)
    trap 'rm -rf "$objects"' EXIT
    printf '%s\0' "${sources[@]}" | xargs -0 -n 1 -P "$(nproc)" \
        "${nvcc[@]}" "${flags[@]}" -DTUNING_HEADER="\"$header\"" --output-directory "$objects" -c
    mkdir -p "$(dirname "$output")"
    "${nvcc[@]}" "${flags[@]}" "$objects"/*.o -o "$output"
}

if [[ ${1-} == untuned_inputs ]]; then
    build_untuned_inputs "${@:2}"
else
    build_histogram "$@"
fi
