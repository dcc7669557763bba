"""What the Python tests share: where things are, and how to run a program."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
FIXTURES = SOURCE / "tests/fixtures"
BUILD = Path(os.environ.get("TEST_BUILD_DIR", SOURCE / "build")).resolve()
DEPS = Path(os.environ.get("ARCHCOMPAT_DEPS", SOURCE / "build/deps")).resolve()
CMAKE = shutil.which("cmake")
CXX = shutil.which(os.environ.get("CXX", "c++"))
# Empty if there is none.
NVCC = shutil.which(os.environ.get("TEST_NVCC", "nvcc")) or ""
COMMAND = BUILD / "bin/archcompat"


def skip_if(condition, why):
    if condition:
        pytest.skip(why)


def needs(program):
    skip_if(not shutil.which(program), f"there is no {program}")
    return program


def dependency(package, pattern):
    """A file among the tools that the scripts install. Without it, the test is skipped."""
    found = sorted((DEPS / package).rglob(pattern))
    skip_if(not found, f"{package} is not installed")
    return found[0]


def toolkit_libraries(pattern):
    """Those of the toolkit that NVCC belongs to. Without any, the test is skipped."""
    found = [path for path in sorted(Path(NVCC).resolve().parent.with_name("lib64").glob(pattern)) if path.is_file()]
    skip_if(not NVCC or not found, f"the toolkit has no {pattern}")
    return found


def environment(**variables):
    """This process's variables, less those that steer the tools under test, and with these."""
    steering = ("CUDA", "NVCC_", "ARCHCOMPAT_", "PYTHONPATH", "CMAKE_GENERATOR", "MAKEFLAGS")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(steering)}
    return kept | {name: str(value) for name, value in variables.items()}


def run(*command, code=0, cwd=None, **variables):
    """Gives stdout and stderr together. `code` is the exit code to expect, or None for any failure but a crash."""
    words = [str(word) for word in command]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(words, cwd=cwd, env=environment(**variables), text=True, check=False, **streams)
    expected = done.returncode > 0 if code is None else done.returncode == code
    assert expected, f"{' '.join(words)} exited with {done.returncode}:\n{done.stdout[-4000:]}"
    return done.stdout


def write(name, contents):
    """Makes the folders on the way, and gives the name back."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def write_script(name, body):
    path = Path(write(name, f"#!/bin/sh\n{body}\n")).resolve()
    path.chmod(0o755)
    return path


def has(text, *parts):
    for part in parts:
        assert part in text, f"expected {part!r} in:\n{text}"


def lacks(text, *parts):
    """Only for the output of a program whose exit code was checked, or else a crash would pass."""
    for part in parts:
        assert part not in text, f"did not expect {part!r} in:\n{text}"


def machine(gpus, cuda, **more):
    """The variables for a machine made of the test doubles. doubles/script.hpp lists what `more` can set."""
    folders = f"{BUILD}/tests/doubles/cuda:{BUILD}/tests/doubles/nvml"
    return {"LD_LIBRARY_PATH": folders, "DOUBLE_GPUS": gpus, "DOUBLE_CUDA": cuda, **more}
