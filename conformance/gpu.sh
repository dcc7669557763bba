#!/usr/bin/env bash
# Builds cases for the GPU at hand, predicts each, launches it, and prints prediction against fact.
# Needs only nvcc (12.0 or later; on PATH, or in $NVCC) and this checkout. See docs/rules.md.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
nvcc=$(command -v "${NVCC:-nvcc}") || { echo "There is no nvcc: put one on PATH, or name it in NVCC." >&2; exit 2; }
work=${ARCHCOMPAT_WORK:-$root/build/conformance}
mkdir -p "$work"
unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS

# The runner and the loader hold no device code, and don't link the CUDA runtime.
host=("$nvcc" -x c++ -std=c++17 --cudart none -Wno-deprecated-gpu-targets "-I$root/include" -ldl)
"${host[@]}" "$root/conformance/gpu/main.cpp" -o "$work/runner" || exit 2
"${host[@]}" "$root/conformance/gpu/load.cu" -o "$work/load" || exit 2
exec "$work/runner" "$nvcc" "$root" "$work" "$@"
