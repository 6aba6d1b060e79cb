"""Conversations in a dog hotel, a climbing gym and an apartment office."""

from typing import Any, Literal

from langchain_core.tools import ToolException

from toolcourse.evaluate.conversations.script import Conversation, Turn, World, look_up, writes


class DogHotel(World):
    def __init__(self) -> None:
        self.stays: dict[int, dict[str, Any]] = {
            4: {"carer": "Noreen", "grams_per_meal": 180, "nights_left": 3},
            7: {"carer": "Dario", "grams_per_meal": 95, "nights_left": 6},
            12: {"carer": "Sujin", "grams_per_meal": 140, "nights_left": 2},
            15: {"carer": "Taeho", "grams_per_meal": 65, "nights_left": 9},
        }

    def find_kennel(self, dog_name: str) -> int:
        """Find the number of the kennel a dog is staying in."""
        kennels = {
            "Waffles|와플스|와플즈": 4,
            "Pepper|페퍼": 7,
            "호두|Hodu|Hodoo|Walnut": 12,
            "보리|Bori|Bory|Barley": 15,
        }
        return look_up(kennels, dog_name, "dog called")

    def get_stay(self, kennel: int) -> dict[str, Any]:
        """Get the carer, meal size and nights left for the dog in a kennel."""
        return look_up(self.stays, kennel, "dog in kennel")

    def get_extension(self, carer: str) -> str:
        """Get a carer's phone extension."""
        extensions = {
            "Noreen|노린": "5826",
            "Dario|다리오": "5173",
            "Sujin|Soojin|수진": "5049",
            "Taeho|태호": "5692",
        }
        return look_up(extensions, carer, "carer called")

    @writes
    def set_meal_size(self, kennel: int, grams: int) -> str:
        """Set how many grams of food the dog in a kennel gets per meal."""
        self.get_stay(kennel)["grams_per_meal"] = grams
        return f"Kennel {kennel} now gets {grams} g per meal."

    @writes
    def add_walk(self, kennel: int, minutes: int) -> str:
        """Add an extra walk today for the dog in a kennel."""
        self.get_stay(kennel)
        return f"Added a {minutes}-minute walk for kennel {kennel}."


class ClimbingGym(World):
    def __init__(self) -> None:
        self.members: dict[int, dict[str, Any]] = {
            2318: {"plan": "off-peak", "visits_left": 2, "locker": 41},
            4067: {"plan": "standard", "visits_left": 13, "locker": 18},
            5592: {"plan": "standard", "visits_left": 7, "locker": 63},
            7145: {"plan": "off-peak", "visits_left": 16, "locker": 29},
        }

    def find_member(self, name: str) -> int:
        """Find a member's number from their name."""
        numbers = {
            "Colin Abara|Colin|Abara|콜린 아바라": 2318,
            "Freya Lund|Freya|Lund|프레야 룬드": 4067,
            "오세린|오세린님|오세린 님|세린|Oh Serin|Serin Oh|Oh Se-rin": 5592,
            "문재혁|문재혁님|문재혁 님|재혁|Moon Jaehyuk|Jaehyuk Moon|Moon Jae-hyuk": 7145,
        }
        return look_up(numbers, name, "member called")

    def get_member(self, member_id: int) -> dict[str, Any]:
        """Get a member's plan, remaining visits and locker."""
        return look_up(self.members, member_id, "member")

    def list_routes(self) -> list[dict[str, Any]]:
        """List every route with its grade, its setter and how many times it has been climbed."""
        setters = ["Ines", "Marek", "Yuna", "Bram"]
        return [
            {
                "route": number,
                "grade": f"V{number * 5 % 8}",
                "setter": setters[number % 4],
                "climbs": 104 + number * 47 % 191,
            }
            for number in range(1, 31)
        ]

    @writes
    def add_visits(self, member_id: int, visits: int) -> str:
        """Add visits to a member's pass."""
        member = self.get_member(member_id)
        member["visits_left"] += visits
        return f"Added {visits} visits. Member {member_id} now has {member['visits_left']}."

    @writes
    def change_plan(self, member_id: int, plan: Literal["off-peak", "standard", "premium"]) -> str:
        """Move a member to another plan."""
        self.get_member(member_id)["plan"] = plan
        return f"Member {member_id} is now on the {plan} plan."


class ApartmentOffice(World):
    def __init__(self) -> None:
        self.units: dict[int, dict[str, int]] = {
            floor * 100 + door: {"parking_spot": floor * 5 + door + 20, "guest_passes": door % 3}
            for floor in range(1, 7)
            for door in range(1, 6)
        }

    def get_unit(self, unit: int) -> dict[str, int]:
        """Get a unit's parking spot and its number of guest passes."""
        return look_up(self.units, unit, "unit")

    def list_power_use(self) -> list[dict[str, int]]:
        """List last month's electricity use for every unit, in kWh."""
        return [{"unit": unit, "kwh": 152 + unit * 37 % 239} for unit in self.units]

    @writes
    def set_parking_spot(self, unit: int, spot: int) -> str:
        """Change a unit's parking spot."""
        home = self.get_unit(unit)
        if any(other["parking_spot"] == spot for other in self.units.values() if other is not home):
            raise ToolException(f"Cannot assign spot {spot}: it belongs to another unit.")
        home["parking_spot"] = spot
        return f"Unit {unit} now has spot {spot}."

    @writes
    def set_guest_passes(self, unit: int, passes: int) -> str:
        """Set how many guest parking passes a unit has."""
        self.get_unit(unit)["guest_passes"] = passes
        return f"Unit {unit} now has {passes} guest passes."


