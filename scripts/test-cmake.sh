#!/usr/bin/env bash
# Runs the tests of the CMake module under the oldest CMake that it supports, and under the newest.
# Run scripts/test.sh first. Arguments go to ctest. PyPI has no CMake 3.19, so that takes micromamba, mamba or conda.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

deps=${ARCHCOMPAT_DEPS:-$PWD/build/deps}
conda_into "$deps/cmake-3.19" cmake=3.19
pip_into "$deps/cmake-newest" cmake
for cmake in "$deps/cmake-3.19/bin/cmake" "$deps/cmake-newest/cmake/data/bin/cmake"; do
  "$cmake" --version | sed -n 1p
  TEST_USER_CMAKE=$cmake ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error -R '^cmake: ' "$@"
done
