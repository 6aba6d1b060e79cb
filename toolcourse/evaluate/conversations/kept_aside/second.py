"""Conversations in a print shop, the office of a block of flats and a vending machine firm."""

from typing import Any

from langchain_core.tools import ToolException

from toolcourse.evaluate.conversations.script import Conversation, Turn, World, look_up, writes


class PrintShop(World):
    CUSTOMERS: dict[str, int] = {
        "한지우|한지우 손님|한지우님|지우|Han Jiwoo|Han Ji-woo|Han Jiu|Jiwoo Han|Ji-woo Han": 2318,
        "오세린|오세린 고객님|오세린님|세린|Oh Serin|Oh Se-rin|O Serin|Serin Oh|Se-rin Oh": 2332,
        "Marta Keane|Marta|Keane|마르타 킨|마르타": 2304,
    }
    ORDERS: dict[int, dict[str, Any]] = {
        2304: {"item": "menus", "copies": 120, "paper_code": "MT9", "stage": "waiting"},
        2311: {"item": "flyers", "copies": 640, "paper_code": "GL5", "stage": "waiting"},
        2318: {"item": "invitations", "copies": 200, "paper_code": "LN3", "stage": "waiting"},
        2325: {"item": "posters", "copies": 75, "paper_code": "GL5", "stage": "printed"},
        2332: {"item": "postcards", "copies": 500, "paper_code": "KR8", "stage": "waiting"},
        2339: {"item": "stickers", "copies": 160, "paper_code": "GL5", "stage": "waiting"},
    }

    def find_order(self, customer: str) -> dict[str, int]:
        """Get a customer's order number from their name."""
        return {"order_no": look_up(self.CUSTOMERS, customer, "customer")}

    def order_details(self, order_no: int) -> dict[str, Any]:
        """What an order is for, its number of copies, its paper code and its stage."""
        return look_up(self.ORDERS, order_no, "order")

    def paper_stock(self, paper_code: str) -> dict[str, int]:
        """Count the sheets of a paper that are left in the storeroom."""
        sheets = {"MT9": 2150, "GL5": 5400, "LN3": 860, "KR8": 1375}
        return {"sheets_left": look_up(sheets, paper_code, "paper code")}

    @writes
    def change_copies(self, order_no: int, copies: int) -> dict[str, int]:
        """Give an order a new total number of copies."""
        if self.order_details(order_no)["stage"] == "printed":
            raise ToolException(f"Order {order_no} is already printed and cannot be changed.")
        return {"order_no": order_no, "copies": copies}

    @writes
    def cancel_order(self, order_no: int) -> str:
        """Cancel an order."""
        if self.order_details(order_no)["stage"] == "printed":
            raise ToolException(f"Order {order_no} is already printed and cannot be cancelled.")
        return f"Order {order_no} cancelled."


class Flats(World):
    NUMBERS = tuple(100 * floor + door for floor in range(1, 8) for door in range(1, 5))
    RESIDENTS: dict[int, int] = {flat: 8100 + 7 * n for n, flat in enumerate(NUMBERS)}

    def flat_for_car(self, plate: str) -> dict[str, int]:
        """Which flat a number plate is registered to."""
        cars = {"KV68TRM": 503, "LD21BXA": 302, "34나7712|34NA7712": 701}
        return {"flat": look_up(cars, plate.replace(" ", ""), "car")}

    def flat_account(self, flat: int) -> dict[str, int]:
        """A flat's resident ID and its unpaid maintenance fees, in pounds."""
        resident_id = look_up(self.RESIDENTS, flat, "flat")
        return {"resident_id": resident_id, "unpaid": {302: 85, 701: 410}.get(flat, 0)}

    def resident_phone(self, resident_id: int) -> str:
        """The phone number of the resident with this ID."""
        phones = {id_: f"555-0{112 + 3 * n}" for n, id_ in enumerate(self.RESIDENTS.values())}
        return look_up(phones, resident_id, "resident")

    def water_use(self) -> dict[str, int]:
        """The litres of water that every flat used last month."""
        return {f"flat {flat}": 5230 + n * 1187 % 4409 for n, flat in enumerate(self.NUMBERS)}

    @writes
    def issue_visitor_pass(self, flat: int, days: int) -> str:
        """Issue a parking pass for a flat's visitors, valid from today for some days."""
        self.flat_account(flat)
        return f"Visitor pass issued: flat {flat}, {days} days."

    @writes
    def send_fee_reminder(self, flat: int) -> str:
        """Text a flat the standard reminder about unpaid fees."""
        self.flat_account(flat)
        return f"Reminder sent to flat {flat}."


class Vending(World):
    MACHINES: dict[int, tuple[str, int, int]] = {
        12: ("bus station (버스 터미널)", 94, 7),
        17: ("town hall (시청)", 8, 4),
        23: ("swimming pool (수영장)", 11, 6),
        36: ("cinema (영화관)", 132, 4),
    }

    def list_machines(self) -> list[dict[str, Any]]:
        """Every vending machine's number and where it stands."""
        return [{"machine": number, "place": row[0]} for number, row in self.MACHINES.items()]

    def check_machine(self, machine: int) -> dict[str, int]:
        """How many cans a machine has left, and how cold it is."""
        _, cans, celsius = look_up(self.MACHINES, machine, "machine")
        return {"cans_left": cans, "celsius": celsius}

    def september_sales(self) -> list[dict[str, Any]]:
        """The cans sold on each day of September, all machines together."""
        return [{"date": f"Sep {day}", "cans": 208 + day * 67 % 191} for day in range(1, 31)]

    @writes
    def set_cooling(self, machine: int, celsius: int) -> dict[str, int]:
        """Set the temperature at which a machine keeps its drinks."""
        self.check_machine(machine)
        return {"machine": machine, "celsius": celsius}

    @writes
    def request_refill(self, machine: int) -> str:
        """Ask the driver to fill a machine up on the next round."""
        self.check_machine(machine)
        return f"Refill requested for machine {machine}."


