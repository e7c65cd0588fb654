#!/usr/bin/env bash
# Compiles examples/histogram.cu against an exported header, with the toolchain that cubtune finds, for the
# architecture of the database's latest study.
#
#   scripts/build-example.sh CUBTUNE DATABASE HEADER OUTPUT
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cubtune=$1 database=$2 header=$3 output=$4

arch=$("$cubtune" query --db "$database" --format csv --sql 'SELECT arch FROM results ORDER BY trial DESC LIMIT 1' |
    tail -n 1)
parts=$("$cubtune" doctor --arch "$arch" 2>/dev/null || true)
toolkit=$(sed -n 's/^toolkit  *ok  *CUDA [0-9.]* in //p' <<<"$parts")
cccl=$(sed -n 's/^cccl  *ok  *[0-9.]* ([0-9a-f]*) in //p' <<<"$parts")

"$toolkit/bin/nvcc" -std=c++17 -O3 -arch="$arch" -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror \
    -I"$cccl" -I"$(dirname "$header")" -L"$toolkit/lib" "$root/examples/histogram.cu" -o "$output"
