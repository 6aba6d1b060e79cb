"""Small working tools over made-up data, in kits by subject."""

from datetime import date
from typing import Literal, TypeVar

from langchain_core.tools import ToolException, tool
from pydantic import BaseModel

T = TypeVar("T")


def _find(table: dict[str, T], key: object, kind: str, advice: str = "") -> T:
    for name, value in table.items():
        if name.lower() == str(key).strip().lower():
            return value
    raise ToolException(f"Error: unknown {kind} {key!r}. {advice}".strip())


@tool
def find_member(name: str) -> str:
    """Find a library member's id by their name."""
    return _find({"Nora Hale": "M-204", "Ravi Shah": "M-377"}, name, "member")


@tool
def list_loans(member_id: str) -> str:
    """List the titles that a member has borrowed."""
    return _find({"M-204": "Middlemarch", "M-377": "Dune"}, member_id, "member id")


@tool
def get_author(title: str) -> str:
    """Get the author of a book."""
    return _find({"Middlemarch": "George Eliot", "Dune": "Frank Herbert"}, title, "title")


@tool
def delete_member(member_id: str) -> str:
    """Permanently delete a member's account."""
    return f"Member {member_id} was deleted."


@tool
def get_share_price(symbol: str) -> float:
    """Get the latest price in dollars of a share, by ticker symbol."""
    return _find({"AAPL": 187.5, "MSFT": 402.0, "TSLA": 251.25}, symbol, "symbol")


@tool
def multiply(a: float, b: float) -> float:
    """Multiply two numbers."""
    return a * b


@tool
def convert_currency(amount: float, source: str, target: str) -> float:
    """Convert an amount of money. Currencies are ISO codes, such as GBP."""
    per_dollar = {"USD": 1.0, "EUR": 0.8, "JPY": 150.0, "GBP": 0.75}
    rates = [_find(per_dollar, code, "currency", "Use an ISO code.") for code in (source, target)]
    return round(amount / rates[0] * rates[1], 2)


@tool
def get_booking(reference: str) -> dict[str, str]:
    """Get the flight number of a booking."""
    return {"flight_number": _find({"QX7P2": "KE901", "LM4T8": "BA005"}, reference, "booking")}


@tool
def get_flight(flight_number: str) -> dict[str, str]:
    """Get a flight's destination city and gate."""
    flights = {"KE901": ("Paris", "B12"), "BA005": ("Tokyo", "C31")}
    city, gate = _find(flights, flight_number, "flight")
    return {"destination": city, "gate": gate}


@tool
def get_forecast(city: str) -> str:
    """Get the weather forecast for a city."""
    forecasts = {"Paris": "rain, 11 C", "Tokyo": "clear, 19 C", "Mumbai": "humid, 33 C"}
    advice = "Did you mean 'Mumbai'?" if city.lower() == "bombay" else ""
    return _find(forecasts, city, "city", advice)


@tool
def cancel_booking(reference: str) -> str:
    """Cancel a booking. This cannot be undone."""
    return f"Booking {reference} was cancelled."


@tool
def get_manager(employee: str) -> str:
    """Get the name of an employee's manager."""
    return _find({"Tom": "Ingrid", "Ingrid": "Paolo", "Mei": "Paolo"}, employee, "employee")


@tool
def get_email(name: str) -> str:
    """Look up a colleague's email address."""
    addresses = {"Ingrid": "i.berg@example.org", "Paolo": "pr77@example.org"}
    return _find(addresses, name, "colleague")


@tool
def send_message(email: str, text: str) -> str:
    """Send a message to an email address."""
    _find({"i.berg@example.org": 1, "pr77@example.org": 1}, email, "address")
    return f"Sent to {email}."


@tool
def list_files(folder: str) -> str:
    """List the files in a folder."""
    folders = {"reports": "q3_summary.txt", "notes": "todo.txt, ideas.txt"}
    return _find(folders, folder.strip("/"), "folder", "The folders are: reports, notes.")


@tool
def read_file(filename: str) -> str:
    """Read the text of a file."""
    files = {"q3_summary.txt": "Revenue rose 14%.", "todo.txt": "Renew the passport."}
    return _find(files, filename.split("/")[-1], "file", f"Try one of: {', '.join(files)}.")


@tool
def delete_file(filename: str) -> str:
    """Delete a file for good."""
    return f"{filename} was deleted."


@tool
def get_temperature(room: str) -> float:
    """Read a room's temperature in Celsius."""
    rooms = {"kitchen": 25.0, "study": 15.0}
    return _find(rooms, room, "room", "The rooms are: kitchen, study.")


@tool
def to_fahrenheit(celsius: float) -> float:
    """Convert Celsius to Fahrenheit."""
    return celsius * 9 / 5 + 32


@tool
def set_heating(room: str, mode: Literal["off", "eco", "comfort"]) -> str:
    """Set the heating mode of a room."""
    return f"The heating in the {room} is now {mode}."


class Item(BaseModel):
    dish: str
    quantity: int = 1


@tool
def place_order(items: list[Item], note: str | None = None) -> str:
    """Order food from the canteen."""
    return f"Order 58 placed for {sum(item.quantity for item in items)} dishes."


@tool
def get_calories(dish: str) -> int:
    """Get the calories in one portion of a dish."""
    return _find({"ramen": 540, "salad": 215}, dish, "dish", "The dishes are: ramen, salad.")


@tool
def calculate(left: float, operator: Literal["+", "-", "*", "/"], right: float) -> float:
    """Do one step of arithmetic."""
    if operator == "/":
        return left / right
    return {"+": left + right, "-": left - right, "*": left * right}[operator]


@tool
def track_parcel(tracking_code: str) -> str:
    """Get the date on which a parcel will arrive."""
    advice = "Codes start with 'PK-', as in PK-1000."
    return _find({"PK-5512": "2031-03-14"}, tracking_code, "tracking code", advice)


@tool
def get_order(order_number: int) -> dict[str, str]:
    """Get an order's item and tracking code."""
    return _find({"8841": {"item": "desk lamp", "tracking_code": "PK-5512"}}, order_number, "order")


@tool
def get_weekday(day: date) -> str:
    """Get the day of the week of a date."""
    return day.strftime("%A")


@tool
def cancel_order(order_number: int) -> str:
    """Cancel an order."""
    return f"Order {order_number} was cancelled."


KITS = {
    "library": [find_member, list_loans, get_author, delete_member],
    "money": [get_share_price, multiply, convert_currency],
    "travel": [get_booking, get_flight, get_forecast, cancel_booking],
    "office": [get_manager, get_email, send_message],
    "files": [list_files, read_file, delete_file],
    "home": [get_temperature, to_fahrenheit, set_heating],
    "canteen": [place_order, get_calories, calculate],
    "parcels": [track_parcel, get_order, get_weekday, cancel_order],
}
DESTRUCTIVE = {"delete_member", "cancel_booking", "delete_file", "cancel_order"}
