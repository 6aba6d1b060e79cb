"""The made-up places in which the everyday conversations happen."""

from typing import Any, Literal

from langchain_core.tools import ToolException

from toolcourse.evaluate.conversations.script import World, look_up, writes

Zone = Literal["A", "B", "C"]


class Greenhouse(World):
    def find_zone(self, crop: str) -> str:
        """Find the zone in which a crop grows."""
        zones = {
            "tomato|tomatoes|토마토": "A",
            "basil|바질": "B",
            "strawberry|strawberries|딸기": "C",
        }
        return look_up(zones, crop, "crop")

    def read_sensors(self, zone: Zone) -> dict[str, int]:
        """Read a zone's temperature and soil moisture."""
        celsius, moisture = {"A": (17, 41), "B": (26, 19), "C": (13, 63)}[zone]
        return {"celsius": celsius, "moisture_percent": moisture}

    @writes
    def set_heater(self, zone: Zone, celsius: int) -> str:
        """Set the temperature that a zone's heater aims for."""
        if celsius > 35:
            raise ToolException("Refused: the heater's limit is 35 degrees.")
        return f"Zone {zone}'s heater is set to {celsius}."

    @writes
    def water(self, zone: Zone, litres: int) -> str:
        """Water a zone."""
        return f"Zone {zone} got {litres} litres."


class Parcels(World):
    PARCELS: dict[str, dict[str, Any]] = {
        "PX4471": {"status": "at the depot", "courier": "Imani", "kg": 14},
        "PX2098": {"status": "delivered", "courier": "Tobias", "kg": 23},
        "PX7730": {"status": "at the depot", "courier": "Tobias", "kg": 38},
    }

    def find_parcel(self, recipient: str) -> str:
        """Find the code of the parcel that is addressed to a person."""
        codes = {"Marta Silva": "PX4471", "Owen Pike": "PX2098", "한지우|Han Jiwoo": "PX7730"}
        return look_up(codes, recipient, "parcel for")

    def track_parcel(self, code: str) -> dict[str, Any]:
        """Get a parcel's status, courier and weight."""
        return look_up(self.PARCELS, code, "parcel")

    def courier_extension(self, courier: str) -> int:
        """Get a courier's telephone extension."""
        return look_up({"Imani": 614, "Tobias": 287}, courier, "courier")

    @writes
    def cancel_parcel(self, code: str) -> str:
        """Cancel a parcel's delivery."""
        if self.track_parcel(code)["status"] == "delivered":
            raise ToolException(f"{code} was delivered already, and cannot be cancelled.")
        return f"{code} is cancelled."

    @writes
    def email_receipt(self, code: str, email: str) -> str:
        """Send a parcel's receipt to an email address."""
        self.track_parcel(code)
        return f"The receipt for {code} went to {email}."


class School(World):
    def __init__(self) -> None:
        self.marks = {301 + n: 40 + (n * 23 + 11) % 59 for n in range(30)}

    def find_student(self, name: str) -> dict[str, Any]:
        """Get a student's id and class from their name."""
        known = {
            "Priya Nair": (307, "2B"),
            "Leo Brandt": (318, "3A"),
            "오세린|Oh Serin": (324, "2B"),
        }
        return dict(zip(("student_id", "class"), look_up(known, name, "student"), strict=True))

    def class_room(self, class_name: str) -> int:
        """Get the number of the room in which a class meets."""
        return look_up({"2B": 114, "3A": 209}, class_name, "class")

    def list_marks(self) -> list[dict[str, int]]:
        """List every student's mark in the last exam."""
        return [{"student_id": number, "mark": mark} for number, mark in self.marks.items()]

    @writes
    def set_mark(self, student_id: int, mark: int) -> str:
        """Record a student's mark in the last exam."""
        look_up(self.marks, student_id, "student")
        self.marks[student_id] = mark
        return f"Student {student_id} now has {mark}."


class Bakery(World):
    def __init__(self) -> None:
        self.items = {
            "bagel|bagels|베이글": {"price": 17, "in_stock": 46},
            "croissant|croissants|크루아상": {"price": 24, "in_stock": 15},
            "scone|scones|스콘": {"price": 19, "in_stock": 73},
        }

    def get_item(self, item: str) -> dict[str, int]:
        """Get an item's price, and how many are in stock."""
        return look_up(self.items, item, "item")

    def list_orders(self) -> str:
        """List today's orders."""
        rows = (f"{5100 + n * 7},{13 + n * 29 % 83},{21 + n * 11 % 37}" for n in range(32))
        return "\n".join(["order,loaves,shelf", *rows])

    def multiply(self, a: float, b: float) -> float:
        """Multiply two numbers."""
        return a * b

    @writes
    def set_price(self, item: Literal["bagel", "croissant", "scone"], price: int) -> str:
        """Change an item's price."""
        self.get_item(item)["price"] = price
        return f"A {item} now costs {price}."

    @writes
    def bake(self, item: Literal["bagel", "croissant", "scone"], count: int) -> str:
        """Tell the kitchen to bake more of an item."""
        return f"The kitchen will bake {count} of: {item}."
