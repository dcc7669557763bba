"""A run can fail, and a skipped test is never counted as passed."""

import os
import shutil
import sys

import pytest
from support import SOURCE, run, write

CASES = """
import pytest
from catch2 import programs, run_case

@pytest.mark.parametrize("name", ["Fails and then skips", "Only skips", "Asserts nothing", "Is absent"])
def test_case(name):
    run_case(programs()[0], name)
"""


@pytest.mark.parametrize(
    ("options", "code", "last_line"),
    [
        (["-k", "Fails"], 1, "0 passed, 1 failed, 0 skipped"),
        (["-k", "nothing or absent"], 1, "0 passed, 2 failed, 0 skipped"),
        (["-k", "Only"], 0, "0 passed, 0 failed, 1 skipped"),
        (["-k", "Only", "--forbid-skips"], 1, "0 passed, 1 failed, 0 skipped"),
    ],
    ids=["a failure before a skip", "no assertion", "a skip", "a forbidden skip"],
)
def test_the_last_line_and_the_exit_code_tell_the_truth(options, code, last_line):
    shutil.copy(SOURCE / "tests/conftest.py", ".")
    path = os.pathsep.join([str(SOURCE / "tests/support"), os.environ.get("PYTHONPATH", "")])
    command = [sys.executable, "-m", "pytest", "--basetemp=inner", write("test_inner.py", CASES), *options]
    assert run(*command, code=code, PYTHONPATH=path, PYTEST_ADDOPTS="").splitlines()[-1] == last_line
