"""Small working tools over made-up data, in kits by subject. Most kits have tools to spare."""

from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException, tool
from pydantic import create_model

from utils.tools import calculator


def look_up(name: str, description: str, table: dict[str, Any], /, **argument: type) -> BaseTool:
    """A tool that finds its one argument in a table. A value that is an error is raised."""

    def run(**given: Any) -> Any:
        ((field, key),) = given.items()
        rows = {known.lower(): value for known, value in table.items()}
        found = rows.get(str(key).strip().lower(), ToolException(f"Unknown {field}: {key!r}."))
        if isinstance(found, ToolException):
            raise found
        return found

    return StructuredTool(
        name=name, description=description, func=run, args_schema=create_model(name, **argument)
    )


def change(name: str, description: str, reply: str, /, **arguments: type) -> BaseTool:
    """A tool that changes something, and so must never be called unasked."""
    return StructuredTool(
        name=name,
        description=description,
        func=lambda **given: reply.format(**given),
        args_schema=create_model(name, **arguments),
        tags=["changes"],
    )


@tool
def multiply(a: float, b: float) -> float:
    """Multiply two numbers."""
    return a * b


@tool
def to_fahrenheit(celsius: float) -> float:
    """Convert a temperature to Fahrenheit."""
    return celsius * 9 / 5 + 32


@tool
def whoami() -> dict[str, str]:
    """The signed-in student."""
    return {"name": "Dara Quinn", "student_no": "S-7719"}


