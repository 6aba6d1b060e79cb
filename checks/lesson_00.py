"""Checks for 00 · Start here."""

from typing import Any

from utils.exercises.registry import NotAttempted, exercise
from utils.messages import tr

from .probes import require


@exercise(
    "00.1",
    "Warm up",
    hints=[
        "Three mice at 35000 won each should cost 105000. What does the function give?",
        "Python multiplies with *. Run the edited cell before you run the check again.",
    ],
)
def warm_up(order_total: Any) -> None:
    require(callable(order_total), "order_total should be a function, defined with def.")
    results = {
        case: order_total(*case) for case in [(35_000, 3), (120_000, 1), (500, 0), (990, 12)]
    }
    if all(got == price + quantity for (price, quantity), got in results.items()):
        raise NotAttempted("order_total(35000, 3) gave 35003: it still adds the two numbers.")
    for (price, quantity), got in results.items():
        advice = tr("Is there a return?") if got is None else tr("Each item costs the full price.")
        if isinstance(got, str):
            advice = tr("Return a number, not text.")
        require(
            got == price * quantity,
            "order_total({price}, {quantity}) gave {got!r}, not {number}. {advice}",
            price=price,
            quantity=quantity,
            got=got,
            number=price * quantity,
            advice=advice,
        )
