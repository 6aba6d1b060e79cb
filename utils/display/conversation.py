"""A conversation as labelled rows, with the model that spoke."""

from collections.abc import Sequence

from rich.cells import cell_len

from utils.display.layout import CODE, MUTED, RULE, View, cell, html_table, view
from utils.display.steps import Step
from utils.messages import tr

MAX_CHARACTERS = 4000

_STRIPES = {
    "note": "var(--jp-border-color1,#999)",
    "thought": "var(--jp-border-color1,#999)",
    "question": "var(--jp-brand-color1,#1976d2)",
    "call": "var(--jp-warn-color1,#f57c00)",
    "result": "var(--jp-warn-color1,#f57c00)",
    "error": "var(--jp-error-color1,#d32f2f)",
    "answer": "var(--jp-success-color1,#388e3c)",
    "pause": "var(--jp-info-color1,#0097a7)",
}


def conversation_view(steps: Sequence[Step]) -> View:
    if not steps:
        nothing = tr("Nothing to show.")
        return view(nothing, f"<p>{nothing}</p>")
    models = {step.model for step in steps if step.model}
    rows = [(step, _text(step, name_model=len(models) > 1)) for step in steps]
    lines = [(step.label, text) for step, text in rows]
    html = [_html_row(step, text) for step, text in rows]
    if len(models) == 1:
        lines.append((tr("Model"), models.pop()))
        html.append([cell("td", text, MUTED, "font-size:85%") for text in lines[-1]])
    return view(_plain(lines), html_table(html))


def _text(step: Step, name_model: bool) -> str:
    text = step.text or tr("(empty)")
    if len(text) > MAX_CHARACTERS:
        rest = tr("{count:,} more characters", count=len(text) - MAX_CHARACTERS)
        text = f"{text[:MAX_CHARACTERS]}\n[{rest}]"
    return f"{text}\n[{step.model}]" if name_model and step.model else text


def _html_row(step: Step, text: str) -> list[str]:
    stripe = f"border-left:4px solid {_STRIPES[step.kind]}"
    font = [CODE] if step.kind in ("call", "result", "error", "pause") else []
    font += [MUTED, "font-style:italic"] if step.kind == "thought" else []
    return [
        cell("th", step.label, RULE, stripe, "white-space:nowrap"),
        cell("td", text, RULE, "overflow-wrap:anywhere", *font),
    ]


def _plain(rows: list[tuple[str, str]]) -> str:
    indent = max(cell_len(label) for label, _ in rows) + 2
    lines = []
    for label, text in rows:
        first, *rest = text.splitlines()
        lines.append(label + " " * (indent - cell_len(label)) + first)
        lines.extend(" " * indent + line for line in rest)
    return "\n".join(line.rstrip() for line in lines)
