#!/usr/bin/env bash
# Checks the format and style of all code, tests included. With --fix, formats it first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

./run setup test cupti lint
meson configure build -Dtests=enabled >/dev/null
ninja -C build --quiet build.ninja >/dev/null
PATH=$PWD/.deps/lint/bin:$PATH

sources() {
    find .ci db examples exporters kernels recorder run scripts tests tuner -type f "$@" | sort
}

mapfile -t native < <(sources -regex '.*\.\(c\|h\|cu\|cuh\|cpp\|hpp\)')
mapfile -t shell < <(sources -perm -u+x -exec grep -lx '#!/usr/bin/env bash' {} +)
if [[ ${1-} == --fix ]]; then
    clang-format -i "${native[@]}"
    ruff format -q .
fi
clang-format --dry-run --Werror "${native[@]}"
shellcheck "${shell[@]}"
ruff format -q --check .
ruff check -q .
# What needs CUPTI's headers is not in the build, and tidy-cuda.sh checks it.
# The analyzer follows each function for as many steps as in its shallow mode, which takes a third of the time.
steps=(-Xclang -analyzer-config -Xclang max-nodes=75000)
sources -name '*.c' ! -path 'recorder/*' ! -name cupti_and_driver.c |
    xargs -P "$(nproc)" -n 8 clang-tidy --quiet -p build "${steps[@]/#/--extra-arg=}" 2> >(grep -v -e 'warnings\? generated' -e 'Processing file' >&2)
scripts/tidy-cuda.sh
echo "lint: clean"