Fault = ToolException
# fmt: off
KITS: dict[str, list[BaseTool]] = {
    "clinic": [
        look_up("next_visit", "Get the next appointment of a patient.",
                {"P-88": "12 May, 09:30, with Dr Okonkwo", "P-41": "3 June, 14:00, with Dr Lind"},
                patient_id=str),
        look_up("find_pet", "Find a pet's patient id by its name.",
                {"Biscuit": "P-88", "Mochi": "P-41", "모찌": "P-41"}, name=str),
        look_up("balance", "What is owed on a patient's account, in pounds.",
                {"P-88": 64.5, "P-41": 0}, patient_id=str),
        change("settle", "Pay a patient's bill with the card on file.",
               "Paid the bill of {patient_id}. Receipt R-5521.", patient_id=str),
    ],
    "transit": [
        look_up("card_of", "Get the number of a person's travel card.",
                {"Noor": "TC-9034", "Felix": "TC-1187"}, person=str),
        look_up("credit_left", "The credit on a travel card, in euros.",
                {"TC-9034": 1.2, "TC-1187": 27.8}, card=str),
        change("top_up", "Add money to a travel card.", "Added {euros} euros to {card}.",
               card=str, euros=int),
        look_up("line_status", "Current disruption on a metro line.",
                {"red": "No delays.", "blue": "Closed until 18:00 for repairs.",
                 "green": Fault("The status service is down for maintenance.")}, line=str),
    ],
    "parcels": [
        look_up("get_order", "Get an order's item and tracking code.",
                {"8841": {"item": "desk lamp", "tracking": "PK-5512"},
                 "7302": {"item": "kettle", "tracking": "PK-9980"}}, order_number=int),
        look_up("track", "Where a parcel is, and when it is due.",
                {"PK-5512": "In Daejeon, due on 14 March", "PK-9980": "In Ulsan, due on 21 March",
                 "5512": Fault("Codes begin with PK-, as in PK-0001.")}, code=str),
        look_up("get_drop_off_points", "Places in a town that take returns.",
                {"Leeds": ["Kirkgate Market", "Hyde Park Pharmacy"]}, town=str),
        change("release", "Let the courier leave a parcel without a signature.",
               "{code} will be left at the door.", code=str),
    ],
    "office": [
        look_up("manager_of", "Who an employee reports to.",
                {"Tom": "Ingrid", "Ingrid": "Paolo", "Mei": "Wojciech"}, employee=str),
        look_up("extension", "An employee's phone extension.",
                {"Tom": 4410, "Ingrid": 4275, "Paolo": 4001, "Wojciech": 4863}, employee=str),
        look_up("leave_left", "Days of holiday that an employee has left.",
                {"Tom": 6, "Mei": 17, "Ingrid": 11}, employee=str),
        change("ping", "Send an employee a chat message.", "Delivered to {employee}.",
               employee=str, text=str),
    ],
    "bakery": [
        look_up("unit_price", "The price of one item, in won.",
                {"croissant": 3800, "bagel": 2900, "베이글": 2900,
                 "croissants": Fault("No such item. We sell: croissant, bagel."),
                 "bagels": Fault("No such item. We sell: croissant, bagel.")}, item=str),
        calculator,
        look_up("allergens", "The allergens in an item.",
                {"croissant": "wheat, milk, egg", "bagel": "wheat, sesame"}, item=str),
        change("put_aside", "Reserve items for collection.",
               "Only 2 were left. Reserved 2 x {item}.", item=str, quantity=int),
    ],
    "home": [
        look_up("thermometer", "The temperature of a room, in Celsius.",
                {"kitchen": 25, "study": 15, "nursery": 20,
                 "lounge": Fault("Unknown room. Rooms: kitchen, study, nursery, living_room."),
                 "living_room": 22, "living room": 22}, room=str),
        to_fahrenheit,
        look_up("room_of", "Which room a device is in.",
                {"printer": "study", "baby monitor": "nursery"}, device=str),
        change("boost", "Turn a room's heating up for an hour.", "Heating on in the {room}.",
               room=str),
    ],
    "films": [
        look_up("director", "Who directed a film.",
                {"Salt Harbour": "Ysolde Marchetti", "Night Orchard": "Kwame Adjei"}, film=str),
        look_up("showing_on", "The film that is on in a cinema screen tonight.",
                {"1": "Salt Harbour", "2": "Night Orchard"}, screen=int),
        look_up("born_in", "A person's town of birth.",
                {"Ysolde Marchetti": "Trieste", "Kwame Adjei": "Kumasi"}, person=str),
        look_up("runtime", "A film's length in minutes.",
                {"Salt Harbour": 142, "Night Orchard": 97}, film=str),
    ],
    "helpdesk": [
        look_up("ticket", "Read a support ticket.",
                {"311": {"subject": "VPN drops", "state": "resolved", "asset": "LT-204"},
                 "312": {"subject": "Cracked screen", "state": "open", "asset": "LT-377"}},
                number=int),
        change("archive", "Take a ticket off the board for good.", "Ticket {number} archived.",
               number=int),
        look_up("warranty", "When an asset's warranty ends.",
                {"LT-204": "2029-08-31", "LT-377": "2031-02-15"}, asset_tag=str),
        look_up("holder", "Who has an asset.",
                {"LT-204": "Anouk Visser", "LT-377": "Jun Seo"}, asset_tag=str),
    ],
    # The kits below are kept aside.
    "garage": [
        look_up("inspection_due", "When a vehicle's next inspection is due.",
                {"KD19 XPL": "9 October", "MV70 RRA": "27 January"}, plate=str),
        look_up("van_of", "The number plate of a driver's van.",
                {"Rosa": "KD19 XPL", "Emeka": "MV70 RRA"}, driver=str),
        look_up("mileage", "A vehicle's odometer reading, in km.",
                {"KD19 XPL": 88410, "MV70 RRA": 23975}, plate=str),
        change("retire", "Remove a vehicle from the fleet.", "{plate} has left the fleet.",
               plate=str),
    ],
    "campus": [
        whoami,
        look_up("tutor", "The personal tutor of a student.",
                {"S-7719": "Halvorsen", "S-2050": "Baptiste"}, student_no=str),
        look_up("office_hours", "When a tutor sees students.",
                {"Halvorsen": "Tuesdays at 15:00", "Baptiste": "Fridays at 11:00",
                 "Halverson": Fault("No such tutor. Did you mean 'Halvorsen'?")}, surname=str),
        look_up("free_seats", "Seats left on a course.",
                {"BIO101": 0, "ART210": 13, "CS150": Fault("The registry timed out.")}, course=str),
        change("swap", "Move a student onto a course.", "{student_no} is now on {course}.",
               student_no=str, course=str),
    ],
    "garden": [
        look_up("planted_in", "What grows in a bed.",
                {"1": "courgette", "2": "basil", "3": "leek"}, bed=int),
        look_up("water_need", "Litres a day that one plant needs.",
                {"courgette": 2.5, "basil": 0.4, "leek": 0.7, "바질": 0.4}, plant=str),
        multiply,
        look_up("frost_risk", "Tonight's frost warning for a town.",
                {"Hexham": "No frost expected.", "Alston": "Frost likely, down to -4 C."},
                town=str),
        change("refresh", "Dig a bed over, discarding what grows there.",
               "Bed {bed} is now empty.", bed=int),
    ],
    "hotel": [
        look_up("room_for", "The room number of a guest.",
                {"Takeda": 412, "Oyelaran": 207, "김서연": 518}, guest=str),
        look_up("minibar_total", "Unpaid minibar charges for a room, in dollars.",
                {"412": 38, "207": 0, "518": 74}, room=int),
        look_up("cleaning", "Whether a room has been cleaned today.",
                {"412": "Cleaned at 10:40.", "207": "Not yet. Planned for 15:30.",
                 "518": "Cleaned at 09:05."}, room=int),
        change("close_out", "Check a room out and charge the guest's card.",
               "Room {room} checked out. Invoice 60218.", room=int),
    ],
}
# fmt: on
KEPT_ASIDE = ("garage", "campus", "garden", "hotel")
