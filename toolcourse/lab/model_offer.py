"""Offer, once, to fetch the embedded models while the learner works."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from utils.messages import tr
from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.settings import get_settings


def wants_download() -> bool:
    """Ask at a terminal, and remember the answer. A yes holds until the models have arrived."""
    settings = get_settings()
    missing = [model for model in (CHAT, EMBEDDING) if not model.on_disk()]
    if not missing or settings.model not in ("auto", "local") or not find_spec("xllamacpp"):
        return False
    if settings.model == "auto" and settings.live_model.strip().lower() not in ("", "local"):
        return False  # another model answers new questions
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    # Named after the model, so that a yes to this one is not a yes to the next.
    remembered = CHAT.path.with_suffix(".offer")
    if not remembered.exists():
        print(
            tr(
                "The lessons run at once, on recorded answers. Your own questions need the "
                "embedded\n"
                "models: a {download:.1f} GB download that takes {disk:.1f} GB in {home}.",
                download=sum(model.download_gb for model in missing),
                disk=sum(model.disk_gb for model in missing),
                home=settings.home,
            )
        )
        print(
            tr(
                "A step up, which we have not run: Qwen3-4B-Instruct through Ollama "
                "(COURSE_LIVE_MODEL in .env.example)."
            )
        )
        try:
            typed = input(tr("Fetch them in the background? [y/N] "))
        except EOFError:
            return False
        agreed = typed.strip().lower() in (
            "y",
            "yes",
            "ㅛ",
        )  # the y key, on a keyboard set to Hangul
        settings.home.mkdir(parents=True, exist_ok=True)
        remembered.write_text("yes" if agreed else "no", encoding="utf-8")
        if not agreed:
            print(
                tr("You will not be asked again. `download_models()` in a notebook fetches them.")
            )
    return remembered.read_text(encoding="utf-8") == "yes"


@contextmanager
def downloading() -> Iterator[None]:
    """The download ends when JupyterLab does, and the next start carries it on."""
    path = get_settings().home / "download.log"
    print(tr("Fetching the models in the background. Its progress is in {path}", path=path))
    command = [sys.executable, "-P", "-m", "toolcourse", "download"]
    with (
        path.open("wb") as log,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process,
    ):
        try:
            yield
        finally:
            process.terminate()
