import re
import tomllib

import nbformat

from tests.lessons.saved import output_of
from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.settings import SOLUTIONS_DIR

PRODUCT = str(4827 * 35916)


def answer(output):
    return output.split("\nAnswer")[-1].split("\nModel")[0].replace(",", "")


def test_the_model_alone_gives_a_wrong_number():
    said = answer(output_of("00", "reply = model.invoke(question"))
    assert re.search(r"\d{7,}", said)
    assert PRODUCT not in said
    assert len(said) < 100  # one confident sentence, and no working


def test_with_the_tool_it_is_right():
    output = output_of("00", "agent = create_agent(model, tools=[multiply])")
    assert "multiply(a=4827, b=35916)" in output
    assert PRODUCT in answer(output)
    assert output.endswith(f"{CHAT.name} (recorded)")


def test_a_thought_comes_before_the_call_and_another_after_the_result():
    output = output_of("00", "agent = create_agent(model, tools=[multiply])")
    rows = re.findall(r"(?m)^(\w+(?: \w+)?)  ", output)
    assert rows[1:-1] == ["Thought", "Tool call", "Tool result", "Thought", "Answer"]
    assert re.findall(r"(Goal|Plan|Check):", output) == ["Goal", "Plan", "Check"]


def test_the_name_and_sizes_are_those_of_the_embedded_models():
    text = (SOLUTIONS_DIR / "00_start_here.ipynb").read_text(encoding="utf-8")
    assert f"**The embedded model** is {CHAT.name}," in text
    assert f"{CHAT.download_gb + EMBEDDING.download_gb:.1f} GB to download" in text
    assert f"over {int(CHAT.disk_gb + EMBEDDING.disk_gb)} GB on disk" in text
    assert f"about {CHAT.download_gb + CHAT.disk_gb:.0f} GB free" in text


def test_the_agent_picks_the_stock_tool():
    output = output_of("00", "How many keyboards")
    assert 'count_stock(product="keyboard")' in output
    assert "multiply" not in output
    assert "12" in answer(output)
    assert "4" in answer(output_of("00", "my_question ="))


def test_the_map_links_every_lesson_under_its_title():
    cells = nbformat.read(SOLUTIONS_DIR / "00_start_here.ipynb", as_version=4).cells
    (course_map,) = (cell.source for cell in cells if "## A map of the course" in cell.source)
    for path in SOLUTIONS_DIR.glob("*.ipynb"):
        heading = nbformat.read(path, as_version=4).cells[0].source.splitlines()[0]
        assert f"[{heading.removeprefix('# ')}]({path.name})" in course_map


def test_the_course_has_as_many_lessons_as_the_map_says():
    parts = tomllib.loads((SOLUTIONS_DIR / "lessons.toml").read_text(encoding="utf-8"))["parts"]
    assert sum(len(part["lessons"]) for part in parts) == 30
    assert "thirty lessons" in (SOLUTIONS_DIR / "00_start_here.ipynb").read_text(encoding="utf-8")
