"""Each entry of the clinic raises the error in its heading, and its fix raises none."""

import re
from importlib.util import find_spec

import nbformat
import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from tests.lessons.saved import output_of, pasted
from utils.settings import SOLUTIONS_DIR

CELLS = nbformat.read(SOLUTIONS_DIR / "19_error_clinic.ipynb", as_version=4).cells
ENTRIES = {
    message: position
    for position, cell in enumerate(CELLS)
    for heading in re.findall(r"^### .*</a>\d+\. `(.+)`$", cell.source, re.MULTILINE)
    for message in heading.split("`, `")
}
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
OLD_IMPORTS = re.findall(r"^\| `(from .+?)`<br>(.+?) \| (.+) \|$", PROSE, re.MULTILINE)


def printed(cell):
    return "".join(out.get("text") or out["data"]["text/plain"] for out in cell.outputs)


def test_the_index_links_to_every_entry():
    headings = re.findall(r'^### <a id="([\w=-]+)"></a>(\d+)\. (.+)$', PROSE, re.MULTILINE)
    rows = re.findall(r"^\| (\d+) \| \[(.+)\]\(#([\w=-]+)\)", CELLS[0].source, re.MULTILINE)
    assert rows == [(number, title, anchor) for anchor, number, title in headings]
    assert [int(number) for number, _, _ in rows] == list(range(1, len(rows) + 1))
    assert len(rows) == len(re.findall(r"^### (?!Exercise)", PROSE, re.MULTILINE)) - 1  # the table


def test_every_link_within_the_page_has_one_target():
    targets = re.findall(r'<a id="([\w=-]+)">', PROSE)
    targets += [title.replace(" ", "-") for title in re.findall(r"^## (.+)", PROSE, re.MULTILINE)]
    assert all(targets.count(link) == 1 for link in re.findall(r"\]\(#(.+?)\)", PROSE))


def test_each_anchor_names_its_own_cell():
    """JupyterLab draws a long page bit by bit. It drops a click on a plain anchor that is not
    drawn yet, but waits for the cell that `#cell-id=` names. Other viewers need the anchor."""
    anchors = [(name, cell) for cell in CELLS for name in re.findall('<a id="(.+?)">', cell.source)]
    assert anchors and all(name == f"cell-id={cell.id}" for name, cell in anchors)


@pytest.mark.parametrize("message", ENTRIES)
def test_the_error_is_raised_and_then_fixed(message):
    shown = (cell for cell in CELLS[ENTRIES[message] :] if cell.get("outputs"))
    faulty, fixed = next(shown), next(shown)
    words = {"insufficient_quota": "exceeded your current quota"}.get(message, message)
    words = words.replace("limit of N", "limit of 9")
    assert words in printed(faulty)
    assert words not in printed(fixed) and "Error" not in printed(fixed)


def test_every_row_of_the_table_of_imports_is_read():
    assert len(OLD_IMPORTS) == PROSE.count("`<br>") > 12


@pytest.mark.parametrize(("old", "message", "advice"), OLD_IMPORTS, ids=lambda text: text[:40])
def test_an_old_import_fails_as_listed_and_its_replacements_work(old, message, advice):
    package = old.split()[1].partition(".")[0]
    if message != f"No module named '{package}'" or not find_spec(package):
        with pytest.raises(ImportError, match=re.escape(message)):
            exec(old, {})
    for new in re.findall(r"`((?:from|import) .+?)`", advice):
        if new != "import faiss" or find_spec("faiss"):  # some computers have no wheel for it
            exec(new, {})


def test_a_call_written_as_text_runs_no_tool():
    as_text, as_call = output_of("19", "as_text = ").strip().splitlines()
    assert as_text.startswith('Calls: 0 | Answer: {"name"') and as_call.startswith("Calls: 1")


def test_a_trace_holds_the_conversation_and_the_older_setting_wins():
    assert "010-0000-0000" in output_of("19", "collect_runs()")
    lines = output_of("19", "would_trace = ").strip().splitlines()
    assert [line.split()[-1] for line in lines if line] == ["True", "True", "False"]


def test_a_well_formed_conversation_is_answered():
    output = output_of("19", "invoke([question, reply, result])")
    assert re.search("105,?000", output) and "SmolLM3-3B (recorded)" in output


def test_a_cut_off_call_gives_an_empty_answer_until_it_is_asked_again():
    assert output_of("19", "silent = ").startswith("'' [] ['{")
    assert "stand-in's reply" in output_of("19", "def ask_twice")


def test_ollama_is_asked_for_a_window_only_when_told():
    assert re.findall("num_ctx: (.*)", output_of("19", "def report_window")) == [
        "left to the server",
        "16384",
    ]


def test_the_hook_asks_ollama_not_to_cut():
    assert "truncate: False" in output_of("19", "def uncut")


def test_counting_with_the_model_downloads_and_an_estimate_does_not():
    address = "openaipublic.blob.core.windows.net"
    assert address in ENTRIES and address in output_of("19", "token_counter=counting_model")
    assert "Error" not in output_of("19", "token_counter=count_tokens_approximately")


def test_only_a_bare_runtime_warns():
    assert re.search("Expected `none`.*mina", output_of("19", "def first_warning"))
    assert output_of("19", "ToolRuntime[Session]").strip() == "No warning."


def test_mend_copes_with_a_model_that_reuses_a_calls_id():
    asking = [HumanMessage("Go."), AIMessage("", tool_calls=[{"name": "a", "args": {}, "id": "1"}])]
    mend = pasted("19", "def mend", ToolMessage=ToolMessage).mend
    mended = mend([*asking, ToolMessage("7", tool_call_id="1"), *asking])
    assert [message.type for message in mended] == ["human", "ai", "tool"] * 2
