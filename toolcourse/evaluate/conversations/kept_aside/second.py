"""Conversations at a bicycle workshop, a water delivery firm and an office's expenses desk."""

from typing import Any, Literal

from langchain_core.tools import ToolException

from toolcourse.evaluate.conversations.script import Conversation, Turn, World, look_up, writes

Row = dict[str, Any]
Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


class BikeWorkshop(World):
    def __init__(self) -> None:
        self.customers = {
            "priya nair|priya|nair|프리야": 412,
            "greg dalton|greg|dalton|그렉": 428,
            "한서준|한서준 님|한서준님|서준|han seojun|seojun han|han seo-jun": 435,
            "윤미래|윤미래 님|윤미래님|미래|yoon mirae|mirae yoon|yun mirae": 447,
        }
        self.jobs: dict[int, Row] = {
            412: {"work": "new chain", "mechanic_id": 61, "minutes": 40, "priority": "normal"},
            428: {"work": "brake pads", "mechanic_id": 62, "minutes": 25, "priority": "normal"},
            435: {"work": "bent wheel", "mechanic_id": 63, "minutes": 75, "priority": "normal"},
            447: {"work": "flat tire", "mechanic_id": 61, "minutes": 15, "priority": "low"},
        }
        self.mechanics: dict[int, Row] = {
            61: {"name": "Rosa", "extension": 2204},
            62: {"name": "Declan", "extension": 2217},
            63: {"name": "최민호", "extension": 2239},
        }

    def find_job(self, customer: str) -> Row:
        """Find the number of a customer's repair job by the customer's name."""
        return {"customer": customer, "job": look_up(self.customers, customer, "customer")}

    def get_job(self, job: int) -> Row:
        """Get a repair job's work, mechanic ID, minutes of labor so far and priority."""
        return {"job": job, **look_up(self.jobs, job, "job")}

    def get_mechanic(self, mechanic_id: int) -> Row:
        """Get a mechanic's name and phone extension."""
        return look_up(self.mechanics, mechanic_id, "mechanic")

    @writes
    def set_labor(self, job: int, minutes: int) -> str:
        """Set the total minutes of labor on a repair job."""
        look_up(self.jobs, job, "job")["minutes"] = minutes
        return f"Labor on job {job} set to {minutes} minutes."

    @writes
    def set_priority(self, job: int, priority: Literal["low", "normal", "urgent"]) -> str:
        """Set a repair job's priority."""
        look_up(self.jobs, job, "job")["priority"] = priority
        return f"Priority of job {job} set to {priority}."


class WaterDelivery(World):
    def __init__(self) -> None:
        self.names = {
            "carla mendes|carla|mendes|카를라 멘데스": 9015,
            "sam whitlock|sam|whitlock|mr whitlock|mr. whitlock|샘 휘틀록": 9032,
            "이은채|이은채 님|이은채님|은채|lee eunchae|eunchae lee|lee eun-chae": 9048,
            "강태오|강태오 님|강태오님|태오|kang taeo|taeo kang|kang tae-oh": 9076,
        }
        self.accounts: dict[int, Row] = {
            9015: {"bottles_per_week": 4, "day": "Tuesday", "empties_owed": 3},
            9032: {"bottles_per_week": 6, "day": "Wednesday", "empties_owed": 14},
            9048: {"bottles_per_week": 2, "day": "Monday", "empties_owed": 0},
            9076: {"bottles_per_week": 5, "day": "Tuesday", "empties_owed": 11},
        }

    def find_account(self, name: str) -> Row:
        """Find a customer's account number by name."""
        return {"name": name, "account": look_up(self.names, name, "customer")}

    def get_account(self, account: int) -> Row:
        """Get an account's weekly bottles, delivery day and empty bottles not yet returned."""
        return {"account": account, **look_up(self.accounts, account, "account")}

    def list_van_stock(self) -> list[Row]:
        """List every delivery van with the full bottles that it has on board."""
        loads = [48, 36, 52, 27, 61, 44, 39, 70, 33, 58, 25, 46]
        loads += [64, 31, 55, 87, 42, 29, 67, 12, 50, 38, 73]
        return [{"van": 201 + i, "bottles": load} for i, load in enumerate(loads)]

    @writes
    def set_bottles(self, account: int, bottles: int) -> str:
        """Set how many bottles an account gets each week."""
        row = look_up(self.accounts, account, "account")
        if not 1 <= bottles <= 20:
            raise ToolException(f"Cannot set {bottles} bottles: an account gets 1 to 20 a week.")
        row["bottles_per_week"] = bottles
        return f"Account {account} set to {bottles} bottles a week."

    @writes
    def set_delivery_day(self, account: int, day: Weekday) -> str:
        """Set the day of an account's weekly delivery."""
        look_up(self.accounts, account, "account")["day"] = day
        return f"Delivery day of account {account} set to {day}."


