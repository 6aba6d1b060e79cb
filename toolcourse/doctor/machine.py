"""Whether this computer can run the course."""

import platform
import shutil
import sys
import threading
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import psutil
from packaging.requirements import Requirement

from toolcourse.doctor.findings import REINSTALL, Finding, command, quoted
from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.settings import ROOT, CourseError, get_settings

LOCK = ROOT / "requirements.txt"
# Some computers have no build of these, and set-up goes on without them.
_OPTIONAL = {"xllamacpp": "embedded model", "faiss-cpu": "policy search (lesson 08)"}
_LESSONS_GB = 1  # memory for JupyterLab and a kernel
_MODEL_GB = 3  # and for the embedded model


def python() -> Finding:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    text = f"{platform.python_version()} on {system}, toolcourse {_installed('toolcourse')}"
    if sys.version_info >= (3, 15):
        return Finding("note", f"{text}. The course is tested on Python 3.11 to 3.14.")
    return Finding("ok", text)


def packages() -> Finding:
    """The project's own pins shape requests, so recordings need them. The rest may drift."""
    required = _applicable(metadata.requires("toolcourse") or [])
    locked = _applicable(LOCK.read_text(encoding="utf-8").splitlines()) if LOCK.exists() else []
    if unmet := _unmet([each for each in required if each.name not in _OPTIONAL]):
        return Finding("FAIL", _some(unmet), REINSTALL)
    if lost := [
        f"no {name}, so no {use}" for name, use in _OPTIONAL.items() if not _installed(name)
    ]:
        return Finding("note", f"This computer has {'; '.join(lost)}. The rest works.")
    if drifted := _unmet(locked or required):
        return Finding("note", f"Not as locked, which is usually harmless: {_some(drifted)}")
    main = ", ".join(f"{name} {_installed(name)}" for name in ("langchain", "langgraph"))
    return Finding("ok", f"All {len(locked or required)} are as locked ({main})")


def kernel() -> Finding:
    """Start the kernel that Jupyter would pick for a lesson, and ask which Python it is."""
    from jupyter_client.kernelspec import KernelSpecManager

    from toolcourse.grade.kernel import Lost, Raised, Stalled, fresh_kernel

    fix = "Run `python -m ipykernel install --sys-prefix` in the course's environment."
    try:
        with fresh_kernel(threading.Event(), KernelSpecManager()) as started:
            prefix = started.evaluate("__import__('sys').prefix", 120)
    except (Lost, Raised, Stalled, OSError, KeyError):
        return Finding("FAIL", "Jupyter's python3 kernel does not start.", fix)
    if Path(prefix).resolve() != Path(sys.prefix).resolve():
        return Finding("FAIL", f"Jupyter's python3 kernel is {prefix}, not {sys.prefix}.", fix)
    return Finding("ok", f"python3 starts, in {prefix}")


def settings() -> Finding:
    chosen = get_settings()
    text = f"COURSE_MODEL={quoted(chosen.model)}, COURSE_DATA={chosen.data}"
    if chosen.live_model:
        text += f", COURSE_LIVE_MODEL={quoted(chosen.live_model)}"
        if chosen.model.strip().lower() != "auto":
            fix = "To have recordings first and that model next, remove COURSE_MODEL."
            return Finding("note", f"{text}, which applies only with COURSE_MODEL=auto.", fix)
    if Path(".env.txt").exists() or (ROOT / ".env.txt").exists():  # Notepad's doing
        return Finding("note", f"{text}. The file .env.txt is not read.", "Rename it to .env")
    return Finding("ok", text)


def disk() -> Finding:
    home = get_settings().home.absolute()
    free = shutil.disk_usage(next(p for p in (home, *home.parents) if p.exists())).free / 10**9
    # A download and the file made from it are on the disk together for a while.
    needed = sum(m.download_gb + m.disk_gb for m in (CHAT, EMBEDDING) if not m.on_disk())
    if free < needed:
        return Finding(
            "note",
            f"{free:.1f} GB free. Lessons run on recordings, but the models need {needed:.1f} GB.",
            "Make room, or set COURSE_HOME to a folder on another disk.",
        )
    return Finding("ok", f"{free:.1f} GB free for {home}")


def memory() -> Finding:
    reading = psutil.virtual_memory()
    free = reading.available / 10**9
    text = f"{free:.1f} GB free of {reading.total / 10**9:.1f} GB, {psutil.cpu_count()} cores"
    if free < _LESSONS_GB + _MODEL_GB:
        return Finding(
            "note",
            f"{text}. Lessons need about {_LESSONS_GB} GB, the embedded model {_MODEL_GB} GB more.",
            "Close other programs before asking your own questions.",
        )
    return Finding("ok", text)


def models() -> Finding:
    from utils.models.embedded.engine import require_llama_cpp

    try:
        require_llama_cpp()
    except CourseError as error:
        return Finding("note", " ".join(str(error).split()))
    if damage := CHAT.damage() or EMBEDDING.damage():
        return Finding("note", damage, f"To mend it, run {command('download')}.")
    absent = [model for model in (CHAT, EMBEDDING) if not model.on_disk()]
    if not absent:
        return Finding("ok", f"{CHAT.name} and {EMBEDDING.name} are on disk")
    if get_settings().live_model.strip().lower() not in ("", "local"):
        names = ", ".join(model.name for model in absent)
        return Finding("ok", f"Not on disk: {names}. COURSE_LIVE_MODEL answers new questions.")
    return Finding(
        "note",
        f"Not on disk: {', '.join(model.name for model in absent)}. Lessons run without them.",
        f"To ask your own questions with no key, run {command('download')} before class "
        f"({sum(model.download_gb for model in absent):.1f} GB).",
    )


def _applicable(lines: Iterable[str]) -> list[Requirement]:
    """The requirements that hold on this system, without comments and pip's options."""
    texts = [line.split("#")[0].strip(" \\") for line in lines]
    parsed = [Requirement(text) for text in texts if text[:1].isalnum()]
    return [each for each in parsed if not each.marker or each.marker.evaluate({"extra": ""})]


def _unmet(requirements: list[Requirement]) -> list[str]:
    return [
        f"{each.name} is {version or 'missing'} (needs {each.specifier})"
        for each in requirements
        if (version := _installed(each.name)) is None
        or not each.specifier.contains(version, prereleases=True)
    ]


def _installed(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _some(problems: list[str]) -> str:
    more = f", and {len(problems) - 3} more" if len(problems) > 3 else ""
    return ", ".join(problems[:3]) + more
