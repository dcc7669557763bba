"""What each kind of package must be able to do."""

import re
import shutil
from pathlib import Path

from support import BUILD, CMAKE, CXX, FIXTURES, SOURCE, has, run

HERE = Path(__file__).parent


def version():
    config = (SOURCE / "include/archcompat/model/config.hpp").read_text()
    return ".".join(re.findall(r"#define ARCHCOMPAT_VERSION_[A-Z]+ (\d+)", config))


def repository():
    """The working tree as a repository of its own, and its URL."""
    shutil.copytree(SOURCE, "repository", ignore=shutil.ignore_patterns(".*", "build", "build-*", "tests"))
    git = ["git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        run(*git, *step)
    return Path("repository").resolve().as_uri()


def configure_user(*settings, code=0):
    shared = f"-DARCHCOMPAT_HELPER_DIR={BUILD}/tests/cmake/shared"
    where = ["-S", HERE / "user", "-B", "user", "-G", "Ninja"]
    return run(CMAKE, *where, f"-DCMAKE_CXX_COMPILER={CXX}", shared, *settings, code=code)


def serves_a_cmake_project(*settings):
    configure_user(*settings, f"-DFATBIN={FIXTURES}/sm80-ptx-12.0.fatbin")
    run(CMAKE, "--build", "user")
    configure_user(f"-DFATBIN={FIXTURES}/sm70-12.0.fatbin")
    has(run(CMAKE, "--build", "user", code=None), "vendor does not cover A100 (8.0).")


def catches_a_mismatch(command):
    assert run(command, "--version") == f"archcompat {version()}\n"
    has(run(command, "check", FIXTURES / "sm70-12.0.fatbin", "--gpu", "A100", code=1), "cannot run this code")
