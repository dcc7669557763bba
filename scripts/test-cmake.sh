#!/usr/bin/env bash
# Runs the tests of the CMake module under the oldest CMake that it supports, and under the newest. Arguments go to
# pytest. Run scripts/test.sh --other-tools first. PyPI has no CMake 3.19, so that takes micromamba, mamba or conda.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

conda_into "$deps/cmake-3.19" cmake=3.19
pip_into "$deps/cmake-newest" cmake
TEST_NVCC=$(usual_nvcc)
export TEST_NVCC

run_under() {
  "$1" --version | sed -n 1p
  TEST_USER_CMAKE=$1 run_pytest tests/cmake "${@:2}"
}
# Two tests are about features that came after 3.19.
run_under "$deps/cmake-3.19/bin/cmake" -k 'not all_major and not link_time_optimisation' "$@"
run_under "$deps/cmake-newest/cmake/data/bin/cmake" "$@"
