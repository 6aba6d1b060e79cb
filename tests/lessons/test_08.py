from tests.lessons.saved import output_of


def test_each_step_improves_the_search():
    steps = ["report(search, plain_index)", "report(search, index)", "report(hybrid_search"]
    plain, headed, hybrid = (int(output_of("08", step).split()[0]) for step in steps)
    assert plain < headed < hybrid == 8


def test_the_exchange_rule_comes_top_in_both_languages():
    top = "".join(output_of("08", "Can I swap it").splitlines()[:2])
    assert "exchange" in top and "교환" in top


def test_the_threshold_parts_relevant_from_unrelated():
    lines = output_of("08", "Is there a warranty?").splitlines()
    assert [float(line.split()[0]) >= 0.35 for line in lines] == [True, True, False]
    direct = output_of("08", "def search_policy").splitlines()
    assert "3 business days" in direct[0] and "Nothing found" in direct[-1]


def test_the_retriever_gives_the_korean_deadline_first():
    assert "7일" in output_of("08", "class PolicyRetriever").split(",")[0]


def test_the_model_answers_from_the_policy():
    before, _, answer = output_of("08", "show(ask(").partition("\nAnswer")
    assert "search_policy" in before and "within 7 days" in before
    assert "7 days" in answer
