#!/usr/bin/env bash
# Has pip build the wheel from a git URL, installs it in a fresh environment, and uses it. That compiles the command
# once more; SKBUILD_CMAKE_BUILD_TYPE=None does so without optimising, which is quicker.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

install_command_dependencies
apt_install git liblzma-dev libbz2-dev zlib1g-dev nettle-dev libboost-dev python3-venv

TEST_BUILD_DIR=$PWD/build TEST_DEPS_DIR='' TEST_NVCC=none TEST_CMAKE=cmake TEST_CXX=${CXX:-c++} \
  PYTHONPATH=tests/support PYTHONDONTWRITEBYTECODE=1 python3 -m support "$PWD/tests/package/built_wheel.py" test_wheel
