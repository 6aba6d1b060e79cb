"""Lesson 25's own cells, tried as a job would, and what its prose says about the recorded runs."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx2
import pytest
from langchain_core.tools import ToolException

from tests.lessons.saved import output_of, pasted
from utils import service_fault, service_url
from utils.services import company

CELLS = ("API = ", "class User", "def call_api", "OrderId = ", "def fetch_pages", "def write_key")
VOUCHER = {"name": "send_voucher", "args": {"order_id": "A-1002", "amount": 5000}}


@pytest.fixture
def lesson(monkeypatch):
    monkeypatch.setenv("COURSE_MODEL", "recorded")
    monkeypatch.setattr(company, "writes", [])
    module = pasted("25", *CELLS)
    module.time = SimpleNamespace(sleep=lambda seconds: None)
    return module


def post(lesson, key, amount=5000, user=None, order_id="A-1002"):
    path = f"/orders/{order_id}/vouchers"
    return lesson.call_api(user or lesson.mina, "POST", path, key=key, json={"amount": amount})


def answers_in(output):
    return re.findall(r"(?ms)^Answer +(.*?)^Model", output)


def test_the_company_is_a_stand_in_even_with_live_data(monkeypatch):
    monkeypatch.setenv("COURSE_DATA", "live")
    assert service_url("company").startswith("http://127.0.0.1:")


def test_the_token_is_in_no_request_to_the_model_checkpoint_or_log(lesson, caplog):
    caplog.set_level(logging.DEBUG)
    bad = {"name": "send_voucher", "args": {"order_id": "../staff", "amount": "x"}}
    script, saver = lesson.ScriptedModel(turns=[bad, VOUCHER, "Done."]), lesson.InMemorySaver()
    agent = lesson.create_agent(script, [lesson.send_voucher], checkpointer=saver)
    thread = {"configurable": {"thread_id": "1"}}
    agent.invoke({"messages": [("user", "Go.")]}, thread, context=lesson.mina)
    everything = repr([script.requests, list(saver.list(None)), caplog.text, lesson.mina])
    assert len(company.writes) == 1 and "sample-token" not in everything


@pytest.mark.parametrize("token", ["expired-secret", "pasted-secret\n", "비밀-secret"])
def test_a_bad_token_is_a_tool_error_that_does_not_quote_it(lesson, token):
    with pytest.raises(ToolException) as raised:
        lesson.call_api(lesson.User("mina", lesson.SecretStr(token)), "GET", "/me")
    assert "secret" not in str(raised.value) and raised.value.__context__ is None


@pytest.mark.parametrize("fault", [429, 503, "bad_json", "lost_reply"])
def test_reads_and_keyed_writes_are_retried(lesson, fault):
    with service_fault("company", fault, times=2):
        assert lesson.call_api(lesson.joon, "GET", "/me")["name"] == "joon"
    with service_fault("company", fault, times=2):
        assert post(lesson, "k")["amount"] == 5000
    assert len(company.writes) == 1


def test_a_write_with_no_key_is_tried_once_and_is_not_called_a_failure(lesson):
    with service_fault("company", "lost_reply"), pytest.raises(ToolException, match="may or may"):
        post(lesson, None)
    assert len(company.writes) == 1


def test_every_request_has_a_time_out(lesson, monkeypatch):
    limits = []

    def silent(*arguments, timeout, **options):
        limits.append(timeout)
        raise httpx2.ReadTimeout("silence")

    monkeypatch.setattr(httpx2, "request", silent)
    with pytest.raises(ToolException, match="not working"):
        lesson.call_api(lesson.mina, "GET", "/me")
    assert limits == [10, 10, 10]


def test_a_key_is_one_users_and_for_one_request(lesson):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: post(lesson, "k"), range(4)))
    post(lesson, "k", user=lesson.joon, order_id="A-1001")
    for key, amount in [("k", 6000), ("new", -1), ("new", 50_001)]:
        with pytest.raises(ToolException, match="422"):
            post(lesson, key, amount)
    assert [each["by"] for each in company.writes] == ["mina", "joon"]


def test_two_runs_with_no_checkpointer_and_one_call_id_are_two_writes(lesson):
    script = lesson.ScriptedModel(turns=[VOUCHER | {"id": "call_1"}, "Done."], repeat=True)
    agent = lesson.create_agent(script, [lesson.send_voucher])
    for _ in range(2):
        agent.invoke({"messages": [("user", "Go.")]}, context=lesson.mina)
    assert len(company.writes) == 2


@pytest.mark.parametrize("order_id", ["..", "A-1002/notes", "A-1002?x", "A-1002\n", "A-１００２"])
def test_only_an_order_id_passes_the_schema(lesson, order_id):
    with pytest.raises(ValueError, match="should match pattern"):
        lesson.get_order.tool_call_schema(order_id=order_id)


@pytest.mark.parametrize(
    ("limit", "cut"), [(4, True), (5, True), (6, True), (7, False), (8, False)]
)
def test_a_list_is_cut_only_if_something_is_left(lesson, limit, cut):
    orders, was_cut = lesson.fetch_pages(lesson.mina, "/orders", {"status": "late"}, limit)
    assert (len({order["id"] for order in orders}), was_cut) == (min(limit, 7), cut)


def test_paging_ends_on_an_empty_list_and_on_an_endless_one(lesson):
    with service_fault("company", "empty"):
        assert lesson.fetch_pages(lesson.mina, "/orders", {}, 10) == ([], False)
    lesson.call_api = lambda *_, **__: {"items": [], "next_cursor": "again"}
    assert lesson.fetch_pages(lesson.mina, "/orders", {}, 10) == ([], True)


def test_a_random_key_survives_a_retry_but_not_a_rerun(lesson):
    for _ in range(2):
        with service_fault("company", "lost_reply"):
            post(lesson, str(lesson.uuid4()))
    assert len(company.writes) == 2


def test_mina_gets_her_order_and_joon_does_not():
    output = output_of("25", "show(ask(joon")
    hers, his = answers_in(output)
    assert len(re.findall(r'Tool call +get_order\(order_id="A-1002"\)', output)) == 2
    assert "late" in hers and "late" not in his and "no such record" in output


def test_seven_are_late_and_the_delivered_list_is_cut():
    output = output_of("25", 'status="delivered")')
    assert output.startswith("The list was cut") and re.search("7|seven", answers_in(output)[0])


def test_the_voucher_is_doubled_without_a_key_and_not_with_one():
    assert output_of("25", "def vouchers_sent").strip() == "Vouchers sent: 2"
    output = output_of("25", "Command(resume=yes)")
    assert "Sent a voucher for 5,000 won" in output and output.strip().endswith("Vouchers sent: 1")
    assert re.findall(r"\d", output_of("25", "def crash_once")) == ["1", "2"]


def test_over_http_only_minas_token_gets_her_order():
    output = output_of("25", "misdirected = ")
    assert output.count(": 401") == 2 and "Joon: This user has no such record." in output
    assert "late" in answers_in(output_of("25", "her_tools = "))[0]


def test_the_generated_tools_cost_more_and_make_the_model_ask_for_a_cursor():
    output = output_of("25", 'await measure("by hand"')
    rows = re.findall(r"(\d+) +(True|False)", output)
    assert [right for _, right in rows] == ["True", "True", "True", "False"]
    tokens = [int(count) for count, _ in rows]
    assert tokens[2] > 2 * tokens[0] and tokens[3] < tokens[1]
    assert re.search(r"generated: .*cursor.*\?", output) and "Answer in" not in output


def replies(lesson, monkeypatch, *turns):
    """The service gives these in turn: a status, or that with options. Returns the waits."""
    left, waits = iter(turns), []

    def request(*arguments, **options):
        status, more = turn if isinstance(turn := next(left), tuple) else (turn, {})
        return httpx2.Response(status, **more)

    monkeypatch.setattr(httpx2, "request", request)
    lesson.time = SimpleNamespace(sleep=waits.append)
    return waits


@pytest.mark.parametrize(
    ("turns", "words"),
    [
        ([(409, {"text": "Already refunded"})], r"refused \(409\). Already refunded"),
        ([(422, {"text": "Bad amount for sample-token-mina"})], r"Bad amount for \*\*\*$"),
        ([429, 429, 429], "not working now"),
        ([502, 409, 409], "may or may not"),
        ([502, 401, 401], "may or may not"),
    ],
)
def test_a_write_is_in_doubt_only_if_it_may_have_been_done(lesson, monkeypatch, turns, words):
    replies(lesson, monkeypatch, *turns)
    with pytest.raises(ToolException, match=words):
        post(lesson, "k")


def test_it_waits_as_the_service_asks_within_a_limit(lesson, monkeypatch):
    busy = [(429, {"headers": {"Retry-After": seconds}}) for seconds in ("5", "3600")]
    waits = replies(lesson, monkeypatch, *busy, (200, {"json": 7}))
    assert lesson.call_api(lesson.mina, "GET", "/me") == 7 and waits == [0, 5, 20]


def test_a_redirected_write_is_not_called_refused(lesson, monkeypatch):
    monkeypatch.setattr(httpx2, "request", lambda *_, **__: httpx2.Response(303))
    with pytest.raises(ToolException, match="may or may not"):
        post(lesson, None)


def test_a_filter_in_the_path_is_kept(lesson):
    late = lesson.fetch_pages(lesson.mina, "/orders", {"status": "late"}, 100)
    assert late == lesson.fetch_pages(lesson.mina, "/orders?status=late", {}, 100)
    assert late != lesson.fetch_pages(lesson.mina, "/orders", {}, 100)


def test_a_filter_that_was_not_given_is_not_sent(lesson, monkeypatch):
    def echo(method, url, **options):
        return httpx2.Response(200, json={"items": url.params.multi_items(), "next_cursor": None})

    monkeypatch.setattr(httpx2, "request", echo)
    sent, _ = lesson.fetch_pages(lesson.mina, "/rooms", {"wing": None, "floor": 0}, 10)
    assert sent == [["floor", "0"]]
