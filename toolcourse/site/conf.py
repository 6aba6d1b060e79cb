"""Sphinx's settings, for the language in COURSE_LANG."""

import os

from docutils import nodes
from pygments.lexers.special import TextLexer
from sphinx.application import Sphinx

from toolcourse.site.editions import EDITIONS
from utils.messages import tr

project = "toolcourse"
language = os.environ["COURSE_LANG"]
extensions = ["myst_parser", "sphinx_copybutton"]

# Read Markdown as JupyterLab and GitHub do.
myst_all_links_external = True  # links.py has already made them addresses
myst_disable_syntax = ["myst_role", "myst_line_comment", "myst_block_break"]
myst_heading_anchors = 4
smartquotes = False
highlight_language = "text"
suppress_warnings = ["misc.highlighting_failure"]  # an excerpt need not be a whole program

html_theme = "shibuya"
html_title = project
html_theme_options = {"accent_color": "indigo", "show_ai_links": False}
html_sidebars = {"**": ["sidebars/localtoc.html"]}
html_static_path = ["static"]
html_css_files = ["course.css"]
html_favicon = html_logo = "static/logo.svg"
html_copy_source = html_show_copyright = html_use_index = False
templates_path = ["templates"]
copybutton_selector = "div:not(.highlight-mermaid) > div.highlight > pre"

_edition = next(each for each in EDITIONS if each.language == language)
html_context = {
    "edition": _edition,
    "editions": EDITIONS,
    "translation_note": tr("The translation is model-written.") if _edition.is_translation else "",
}


def _name_sections(app: Sphinx, tree: nodes.document) -> None:
    """Docutils keeps only ASCII in an anchor, and numbers what is left empty, so links shift."""
    for section in tree.findall(nodes.section):
        if (slug := section.get("slug", "")) in section["ids"] and not slug.isascii():
            section["ids"].remove(slug)
            section["ids"].insert(0, slug)  # the first is the one that is linked to


def setup(app: Sphinx) -> None:
    app.add_lexer("mermaid", TextLexer)  # diagrams.js draws these blocks
    app.connect("doctree-read", _name_sections, priority=400)  # before the contents are collected
    # Sphinx's own search cannot match two syllables at the start of a word. See search.py.
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
