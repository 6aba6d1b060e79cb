"""What lesson 23's prose says about its sample thread and its recorded runs."""

import re

from tests.lessons.saved import output_of, prose_of

ROOM = 6000  # the tokens that the embedded model has for a conversation with tools


def lines_of(code, words):
    return [line for line in output_of("23", code).splitlines() if words in line]


def table(code):
    """Each row's first cell, with the rest of its cells."""
    rows = [re.split(r" {2,}", line.strip()) for line in output_of("23", code).splitlines()[2:]]
    return {first: rest for first, *rest in rows}


def sent_and_saved(code):
    return tuple(int(lines_of(code, words)[0].split()[-1]) for words in ("Tokens sent", "saved"))


def test_the_thread_outgrows_the_model_and_its_cost_grows_faster():
    sizes = {int(n): [int(cell) for cell in row] for n, row in table("def size_after").items()}
    assert sizes[50][0] < ROOM < sizes[100][0]
    assert 90 < sizes[100][1] / sizes[10][1] < 100


def test_each_method_loses_what_the_prose_says():
    assert {method: row[1:] for method, row in table("def report").items()} == {
        "whole thread": ["right", "sent, but missed", "right"],
        "trim": ["right", "not sent", "not sent"],
        "clear": ["right", "sent, but missed", "not sent"],
        "summarise": ["right", "sent, but missed", "not sent"],
    }
    assert "do not know" in lines_of("def quiz", "Which city")[0]
    assert "don't know" in lines_of("trimmed = ", "Which city")[0]
    assert "don't have" in lines_of("trimmed = ", "order 1002?")[0]


def test_only_the_summary_changes_what_is_saved():
    assert sent_and_saved("def quiz") == (288, 16)
    assert sent_and_saved("trimmed = ") == (99, 16)
    assert sent_and_saved("cleared = ") == (233, 16)
    assert sent_and_saved("summarised = ")[1] == 7


def test_a_plain_trim_parts_a_result_from_its_call():
    assert output_of("23", "show(trim_messages").startswith("Tool result")


def test_clearing_keeps_the_words_and_the_calls():
    cell = "show(cleared"
    assert len(lines_of(cell, "Tool call")) == 3 and len(lines_of(cell, "[cleared]")) == 2
    assert lines_of(cell, "Busan") and lines_of(cell, "KR4676")


def test_the_summary_keeps_the_city_and_drops_the_codes():
    assert output_of("23", "show(summarised").startswith("Question")
    (summary,) = lines_of("show(summarised", "Busan")
    assert all(word in summary for word in ("mouse", "keyboard", "card", "warehouse", "courier"))
    assert "KR" not in summary


def test_the_model_invents_the_code_that_the_summary_dropped():
    assert "KR4675" in lines_of("summarised = ", "order 1002?")[0]
    assert "KR6838" in lines_of("def sample_thread", "Order 1002:")[0]
    assert re.findall(r"KR\d+", output_of("23", "show(summarised")) == ["KR4676"]


def test_the_price_is_found_in_the_file_once_its_name_is_known():
    assert ROOM < 7500 < int(output_of("23", "def fetch_price_list").split()[0]) < 8000
    cell = "buyer = "
    assert len(lines_of(cell, "Tool call")) == 2 and not lines_of(cell, "No such file")
    assert len(lines_of(cell, "Saved as the file")) == 1
    assert lines_of(cell, "Part P-617: 92300 won") and "92300" in lines_of(cell, "Answer")[0]
    assert lines_of(cell, "145 tokens in the thread")


def test_a_key_is_replaced_and_a_short_namespace_finds_everybody():
    mina, everybody = output_of("23", "sample_store = ").splitlines()
    assert mina.endswith("['Busan']") and everybody.endswith("['Busan', 'Daegu']")


def test_mina_is_remembered_and_joon_learns_nothing():
    assert "save_memory" in lines_of("def visit", "Tool call")[0]
    mina, joon = '"mina", "Which city', '"joon", "I am Mina'
    assert "recall_memories" in lines_of(mina, "Tool call")[0]
    assert "Busan" in lines_of(mina, "Answer")[0]
    assert lines_of(joon, "Nothing is saved") and not lines_of(joon, "Busan")


def test_the_file_store_remembers_after_it_is_closed():
    assert "Busan" in lines_of("SqliteStore", "Answer")[1]


def test_by_default_a_long_turn_is_dropped_unread():
    default, mended = output_of("23", "long_job = ").splitlines()
    assert "requests: 0" in default and "too long to summarize" in default
    assert "requests: 1" in mended and "scripted summary" in mended
    assert "Do not leave out `trim_tokens_to_summarize=None`" in prose_of("23")
