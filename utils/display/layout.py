"""What every view is made of. All text is escaped here, on its way into HTML.

The HTML is plain tables, so it keeps its shape where styles are stripped (GitHub, a notebook that
is not yet trusted). Colours are JupyterLab's own variables, so they follow its theme.
"""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

View = dict[str, str]  # media type -> content

MUTED = "color:var(--jp-content-font-color2,#777)"
CODE = "font-family:var(--jp-code-font-family,monospace)"
RULE = "border-bottom:1px solid var(--jp-border-color2,#8884)"
_CELL = "text-align:left;vertical-align:baseline;white-space:pre-wrap;padding:4px 10px"
_TABLE = "margin:4px 0;table-layout:auto;font-size:var(--jp-content-font-size1,14px)"


def view(plain: str, *blocks: str) -> View:
    # Without these classes, MathJax would take the text between two dollar signs for a formula.
    html = '<div class="tex2jax_ignore mathjax_ignore">\n' + "\n".join(blocks) + "\n</div>"
    return {"text/plain": plain, "text/html": html}


def element(tag: str, text: str, *styles: str) -> str:
    content = escape(text, quote=False).replace("\n", "<br>")
    return f'<{tag} style="{";".join(styles)}">{content}</{tag}>'


def cell(tag: str, text: str, *styles: str) -> str:
    return element(tag, text, _CELL, *styles)


def html_table(rows: Sequence[Sequence[str]]) -> str:
    lines = (f'<tr style="background:transparent">{"".join(cells)}</tr>' for cells in rows)
    return "\n".join([f'<table style="{_TABLE}">', *lines, "</table>"])


def as_json(value: Any) -> str:
    """A value on one line, with Hangul left readable."""
    try:
        return json.dumps(value, ensure_ascii=False, default=_plain_value)
    except (TypeError, ValueError):  # keys that JSON has no form for, or a cycle
        return str(value)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else as_json(value)


def _plain_value(value: Any) -> Any:
    return value.model_dump() if hasattr(value, "model_dump") else str(value)
