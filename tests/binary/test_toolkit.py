"""NVIDIA's own libraries, as far as the installed toolkit has them."""

import re
import subprocess
from collections import Counter

import pytest
from command import cli_json
from support import dependency, toolkit_libraries

PREFIXES = {"elf": "sm_", "ptx": "compute_"}


def counted_by_cuobjdump(path):
    """From its plain listing, the only one that is exact. It fails on a library that has no device code."""
    command = [dependency("cuobjdump", "bin/cuobjdump"), "-all", path]
    listing = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    images = re.findall(r"^Fatbin (\w+) .*\n=+\narch = sm_(\w+)", listing, re.MULTILINE)
    return Counter(PREFIXES.get(kind, "lto_") + arch for kind, arch in images)


@pytest.mark.parametrize("pattern", ["libcublas.so*", pytest.param("*.so*", marks=pytest.mark.other_tools)])
def test_inspect_counts_what_cuobjdump_counts(pattern):
    # Each library once, though wheels ship copies in place of links.
    for path in {path.stat().st_size: path for path in toolkit_libraries(pattern)}.values():
        assert cli_json(f"inspect '{path}'", 0)["files"][0]["images"] == counted_by_cuobjdump(path), path


@pytest.mark.parametrize("name", ["libcublas.so.13", "libcublasLt.so.13"])
def test_cublas_13_runs_on_a_t4_and_an_a100_and_not_on_a_v100(name):
    (path,) = toolkit_libraries(name)
    assert cli_json(f"check '{path}' --gpu T4 --gpu A100", 0)["status"] == "native"
    assert cli_json(f"check '{path}' --gpu V100", 1)["status"] == "unsupported"
