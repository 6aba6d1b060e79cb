"""What the authors' tools notice, tried on small made-up texts."""

import json

import pytest

from tests.translation.unmarked import unmarked
from toolcourse.author import catalogues
from toolcourse.author.catalogues import Catalogue
from toolcourse.author.documents import Document, faults
from toolcourse.main import main
from toolcourse.prose import marker, translated
from utils.lessons import find_lessons
from utils.settings import CourseError


def test_a_changed_cell_is_stale_until_it_is_stamped(tmp_path):
    path = tmp_path / "01.md"
    passages = [
        marker("a", "One."),
        "하나.",
        marker("b", "Two."),
        "둘.",
        marker("x", "Old."),
        "옛.",
    ]
    path.write_text("\n".join(passages), encoding="utf-8")
    document = Document("01", path, {"a": "One.", "b": "Two!", "c": "Three."})
    gone, missing = "cell x is no longer in the English", "cell c is missing"
    assert list(document.problems()) == [gone, "cell b is stale", missing]
    assert (
        document.to_translate() == f"{marker('b', 'Two!')}\nTwo!\n\n{marker('c', 'Three.')}\nThree."
    )
    document.stamp([])
    assert "cell b is stale" in document.problems()
    document.stamp(["b"])
    assert list(document.problems()) == [gone, missing]


def test_only_current_prose_is_spliced(stand_in_prose):
    (lesson,) = find_lessons(["01"])
    english = json.loads(lesson.solution.read_bytes())
    english["cells"][0]["source"] = "# A new title"
    cells = translated(english, lesson.stem, "ko")["cells"]
    assert cells[0]["source"] == "# A new title"
    for before, after in zip(english["cells"][1:], cells[1:], strict=True):
        assert before == after if after["cell_type"] == "code" else "번역" in after["source"]


@pytest.mark.parametrize(
    ("english", "korean", "words"),
    [
        ("[a](01.ipynb)", "[가](02.ipynb)", "lacks the link '01.ipynb'"),
        ("```python\nx = 1\n```", "```python\nx = 2\n```", "lacks the code"),
        ("```mermaid\ngraph\nA-->B\n```", "```mermaid\ngraph\nA\n```", "lacks the diagram"),
        ("### Exercise 01.1: A", "### 문제 01.1: 가", "lacks the heading of exercise"),
        ('<a id="x"></a>', "가", "lacks the anchor"),
        ("[a](#Top)", "[가](#Top)", 'put <a id="Top">'),
        ("A **tool** is", "**도구(tool)**는", "not drawn as bold"),
    ],
)
def test_a_translation_must_keep_its_structure(english, korean, words):
    assert words in " ".join(faults(english, korean, set()))


def test_labels_and_link_text_may_change():
    text = '[{}](01.ipynb)\n\n```mermaid\ngraph\nA["{}"] --> B\n```'
    assert list(faults(text.format("tool", "model"), text.format("도구", "모델"), set())) == []


def test_a_catalogue_follows_its_source(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "catalogue_path", lambda *_: tmp_path / "it.po")
    source = tmp_path / "lesson_99.py"
    source.write_text('tr("It gave {got!r}.", got=1)\ntr("Mend it.")', encoding="utf-8")
    catalogue = Catalogue("lesson_99", "ko", [source])
    catalogue.update()
    text = catalogue.path.read_text(encoding="utf-8")
    text = text.replace('{got!r}."\nmsgstr ""', '{got!r}."\nmsgstr "결과는 {got}입니다."')
    catalogue.path.write_text(text, encoding="utf-8")
    other, missing = catalogue.problems()
    assert "other placeholders" in other and missing == "'Mend it.' is missing"
    source.write_text('tr(f"It gave {got}.")', encoding="utf-8")
    with pytest.raises(CourseError, match="plain string"):
        catalogue.update()


@pytest.mark.parametrize(
    "source",
    [
        'require(ok, "{why}", why="Mend it.")',
        'require(ok, "only " + name)',
        'raise Wrong(f"Got {x}.")',
        'def f():\n for x, why in [(1, "Too small.")]:\n  require(x, tr("{why}", why=why))',
        'def g(advice):\n require(ok, advice)\ng("Try again.")',
    ],
)
def test_unmarked_feedback_is_found(source):
    assert len(unmarked(source)) == 1


def test_an_unknown_part_is_named(capsys):
    assert main(["translate", "99"]) == 1
    assert "no part '99'" in capsys.readouterr().err
