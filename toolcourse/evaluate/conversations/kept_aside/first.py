"""Conversations at a dry cleaner's, a swimming school and a dental clinic's stockroom."""

from typing import Any, Literal

from langchain_core.tools import ToolException

from toolcourse.evaluate.conversations.script import Conversation, Turn, World, look_up, writes

Row = dict[str, Any]
Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]


class DryCleaner(World):
    def __init__(self) -> None:
        self.customers = {
            "helen marsh|helen|marsh|mrs marsh|mrs. marsh|헬렌 마시": 5108,
            "tom okafor|tom|okafor|mr okafor|mr. okafor|톰 오카포": 5123,
            "박지훈|박지훈 님|박지훈님|지훈|park jihoon|jihoon park|park ji-hoon": 5137,
            "오수진|오수진 님|오수진님|수진|oh sujin|sujin oh|oh su-jin": 5164,
        }
        self.tickets: dict[int, Row] = {
            5108: {"garment": "coat", "pieces": 1, "stage": "ready", "pickup": "Tuesday"},
            5123: {"garment": "shirt", "pieces": 7, "stage": "waiting", "pickup": "Thursday"},
            5137: {"garment": "suit", "pieces": 2, "stage": "cleaning", "pickup": "Friday"},
            5164: {"garment": "dress", "pieces": 3, "stage": "waiting", "pickup": "Wednesday"},
            5170: {"garment": "duvet", "pieces": 1, "stage": "cleaning", "pickup": "Saturday"},
            5182: {"garment": "jacket", "pieces": 2, "stage": "waiting", "pickup": "Monday"},
        }

    def find_ticket(self, customer: str) -> Row:
        """Find the number of a customer's open ticket by the customer's name."""
        return {"customer": customer, "ticket": look_up(self.customers, customer, "customer")}

    def get_ticket(self, ticket: int) -> Row:
        """Get a ticket's garments, pickup day and stage (waiting, cleaning or ready)."""
        return {"ticket": ticket, **look_up(self.tickets, ticket, "ticket")}

    @writes
    def set_pickup_day(self, ticket: int, day: Weekday) -> str:
        """Set the day on which the customer picks up a ticket."""
        look_up(self.tickets, ticket, "ticket")["pickup"] = day
        return f"Pickup for ticket {ticket} set to {day}."

    @writes
    def cancel_ticket(self, ticket: int) -> str:
        """Cancel a ticket."""
        row = look_up(self.tickets, ticket, "ticket")
        if row["stage"] in ("cleaning", "ready"):
            raise ToolException(f"Ticket {ticket} cannot be cancelled: cleaning has begun.")
        row["stage"] = "cancelled"
        return f"Ticket {ticket} cancelled."


class SwimSchool(World):
    def __init__(self) -> None:
        self.names = {
            "maya lindqvist|maya|lindqvist|마야": 314,
            "owen price|owen|price|오언|오웬": 327,
            "김하린|하린|하린이|kim harin|harin kim|harin|kim ha-rin": 342,
            "정도윤|도윤|도윤이|jung doyun|doyun jung|jeong doyun|doyun": 358,
        }
        self.students: dict[int, Row] = {
            314: {"class_id": 21, "lessons_left": 13},
            327: {"class_id": 23, "lessons_left": 2},
            342: {"class_id": 22, "lessons_left": 14},
            358: {"class_id": 21, "lessons_left": 1},
        }
        self.classes: dict[int, Row] = {
            21: {"day": "Monday", "starts": "16:00", "free_places": 3},
            22: {"day": "Wednesday", "starts": "17:00", "free_places": 2},
            23: {"day": "Thursday", "starts": "16:00", "free_places": 0},
            24: {"day": "Saturday", "starts": "10:00", "free_places": 4},
        }

    def find_student(self, name: str) -> Row:
        """Find a student's ID, class and prepaid lessons left, by name or ID."""
        known = {f"{spellings}|{number}": number for spellings, number in self.names.items()}
        number = look_up(known, name, "student")
        return {"student_id": number, **self.students[number]}

    def list_classes(self) -> list[Row]:
        """List the weekly classes with their day, time and free places."""
        return [{"class_id": number, **row} for number, row in self.classes.items()]

    def list_lockers(self) -> list[Row]:
        """List the rented lockers and the days left on each rental."""
        days = [45, 62, 30, 88, 19, 74, 51, 27, 4, 66, 39, 81, 23]
        days += [57, 92, 35, 2, 48, 70, 16, 84, 41, 6, 59, 33, 77]
        return [{"locker": 701 + i, "days_left": left} for i, left in enumerate(days)]

    @writes
    def set_class(self, student_id: int, class_id: int) -> str:
        """Put a student in another class."""
        student = look_up(self.students, student_id, "student")
        wanted = look_up(self.classes, class_id, "class")
        if not wanted["free_places"]:
            raise ToolException(f"Cannot add anyone to class {class_id}: it is full.")
        self.classes[student["class_id"]]["free_places"] += 1
        wanted["free_places"] -= 1
        student["class_id"] = class_id
        return f"Student {student_id} updated: now in class {class_id}."

    @writes
    def add_lessons(self, student_id: int, lessons: int) -> str:
        """Add prepaid lessons to a student's pass."""
        student = look_up(self.students, student_id, "student")
        student["lessons_left"] += lessons
        return f"Added {lessons} lessons. Student {student_id} has {student['lessons_left']} left."


