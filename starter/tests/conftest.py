import pytest

from helpdesk.database import create_sample


@pytest.fixture
def database(tmp_path):
    """A fresh copy of the sample data for each test."""
    return create_sample(tmp_path / "sample.sqlite")
