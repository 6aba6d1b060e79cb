"""The parts of `download --to` that need no network. .ci/ installs from a real stick."""

from dataclasses import replace

import pytest
from packaging.requirements import Requirement

from toolcourse.download import stick
from toolcourse.download.wheels import Laptop, choose_laptops, locked, still_needed
from toolcourse.starter_files import starter_files
from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.settings import ROOT, CourseError


@pytest.fixture
def clone(tmp_path, monkeypatch):
    root = tmp_path / "clone"
    public = ["start.py", ".env.example", "data/rates.csv", "toolcourse/main.py"]
    public += ["translations/ko/00.md", "translations/ko/messages/course.po"]
    private = [".env", "notebooks/.env", ".venv/x", "my-notebooks/x", "utils/__pycache__/x"]
    for name in public + private:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    monkeypatch.setattr(stick, "ROOT", root)
    return root, {*public, *(path.relative_to(ROOT).as_posix() for path in starter_files())}


def test_the_course_travels_without_the_instructors_keys_or_work(clone, tmp_path):
    target = tmp_path / "stick"
    for _ in range(2):
        stick.copy_course(target)
    assert {p.relative_to(target).as_posix() for p in target.rglob("*") if p.is_file()} == clone[1]


@pytest.mark.parametrize(("name", "words"), [(".", "other files"), ("clone/data/x", "inside")])
def test_a_folder_in_use_is_refused(clone, tmp_path, name, words):
    with pytest.raises(CourseError, match=words):
        stick.copy_course(tmp_path / name)


def test_models_reach_the_learners_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_HOME", str(tmp_path))
    for name, model in {"CHAT": CHAT, "EMBEDDING": EMBEDDING}.items():
        model.path.write_text(model.name, encoding="utf-8")
        monkeypatch.setattr(stick, name, replace(model, disk_bytes=len(model.name)))
    stick.pack_models(tmp_path / "stick")
    monkeypatch.setenv("COURSE_HOME", str(tmp_path / "learner"))
    stick.unpack_models(tmp_path / "stick")
    for model in (CHAT, EMBEDDING):
        assert model.path.read_text(encoding="utf-8") == model.name


def test_each_laptop_gets_its_own_packages(tmp_path):
    def names(*laptop):
        return [f"{r.name}{r.specifier}" for r in still_needed(Laptop(*laptop), locked(), tmp_path)]

    def faiss(*laptop):
        return [name[:15] for name in names(*laptop) if name.startswith("faiss")]

    assert any(name.startswith("pywinpty") for name in names("windows", "3.12"))
    assert not any(name.startswith("pywinpty") for name in names("linux", "3.12"))
    assert faiss("mac-arm", "3.12", 13) == ["faiss-cpu==1.10"]
    assert faiss("mac-arm", "3.12", 14) == ["faiss-cpu==1.15"]


def test_only_what_the_stick_lacks_is_fetched(tmp_path):
    held = ["pure_one-1-py3-none-any", "stable-1-cp310-abi3-win_amd64", "stale-0-py3-none-any"]
    for name in [*held, "built-1-cp311-cp311-win_amd64"]:
        (tmp_path / f"{name}.whl").touch()
    wanted = [Requirement(f"{name}==1") for name in ("pure-one", "stable", "stale", "built")]
    needed = still_needed(Laptop("windows", "3.12"), wanted, tmp_path)
    assert [each.name for each in needed] == ["stale", "built"]


def test_choosing_laptops():
    assert choose_laptops(["3.12", "windows"]) == [Laptop("windows", "3.12")]
    assert len({(each.system, each.python) for each in choose_laptops()}) == 20
    with pytest.raises(CourseError, match="'amiga' is not one of: windows"):
        choose_laptops(["amiga"])
