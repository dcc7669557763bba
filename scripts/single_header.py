#!/usr/bin/env python3
"""Writes the two generated headers: the hash in model/revision.hpp, and single_include/archcompat.hpp."""

import argparse
import hashlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
INCLUDE = re.compile(r"\s*#\s*include <(archcompat[/.][^>]+)>")
REVISION = ROOT / "include/archcompat/model/revision.hpp"
DIRECTIVE = re.compile(r"\s*#\s*(if|el|endif)")


class Amalgam:
    """A header that was pasted under an #if is pasted again wherever that #if no longer holds, behind a guard."""

    def __init__(self) -> None:
        self.lines = ["// Made by scripts/single_header.py from include/. Edit the headers there.", "#pragma once"]
        self.branches: list[int] = []
        self.pasted: dict[str, list[list[int]]] = {}

    def paste(self, name: str) -> None:
        places = self.pasted.setdefault(name, [])
        if any(self.branches[: len(place)] == place for place in places):
            return
        places.append(list(self.branches))
        guarded = bool(self.branches) or len(places) > 1
        guard = "ARCHCOMPAT_DETAIL_PASTED_" + re.sub(r"\W", "_", name.removeprefix("archcompat/")).upper()
        if guarded:
            self.lines += [f"#ifndef {guard}", f"#define {guard}"]
            self.branches.append(len(self.lines))
        self.lines.append(f"// ---- {name}")
        for line in (ROOT / "include" / name).read_text(encoding="utf-8").splitlines():
            self.add(line)
        if guarded:
            self.close_guard()

    def close_guard(self) -> None:
        """What a guarded header brought in is there from now on, whether this copy or an earlier one was used."""
        own = self.branches.pop()
        for places in self.pasted.values():
            for place in places:
                if own in place:
                    place.remove(own)
        self.lines.append("#endif")

    def add(self, line: str) -> None:
        if included := INCLUDE.match(line):
            self.paste(included[1])
            return
        if directive := DIRECTIVE.match(line):
            if directive[1] != "if":
                self.branches.pop()
            if directive[1] != "endif":
                self.branches.append(len(self.lines) + 1)
        if line != "#pragma once" and (line or self.lines[-1]):
            self.lines.append(line)


def revision_header() -> str:
    headers = sorted(path for path in (ROOT / "include").rglob("*.h*") if path != REVISION)
    digest = hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in headers).encode()).hexdigest()
    return (
        "#pragma once\n\n// A hash of the other headers, written by scripts/single_header.py. config.hpp says why.\n"
        f"#define ARCHCOMPAT_DETAIL_REVISION {digest[:8]}\n"
    )


def single_header() -> str:
    amalgam = Amalgam()
    amalgam.paste("archcompat.hpp")
    return "\n".join(amalgam.lines) + "\n"


def keep_current(path: Path, text: str, check_only: bool) -> None:
    if path.exists() and path.read_text(encoding="utf-8") == text:
        return
    if check_only:
        sys.exit(f"{path} is out of date: run scripts/single_header.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    parser.add_argument("output", nargs="?", type=Path, help="write only the single header, and to this place")
    given = parser.parse_args()
    if given.output is None:
        keep_current(REVISION, revision_header(), given.check)
    keep_current(given.output or ROOT / "single_include/archcompat.hpp", single_header(), given.check)


if __name__ == "__main__":
    main()
