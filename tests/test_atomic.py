"""A file is replaced whole or not at all."""

import pytest

from utils.atomic import replacing, write_whole


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "new folder" / "lesson.ipynb"
    write_whole(path, b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_bytes(b"ha")
        raise KeyboardInterrupt
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == b"old"


def test_two_writers_do_not_share_a_draft(tmp_path):
    path = tmp_path / "index.json"
    with replacing(path) as draft:
        draft.write_bytes(b"slow")
        write_whole(path, b"quick")
        assert path.read_bytes() == b"quick"
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"slow"
