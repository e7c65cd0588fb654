#!/usr/bin/env bash
# Installs what cubtune needs and is missing. Talks on stderr only.
#
#   scripts/setup.sh [build] [cupti] [test] [latest-toolkit] [cccl-main] [lint]
set -euo pipefail
exec >&2

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/.deps

cccl_wheel=nvidia-cuda-cccl==13.3.5.0.6
# Its headers are those of CCCL's main branch, between 3.5 and 3.6.
cccl_main_wheel=cuda-cccl==1.2.1
# A toolkit's parts stay at one release: NVRTC over older headers warns and gains nothing from precompiling them.
base_toolkit=(nvidia-cuda-nvcc==13.0.88 nvidia-cuda-crt==13.0.88 nvidia-nvvm==13.0.88 nvidia-cuda-nvrtc==13.0.88
    nvidia-cuda-runtime==13.0.96)
latest_toolkit=(nvidia-cuda-nvcc==13.5.37 nvidia-cuda-crt==13.5.37 nvidia-nvvm==13.5.37 nvidia-cuda-nvrtc==13.5.37
    nvidia-cuda-runtime==13.5.37 nvidia-cuda-cuobjdump==13.5.37 nvidia-cuda-nvdisasm==13.5.37)
cupti_wheel=nvidia-cuda-cupti==13.0.85
linters=(clang-format==22.1.8 clang-tidy==22.1.8 ruff==0.17.8)

apt_install() {
    local missing=() package sudo=()
    if ! command -v dpkg-query >/dev/null; then
        echo "setup: not Debian or Ubuntu; assuming that the equivalents of these are installed: $*"
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "setup: installing Debian packages: ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# install_wheels FOLDER TREE WHEEL...: leaves the wheels' TREE in .deps/FOLDER, whole or not at all.
install_wheels() {
    local folder=$deps/$1 tree=$2 scratch
    shift 2
    [[ $(cat "$folder/.wheels" 2>/dev/null) == "$*" ]] && return
    python3 -m pip --version >/dev/null 2>&1 || apt_install python3 python3-pip ca-certificates
    echo "setup: installing NVIDIA's wheels into $folder: $*"
    mkdir -p "$deps"
    scratch=$(mktemp -d "$deps/unpack.XXXXXX")
    if ! python3 -m pip install -q --disable-pip-version-check --no-deps --no-compile --target "$scratch" "$@"; then
        rm -rf "$scratch"
        echo "setup: could not download $*"
        exit 3
    fi
    echo "$*" >"$scratch/$tree/.wheels"
    rm -rf "$folder"
    mv "$scratch/$tree" "$folder"
    rm -rf "$scratch"
}

# Prints the folder of the first installed toolkit that is new enough.
find_toolkit() {
    local nvcc
    for nvcc in "${CUDA_HOME:-/nonexistent}/bin/nvcc" "$(command -v nvcc || true)" /usr/local/cuda/bin/nvcc; do
        [[ -x $nvcc && $("$nvcc" --version) =~ release\ ([0-9]+)\. ]] && ((BASH_REMATCH[1] >= 13)) &&
            dirname "$(dirname "$(realpath "$nvcc")")" && return
    done
    return 1
}

have_cupti() {
    local toolkit folder
    toolkit=$(find_toolkit) || return
    for folder in "$toolkit" "$toolkit/extras/CUPTI"; do
        [[ -f $folder/include/cupti.h ]] && compgen -G "$folder/lib*/libcupti.so.*" >/dev/null && return
    done
    return 1
}

install_linters() {
    [[ $(cat "$deps/lint/.wheels" 2>/dev/null) == "${linters[*]}" ]] && return
    apt_install python3 python3-venv shellcheck
    echo "setup: installing linters into $deps/lint: ${linters[*]}"
    python3 -m venv --clear "$deps/lint"
    "$deps/lint/bin/pip" install -q --disable-pip-version-check "${linters[@]}"
    echo "${linters[*]}" >"$deps/lint/.wheels"
}

for part in "${@:-build}"; do
    case $part in
    build)
        apt_install gcc g++ binutils meson ninja-build pkg-config libsqlite3-dev libinih-dev libjansson-dev \
            libxxhash-dev
        install_wheels cccl nvidia/cu13 "$cccl_wheel"
        find_toolkit >/dev/null || install_wheels cuda-13.0 nvidia/cu13 "${base_toolkit[@]}"
        ;;
    cupti) have_cupti || install_wheels cupti nvidia/cu13 "$cupti_wheel" ;;
    test)
        apt_install libcmocka-dev git patch python3
        # Ubuntu has Chromium only as a snap. Without it, the test of the HTML page reports a skip.
        grep -qsx 'ID=ubuntu' /etc/os-release || apt_install chromium
        ;;
    latest-toolkit) install_wheels cuda-13.5 nvidia/cu13 "${latest_toolkit[@]}" ;;
    cccl-main) install_wheels cccl-main cuda/cccl/headers "$cccl_main_wheel" ;;
    lint)
        apt_install shellcheck
        install_linters
        ;;
    *)
        echo "setup: unknown part '$part'; choose from build, cupti, test, latest-toolkit, cccl-main and lint"
        exit 2
        ;;
    esac
done
