#!/usr/bin/env bash
# Catches one wrong arch list three ways: while compiling, in the built file, and at start-up.
# Installs what it lacks. Needs neither a GPU nor nvcc.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

install_command_dependencies
echo "Building the command."
# scripts/test.sh turns the tests on in the same folder.
[ -e build/build.ninja ] || configure build -DARCHCOMPAT_BUILD_TESTS=OFF ${CI:+-DARCHCOMPAT_WERROR=ON} >/dev/null
cmake --build build --target archcompat_cli >/dev/null
PATH=$PWD/build/bin:$PATH
work=build/demo
mkdir -p $work

# expect CODE COMMAND...: shows a command, and checks how it exits.
expect() {
  local code=0
  echo "\$ ${*:2}"
  "${@:2}" 2>&1 || code=$?
  [ "$code" = "$1" ] || { echo "The demo expected exit code $1, and got $code." >&2; exit 1; }
}

printf '\n== 1. While compiling: is a build for sm_80 enough for a T4?\n'
cat >$work/assert.cpp <<'CODE'
#include <archcompat/compile_time.hpp>
constexpr auto build = archcompat::from_nvcc("-arch=sm_80", archcompat::toolkit{12, 4});
ARCHCOMPAT_ASSERT_COVERS(build, "A100", "T4");
CODE
cat $work/assert.cpp
! g++ -std=c++17 -Iinclude -fsyntax-only $work/assert.cpp 2>$work/errors || exit 1
grep -m1 -o 'error: static assertion.*' $work/errors

printf '\n== 2. In the built file\n'
if command -v nvcc >/dev/null; then
  file=$work/app
  expect 0 nvcc -std=c++17 -Iinclude -arch=sm_80 examples/guard/main.cu -o $file -ldl
else
  file=tests/fixtures/sm80-ptx-12.0.fatbin
  echo "There is no nvcc, so this uses a fatbin that was built with -arch=sm_80."
fi
expect 1 archcompat check $file --gpu T4 --gpu A100 --gpu H100

printf '\n== 3. At start-up, on a T4 that the tests'"'"' double of the driver pretends to have\n'
g++ -std=c++17 -shared -fPIC tests/doubles/cuda.cpp -o $work/libcuda.so.1
if [ $file != $work/app ]; then
  printf '#include <archcompat.hpp>\nint main() { archcompat::guard(); }\n' >$work/app.cpp
  g++ -std=c++17 -Iinclude "-DFATBIN=\"$file\"" $work/app.cpp tests/guard/embed.cpp -o $work/app -ldl
fi
LD_LIBRARY_PATH=$work DOUBLE_GPUS='Tesla T4:7.5' DOUBLE_CUDA=13050 expect 1 $work/app
