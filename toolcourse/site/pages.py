"""Every page of one language's site, as Markdown."""

import re
from functools import partial
from itertools import groupby, pairwise

from toolcourse.author.notebook_files import code_cells, read_notebook
from toolcourse.hosted import install_cell
from toolcourse.outline import Entry, outline
from toolcourse.prose import is_translated, translated, translated_page
from toolcourse.site.editions import EDITIONS, Edition
from toolcourse.site.lesson_page import cell_block, lesson_blocks
from toolcourse.site.links import relinked
from toolcourse.site.markup import box, fence, folded, joined
from toolcourse.site.repository import PLACEHOLDER, colab_address
from utils.lessons import Lesson
from utils.messages import tr
from utils.settings import ROOT, CourseError

_SOURCES = "data/SOURCES.md"


def pages_of(edition: Edition, repository: str | None) -> dict[str, str]:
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
    first_page = _first_page(edition, lessons, addresses, repository)
    pages = {
        "index": joined(first_page, _navigation(lessons, manual)),
        **{f"lessons/{e.stem}": _lesson(e, edition, addresses, repository) for e in lessons},
        **{name: _manual_page(source, edition, addresses) for source, name in manual.items()},
    }
    address = repository or PLACEHOLDER
    return {name: page.replace(PLACEHOLDER, address) for name, page in pages.items()}


def _manual() -> dict[str, str]:
    """The name of each file's page, in the order of the README's last mention of them."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    paths = sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))
    paths.sort(key=lambda path: readme.rfind(f"({path})") % len(readme))
    return {path: path.removesuffix(".md") for path in paths} | {
        "CHANGELOG.md": "docs/changelog",
        _SOURCES: "docs/data-sources",
    }


def _first_page(
    edition: Edition, lessons: list[Entry], addresses: dict[str, str], repository: str | None
) -> str:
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
        fence("sh", f"git clone {repository}") if repository else "",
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


def _lesson(
    entry: Entry, edition: Edition, addresses: dict[str, str], repository: str | None
) -> str:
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
    if edition.is_translation and not is_translated(Lesson(entry.stem).solution, edition.language):
        notes.append(tr("What has not been translated yet is shown in English."))
    note = joined(" ".join(notes), _in_colab(entry, repository))
    return _with_note(joined(*lesson_blocks(notebook.cells, relink)), note)


def _in_colab(entry: Entry, repository: str | None) -> str:
    if not (repository and (address := colab_address(repository, entry.stem))):
        return ""
    steps = tr(
        "[Open the lesson in Colab]({address}), add this cell at its top, and run it. We have "
        "tested the cell, but not on Colab itself.",
        address=address,
    )
    return folded(
        "colab", tr("Run it in Colab"), steps, fence("ipython3", install_cell(repository))
    )


def _manual_page(source: str, edition: Edition, addresses: dict[str, str]) -> str:
    text = english = (ROOT / source).read_text(encoding="utf-8")
    if source.startswith("docs/"):
        text = translated_page(source.removeprefix("docs/").removesuffix(".md"), edition.language)
    page = relinked(text, source, addresses)
    if edition.is_translation and text == english:
        return _with_note(page, tr("This page has not been translated, and is shown in English."))
    return page


def _with_note(page: str, note: str) -> str:
    title, _, rest = page.partition("\n")
    return joined(title, box("page-note", note), rest)
