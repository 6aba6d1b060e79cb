"""A cell's saved outputs. They hold what models and tools wrote, so none is read as Markdown."""

import re
from html import escape

import nh3
from nbformat import NotebookNode

from toolcourse.site.markup import fence, raw
from utils.messages import tr, translate

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# The label of a row in a conversation, without its number or name: "Tool call" in "Tool call 2".
_ROW_LABEL = re.compile(r'(<th style="[^"]*border-left[^"]*">)([A-Za-z ]*[a-z])')
# As JupyterLab treats a notebook that is not trusted, except that nothing may load a file.
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img"},
    attributes={"*": {"style", "colspan", "rowspan"}},
    filter_style_properties={
        *("color", "font-family", "font-size", "font-style", "font-weight", "text-align"),
        *("border-bottom", "border-left", "overflow-wrap", "padding", "vertical-align"),
        "white-space",
    },
)


def output_block(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/vnd.mermaid" in data:
        return fence("mermaid", data["text/vnd.mermaid"])
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt") or tr(
            "The chart that this cell draws"
        )
        html = f'<img alt="{escape(alt)}" src="data:image/png;base64,{escape(data["image/png"])}">'
    elif "text/html" in data:
        html = _CLEANER.clean(_ROW_LABEL.sub(_translated_label, data["text/html"]))
    else:
        text = (
            output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
        )
        html = f"<pre>{escape(_COLOUR_CODE.sub('', text).rstrip())}</pre>"
    return raw(f'<div class="output">{html}</div>')


def _translated_label(found: re.Match[str]) -> str:
    """Outputs are saved in English, but a translated lesson calls rows what its learners see."""
    return found[1] + translate(found[2])
