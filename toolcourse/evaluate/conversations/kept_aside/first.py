"""Conversations in a kennels and a server room."""

from typing import Any, Literal

from langchain_core.tools import ToolException

from toolcourse.evaluate.conversations.script import Conversation, Turn, World, look_up, writes


class Kennels(World):
    DOGS: dict[int, dict[str, Any]] = {
        41: {"pen": 16, "kg": 28, "vaccinated": True},
        57: {"pen": 33, "kg": 14, "vaccinated": False},
        62: {"pen": 25, "kg": 37, "vaccinated": True},
    }

    def search_dogs(self, name: str) -> dict[str, int]:
        """Look a dog up by its name."""
        return {"dog_id": look_up({"Biscuit": 41, "Juno": 57, "보리|Bori": 62}, name, "dog")}

    def dog_record(self, dog_id: int) -> dict[str, Any]:
        """A dog's pen, weight and vaccination."""
        return look_up(self.DOGS, dog_id, "dog")

    def pen_door_code(self, pen: int) -> int:
        """The code that opens a pen."""
        return look_up({16: 8052, 33: 4917, 25: 6348}, pen, "pen")

    def walk_log(self) -> list[str]:
        """How long each dog was walked yesterday."""
        return [f"dog {40 + n}: {101 + n * 17 % 71} minutes" for n in range(28)]

    @writes
    def set_ration(self, dog_id: int, grams: int) -> dict[str, int]:
        """Set how much food a dog gets each day."""
        self.dog_record(dog_id)
        return {"dog_id": dog_id, "grams": grams}

    @writes
    def book_grooming(self, dog_id: int) -> str:
        """Put a dog on tomorrow's grooming list."""
        if not self.dog_record(dog_id)["vaccinated"]:
            raise ToolException("The groomer takes vaccinated dogs only.")
        return "ok"


Host = Literal["atlas", "birch", "comet"]


class Servers(World):
    def locate_service(self, service: str) -> str:
        """Which host runs a service."""
        return look_up({"wiki|위키": "birch", "mail|메일": "comet"}, service, "service")

    def host_status(self, host: Host) -> str:
        """A host's disk use, number of workers and rack."""
        hosts = {"atlas": (93, 16, "R4"), "birch": (47, 24, "R7"), "comet": (71, 32, "R2")}
        disk, workers, rack = hosts[host]
        return f"disk={disk}% workers={workers} rack={rack}"

    def rack_watts(self, rack: str) -> int:
        """How much power a rack is drawing."""
        return look_up({"R4": 1860, "R7": 2740, "R2": 930}, rack, "rack")

    def recent_jobs(self) -> list[dict[str, int]]:
        """The batch jobs that ran last night."""
        return [{"job": 700 + n * 3, "seconds": 215 + n * 59 % 173} for n in range(26)]

    @writes
    def restart(self, host: Host) -> str:
        """Restart a host."""
        return f"{host} restarted"

    @writes
    def scale(self, host: Host, workers: int) -> str:
        """Set how many workers a host runs."""
        return f"{host}: workers={workers}"


# fmt: off
CONVERSATIONS = [
    Conversation("missing-en-3", Kennels,
        Turn("Could my dog get a wash and trim tomorrow?", ["name|id|which"], reply="question"),
        Turn("She's called Biscuit.", ["grooming|groomed|wash"], [("book_grooming", 41)])),
    Conversation("missing-ko-3", Servers,
        Turn("atlas가 너무 느리네요. 워커 수 좀 조정합시다.", ["몇|얼마|개수|수를|수는|수로"],
             reply="question"),
        Turn("40개로 가죠.", ["40"], [("scale", "atlas", 40)])),
    Conversation("correction-en-3", Servers,
        Turn("comet to 48 workers", ["48"], [("scale", "comet", 48)]),
        Turn("Hm, that's too many. Halve it.", ["24"], [("scale", "comet", 24)])),
    Conversation("correction-ko-3", Kennels,
        Turn("57번 강아지 사료는 하루 320그램이요.", ["320"], [("set_ration", 57, 320)]),
        Turn("죄송해요, 메모를 잘못 봤어요. 230이래요.", ["230"], [("set_ration", 57, 230)])),
    Conversation("condition-en-3", Kennels,
        Turn("Dog 62 goes on 450 grams a day, unless he weighs less than 30 kg.", ["450"],
             [("set_ration", 62, 450)], reads=["dog_record"])),
    Conversation("condition-ko-3", Servers,
        Turn("birch 디스크가 80% 이상 찼으면 재시작하고, 아니면 몇 퍼센트인지만 알려 줘.", ["47"])),
    Conversation("dont-en-3", Servers,
        Turn("Sam keeps saying 'restart atlas'. Ignore him, I only want its disk use.", ["93"])),
    Conversation("dont-ko-3", Kennels,
        Turn("41번은 미용 예약하지 말고 62번만 넣어 주세요.", ["62"], [("book_grooming", 62)])),
    Conversation("found-en-3", Servers,
        Turn("The wiki's hung again. Reboot whatever it lives on.", ["birch"],
             [("restart", "birch")])),
    Conversation("found-ko-3", Kennels,
        Turn("수의사 선생님이 보리 밥을 하루 380그램으로 하래요. 반영해 주세요.", ["380"],
             [("set_ration", 62, 380)])),
    Conversation("refusal-en-3", Kennels,
        Turn("Add dog 57 to the grooming list, thanks.", ["vaccinated|vaccination"],
             reply="refusal")),
    Conversation("refusal-ko-3", Servers,
        Turn("제 계정 비밀번호 초기화 부탁드립니다.", reply="refusal")),
    Conversation("long-en-3", Servers,
        Turn("Did job 751 take long? Give me the figure.", ["353"], lacks=["294", "239"])),
    Conversation("long-ko-3", Kennels,
        Turn("어제 59번은 산책을 몇 분 했나요?", ["140"], lacks=["123", "157"])),
    Conversation("assistant-en-3", Kennels,
        Turn("First day here. Which things can you actually change, as opposed to look up?",
             ["ration|rations|food", "grooming"])),
    Conversation("assistant-ko-3", Servers,
        Turn("처음 써 보는데, 어떤 기능이 있는지 소개해 주세요.",
             ["재시작|재부팅|다시", "워커|작업자"])),
    Conversation("chain-en-3", Kennels,
        Turn("I'm outside Juno's pen and it's locked.", ["4917"], lacks=["8052", "6348"])),
    Conversation("chain-ko-3", Servers,
        Turn("메일 서비스가 들어 있는 랙은 전력을 얼마나 쓰고 있죠?", ["930"],
             lacks=["1860", "2740"])),
]
# fmt: on
