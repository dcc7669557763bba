"""Each Catch2 case as a test of its own. The tags [slow] and [other_tools] become the marks of those names."""

import os

import pytest
from catch2 import cases_of, programs, run_case


def every_case():
    for program in programs():
        names = cases_of(program)
        tagged = {tag: cases_of(program, f"[{tag}]") for tag in ("slow", "other_tools")}
        assert names, f"{program} has no cases"
        for name in names:
            title = f"{program.name.removeprefix('test_')}: {name}"
            marks = [getattr(pytest.mark, tag) for tag, cases in tagged.items() if name in cases]
            yield pytest.param(program, name, id=title, marks=marks)


@pytest.mark.parametrize(("program", "name"), list(every_case()))
def test_case(program, name):
    settings = {key: value for key, value in os.environ.items() if key.startswith("ARCHCOMPAT_TEST_")}
    run_case(program, name, **settings)
