"""What a merge does with each kind of cell, on made-up lessons."""

import copy
import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolcourse.lab.merging import is_current, merge
from toolcourse.stamps import stamp, text_of

CHECK = 'check("01.1", answer)'


def cell(cell_id, source):
    if source.startswith("#"):
        return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}
    unrun = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "id": cell_id, "metadata": {}, "source": source, **unrun}


def lesson(**sources):
    cells = [cell(*each) for each in sources.items()]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    stamp(notebook)
    return notebook


def ran(cell, text):
    cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": text}]


def merged(mine, today):
    notebook = merge(mine, today, "made_up").notebook
    nbformat.validate(nbformat.reads(json.dumps(notebook), as_version=4))
    assert len({each["id"] for each in notebook["cells"]}) == len(notebook["cells"])
    return notebook


def texts(notebook):
    return ["NOTE" if "Course update" in text_of(c) else text_of(c) for c in notebook["cells"]]


def test_untouched_cells_are_replaced_added_moved_and_removed():
    mine, today = lesson(a="a", b="b", c="c", d="d"), lesson(c="c", a="a2", new="new", b="b")
    ran(mine["cells"][0], "of the old code")
    ran(mine["cells"][1], "of the same code")
    result = merged(mine, today)
    assert texts(result) == ["c", "a2", "new", "b"]
    assert [bool(each["outputs"]) for each in result["cells"]] == [False, False, False, True]


def test_their_own_cell_follows_the_one_that_it_stood_under():
    mine = lesson(a="a", b="b", c="c")
    mine["cells"].insert(1, cell("x", "mine"))
    assert texts(merged(mine, lesson(c="c", a="a", split="a, part 2", h="# New", b="b"))) == [
        *("c", "a", "a, part 2", "mine", "# New", "b")
    ]


@pytest.mark.parametrize(
    ("today", "expected"),
    [
        (lesson(a="a", b="starter", c=CHECK), ["my a", "my answer", CHECK]),
        (lesson(a="a2", b="starter", c=CHECK), ["NOTE", "my a", "a2", "my answer", CHECK]),
        (lesson(a="a", b="starter2", c=CHECK), ["my a", "NOTE", "starter2", "my answer", CHECK]),
        (lesson(b="starter", c=CHECK), ["NOTE", "my a", "my answer", CHECK]),
    ],
)
def test_an_edit_is_kept_and_ours_stands_beside_it_only_if_it_changed(today, expected):
    mine = lesson(a="a", b="starter", c=CHECK)
    mine["cells"][0]["source"], mine["cells"][1]["source"] = "my a", "my answer"
    assert texts(merged(mine, today)) == expected


def test_an_answer_kept_through_one_update_still_meets_the_next():
    mine = lesson(b="starter", c=CHECK)
    mine["cells"][0]["source"] = "my answer"
    mine = merged(mine, lesson(new="new", b="starter", c=CHECK))
    assert texts(merged(mine, lesson(b="starter2", c=CHECK)))[1:3] == ["starter2", "my answer"]


def test_a_duplicated_cell_is_theirs_though_it_carries_our_stamp():
    mine = lesson(a="a", b="b")
    mine["cells"].insert(0, copy.deepcopy(mine["cells"][1]) | {"id": "pasted"})
    assert texts(merged(mine, lesson(a="a", b="b2"))) == ["b", "a", "b2"]


def test_an_editor_may_drop_the_ids():
    mine = lesson(a="a", b="starter", c=CHECK)
    mine["cells"][1]["source"] = "my answer"
    for each in mine["cells"]:
        del each["id"]
    assert texts(merged(mine, lesson(a="a2", b="starter", c=CHECK))) == ["a2", "my answer", CHECK]


releases = st.dictionaries(
    st.sampled_from("abcdefg"), st.sampled_from(["{}", "{} + 1", "# {}", CHECK]), min_size=1
).map(lambda sources: lesson(**{key: text.format(key) for key, text in sources.items()}))
ACTS = ["edit", "insert", "duplicate", "delete", "move", "lose id", "lose metadata"]
work = st.lists(st.tuples(st.sampled_from(ACTS), st.integers(0, 9), st.booleans()), max_size=8)


def do(notebook, acts, name):
    """Every text that the learner types has "mine" in it, and so has its output."""
    cells = notebook["cells"]
    for number, (act, place, is_code) in enumerate(acts):
        place, text = place % max(len(cells), 1), f"mine {name} {number} 한글"
        if act == "insert" or not cells:
            cells.insert(place, cell(f"{name}-{number}", text if is_code else f"# {text}"))
        elif act == "edit":
            cells[place]["source"] = f"{text_of(cells[place])}\n{text}"
        elif act == "duplicate":
            cells.insert(place, copy.deepcopy(cells[place]) | {"id": f"{name}-{number}"})
        elif act == "delete":
            del cells[place]
        elif act == "move":
            cells.insert(0, cells.pop(place))
        elif act == "lose id":
            cells[place].pop("id", None)
        else:
            cells[place]["metadata"] = {}
    for each in cells:
        if each["cell_type"] == "code" and "mine" in text_of(each):
            ran(each, text_of(each))


def written(notebook):
    cells = [each for each in notebook["cells"] if "mine" in text_of(each)]
    return sorted((text_of(each), str(each.get("outputs"))) for each in cells)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(releases, st.lists(st.tuples(work, releases), min_size=1, max_size=3))
def test_whatever_a_learner_wrote_is_still_there(first, history):
    mine = copy.deepcopy(first)
    for number, (acts, today) in enumerate(history):
        do(mine, acts, f"r{number}")
        before, mine = written(mine), merged(mine, today)
        assert written(mine) == before
        ours = [each["id"] for each in today["cells"]]
        assert [each["id"] for each in mine["cells"] if each["id"] in ours] == ours
        assert is_current(mine, today) and merged(mine, today) == mine
