"""Make the learner's copy of a lesson: each answer gives way to its starter code."""

from utils.settings import CourseError

BEGIN = "### BEGIN SOLUTION"
END = "### END SOLUTION"
STARTER = "# STARTER:"
PLACEHOLDER = "raise NotImplementedError  # your code here"


def blank_source(source: str) -> str:
    kept: list[str] = []
    region: list[str] | None = None
    for line in source.split("\n"):
        text = line.strip()
        if text == BEGIN and region is None:
            region = [line]
        elif text == END and region is not None:
            kept += _starter_for(region)
            region = None
        elif _looks_like_marker(text) or (region is None and text.startswith(STARTER)):
            raise CourseError(
                f"{text!r} is misspelt or out of place. An answer stands between {BEGIN!r} and "
                f"{END!r}, with its {STARTER!r} lines inside. The cell:\n{source}"
            )
        else:
            (kept if region is None else region).append(line)
    if region is not None:
        raise CourseError(f"{BEGIN!r} has no {END!r} after it. The cell:\n{source}")
    return "\n".join(kept)


def _looks_like_marker(text: str) -> bool:
    """A misspelt marker would hand learners the answer."""
    words = text.lstrip("# ").upper().split()
    return text.startswith("#") and words in (["BEGIN", "SOLUTION"], ["END", "SOLUTION"])


def _starter_for(region: list[str]) -> list[str]:
    starter = [
        (_indent(line) + line.lstrip().removeprefix(STARTER).removeprefix(" ")).rstrip()
        for line in region
        if line.lstrip().startswith(STARTER)
    ]
    if starter:
        return starter
    if not _indent(region[0]):
        answer = "\n".join(region)
        raise CourseError(
            f"An answer outside a function needs a line such as '{STARTER} name = ...', "
            f"or Run All would stop at it:\n{answer}"
        )
    return [_indent(region[0]) + PLACEHOLDER]


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
