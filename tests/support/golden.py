"""The command's prose, as saved in tests/golden: a file for each test module, and a section for each test."""

import fcntl
import re
from pathlib import Path

from command import cli
from support import SOURCE


def sections_of(text):
    return dict(re.findall(r"^#### (\S+)\n(.*?)(?=^#### |\Z)", text, re.MULTILINE | re.DOTALL))


class Transcript:
    """The calls of one test so far. A line that went to stderr starts with "2> "."""

    def __init__(self, module, test, rewrite):
        self.module, self.test, self.rewrite = module, test, rewrite
        self.file = SOURCE / "tests/golden" / f"{module.__name__.removeprefix('test_')}.txt"
        self.text = ""

    def run(self, line, code, stdin="", **variables):
        printed = cli(line, code, stdin, **variables)
        errors = "".join(f"2> {each}" for each in printed.err.splitlines(keepends=True))
        call = f"$ archcompat {line}\n{printed.out}{errors}[exit {code}]\n\n"
        self.text += call.replace(str(Path.cwd()), "$PWD")
        if self.rewrite:
            self.save()
            return printed
        saved = sections_of(self.file.read_text("utf-8")).get(self.test, "")
        assert self.text == saved[: len(self.text)], "if the new text is right, run scripts/test.sh --rewrite-golden"
        return printed

    def save(self):
        """Keeps the module's order, and drops the sections of tests that are gone."""
        with open(self.file, "a+", encoding="utf-8") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(0)
            sections = sections_of(file.read()) | {self.test: self.text}
            file.truncate(0)
            file.writelines(f"#### {name}\n{sections[name]}" for name in vars(self.module) if name in sections)