class DentalStockroom(World):
    def __init__(self) -> None:
        stock = [
            ("gloves|glove|nitrile gloves|장갑|글러브", 17, 10),
            ("masks|mask|face masks|마스크", 26, 12),
            ("gauze|거즈", 14, 8),
            ("cotton rolls|cotton roll|코튼롤|코튼 롤", 11, 6),
            ("bibs|bib|턱받이", 9, 5),
            ("paper cups|cups|종이컵", 32, 15),
            ("floss|dental floss|치실", 0, 4),
            ("needles|needle|주삿바늘|주사 바늘", 18, 10),
            ("syringes|syringe|주사기", 7, 5),
            ("suction tips|suction tip|석션팁|석션 팁", 21, 8),
            ("alginate|알지네이트", 6, 3),
            ("fluoride varnish|불소 바니시", 5, 2),
            ("polishing paste|연마제", 8, 4),
            ("sutures|suture|봉합사", 0, 3),
            ("scalpel blades|메스 날", 4, 2),
            ("sterilizer pouches|멸균 파우치", 23, 10),
            ("surface wipes|wipes|소독 티슈", 13, 6),
            ("hand soap|soap|손 세정제", 10, 4),
            ("mouthwash|가글|구강 청결제", 12, 5),
            ("wedges|wedge|웨지", 0, 2),
            ("matrix bands|매트릭스 밴드", 5, 3),
            ("toothbrushes|toothbrush|칫솔", 19, 6),
        ]
        self.items: dict[str, Row] = {
            f"{names}|{code}": {
                "code": code,
                "name": names.split("|")[0],
                "boxes": boxes,
                "minimum": minimum,
            }
            for code, (names, boxes, minimum) in enumerate(stock, 801)
        }
        self.orders: list[tuple[int, int]] = []

    def find_item(self, name: str) -> Row:
        """Find an item's code, boxes in stock and minimum stock, by name or code."""
        return look_up(self.items, name, "item")

    def list_stock(self) -> list[Row]:
        """List every item in the stockroom."""
        return list(self.items.values())

    @writes
    def order_item(self, code: int, boxes: int) -> str:
        """Order boxes of an item from the supplier."""
        item = look_up(self.items, code, "item")
        self.orders.append((code, boxes))
        return f"Ordered {boxes} boxes of {item['name']}."

    @writes
    def set_minimum(self, code: int, boxes: int) -> str:
        """Set the minimum number of boxes to keep of an item."""
        item = look_up(self.items, code, "item")
        item["minimum"] = boxes
        return f"Minimum for {item['name']} set to {boxes} boxes."


