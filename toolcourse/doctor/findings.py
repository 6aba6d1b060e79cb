"""One line of the doctor's screen. Learners send that screen on, so it must hold no key."""

import os
import re
import textwrap
from dataclasses import dataclass
from typing import Literal

REINSTALL = "Stop JupyterLab. In the course's folder, delete .venv and run `python start.py`."
_WIDTH = 100
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
# Keys that are not the learner's own can turn up too: a gateway may quote the one behind it.
_KEY_SHAPED = re.compile(
    r"\b(sk-|tvly-|hf_|lsv2_|AIza)[\w*.-]+|(?<=://)[^/\s]+(?=@)|(?<=Bearer )\S+"
)


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "note", "FAIL"]
    text: str
    fix: str = ""


def render(topic: str, finding: Finding) -> str:
    label = f"{finding.status:<5}{topic:<12}"
    lines = [_wrapped(label, finding.text)]
    if finding.fix:
        lines.append(_wrapped(" " * len(label), f"Fix: {finding.fix}"))
    return "\n".join(lines)


def command(name: str) -> str:
    """As it must be typed where this is read. start.py says so when it is the way in."""
    return f"`{os.environ.get('COURSE_COMMAND', 'toolcourse')} {name}`"


def without_keys(text: str) -> str:
    secrets = [value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    # Shorter values are placeholders such as "none", and hiding them would garble the sentence.
    for secret in sorted((value for value in secrets if len(value) >= 8), key=len, reverse=True):
        text = text.replace(secret, "[hidden]")
    return _KEY_SHAPED.sub("[hidden]", text)


def quoted(said: object) -> str:
    """Another's words on one short line. Keys go first, or the cut could leave half of one."""
    line = " ".join(without_keys(str(said)).split())
    line = "".join(letter if letter.isprintable() else "?" for letter in line)
    return line if len(line) <= 240 else f"{line[:240]}..."


def _wrapped(label: str, text: str) -> str:
    return textwrap.fill(
        without_keys(text),
        _WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )
