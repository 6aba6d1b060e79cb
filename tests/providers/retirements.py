"""Fail if the course names a model that the installed LangChain marks as deprecated.

The weekly run installs the newest releases first. To run it: python -m tests.providers.retirements
"""

import re
import sys

from langchain_anthropic.data._profiles import _PROFILES as ANTHROPIC
from langchain_google_genai.data._profiles import _PROFILES as GOOGLE
from langchain_openai.data._profiles import _PROFILES as OPENAI

from utils.settings import ROOT

PROFILES = OPENAI | ANTHROPIC | GOOGLE
_READ_BY_LEARNERS = ("README.md", ".env.example", "docs/*.md", "solutions/*.ipynb", "utils/**/*.py")
_NAME = re.compile(r"\b(?:gpt-\d|gemini-\d|claude-[a-z]+-\d|text-embedding-)(?:[\w.-]*\w)?")


def retirements(root=ROOT, profiles=PROFILES):
    """A model that is gone from the profiles has been retired already, or was misspelt."""
    return [
        f"{path.relative_to(root).as_posix()} names {name}, which is {status}."
        for pattern in _READ_BY_LEARNERS
        for path in sorted(root.glob(pattern))
        for name in sorted(set(_NAME.findall(path.read_text(encoding="utf-8"))))
        if (status := profiles.get(name, {"status": "unknown"}).get("status"))
        in ("deprecated", "unknown")
    ]


if __name__ == "__main__":
    sys.exit("\n".join(retirements()) or 0)
