import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from utils.blanking import BEGIN, END, PLACEHOLDER, blank_source
from utils.settings import CourseError


def test_an_answer_in_a_function_becomes_a_placeholder():
    source = f"def f():\n    {BEGIN}\n    return 1\n    {END}\n\nf"
    assert blank_source(source) == f"def f():\n    {PLACEHOLDER}\n\nf"


def test_starter_lines_keep_their_own_and_the_comments_indentation():
    starter = "    # STARTER: if x:\n    # STARTER:     y = 1\n    # STARTER:\n"
    source = f"def f():\n    {BEGIN}\n    y = 2\n{starter}    {END}"
    assert blank_source(source) == "def f():\n    if x:\n        y = 1\n"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (f"{BEGIN}\nx = 1\n{END}", "needs a line such as"),
        (f"{BEGIN}\nx = 1", "has no '### END SOLUTION'"),
        (f"x = 1\n{END}", "out of place"),
        (f"{BEGIN}\n{BEGIN}\n{END}", "out of place"),
        ("# STARTER: x = ...", "out of place"),
        ("## Begin solution\nx = 1\n## End solution", "misspelt"),
    ],
)
def test_markers_that_would_leak_an_answer_or_stop_run_all_are_refused(source, words):
    with pytest.raises(CourseError, match=words):
        blank_source(source)


lines = st.lists(st.text("abc =#\t한", max_size=12), max_size=4)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(lines, lines, lines)
def test_only_the_answer_changes(before, answer, after):
    source = "\n".join([*before, BEGIN, *answer, "# STARTER: x = ...", END, *after])
    assert blank_source(source) == "\n".join([*before, "x = ...", *after])
