"""Blocks of MyST Markdown that nothing in their content can break out of."""

import re
from html import escape


def fence(kind: str, text: str) -> str:
    longest = max(map(len, re.findall(r"`+", text)), default=0)
    ticks = "`" * max(3, longest + 1)
    return f"{ticks}{kind}\n{text}\n{ticks}"


def raw(html: str) -> str:
    return fence("{raw} html", f"\n{html}")


def joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def box(name: str, *blocks: str) -> str:
    return joined(f'<div class="{name}">', *blocks, "</div>")


def folded(name: str, summary: str, *blocks: str) -> str:
    return joined(
        f'<details class="{name}"><summary>{escape(summary)}</summary>', *blocks, "</details>"
    )