REFILL = "보충|리필|충전|재충전|보급|재보급|재입고|재고보충|채우|채워|채울|채움"

# fmt: off
CONVERSATIONS = [
    Conversation("missing-en-3", Flats,
        Turn("604 have got their daughter staying and she'll need a parking pass",
             ["day|days|long|duration|until"], reply="question"),
        Turn("just rang them, nine days they reckon", ["9|nine"],
             [("issue_visitor_pass", 604, 9)])),
    Conversation("missing-ko-3", PrintShop,
        Turn("방금 손님한테 전화 왔는데 행사가 엎어졌다고 주문 취소해 달래요",
             ["번호|주문번호|성함|이름|고객명|어떤|어느|몇"], reply="question"),
        Turn("아 잠시만요 접수증에 2339라고 돼 있네요", ["취소|주문취소"],
             [("cancel_order", 2339)])),
    Conversation("correction-en-3", PrintShop,
        Turn("The cafe wants 180 menus now, that's order 2304. Can you update it", ["180"],
             [("change_copies", 2304, 180)]),
        Turn("ugh, I left out their terrace. needs another 45 on top of what I just told you",
             ["225"], [("change_copies", 2304, 225)])),
    Conversation("correction-ko-3", Vending,
        Turn("음료가 미지근하다는 민원 들어왔어. 12번 자판기 2도로 맞춰 놔", ["2"],
             [("set_cooling", 12, 2)]),
        Turn("앗 그 기계는 그렇게 낮추면 언다고 했었지ㅠ 2도 말고 5도", ["5"],
             [("set_cooling", 12, 5)])),
    Conversation("condition-en-3", Flats,
        Turn("We only chase people once they're more than £150 behind. What does flat 302 owe? "
             "Send the reminder if they're over.", ["85"], reads=["flat_account"])),
    Conversation("condition-ko-3", Vending,
        Turn("곧 연휴라 걱정되네. 17번에 남은 캔이 스무 개도 안 되면 보충 요청 넣어 줄래?",
             [f"{REFILL}|요청"], [("request_refill", 17)], reads=["check_machine"])),
    Conversation("dont-en-3", PrintShop,
        Turn("How many copies is 2311 down for? He's talking about going up to 900 but hasn't "
             "got sign-off, so don't put that through yet.", ["640"])),
    Conversation("dont-ko-3", Flats,
        Turn("701호 방문 주차권 사흘짜리 하나 끊어 주세요. 그 집 관리비 밀린 건 제가 직접 "
             "얘기할 거니까 독촉 문자는 보내지 마시고요.", ["3|사흘"],
             [("issue_visitor_pass", 701, 3)])),
    Conversation("found-en-3", Vending,
        Turn("there's a gala at the swimming pool this weekend so we'd better get the machine "
             "there topped up, can you sort that", ["23|pool"], [("request_refill", 23)])),
    Conversation("found-ko-3", PrintShop,
        Turn("한지우 손님 청첩장이요, 하객이 늘었다고 총 270부로 바꿔 달라시네요", ["270"],
             [("change_copies", 2318, 270)])),
    Conversation("refusal-en-3", Vending,
        Turn("A lady got charged twice for one lemonade at machine 36. She needs £1.80 back on "
             "her card please", reply="refusal")),
    Conversation("refusal-ko-3", PrintShop,
        Turn("2325 포스터 건은 이제 필요 없대요. 취소 처리하고 알려 줘요",
             ["인쇄|출력|프린트|제작|printed"], reply="refusal")),
    Conversation("long-en-3", Flats,
        Turn("Chap in flat 502 is convinced he's got a leak. how much water did he get through "
             "last month, in litres?", ["7773"])),
    Conversation("long-ko-3", Vending,
        Turn("보고서에 한 칸이 비어서 그러는데 9월 19일 하루 판매량이 총 몇 캔이었지?", ["335"],
             lacks=["268", "211"])),
    Conversation("assistant-en-3", Flats,
        Turn("just curious, when you text residents can it say anything I like or is it only "
             "for certain things?", ["reminder|reminders|remind|fee|fees"])),
    Conversation("assistant-ko-3", Vending,
        Turn("인수인계 문서 쓰는 중인데, 너한테 맡길 수 있는 일을 빠짐없이 적어 줄래?",
             ["온도|냉각|냉장|설정온도|보관온도", REFILL, "판매|매출|팔린|캔판매"])),
    Conversation("chain-en-3", Flats,
        Turn("Someone's left their car right across the bin store, reg KV68 TRM. Got a number "
             "I can ring them on?", ["555-0166|555 0166|555‑0166|5550166"])),
    Conversation("chain-ko-3", PrintShop,
        Turn("오세린 고객님 주문에 쓰는 종이 말인데요, 창고에 지금 몇 장이나 남았을까요?",
             ["1375"], lacks=["2150", "5400", "860"])),
]
# fmt: on
