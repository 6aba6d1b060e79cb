from tests.lessons.saved import output_of


def choices(code):
    return [row.split("?")[-1].strip() for row in output_of("01", code).splitlines()[2:]]


def test_the_discount_and_the_misread_percentage():
    assert output_of("01", 'invoke({"price": 10_000, "percent": 20})') == "8000"
    assert output_of("01", '"percent": 0.2') == "9980"


def test_vague_words_mislead_the_model_and_clear_ones_do_not():
    assert choices("show_choices(vague_tools)") != ["lookup_a", "lookup_b"]
    assert choices("show_choices(clear_tools)") == ["get_price", "count_stock"]


def test_the_closing_question_gets_the_right_call():
    assert "calculate_discount(price=120000, percent=15" in output_of("01", "my_question =")