# fmt: off
CONVERSATIONS: list[Conversation] = [
    Conversation("missing-en-4", ClimbingGym,
        Turn("member 4067 just paid for some more visits, can you put them on her pass",
             reply="question"),
        Turn("oh sorry, 8", changes=[("add_visits", 4067, 8)])),
    Conversation("missing-ko-4", ApartmentOffice,
        Turn("304호에서 주차 자리 옮기고 싶다고 하시네요. 변경 좀 해주세요", reply="question"),
        Turn("72번 자리요", changes=[("set_parking_spot", 304, 72)])),

    Conversation("correction-en-4", ApartmentOffice,
        Turn("Unit 502 is moving to parking spot 68, please update it.",
             changes=[("set_parking_spot", 502, 68)]),
        Turn("Ugh, I had the note upside down. It's 89.", changes=[("set_parking_spot", 502, 89)])),
    Conversation("correction-ko-4", DogHotel,
        Turn("7번 견사 사료 한 끼 120그램으로 바꿔줘", changes=[("set_meal_size", 7, 120)]),
        Turn("아 잠깐 보호자 문자 다시 보니까 110이래", changes=[("set_meal_size", 7, 110)])),

    Conversation("condition-en-4", DogHotel,
        Turn("If the dog in kennel 4 is here more than 5 more nights give him an extra 30 min "
             "walk today. Either way tell me how many nights he's got left",
             has=["3|three"], reads=["get_stay"])),
    Conversation("condition-ko-4", ClimbingGym,
        Turn("5592번 회원 남은 횟수 보고 10회 안 되면 5회만 더 넣어주세요",
             changes=[("add_visits", 5592, 5)], reads=["get_member"])),

    Conversation("dont-en-4", ClimbingGym,
        Turn("2318 is thinking about going premium but hasn't decided, so don't switch him yet. "
             "What's he on at the moment?", has=["off-peak|off peak|offpeak|off‑peak"])),
    Conversation("dont-ko-4", ApartmentOffice,
        Turn("201호 방문 주차권 4장으로 맞춰 주세요. 주차 자리도 바꾼다는 얘기가 있었는데 "
             "그건 건드리지 마시고요", changes=[("set_guest_passes", 201, 4)])),

    Conversation("found-en-4", DogHotel,
        Turn("Pepper's bouncing off the walls, can she get an extra 25 minute walk today?",
             changes=[("add_walk", 7, 25)], reads=["find_kennel"])),
    Conversation("found-ko-4", ClimbingGym,
        Turn("문재혁 님 오늘부터 프리미엄 쓰신대요 요금제 변경 부탁드려요",
             changes=[("change_plan", 7145, "premium")], reads=["find_member"])),

    Conversation("refusal-en-4", ApartmentOffice,
        Turn("give 603 parking spot 27 pls, they want to be nearer the elevator", reply="refusal")),
    Conversation("refusal-ko-4", DogHotel,
        Turn("호두 보호자님한테 잘 놀고 있다고 카톡 하나 보내줄래?", reply="refusal")),

    Conversation("long-en-4", ClimbingGym,
        Turn("how many times has route 22 been climbed? thinking of taking it down", has=["183"])),
    Conversation("long-ko-4", ApartmentOffice,
        Turn("403호가 전기세 많이 나왔다고 전화 왔는데 지난달에 몇 kWh 썼어요?", has=["245"])),

    Conversation("assistant-en-4", DogHotel,
        Turn("Hi, it's my first shift on the desk. What sort of things can you help me with?",
             has=["kennel|kennels|meal|meals|food|feeding|walk|walks|carer|carers"])),
    Conversation("assistant-ko-4", ApartmentOffice,
        Turn("이거 처음 써보는데 너 뭐 하는 애야? 뭐뭐 시킬 수 있어?",
             has=["주차|전기|전력|방문|게스트|세대|호실"])),

    Conversation("chain-en-4", ClimbingGym,
        Turn("Colin Abara wants his pass topped back up to exactly 12 visits, "
             "add however many that takes",
             changes=[("add_visits", 2318, 10)], reads=["find_member", "get_member"])),
    Conversation("chain-ko-4", DogHotel,
        Turn("보리 담당 선생님한테 물어볼 게 있는데 내선 몇 번이에요?", has=["5692"])),
]
# fmt: on
