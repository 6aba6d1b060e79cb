"""What a learner has left around the lessons, and that changes how they run."""

import os
from pathlib import Path

from toolcourse.doctor.findings import Finding
from utils.settings import ROOT, get_settings

_TRACING = [
    f"{prefix}_{name}"
    for prefix in ("LANGSMITH", "LANGCHAIN")
    for name in ("TRACING", "TRACING_V2")
]


def folder() -> Finding:
    """A kernel looks for `utils` in its own folder first."""
    here = Path.cwd()
    for path in (here / "utils.py", here / "utils"):
        if path.exists() and path.resolve() != ROOT / "utils" and any(here.glob("*.ipynb")):
            return Finding(
                "FAIL",
                f"{path} hides the course's own `utils` from the notebooks beside it.",
                "Rename it, for instance to my_utils, then choose Kernel > Restart Kernel.",
            )
    return Finding("ok", str(here))


def tracing() -> Finding:
    if names := tracing_switches_on():
        return Finding(
            "note",
            f"{', '.join(names)}=true uploads every conversation to LangSmith, recorded ones too.",
            "Unless you mean to, remove it from .env or your shell, then start the course again.",
        )
    return Finding("ok", "Off, so no conversation goes to LangSmith")


def tracing_switches_on() -> list[str]:
    get_settings()  # reads .env
    return [name for name in _TRACING if os.environ.get(name, "").strip().lower() == "true"]
