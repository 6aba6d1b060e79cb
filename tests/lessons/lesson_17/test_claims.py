"""What lesson 17's prose says about its tests and its recorded evaluation."""

from tests.lessons.saved import output_of


def row(version, words):
    (line,) = [x for x in output_of("17", f"{version} = evaluate").splitlines() if words in x]
    return line


def test_each_fault_is_caught_and_the_right_versions_pass():
    assert "FAILED test_boundary" in output_of("17", "def run_tests")
    assert "FAILED test_result_reaches" in output_of("17", "def build_miswired")
    assert "FAILED" not in output_of("17", "def can_refund_fixed")
    assert "FAILED" not in output_of("17", "def test_no_call_ends_the_run")


def test_the_vague_descriptions_fail_in_two_ways():
    assert output_of("17", "vague = evaluate").count("no call") == 2  # thanks, and a greeting
    assert "check_item" in row("vague", "Check the price")
    assert "lookup_item" in row("vague", "been delivered")
    assert row("vague", "노트북").split()[-2:] == ["True", "False"]
    assert row("vague", "keyboards left").split()[-3:] == ["'keyboards'}", "True", "False"]
    assert row("vague", "sold out").split()[-2:] == ["True", "True"]


def test_the_good_descriptions_leave_no_failure():
    assert "'laptop'" in row("good", "노트북")
    assert "False" not in output_of("17", "good = evaluate")


def test_the_scores_and_the_sign_test():
    vague, good = output_of("17", "plt.subplots").splitlines()[:2]
    assert "right tool 8, right call 6," in vague and "right call 10," in good
    sign_test = output_of("17", "tosses = ")
    assert "gained 4 and lost 0" in sign_test and " 12%" in sign_test


def test_in_is_wrong_three_times_and_the_scorer_fails_four_staged_runs():
    rows = output_of("17", "def mentions").splitlines()[2:]
    assert [row.split()[-2:] for row in rows] == [["True", "False"]] * 2 + [["False", "True"]]
    staged = output_of("17", "scripts = ")
    assert staged.startswith("right:\n    passed") and staged.count("passed") == 1


def test_the_recorded_model_passes_every_whole_run():
    assert output_of("17", "today = ").count("3 of 3") == 3


def test_the_gate_passes_today_and_stops_the_version_with_no_memory():
    output = output_of("17", "proposed = ")
    assert "today's version: []" in output and "path []" in output
    assert "proposal: ['two turns: fell from 100% to 0%']" in output


def test_the_judge_misses_only_the_invented_promise():
    output = output_of("17", "LABELLED = ")
    (miss,) = [line for line in output.splitlines() if line.split()[-2:] == ["False", "True"]]
    assert "tomorrow" in miss and "caught: 3 of 4" in output and "passed: 4 of 4" in output
