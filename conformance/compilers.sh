#!/usr/bin/env bash
# Fails on any difference between archcompat's tables and real CUDA toolkits. Build the command first.
#   conformance/compilers.sh            the nvcc on PATH
#   conformance/compilers.sh PLACE...   each nvcc, or folder with nvcc or NVRTC
#   conformance/compilers.sh --all      every toolkit that conda-forge and PyPI serve, kept in build/deps or $ARCHCOMPAT_DEPS
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/scripts/lib.sh"
. "$root/conformance/compilers/install.sh"

command=${ARCHCOMPAT_COMMAND:-$root/build/bin/archcompat}
[ -x "$command" ] || { echo "There is no $command: run scripts/test.sh, or set ARCHCOMPAT_COMMAND." >&2; exit 2; }

if [ "${1-}" = --all ]; then
  conda_client >/dev/null || { echo "--all takes micromamba, mamba or conda." >&2; exit 2; }
  folders=$(install_toolkits "${ARCHCOMPAT_DEPS:-$root/build/deps}/toolkits") || exit 2
  mapfile -t folders <<<"$folders"
  set -- "${@:2}" "${folders[@]}"
elif [ $# -eq 0 ]; then
  nvcc=$(command -v nvcc) || { echo "There is no nvcc on PATH: name one." >&2; exit 2; }
  set -- "$nvcc"
fi
exec python3 -B "$root/conformance/compilers/compare.py" --command "$command" "$@"
