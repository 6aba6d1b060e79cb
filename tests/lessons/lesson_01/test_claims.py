from langchain_core.tools import tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from tests.lessons.saved import output_of, pasted


def choices(code):
    return [row.split("?")[-1].strip() for row in output_of("01", code).splitlines()[2:]]


def test_the_discount_and_the_misread_percentage():
    assert output_of("01", 'invoke({"price": 10_000, "percent": 20})') == "8000"
    assert output_of("01", '"percent": 0.2') == "9980"


def test_vague_words_mislead_the_model_and_clear_ones_do_not():
    assert choices("show_choices(vague_tools)") == ["lookup_a", "lookup_a"]
    assert choices("show_choices(clear_tools)") == ["get_price", "count_stock"]


def test_with_vague_words_it_understands_the_question_and_takes_the_wrong_tool():
    thought, call = output_of("01", "bind_tools(vague_tools)").split("\nTool call")
    assert "mice left" in thought.partition("Goal:")[2] and 'lookup_a(product="mouse")' in call


def test_the_closing_question_gets_the_right_call():
    output = output_of("01", "my_question =")
    assert "Tool call  calculate_discount(price=120000, percent=15)" in output
    assert output.startswith("Thought") and "Tool result" not in output


def test_the_answers_to_check_yourself():
    lesson = pasted("01", "def calculate_discount", "def pts_v2", tool=tool, show=print)
    assert lesson.calculate_discount.invoke({"price": 10_000, "percent": 0.2}) == 9980
    assert "pts_v2" not in str(convert_to_openai_tool(lesson.pts_v2))
