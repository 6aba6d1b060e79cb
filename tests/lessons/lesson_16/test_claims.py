"""What lesson 16's prose says about its server and its recorded answers."""

from tests.lessons.saved import output_of


def test_a_tool_error_arrives_whole_and_a_bug_is_masked():
    refused, crashed, logged = output_of("16", "crashed = ").strip().splitlines()
    assert "We stock" in refused and "piano" not in crashed and logged.endswith("True")


def test_the_agent_answers_from_the_server():
    steps, answer = output_of("16", "agent = create_agent(model, [tools").split("\nAnswer")
    assert "Tool result  laptop: 4 units" in steps and "4 laptops" in answer
    steps, answer = output_of("16", "my_question = ").split("\nAnswer")
    assert "Tool result  keyboard: 120,000 won" in steps and "120,000 won" in answer
