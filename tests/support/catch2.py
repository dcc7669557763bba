"""Lists and runs the cases of the Catch2 programs that tests/CMakeLists.txt builds."""

import re
import subprocess
from pathlib import Path

import pytest
from support import BUILD, has, run


def programs():
    return [Path(line) for line in (BUILD / "tests/programs.txt").read_text().splitlines()]


def cases_of(program, *tags):
    if "--list-test-names-only" in run(program, "--help"):
        # The exit code of Catch2 2 is the number of cases.
        done = subprocess.run([program, "--list-test-names-only", *tags], capture_output=True, text=True, check=False)
        assert done.returncode == len(done.stdout.splitlines()) and not done.stderr, done
        return done.stdout.splitlines()
    return run(program, "--list-tests", "--verbosity", "quiet", *tags).splitlines()


def run_case(program, name, **variables):
    """The exit code is checked first, so a case that fails and then skips has failed."""
    output = run(program, "--warn", "NoAssertions", re.sub(r"[\\,\[\]]", r"\\\g<0>", name), **variables)
    has(output, "All tests passed", " in 1 test case")
    if skipped := re.search(r"^Skipped, since (.*)", output, re.MULTILINE):
        pytest.skip(skipped[1])
