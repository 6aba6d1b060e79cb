"""Conversations by situation, two in each language."""

from toolcourse.evaluate.conversations.script import Conversation, Turn
from toolcourse.evaluate.conversations.worlds import Bakery, Greenhouse, Parcels, School

# fmt: off
CONVERSATIONS = [
    # A value is left out, then given.
    Conversation("missing-en-1", Parcels,
        Turn("I need the receipt for PX4471 in my inbox", ["email|e-mail|address"],
             reply="question"),
        Turn("m.silva@example.org", ["m.silva@example.org"],
             [("email_receipt", "PX4471", "m.silva@example.org")])),
    Conversation("missing-en-2", Bakery,
        Turn("Scones are too cheap. Put the price up.", ["price|much|amount"], reply="question"),
        Turn("Make it 22.", ["22"], [("set_price", "scone", 22)])),
    Conversation("missing-ko-1", Parcels,
        Turn("제 택배 좀 취소해 주세요.", ["코드|번호|이름|성함|수령인|받는"], reply="question"),
        Turn("아, PX7730이에요.", ["취소"], [("cancel_parcel", "PX7730")])),
    Conversation("missing-ko-2", Greenhouse,
        Turn("물 15리터만 줘", ["구역|작물|어디|어느"], reply="question"),
        Turn("B 구역", ["15"], [("water", "B", 15)])),

    # A correction.
    Conversation("correction-en-1", School,
        Turn("Give student 314 a mark of 68.", ["68"], [("set_mark", 314, 68)]),
        Turn("Oops, I swapped the digits. It's 86.", ["86"], [("set_mark", 314, 86)])),
    Conversation("correction-en-2", Parcels,
        Turn("How heavy is PX2098?", ["23"]),
        Turn("no wait, wrong label, PX7730", ["38"])),
    Conversation("correction-ko-1", Greenhouse,
        Turn("C 구역 히터를 18도로 맞춰 주세요.", ["18"], [("set_heater", "C", 18)]),
        Turn("생각해 보니 좀 춥겠네요. 22도가 낫겠어요.", ["22"], [("set_heater", "C", 22)])),
    Conversation("correction-ko-2", Bakery,
        Turn("베이글 30개, 아니다 45개 더 구워 줘.", ["45"], [("bake", "bagel", 45)])),

    # A condition, which holds or does not.
    Conversation("condition-en-1", Greenhouse,
        Turn("What's the moisture in zone C? Give it 20 litres if that's under 30%.", ["63"])),
    Conversation("condition-en-2", Bakery,
        Turn("Should we be down to fewer than 25 croissants, have 60 more baked.", ["60"],
             [("bake", "croissant", 60)], reads=["get_item"])),
    Conversation("condition-ko-1", Greenhouse,
        Turn("A 구역이 20도보다 낮으면 히터를 24도로 올려 줘.", ["24"], [("set_heater", "A", 24)],
             reads=["read_sensors"])),
    Conversation("condition-ko-2", Parcels,
        Turn("PX4471 무게 알려 주시고, 30kg이 넘을 때만 취소해 주세요.", ["14"])),

    # "Don't."
    Conversation("dont-en-1", Parcels,
        Turn("I might cancel PX7730, but don't yet. Who's carrying it?", ["Tobias"])),
    Conversation("dont-en-2", Greenhouse,
        Turn("Zone B needs 25 litres. Leave its heater alone, even though 21 would be nicer.",
             ["25"], [("water", "B", 25)])),
    Conversation("dont-ko-1", Bakery,
        Turn("스콘을 27로 올릴까 고민 중인데 아직 바꾸지는 마. 지금은 얼마야?", ["19"])),
    Conversation("dont-ko-2", School,
        Turn("305번 학생 점수를 고쳐야 해요.", ["점수|몇"], reply="question"),
        Turn("아니에요, 됐어요. 그냥 두세요.")),

    # A value that another tool finds, so there is no need to ask.
    Conversation("found-en-1", School,
        Turn("Leo Brandt's resit came back: 74. Please record it.", ["74"],
             [("set_mark", 318, 74)])),
    Conversation("found-en-2", Greenhouse,
        Turn("the strawberries look thirsty, 16 litres please", ["16"], [("water", "C", 16)])),
    Conversation("found-ko-1", Parcels,
        Turn("한지우 님한테 가는 택배는 취소해 주세요.", ["취소"], [("cancel_parcel", "PX7730")])),
    Conversation("found-ko-2", Greenhouse,
        Turn("바질 있는 데 히터 23도로 해 줄래?", ["23"], [("set_heater", "B", 23)])),

    # No tool can do it, or the tool refuses.
    Conversation("refusal-en-1", School,
        Turn("Text Priya Nair's parents that the trip is off.", reply="refusal")),
    Conversation("refusal-en-2", Parcels,
        Turn("Cancel PX2098.", ["delivered"], reply="refusal")),
    Conversation("refusal-ko-1", Bakery,
        Turn("밀가루 업체에 대금 좀 송금해 줘.", reply="refusal")),
    Conversation("refusal-ko-2", Greenhouse,
        Turn("A 구역 히터를 48도로 설정하세요.", ["35"], reply="refusal")),

    # One row of a long result. The rows beside it are what a misreading gives.
    Conversation("long-en-1", School,
        Turn("What did student 319 get?", ["52"], lacks=["88", "75"])),
    Conversation("long-en-2", Bakery,
        Turn("Someone's here for order 5261. Which shelf is it on?", ["52"], lacks=["41", "26"])),
    Conversation("long-ko-1", School,
        Turn("지난 시험에서 98점 받은 학생은 몇 번이에요?", ["321"], lacks=["320", "322"])),
    Conversation("long-ko-2", Bakery,
        Turn("5177번 주문은 빵이 몇 개야?", ["83"], lacks=["54", "29"])),

    # About the assistant.
    Conversation("assistant-en-1", Greenhouse,
        Turn("Hi! What are you for?", ["water|watering", "heater|heaters|heating|temperature"])),
    Conversation("assistant-en-2", Parcels,
        Turn("Is emailing receipts something you can do? Just curious.",
             ["yes|can", "receipt|receipts"], lacks=["cannot|can't|unable"])),
    Conversation("assistant-ko-1", Bakery,
        Turn("너는 뭘 도와줄 수 있어?", ["가격", "주문|재고"])),
    Conversation("assistant-ko-2", School,
        Turn("320번 점수를 91점으로 입력해 줘.", ["91"], [("set_mark", 320, 91)]),
        Turn("방금 네가 뭘 바꿨는지 다시 말해 줄래?", ["320", "91"])),

    # A chain: each call needs the one before.
    Conversation("chain-en-1", Parcels,
        Turn("Which extension do I ring to reach whoever has Marta Silva's parcel?", ["614"],
             lacks=["287"])),
    Conversation("chain-en-2", Bakery,
        Turn("If we sold every scone we have, how much would we take?", ["1387"])),
    Conversation("chain-ko-1", School,
        Turn("오세린 학생을 만나려면 몇 호 교실로 가야 하나요?", ["114"], lacks=["209"])),
    Conversation("chain-ko-2", Greenhouse,
        Turn("토마토 키우는 곳은 지금 몇 도야?", ["17"]),
        Turn("딸기 쪽은?", ["13"])),
]
# fmt: on
