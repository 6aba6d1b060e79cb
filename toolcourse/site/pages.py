"""Every page of one language's site, as Markdown."""

import re
from functools import partial
from itertools import groupby, pairwise

from toolcourse.author.notebook_files import code_cells, read_notebook
from toolcourse.outline import Entry, outline
from toolcourse.prose import translated, translated_page
from toolcourse.site.editions import EDITIONS, Edition
from toolcourse.site.lesson_page import cell_block, lesson_blocks
from toolcourse.site.links import relinked
from toolcourse.site.markup import box, fence, joined
from utils.lessons import Lesson
from utils.messages import tr
from utils.settings import ROOT, CourseError

_SOURCES = "data/SOURCES.md"


def pages_of(edition: Edition) -> dict[str, str]:
    """Each page's Markdown by its name, which is the same in every language."""
    lessons, manual = outline(edition.language), _manual()
    names = {edition.readme: "index", **manual}
    for entry in lessons:
        for folder in ("notebooks", "solutions"):
            names[f"{folder}/{entry.stem}.ipynb"] = f"lessons/{entry.stem}"
    addresses = {
        "LICENSE": "LICENSE.txt",
        **{other.readme: f"{other.folder}index.html" for other in EDITIONS},
        **{source: f"{edition.folder}{name}.html" for source, name in names.items()},
    }
    for source in manual:
        addresses[f"translations/{edition.language}/{source}"] = addresses[source]
    return {
        "index": joined(_first_page(edition, lessons, addresses), _navigation(lessons, manual)),
        **{f"lessons/{each.stem}": _lesson(each, edition, addresses) for each in lessons},
        **{name: _manual_page(source, edition, addresses) for source, name in manual.items()},
    }


def _manual() -> dict[str, str]:
    """The name of each file's page, in the order of the README's last mention of them."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    paths = sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))
    paths.sort(key=lambda path: readme.rfind(f"({path})") % len(readme))
    return {path: path.removesuffix(".md") for path in paths} | {_SOURCES: "docs/data-sources"}


def _first_page(edition: Edition, lessons: list[Entry], addresses: dict[str, str]) -> str:
    """The README, with a real run in place of its screenshot."""
    readme = (ROOT / edition.readme).read_text(encoding="utf-8")
    readme = re.sub(r"(?m)^!\[.*\n|\[[^]]*\]\(README(\.\w+)?\.md\)$", "", readme)
    _, introduction, rest = relinked(readme, edition.readme, addresses).split("\n\n", 2)
    first = f"lessons/{lessons[0].stem}.html"
    return joined(
        "# " + tr("Give a language model tools"),
        box("lead", introduction),
        box(
            "actions", f"[{tr('Read the first lesson')}]({first}) [{tr('Run the course')}](#start)"
        ),
        "## " + tr("A real run"),
        tr(
            "The model asks for a tool, the program runs it, and the model answers from the result."
        ),
        _first_tool_call(lessons[0]),
        "(start)=\n## " + tr("How to start"),
        rest,
    )


def _first_tool_call(entry: Entry) -> str:
    """The first cell in which the model calls a tool, after the cell that defines the tool."""
    for before, cell in pairwise(code_cells(read_notebook(Lesson(entry.stem).solution))):
        if any(
            "\nTool call" in each.get("data", {}).get("text/plain", "") for each in cell.outputs
        ):
            return box("run", cell_block(before), cell_block(cell))
    raise CourseError(f"{entry.stem} has no saved tool call to show. Run: toolcourse build")


def _navigation(lessons: list[Entry], manual: dict[str, str]) -> str:
    groups = {
        part: [f"{entry.heading} <lessons/{entry.stem}>" for entry in entries]
        for part, entries in groupby(lessons, lambda entry: entry.part)
    }
    return joined(
        *(
            fence("{toctree}", "\n".join([":hidden:", f":caption: {caption}", "", *names]))
            for caption, names in [*groups.items(), (tr("Manual"), list(manual.values()))]
        )
    )


def _lesson(entry: Entry, edition: Edition, addresses: dict[str, str]) -> str:
    english = read_notebook(Lesson(entry.stem).solution)
    notebook = translated(english, entry.stem, edition.language)
    relink = partial(relinked, source=f"solutions/{entry.stem}.ipynb", addresses=addresses)
    notes = [
        tr(
            "This page shows a saved run. To change the code and have your answers checked, "
            "[run the course]({address}).",
            address="../index.html#start",
        )
    ]
    unchanged = [cell for cell in notebook.cells if cell in english.cells]
    if edition.is_translation and any(cell.cell_type == "markdown" for cell in unchanged):
        notes.append(tr("What has not been translated yet is shown in English."))
    return _with_note(joined(*lesson_blocks(notebook.cells, relink)), " ".join(notes))


def _manual_page(source: str, edition: Edition, addresses: dict[str, str]) -> str:
    text = english = (ROOT / source).read_text(encoding="utf-8")
    if source != _SOURCES:
        text = translated_page(source.removeprefix("docs/").removesuffix(".md"), edition.language)
    page = relinked(text, source, addresses)
    if edition.is_translation and text == english:
        return _with_note(page, tr("This page has not been translated, and is shown in English."))
    return page


def _with_note(page: str, note: str) -> str:
    title, _, rest = page.partition("\n")
    return joined(title, box("page-note", note), rest)
