"""Configures and builds the small projects in projects/, against an installed copy of archcompat."""

import fcntl
import hashlib
import os
import shutil
from pathlib import Path

from support import BUILD, CMAKE, CXX, NVCC, SOURCE, run, skip_if, write_script

PROJECTS = Path(__file__).parent / "projects"
SHARED = BUILD / "tests/cmake/shared"

# scripts/test-cmake.sh runs the cases under other releases of CMake.
USER_CMAKE = os.environ.get("TEST_USER_CMAKE", CMAKE)


def cmake_version():
    return tuple(int(part) for part in run(USER_CMAKE, "--version").split()[2].split(".")[:2])


def pretend_nvcc(version, listed):
    """A script that answers for another release, and otherwise is the real nvcc."""
    return write_script(
        "other-nvcc",
        f'case "$1" in\n--version) echo "nvcc: NVIDIA (R) Cuda compiler driver, release {version}" ;;\n'
        f'--list-gpu-code) echo {listed} ;;\n*) exec {NVCC} "$@" ;;\nesac',
    )


def compilers_identified(settings):
    """A build folder in which CMake has already examined the compilers, which takes longer than most cases."""
    folder = SHARED / hashlib.sha1(repr([USER_CMAKE, settings, run(NVCC, "--version")]).encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            (folder / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.19)\nproject(empty CXX CUDA)\n")
            run(USER_CMAKE, "-S", folder, "-B", folder / "build", "-G", "Ninja", *settings)
            (folder / "complete").touch()
    return next((folder / "build/CMakeFiles").glob("[0-9]*.*"))


class Project:
    """`fresh` makes CMake examine the compilers itself, and `own_helper` makes the module build its helper anew."""

    def __init__(self, name, generator="Ninja", fresh=False, own_helper=False, nvcc=NVCC):
        skip_if(not NVCC, "there is no nvcc")
        self.folder = Path.cwd() / "build dir"
        self.source = Path.cwd() / "projects" / name
        shutil.copytree(PROJECTS, "projects")
        run(CMAKE, "--install", BUILD, "--prefix", "installed", "--component", "library")
        self.prefix = Path("installed").rename("moved prefix").resolve()
        compilers = [f"-DCMAKE_CXX_COMPILER={CXX}", f"-DCMAKE_CUDA_COMPILER={nvcc}"]
        self.settings = ["-G", generator, f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DARCHCOMPAT_SOURCE={SOURCE}"]
        self.settings += ["--no-warn-unused-cli", *compilers]
        if not own_helper:
            self.settings.append(f"-DARCHCOMPAT_HELPER_DIR={SHARED}")
        if not fresh:
            known = compilers_identified(compilers)
            shutil.copytree(known, self.folder / "CMakeFiles" / known.name)
            (self.folder / "CMakeCache.txt").write_text(
                "CMAKE_PLATFORM_INFO_INITIALIZED:INTERNAL=1\nCMAKE_EXECUTABLE_FORMAT:INTERNAL=ELF\n"
            )

    def configure(self, code=0, environment=None, **definitions):
        options = [f"-D{name}={value}" for name, value in definitions.items()]
        command = [USER_CMAKE, "-S", self.source, "-B", self.folder, *self.settings, *options]
        output = run(*command, code=code, **(environment or {}))
        assert "CMake Warning" not in output, output
        return output

    def builds(self, *options, code=0, **variables):
        if variables:
            variables["CCACHE_DISABLE"] = 1  # ccache doesn't know the variables that steer nvcc
        return run(USER_CMAKE, "--build", self.folder, *options, code=code, **variables)

    def fails(self, *options, **variables):
        return self.builds(*options, code=None, **variables)

    def run(self, program):
        return run(self.folder / program)
