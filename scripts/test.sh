#!/usr/bin/env bash
# Builds the project and runs its tests, installing what is missing. Needs no GPU.
#   scripts/test.sh              the tests
#   scripts/test.sh --sanitize   the tests of the project's own code under ASan and UBSan
# Other arguments go to ctest. NVIDIA's tools are kept in build/deps, or in $ARCHCOMPAT_DEPS.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

build=build
settings=(-DCMAKE_BUILD_TYPE=Release)
if [ "${1-}" = --sanitize ]; then
  shift
  build=build-sanitize
  settings=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-g1 -DARCHCOMPAT_SANITIZE=address,undefined)
fi

install_command_dependencies
apt_install catch2 clang libboost-dev make python3 git pkg-config dpkg-dev file groff-base zsh
apt_install g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix ||
  echo "No cross-compilers: the tests that need them will be skipped."
apt_install clang-19 || echo "No clang 19: the test that compiles CUDA with it will be skipped."

deps=${ARCHCOMPAT_DEPS:-$PWD/build/deps}
mkdir -p "$deps"
nvcc=$(command -v nvcc || nvcc_from_pypi "$deps/nvcc" 13.0)
pip_into "$deps/cuobjdump" 'nvidia-cuda-cuobjdump==13.2.*' || echo "No cuobjdump: the tests that need it will be skipped."
{ nvcc_from_pypi "$deps/nvcc-13.5" 13.5 >/dev/null && pip_into "$deps/ptxas-12.9" 'nvidia-cuda-nvcc-cu12==12.9.*'; } ||
  echo "No second toolkit: the tests that need one will be skipped."
pip_into "$deps/conan" 'conan>=2,<3' || echo "No Conan: the test that needs it will be skipped."
nvcc_from_conda "$deps/nvcc-12.0" 12.0 >/dev/null ||
  echo "nvcc 12.0 takes micromamba or conda: the tests that need it will be skipped."
conda_into "$deps/drivers" cuda-compat-impl cuda-driver-dev ||
  echo "NVIDIA's libcuda and its stub take micromamba or conda: the tests that need them will be skipped."

cmake -S . -B "$build" -G Ninja "${settings[@]}" -DARCHCOMPAT_BUILD_TESTS=ON -DARCHCOMPAT_WERROR=ON \
  -DARCHCOMPAT_NVCC="$nvcc" -DARCHCOMPAT_DEPS="$deps"
cmake --build "$build" --parallel "$(nproc)"

status=0
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error --output-log "$build/ctest.log" \
  "$@" || status=$?
# ctest's own total counts a skipped test as passed.
awk '/Test +#[0-9]+: / { if (/\*\*\*Skipped/) skipped++; else if (/ Passed +[0-9.]+ sec$/) passed++; else failed++ }
     END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }' "$build/ctest.log"
exit "$status"
