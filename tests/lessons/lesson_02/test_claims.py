import pytest
from pydantic import BaseModel, ValidationError

from tests.lessons.saved import output_of


def test_coercion_is_as_the_prose_says():
    rows = [" ".join(row.split()) for row in output_of("02", "class Count").splitlines()[2:]]
    assert rows[:3] == ["'3' becomes 3", "3.0 becomes 3", "True becomes 1"]
    assert [row.split()[1] for row in rows[3:]] == ["refused:"] * 4


def test_the_model_turns_a_country_into_its_code():
    output = output_of("02", "in the United States")
    assert 'Tool call  convert_temperature(celsius=35, country="US")' in output
    assert "Result: 95 degrees Fahrenheit" in output


def test_the_closing_question_gets_the_right_price():
    assert "Result: 24500" in output_of("02", "my_question =")


def test_a_field_that_may_be_none_is_still_required():
    class Label(BaseModel):
        note: str | None

    with pytest.raises(ValidationError, match="Field required"):
        Label()
