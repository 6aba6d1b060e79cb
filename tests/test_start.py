"""start.py's decisions, with the installer played by a function. .ci/ tests real installs."""

import runpy
import shutil
import subprocess
import sys
import threading
import tomllib
from importlib.util import module_from_spec, spec_from_file_location
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from toolcourse.download import wheels
from utils.settings import ROOT


def load(folder):
    spec = spec_from_file_location("start", folder / "start.py")
    start = module_from_spec(spec)
    spec.loader.exec_module(start)
    start.installs = []
    start.install = lambda uv, lines, *options: start.installs.append(lines) or True
    start.find_uv = lambda: "uv"
    start.hand_over = lambda arguments: arguments
    return start


@pytest.fixture
def start(tmp_path):
    folder = tmp_path / "내 강의"
    folder.mkdir()
    for name in ("start.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return load(folder)


def leave_a_package(start):
    (packages,) = start.VENV.rglob("site-packages")
    (packages / "extra.py").touch()


def has_the_package(start):
    return any(start.VENV.rglob("extra.py"))


@pytest.mark.parametrize(
    ("given", "run"),
    [([], ["lab"]), (["--port", "9"], ["lab", "--port", "9"]), (["test"],) * 2, (["-h"],) * 2],
)
def test_arguments_go_to_toolcourse(start, given, run):
    assert start.main(given) == run


def test_it_installs_once_and_again_when_the_lock_changes(start):
    start.main([])
    start.main([])
    assert len(start.installs) == 1
    leave_a_package(start)
    start.LOCK.write_text("six==1.17.0\n", encoding="utf-8")
    start.main([])
    assert start.installs[1:] == [["six==1.17.0"]]
    assert has_the_package(start)


def test_a_second_start_waits_for_the_first(start):
    second, said, waiting = load(start.ROOT), [], threading.Event()
    second.say = lambda message: (said.append(message), waiting.set())
    thread = threading.Thread(target=second.main, args=([],))

    def slow_install(*_):
        leave_a_package(start)
        thread.start()
        return waiting.wait(60)

    start.install = slow_install
    start.main([])
    thread.join()
    assert "Waiting" in said[0] and second.installs == [] and has_the_package(start)


def test_a_real_uv_is_given_the_certificates_switch_that_it_documents(start):
    uv = shutil.which("uv", path=ROOT / ".venv" / "installer" / "bin") or shutil.which("uv")
    if uv is None:
        pytest.skip("The course was installed without uv.")
    assert f"{start.certificates_switch(uv)}=]".encode() in subprocess.check_output([uv, "help"])


def test_a_uv_that_lacks_the_new_option_is_given_the_old_switch(start):
    start.succeeds = lambda command: "--system-certs" not in command
    assert start.certificates_switch("uv") == "UV_NATIVE_TLS"


@pytest.mark.parametrize(("is_new", "name"), [(True, "UV_SYSTEM_CERTS"), (False, "UV_NATIVE_TLS")])
def test_that_switch_reaches_the_installer(monkeypatch, is_new, name):
    install = runpy.run_path(str(ROOT / "start.py"))["install"]
    monkeypatch.setitem(install.__globals__, "succeeds", lambda command: is_new)
    monkeypatch.delenv(name, raising=False)
    assert install([sys.executable, "-c", f"import os; exit(os.getenv({name!r}) != '1')"], [])


def test_the_pythons_allowed_are_those_of_pyproject_and_the_stick(start):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = tuple(f"3.{minor}" for minor in range(start.OLDEST[1], start.NEWEST[1] + 1))
    assert allowed == wheels.PYTHONS
    assert project["requires-python"] == f">={allowed[0]}"


def test_too_new_a_python_is_told_which_to_install_and_that_one_is_taken(start):
    start.sys = SimpleNamespace(**vars(sys) | {"version_info": (3, 15, 0)})
    with pytest.raises(SystemExit, match="Python 3.15, .*3.14 start.py"):
        start.main([])
    assert not start.VENV.exists()
    start.sys.version_info = (3, 14, 2)
    assert start.main([]) == ["lab"]


def test_an_interrupted_install_starts_afresh(start, capsys):
    def interrupted(*_):
        leave_a_package(start)
        raise KeyboardInterrupt

    start.install = interrupted
    assert start.main([]) == 130
    assert "same command" in capsys.readouterr().err
    again = load(start.ROOT)
    assert again.main([]) == ["lab"]
    assert len(again.installs) == 1 and not has_the_package(again)


@pytest.fixture
def moved(start):
    start.main([])
    leave_a_package(start)
    return load(start.ROOT.rename(start.ROOT.with_name("moved")))


def test_a_moved_folder_is_followed_with_no_install(moved):
    moved.follow_move = lambda: True
    assert moved.main([]) == load(moved.ROOT).main([]) == ["lab"]
    assert moved.installs == [] and has_the_package(moved)


def test_a_move_that_cannot_be_followed_keeps_the_packages_until_others_arrive(moved):
    moved.install = lambda *_: False
    for _ in range(2):
        with pytest.raises(SystemExit, match="could not be installed"):
            moved.main([])
        assert any(moved.VENV.rglob("site-packages/extra.py"))
    online = load(moved.ROOT)
    online.main([])
    assert len(online.installs) == 1 and not has_the_package(online)


def test_an_update_with_no_network_goes_on_and_is_tried_again(start, capsys):
    start.main([])
    leave_a_package(start)
    start.LOCK.write_text("six==1.17.0\n", encoding="utf-8")
    start.install = lambda *_: False
    assert start.main([]) == start.main([]) == ["lab"]
    assert capsys.readouterr().err.count("packages from before") == 2
    online = load(start.ROOT)
    online.main([])
    assert len(online.installs) == 1 and has_the_package(online)


def test_an_environment_whose_python_is_gone_is_made_again(start):
    start.main([])
    start.PYTHON.unlink()
    start.main([])
    assert start.PYTHON.is_file() and len(start.installs) == 2


def test_a_missing_wheel_costs_only_its_feature(start, capsys):
    start.install = lambda uv, lines, *_: not any(line.startswith("xllamacpp") for line in lines)
    assert start.main([]) == ["lab"]
    said = capsys.readouterr().err
    assert "without xllamacpp" in said and "without faiss" not in said


def test_a_failed_install_says_what_to_do_and_is_tried_again(start):
    start.install = lambda *_: False
    for _ in range(2):
        with pytest.raises(SystemExit, match="could not be installed.*connection"):
            start.main([])


def test_an_old_python_is_named(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 4))
    monkeypatch.setattr(sys, "version", "3.10.4 (main)")
    with pytest.raises(SystemExit, match="3.10.4, which is too old.*3.11 to 3.14"):
        runpy.run_path(str(ROOT / "start.py"))


def test_the_stick_and_start_agree(start):
    assert (start.UV, tuple(start.OPTIONAL)) == (wheels.UV, wheels.OPTIONAL)


def test_the_lock_is_exact_names_no_host_and_ends_with_the_project():
    text = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    assert text.endswith("\n-e .\n") and "://" not in text
    assert all(str(each.specifier).startswith("==") for each in wheels.locked())


@pytest.mark.parametrize("laptop", wheels.choose_laptops(["3.11", "3.14"]), ids=str)
def test_the_lock_meets_pyproject(laptop):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    versions = {
        each.name: str(each.specifier).removeprefix("==")
        for each in filter(laptop.needs, wheels.locked())
    }
    for each in filter(laptop.needs, map(Requirement, project["dependencies"])):
        assert versions[canonicalize_name(each.name)] in each.specifier, "Run .ci/lock"