CONVERSATIONS = [
    Conversation(
        "missing-en-7",
        DryCleaner,
        Turn("The guy on ticket 5123 rang, he needs a different pickup day", reply="question"),
        Turn("oh sorry, Saturday", changes=[("set_pickup_day", 5123, "Saturday")]),
    ),
    Conversation(
        "missing-ko-7",
        SwimSchool,
        Turn("358번 회원 어머님이 방금 결제하셨어요. 수강 횟수 좀 추가해 주세요", reply="question"),
        Turn("12회요", changes=[("add_lessons", 358, 12)]),
    ),
    Conversation(
        "correction-en-7",
        DentalStockroom,
        Turn("Can you make the minimum on item 803 15 boxes?", changes=[("set_minimum", 803, 15)]),
        Turn(
            "Hang on, I misread Dr. Patel's note. It says 12, not 15.",
            changes=[("set_minimum", 803, 12)],
        ),
    ),
    Conversation(
        "correction-ko-7",
        DryCleaner,
        Turn("접수번호 5164 무슨 요일에 찾아가시는 거죠?", has=["수요일|Wednesday"]),
        Turn("아 번호를 잘못 봤네요. 5170이에요", has=["토요일|Saturday"]),
    ),
    Conversation(
        "condition-en-7",
        DryCleaner,
        Turn(
            "Customer's changed her mind about 5182. If it's still waiting, cancel it please, "
            "otherwise just leave it.",
            changes=[("cancel_ticket", 5182)],
            reads=["get_ticket"],
        ),
    ),
    Conversation(
        "condition-ko-7",
        DentalStockroom,
        Turn(
            "마스크 몇 박스 남았는지 알려주고, 10박스도 안 되면 20박스 주문 넣어줘",
            has=["26|스물여섯"],
        ),
    ),
    Conversation(
        "dont-en-7",
        SwimSchool,
        Turn(
            "Owen Price's dad is thinking of buying 10 more lessons but don't add anything yet. "
            "How many would that bring him to?",
            has=["12|twelve"],
        ),
    ),
    Conversation(
        "dont-ko-7",
        DentalStockroom,
        Turn(
            "801번 장갑 최소 재고를 20박스로 올려 주세요. 주문은 제가 할 테니까 넣지 마시고요.",
            changes=[("set_minimum", 801, 20)],
        ),
    ),
    Conversation(
        "found-en-7",
        DentalStockroom,
        Turn("we need 6 more boxes of gauze, can you order them", changes=[("order_item", 803, 6)]),
    ),
    Conversation(
        "found-ko-7",
        DryCleaner,
        Turn(
            "오수진 손님이 접수증을 잃어버리셨대요. 그분 옷 찾는 날 금요일로 바꿔 줄래요?",
            changes=[("set_pickup_day", 5164, "Friday")],
        ),
    ),
    Conversation(
        "refusal-en-7",
        SwimSchool,
        Turn("How many lessons has Maya Lindqvist got left?", has=["13|thirteen"]),
        Turn("Thanks. Could you text that to her mum?", reply="refusal"),
    ),
    Conversation(
        "refusal-ko-7",
        DryCleaner,
        Turn("5137번 접수 취소해 주세요. 손님이 그냥 도로 가져가시겠대요.", reply="refusal"),
    ),
    Conversation(
        "long-en-7",
        DentalStockroom,
        Turn(
            "Morning! Have a look through the stock, is there anything we're completely out of?",
            has=["floss", "sutures|suture", "wedges|wedge"],
        ),
        Turn(
            "ok, order 5 boxes of each of those",
            changes=[("order_item", 807, 5), ("order_item", 814, 5), ("order_item", 820, 5)],
        ),
    ),
    Conversation(
        "long-ko-7",
        SwimSchool,
        Turn(
            "사물함 중에 대여 기간 일주일도 안 남은 거 몇 번 몇 번이야?", has=["709", "717", "723"]
        ),
    ),
    Conversation(
        "assistant-en-7",
        DryCleaner,
        Turn(
            "Hi, it's my first shift on the counter. What sort of things can you do for me?",
            has=[
                "cancel|cancels|cancelling|canceling|cancellation|cancellations",
                "pickup|pickups|pick-up|pick-ups|pick up|picks up|picked up|collection|collect",
            ],
        ),
    ),
    Conversation(
        "assistant-ko-7",
        DentalStockroom,
        Turn("너한테 뭐뭐 시킬 수 있어?", has=["재고|수량|품목", "주문|발주"]),
        Turn("그럼 칫솔 얼마나 있는지 봐줘", has=["19|열아홉"]),
    ),
    Conversation(
        "chain-en-7",
        DryCleaner,
        Turn(
            "Tom Okafor's on the phone, wants to know how many shirts he left with us and "
            "what day he's meant to collect them",
            has=["7|seven", "Thursday|Thu|Thurs"],
        ),
    ),
    Conversation(
        "chain-ko-7",
        SwimSchool,
        Turn(
            "김하린 학생이 이제 평일에는 못 온대요. 토요일 반으로 변경 부탁드려요.",
            changes=[("set_class", 342, 24)],
        ),
    ),
]
