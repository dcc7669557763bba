"""What the Python tests share. `python3 -m support SCRIPT CASE` runs one case in a scratch folder."""

import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TEST_BUILD_DIR"])
DEPS = Path(os.environ["TEST_DEPS_DIR"])
CMAKE = os.environ["TEST_CMAKE"]
CXX = os.environ["TEST_CXX"]
NVCC = os.environ["TEST_NVCC"] if Path(os.environ["TEST_NVCC"]).exists() else ""
COMMAND = BUILD / "bin/archcompat"


def skip_if(condition, why):
    if condition:
        print(f"Skipped, since {why}")
        sys.exit(0)


def run(*command, code=0, cwd=None, **variables):
    """Gives stdout and stderr together. `code` is the exit code to expect, or None for any failure."""
    steering = ("CUDA", "NVCC_", "ARCHCOMPAT_", "PYTHONPATH", "CMAKE_GENERATOR", "MAKEFLAGS")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(steering)}
    environment.update({name: str(value) for name, value in variables.items()})
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=cwd, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    expected = done.returncode != 0 if code is None else done.returncode == code
    assert expected, f"{' '.join(words)} exited with {done.returncode}:\n{done.stdout[-4000:]}"
    return done.stdout


def has(text, *parts):
    for part in parts:
        assert part in text, f"expected {part!r} in:\n{text}"


def lacks(text, *parts):
    for part in parts:
        assert part not in text, f"did not expect {part!r} in:\n{text}"


def machine(gpus, cuda):
    """The environment for a machine made of the test doubles."""
    folders = f"{BUILD}/tests/doubles/cuda:{BUILD}/tests/doubles/nvml"
    return {"LD_LIBRARY_PATH": folders, "DOUBLE_GPUS": gpus, "DOUBLE_CUDA": cuda}


if __name__ == "__main__":
    script, case = sys.argv[1:]
    sys.path.insert(0, str(Path(script).parent))
    with tempfile.TemporaryDirectory(prefix="archcompat-") as scratch:
        os.chdir(scratch)
        runpy.run_path(script)[case]()
