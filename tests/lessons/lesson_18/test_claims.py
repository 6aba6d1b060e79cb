"""What lesson 18's prose says about its recorded answers."""

import asyncio

from httpx2 import ASGITransport, AsyncClient
from langchain.agents import create_agent

from tests.lessons.saved import code_cells, output_of, pasted
from utils import ScriptedModel
from utils.tools import search_products


def test_the_stream_carries_the_same_answer_as_the_plain_route():
    answer, done = output_of("18", "def events_of").splitlines()
    assert f"'answer': {answer!r}" in done
    assert "35,000" in answer and answer in output_of("18", "connect(tiny_app)")


def test_both_examples_are_right_and_the_korean_one_is_answered_in_korean():
    korean, policy = output_of("18", "마우스 가격은").strip().split("\n\n")
    assert korean.count("call:") == 1 and "35,000원" in korean.split("assistant:")[-1]
    passages, answer = policy.split("tool:")[1].split("assistant:")
    assert "7 days" in answer
    assert len(passages.strip().splitlines()) == answer.count(". ") + 1 == 7


def test_a_refund_waits_and_is_paid_after_a_restart():
    assert "[waiting]" in output_of("18", "waiting = ")
    paid = output_of("18", "connect(create_app(database=database))")
    assert "tool: Refunded 35,000 won" in paid
    assert "35,000 won has been refunded" in paid.split("assistant:")[-1]


def test_the_model_does_not_report_an_unpaid_refund_as_paid():
    assert "already refunded" in output_of("18", "again = ").split("assistant:")[-1]
    assert "not approved" in output_of("18", "unwanted = ").split("assistant:")[-1]


def test_an_edited_refund_is_reported_as_it_was_paid():
    run, answer = output_of("18", "too_much = ").split("assistant:")
    assert "'amount': 35000" in run and "Refunded 20,000 won" in run
    assert "20,000 won were refunded" in answer


def test_two_posts_lose_an_exchange_until_the_route_makes_them_take_turns():
    careless, careful = (output_of("18", f"ask_twice({n}_app)") for n in ("careless", "careful"))
    assert [line[:3] for line in careless.splitlines()[:2]] == ["200", "200"]
    assert [line[:3] for line in careful.splitlines()[:2]] == ["200", "409"]
    assert careless.endswith("thread: 1\n") and careful.endswith("thread: 1\n")


def test_the_careful_route_serves_other_threads_and_outlives_a_failure():
    async def take_turn(thread_id, text):
        await asyncio.sleep(0.01)
        return {"answer": 1 / len(text.strip())}

    (cell,) = [cell for cell in code_cells("18") if "busy = set()" in cell.source]
    lesson = pasted(
        "18",
        "class Message",
        create_agent=create_agent,
        model=ScriptedModel(turns=[]),
        search_products=search_products,
    )
    lesson.take_turn = take_turn
    exec(cell.source.removesuffix("await ask_twice(careful_app)"), vars(lesson))

    async def statuses(*posts):
        transport = ASGITransport(lesson.careful_app, raise_app_exceptions=False)
        async with AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            sent = [client.post(f"/threads/{to}", json={"text": text}) for to, text in posts]
            return [response.status_code for response in await asyncio.gather(*sent)]

    assert asyncio.run(statuses(("a", " "), ("b", "x"), ("b", "y"))) == [500, 200, 409]
    assert asyncio.run(statuses(("a", "x"), ("b", "y"))) == [200, 200]
