from pathlib import Path

import pytest
from support import FIXTURES


@pytest.fixture(autouse=True)
def fixtures_nearby(scratch_folder):
    """Short paths keep the calls readable, and the golden text the same on every machine."""
    Path("fixtures").symlink_to(FIXTURES)
