#!/usr/bin/env bash
# clang-format and clang-tidy on all C++, and ruff and mypy on the Python. Run scripts/test.sh first: it makes the
# compilation database. With file names, only those files go through clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
apt_install clang-format clang-tidy git

files() { git ls-files --cached --others --exclude-standard -- "$@"; }

files '*.hpp' '*.cpp' '*.cu' '*.cuh' | xargs clang-format --dry-run --Werror

if [ -n "$(files '*.py')" ]; then
  tools=${ARCHCOMPAT_DEPS:-$PWD/build/deps}/python
  pip_into "$tools" ruff mypy
  "$tools/bin/ruff" check .
  "$tools/bin/ruff" format --check .
  files '*.py' ':!tests/' | PYTHONPATH=$tools xargs --no-run-if-empty python3 -m mypy --strict
fi

# A source that the build doesn't compile itself borrows the flags of its nearest neighbour.
if [ $# -gt 0 ]; then printf '%s\n' "$@"; else files '*.cpp' | xargs ls -S; fi |
  xargs -P "$(nproc)" -n 1 clang-tidy -p build --quiet 2> >(grep -v ' warnings\? generated\.$' >&2)
echo "The linters found nothing."