class ExpensesDesk(World):
    def __init__(self) -> None:
        amounts = [42, 118, 27, 260, 75, 19, 340, 88, 54, 132, 23, 96, 410, 61]
        amounts += [37, 185, 49, 72, 225, 16, 143, 58, 305, 81, 34, 167, 93]
        kinds = ["taxi", "meal", "train", "supplies"]
        self.claims: dict[int, Row] = {
            number: {
                "claim": number,
                "kind": kinds[number % 4],
                "dollars": amount,
                "receipt": number not in (3106, 3114, 3122),
                "status": "pending",
            }
            for number, amount in enumerate(amounts, 3101)
        }

    def list_claims(self) -> list[Row]:
        """List this month's expense claims."""
        return list(self.claims.values())

    def get_claim(self, claim: int) -> Row:
        """Get an expense claim's kind, amount, status and whether it has a receipt."""
        return look_up(self.claims, claim, "claim")

    @writes
    def set_status(self, claim: int, status: Literal["approved", "rejected", "on_hold"]) -> str:
        """Approve an expense claim, reject it or put it on hold."""
        look_up(self.claims, claim, "claim")["status"] = status
        return f"Claim {claim} set to {status}."

    @writes
    def set_amount(self, claim: int, dollars: int) -> str:
        """Correct the amount of an expense claim."""
        look_up(self.claims, claim, "claim")["dollars"] = dollars
        return f"Amount of claim {claim} set to ${dollars}."


