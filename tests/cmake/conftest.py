import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def shared_compiles(scratch_folder, built_once, monkeypatch):
    """The cases compile the same few files again and again, so they share a cache that lasts for one run."""
    if shutil.which("ccache"):
        monkeypatch.setenv("CCACHE_DIR", str(built_once("ccache", lambda folder: None)))
        monkeypatch.setenv("CCACHE_BASEDIR", str(Path.cwd()))
        monkeypatch.setenv("CMAKE_CXX_COMPILER_LAUNCHER", "ccache")
        monkeypatch.setenv("CMAKE_CUDA_COMPILER_LAUNCHER", "ccache")
