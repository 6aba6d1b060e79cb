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


def test_the_failures_that_the_prose_reads():
    assert "check_item" in row("vague", "Check the price")
    assert "lookup_item" in row("good", "Check the price")
    assert "lookup_item" in row("good", "Look up")
    assert "no call" in row("good", "keyboards left")
    assert "no call" not in row("vague", "keyboards left")
    assert "'notebook'" in row("good", "노트북")


def test_the_scores_and_the_sign_test():
    vague, good = output_of("17", "plt.subplots").splitlines()[:2]
    assert "right call 4," in vague and "right call 7," in good
    assert "25%" in output_of("17", "tosses = ")
