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


def test_the_vague_descriptions_fail_in_three_ways():
    for words in ("mouse cost", "노트북", "laptops are in stock"):
        assert "no call" in row("vague", words)
    for words in ("Check the price", "Where is order"):
        assert "check_item" in row("vague", words)
    assert row("vague", "keyboards left").split()[-3:] == ["'keyboards'}", "True", "False"]


def test_the_good_descriptions_leave_one_failure():
    assert "lookup_item" in row("good", "Check the price")
    assert "'laptop'" in row("good", "노트북")
    assert "laptops are in stock" in row("good", "False") and "no call" in row("good", "False")


def test_the_scores_and_the_sign_test():
    vague, good = output_of("17", "plt.subplots").splitlines()[:2]
    assert "right call 4," in vague and "right call 9," in good
    sign_test = output_of("17", "tosses = ")
    assert "gained 5 and lost 0" in sign_test and " 6%" in sign_test
