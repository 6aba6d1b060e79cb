"""What `toolcourse site` refuses, and what it does to a folder."""

import pytest

from toolcourse.main import main
from toolcourse.site.folder import WRITTEN, put_in_place
from utils.settings import CourseError


def folder_of(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != WRITTEN]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


@pytest.mark.parametrize(("name", "cause"), [(".", "did not write"), ("index.html", "is a file")])
def test_somebody_elses_files_are_refused(tmp_path, capsys, name, cause):
    folder_of(tmp_path, {"index.html": "mine"})
    assert main(["site", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == {"index.html": "mine"}


def test_a_missing_package_names_the_install_command(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("toolcourse.site.command.find_spec", lambda name: name != "shibuya")
    assert main(["site", str(tmp_path / "site")]) == 1
    error = capsys.readouterr().err
    assert "(shibuya)" in error and "-m pip install --group site" in error
    assert not (tmp_path / "site").exists()


def test_a_second_build_replaces_only_what_the_first_wrote(tmp_path):
    site = tmp_path / "내 사이트"
    put_in_place(folder_of(tmp_path / "1", {"index.html": "1", "ko/gone.html": "1"}), site)
    mine = {"CNAME": "mine", "ko/notes.txt": "mine"}
    folder_of(site, mine)
    put_in_place(folder_of(tmp_path / "2", {"index.html": "2"}), site)
    assert contents(site) == {"index.html": "2", **mine}

    with pytest.raises(CourseError, match="CNAME is not from an earlier build"):
        put_in_place(folder_of(tmp_path / "3", {"index.html": "3", "CNAME": "3"}), site)
    assert contents(site) == {"index.html": "2", **mine}


def test_the_listing_cannot_name_a_file_outside_the_folder(tmp_path):
    folder_of(tmp_path, {"mine.txt": "mine", f"site/{WRITTEN}": "../mine.txt"})
    put_in_place(folder_of(tmp_path / "1", {"index.html": "1"}), tmp_path / "site")
    assert (tmp_path / "mine.txt").exists()
