#!/usr/bin/env python3
"""Runs clang-tidy on the named C++ and CUDA sources. A unity build's sources are checked together."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

WORK = Path("build/tidy").resolve()
TOOLKIT = Path(os.environ.get("ARCHCOMPAT_DEPS", "build/deps")).resolve() / "nvcc-12.0"
FLAGS = ["-std=c++17", "-Iinclude", "-Itools", "-Wall", "-Wextra", '-DARCHCOMPAT_ARCHS="-arch=sm_75"']
# Tile code takes a header of CUDA 13, which clang can't read.
LEFT_OUT = {Path("tests/fixtures/tile.cu").resolve()}


def cuda_flags() -> list[str]:
    """clang looks for the layout of NVIDIA's installer, and for texture headers that CUDA 12 has dropped."""
    (WORK / "lib").mkdir(exist_ok=True)
    for place in (TOOLKIT / "bin", TOOLKIT / "nvvm", *TOOLKIT.glob("targets/*/include")):
        (WORK / place.name).unlink(missing_ok=True)
        (WORK / place.name).symlink_to(place)
    for name in ("texture_fetch_functions.h", "curand_mtgp32_kernel.h"):
        (WORK / name).touch()
    without_textures = ["-isystem", str(WORK), "-D__CLANG_CUDA_TEXTURE_INTRINSICS_H__"]
    return ["-x", "cuda", "--cuda-host-only", f"--cuda-path={WORK}", "-Wno-unknown-cuda-version", *without_textures]


def calls_for(sources: set[Path]) -> list[list[str]]:
    """The largest units first. A source that the build compiles several times is checked once."""
    entries = {Path(entry["file"]): entry for entry in json.loads(Path("build/compile_commands.json").read_text())}
    (WORK / "compile_commands.json").write_text(json.dumps(list(entries.values())))
    calls: list[tuple[int, list[str]]] = []
    left = set(sources)
    for unit in entries:
        parts = {unit, *map(Path, re.findall(r'#include "(/.*\.cpp)"', unit.read_text()))}
        if parts & sources:
            calls.append((sum(part.stat().st_size for part in parts), ["-p", str(WORK), str(unit)]))
            left -= parts
    cuda = cuda_flags() if TOOLKIT.exists() else []
    for source in sorted(left):
        if source.suffix == ".cu" and not cuda:
            print(f"Skipped {source}, since CUDA 12.0 is not installed")
        else:
            calls.append((0, [str(source), "--", *FLAGS, *(cuda if source.suffix == ".cu" else [])]))
    return [call for _, call in sorted(calls, reverse=True)]


def passes(call: list[str]) -> bool:
    done = subprocess.run(
        ["clang-tidy", "--quiet", "--config-file=.clang-tidy", *call], capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        print(done.stdout, done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    WORK.mkdir(parents=True, exist_ok=True)
    calls = calls_for({Path(name).resolve() for name in sys.argv[1:]} - LEFT_OUT)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(passes, calls))) else 1


if __name__ == "__main__":
    sys.exit(main())
