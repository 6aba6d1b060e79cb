"""What lesson 14's prose says about its recorded answers."""

from tests.lessons.saved import output_of


def test_an_outage_is_passed_on_without_its_details_or_an_invented_count():
    output = output_of("14", "show(run(model, [errors]))")
    assert "Tool error" in output and "db-7" not in output and "shop_admin" not in output
    assert not any(letter.isdigit() for letter in output.split("Answer")[-1].splitlines()[0])


def test_the_model_never_hears_of_a_brief_outage():
    output = output_of("14", "result = run(model, [errors, retry])")
    assert output.count("Tool call") == 1 and "Tool error" not in output
    assert "4 laptops" in output.split("Answer")[-1]


def test_the_fallback_answers_after_two_attempts_at_each_step():
    output = output_of("14", "overloaded = ")
    assert "4 laptops" in output and "SmolLM2" in output and output.strip().endswith(": 4")


def test_far_more_tokens_go_in_than_come_out():
    rows = [row.split() for row in output_of("14", "usage = ").strip().splitlines()[2:]]
    assert len(rows) == 2 and all(int(read) > 10 * int(written) for read, written in rows)
