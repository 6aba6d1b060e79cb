from tests.lessons.saved import output_of


def test_a_class_without_a_schema_validates_nothing():
    assert output_of("03", "class DoubleTool") == "'2121'"


def test_the_failure_reaches_the_model_and_it_makes_up_no_weather():
    steps, answer = output_of("03", "What is the weather in Jeju?").split("\nAnswer")
    assert "Tool error  No weather for Jeju." in steps and steps.count("Tool call") == 1
    assert "Check: Jeju is not a known city" in steps
    assert "Jeju" in answer and "not a known city" in answer
    assert not any(word in answer for word in ("°", "degrees", "sunny", "clear", "cloudy", "rainy"))


def test_all_three_questions_go_out_before_a_reply_arrives():
    first_words = [line.split()[0] for line in output_of("03", "asyncio.gather(").splitlines()[:4]]
    assert first_words == ["Asking", "Asking", "Asking", "A"]


def test_the_answer_is_in_the_configured_unit():
    answer = output_of("03", "my_weather = ").split("\nAnswer")[1]
    assert "68" in answer
    assert answer.endswith("['Busan']")
