"""Runs the archcompat command. Every call names the exit code that it expects, so a crash never passes."""

import json
import shlex
import subprocess
from typing import NamedTuple

from support import COMMAND, environment


class Printed(NamedTuple):
    out: str
    err: str


def cli(line, code, stdin="", **variables):
    """`line` is split as a shell would. `code` may be a tuple of codes."""
    done = subprocess.run(
        [COMMAND, *shlex.split(line)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env=environment(**variables),
        capture_output=True,
        check=False,
    )
    printed = Printed(done.stdout.decode(), done.stderr.decode())
    expected = done.returncode in (code if isinstance(code, tuple) else (code,))
    assert expected, f"archcompat {line} exited with {done.returncode}:\n{printed.out}{printed.err}"
    # A sanitizer exits with 1, which is also a verdict.
    assert "Sanitizer" not in printed.err and "runtime error:" not in printed.err, printed.err
    return printed


def cli_json(line, code, stdin="", **variables):
    return json.loads(cli(f"{line} --json", code, stdin, **variables).out)
