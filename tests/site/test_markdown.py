"""The Markdown that Sphinx is given."""

import lxml.html
import pytest
from docutils.core import publish_parts
from myst_parser.parsers.docutils_ import Parser
from nbformat.v4 import new_output

from toolcourse.site.diagrams import copy_mermaid
from toolcourse.site.links import relinked
from toolcourse.site.outputs import output_block
from utils.display.conversation import conversation_view
from utils.display.steps import Step
from utils.settings import CourseError

MARKUP = (
    "</pre><script>go()</script>\n\n````\n# Title\n```{include} LICENSE\n```\n**a** [b](c) &lt;"
)
ADDRESSES = {
    "README.md": "index.html",
    "docs/app.md": "ko/docs/app.html",
    "notebooks/18_chat_app.ipynb": "ko/lessons/18_chat_app.html",
}


def drawn(output):
    html = publish_parts(output_block(output), parser=Parser(), writer="html5")["body"]
    return lxml.html.fromstring(html)


@pytest.mark.parametrize(
    "output",
    [
        new_output("stream", text=MARKUP),
        new_output("display_data", {"text/plain": MARKUP, "text/markdown": MARKUP}),
        new_output("error", ename="Error", evalue="", traceback=[f"\x1b[31m{MARKUP}\x1b[0m"]),
        new_output("display_data", conversation_view([Step("answer", "Answer", MARKUP)])),
    ],
    ids=["printed", "markdown", "error", "conversation"],
)
def test_an_output_stays_text(output):
    page = drawn(output)
    assert MARKUP.replace("\n", "") in page.text_content().replace("\n", "")
    assert not page.xpath("//script|//h1|//a|//strong")


def test_an_html_output_can_neither_run_nor_load_anything():
    html = '<p onclick="go()" style="color:red;background:url(x)">kept<img src="x"></p><script>go()'
    page = drawn(new_output("display_data", {"text/html": html}))
    assert lxml.html.tostring(page[0]) == b'<p style="color:red">kept</p>' and len(page) == 1


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        (
            "[a](../notebooks/18_chat_app.ipynb#Key-points)",
            "[a](../lessons/18_chat_app.html#key-points)",
        ),
        ("[`a[0]`](../README.md)", "[`a[0]`](../../index.html)"),
        ("[a](#Routes)", "[a](#routes)"),
        ("[`utils/`](../utils)", "`utils/`"),
        ("[a](https://example.org/app.md) ![b](lesson.png) [c](no-such-page.md)", None),
        ("`tools[name](app.md)`\n```\ntools[name](app.md)\n```", None),
    ],
)
def test_links_lead_to_pages_and_code_is_left_alone(prose, expected):
    assert relinked(prose, "docs/app.md", ADDRESSES) == (expected or prose)


def test_a_jupyterlab_without_the_known_bundle_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("toolcourse.site.diagrams.get_app_dir", lambda: tmp_path)
    with pytest.raises(CourseError, match="Mermaid was not found in JupyterLab"):
        copy_mermaid(tmp_path / "mermaid")
