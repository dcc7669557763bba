"""The README and the pages of the manual, whatever their names."""

import re

from support import SOURCE

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]


def blocks(language):
    """Those of adopting.md are whole projects, which tests/package/test_adopting.py builds."""
    found = [
        text
        for page in PAGES
        if page.name != "adopting.md"
        for text in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    ]
    assert found
    return found
