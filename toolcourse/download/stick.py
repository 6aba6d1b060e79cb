"""A copy of the course that carries its packages and models, for a room with no network."""

import shutil
from pathlib import Path

from toolcourse.starter_files import STARTER_DIR, starter_files
from utils.atomic import replacing
from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.settings import ROOT, CourseError

WHEELS = Path("offline", "wheels")  # start.py installs from here when it exists
MODELS = Path("offline", "models")
# Named one by one, so that the instructor's .env, .venv and own notebooks stay behind.
_FILES = ("start.py", "conftest.py", "pyproject.toml", "requirements.txt", "LICENSE", "*.md")
_FOLDERS = (
    *("utils", "toolcourse", "checks", "notebooks", "solutions", "translations", "data", "docs"),
    *("tests", "benchmarks", "hub"),
)


def copy_course(stick: Path) -> None:
    if not (ROOT / "start.py").is_file():
        raise CourseError("A stick is made from a clone of the course. Run this command in one.")
    if stick.resolve().is_relative_to(ROOT):
        raise CourseError(f"{stick} is inside the course. Name a folder outside it.")
    if stick.exists() and not (stick / WHEELS).is_dir() and any(stick.iterdir()):
        raise CourseError(f"{stick} holds other files. Name a new folder, such as {stick}/course.")
    (stick / WHEELS).mkdir(parents=True, exist_ok=True)
    for pattern in (*_FILES, ".env.example", *(f"{folder}/**/*" for folder in _FOLDERS)):
        for path in filter(Path.is_file, ROOT.glob(pattern)):
            inside = path.relative_to(ROOT)
            if not any(part.startswith((".", "__pycache__")) for part in inside.parts[1:]):
                _copy(path, stick / inside)
    for path in starter_files():
        _copy(path, stick / "starter" / path.relative_to(STARTER_DIR))


def pack_models(stick: Path) -> None:
    for model in (CHAT, EMBEDDING):
        target = stick / MODELS / model.path.name
        if not target.is_file() or target.stat().st_size != model.disk_bytes:
            print(f"Copying {model.name} ({model.disk_gb:.1f} GB).")
            _copy(model.path, target)


def unpack_models(stick: Path = ROOT) -> None:
    """Put the models that this copy carries where every kernel looks for them."""
    for model in (CHAT, EMBEDDING):
        if (source := stick / MODELS / model.path.name).is_file() and not model.on_disk():
            print(f"Copying {model.name} ({model.disk_gb:.1f} GB) to {model.path.parent}.")
            _copy(source, model.path)


def _copy(source: Path, target: Path) -> None:
    """Contents only, since a stick's file system has no permissions, and whole or not at all."""
    with replacing(target) as draft:
        shutil.copyfile(source, draft)