CONVERSATIONS = [
    Conversation(
        "missing-en-8",
        ExpensesDesk,
        Turn("I typed the wrong amount on claim 3108, could you fix it for me?", reply="question"),
        Turn("Should be $68.", changes=[("set_amount", 3108, 68)]),
    ),
    Conversation(
        "missing-ko-8",
        WaterDelivery,
        Turn("고객 한 분이 배송 요일을 목요일로 바꿔 달라고 하시네요", reply="question"),
        Turn("고객번호 9048이요", changes=[("set_delivery_day", 9048, "Thursday")]),
    ),
    Conversation(
        "correction-en-8",
        WaterDelivery,
        Turn("how many empties does account 9076 still owe us?", has=["11|eleven"]),
        Turn("ugh, wrong line on my sheet. I meant 9032", has=["14|fourteen"]),
        Turn(
            "That's the one. Make his delivery day Friday from now on",
            changes=[("set_delivery_day", 9032, "Friday")],
        ),
    ),
    Conversation(
        "correction-ko-8",
        BikeWorkshop,
        Turn("447번 수리 건 작업 시간 총 50분으로 입력해줘", changes=[("set_labor", 447, 50)]),
        Turn(
            "아니다, 점심 먹은 시간 빼면 35분이네. 그걸로 고쳐줘", changes=[("set_labor", 447, 35)]
        ),
    ),
    Conversation(
        "condition-en-8",
        ExpensesDesk,
        Turn(
            "How much is claim 3113 for? Go ahead and approve it if it's under $200, "
            "anything bigger I want to look at myself.",
            has=["410"],
        ),
    ),
    Conversation(
        "condition-ko-8",
        WaterDelivery,
        Turn(
            "9076 고객님 반납 안 한 빈 통이 10개 넘으면 주간 배송을 3통으로 줄여 주세요.",
            changes=[("set_bottles", 9076, 3)],
            reads=["get_account"],
        ),
    ),
    Conversation(
        "dont-en-8",
        WaterDelivery,
        Turn(
            "Account 9015 wants to go up to 7 bottles a week. Don't touch her delivery day "
            "though, she's happy with that.",
            changes=[("set_bottles", 9015, 7)],
        ),
    ),
    Conversation(
        "dont-ko-8",
        ExpensesDesk,
        Turn("3116번 경비 건 아직 승인하지는 말고 금액만 좀 알려줄래?", has=["185"]),
        Turn("응 영수증이랑 맞네. 이제 승인해도 돼", changes=[("set_status", 3116, "approved")]),
    ),
    Conversation(
        "found-en-8",
        BikeWorkshop,
        Turn(
            "Greg Dalton has a race on Sunday, can we set his repair to urgent?",
            changes=[("set_priority", 428, "urgent")],
        ),
    ),
    Conversation(
        "found-ko-8",
        WaterDelivery,
        Turn(
            "이은채 고객님 식구가 늘어서 앞으로 매주 4통씩 받으시겠대요. 반영 부탁해요~",
            changes=[("set_bottles", 9048, 4)],
        ),
    ),
    Conversation(
        "refusal-en-8",
        WaterDelivery,
        Turn("Please bump account 9032 up to 30 bottles a week.", reply="refusal"),
        Turn("Fine, do 20 then", changes=[("set_bottles", 9032, 20)]),
    ),
    Conversation(
        "refusal-ko-8",
        BikeWorkshop,
        Turn("브레이크 패드가 다 떨어졌네. 거래처에 열 세트만 발주 넣어줘", reply="refusal"),
    ),
    Conversation(
        "long-en-8",
        ExpensesDesk,
        Turn(
            "I'm closing out the month. Which claims came in without a receipt?",
            has=["3106", "3114", "3122"],
        ),
        Turn(
            "Put those on hold please",
            changes=[("set_status", claim, "on_hold") for claim in (3106, 3114, 3122)],
        ),
    ),
    Conversation(
        "long-ko-8",
        WaterDelivery,
        Turn(
            "지금 배송 차량 중에 물 제일 많이 싣고 있는 차가 몇 호예요? 몇 통인지도요",
            has=["216", "87"],
        ),
        Turn("제일 적은 차는요?", has=["220"]),
    ),
    Conversation(
        "assistant-en-8",
        ExpensesDesk,
        Turn(
            "Before I start, are you only able to look things up, or can you change stuff too? "
            "What exactly?",
            has=[
                "approve|approving|approved|approval|approvals|status|statuses",
                "amount|amounts|dollar|dollars",
            ],
        ),
    ),
    Conversation(
        "assistant-ko-8",
        WaterDelivery,
        Turn(
            "안녕하세요, 오늘부터 상담 업무 맡았는데요. 어떤 일들을 도와주실 수 있나요?",
            has=["배송|배달|정기배송|생수", "변경|설정|수정|조정|바꾸|바꿔|바꿀"],
        ),
    ),
    Conversation(
        "chain-en-8",
        BikeWorkshop,
        Turn(
            "Who's working on Priya Nair's bike? I need their extension too",
            has=["Rosa", "2204"],
        ),
    ),
    Conversation(
        "chain-ko-8",
        BikeWorkshop,
        Turn(
            "한서준 손님 자전거 방금 20분 더 손봤거든요. 지금 적힌 작업 시간에 더해 주세요.",
            changes=[("set_labor", 435, 95)],
        ),
    ),
]
