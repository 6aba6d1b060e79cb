import pytest

from helpdesk.database import create_sample
from helpdesk.settings import use_stand_ins

use_stand_ins()  # for tools that reach an API: see README.md


@pytest.fixture
def database(tmp_path):
    """A fresh copy of the sample data for each test."""
    return create_sample(tmp_path / "sample.sqlite")
