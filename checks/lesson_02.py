"""Checks for 02 · Input schemas."""

from contextlib import suppress
from typing import Any, get_args

from langchain_core.tools import BaseTool
from pydantic import BaseModel, ValidationError

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .probes import is_refused, require, require_tool


@exercise(
    "02.1",
    "Minus two laptops",
    hints=[
        "Limits go inside Field(...), as in DiscountInput.",
        "ge and le include the limit itself; gt and lt leave it out.",
    ],
)
def minus_two_laptops(reserve_items: Any) -> None:
    tool = require_tool(reserve_items, "quantity")
    refused = {}
    for n in (*range(-2, 22), 1000, 2.5):
        try:
            refused[n] = is_refused(tool, {"quantity": n})
        except (ValueError, AssertionError) as error:  # from a validator, these are refusals
            if 1 <= n <= 20:
                raise
            raise Wrong(
                "A quantity of {n} got past the schema, and the function raised {error!r}. Put "
                "the limits in Field, where the model can see them too.",
                n=n,
                error=error,
            ) from None
    if not (refused[-2] and refused[1000]):
        _require_known_limits(tool, "quantity")
    if [n for n in refused if refused[n]] == [2.5]:
        raise NotAttempted("Quantities of -2 and 1000 were accepted. Put the limits in the schema.")
    for n in range(1, 21):
        require(
            not refused[n],
            "A quantity of {n} was refused, but 1 to 20 are allowed. ge and le include the "
            "limit; gt and lt do not.",
            n=n,
        )
    for n in (0, -2):
        require(refused[n], "A quantity of {n} was accepted. Set a lower limit of 1 in Field.", n=n)
    for n in (21, 1000):
        require(
            refused[n], "A quantity of {n} was accepted. Set an upper limit of 20 in Field.", n=n
        )
    require(refused[2.5], "A quantity of 2.5 was accepted. Keep the type as int.")
    for other in (None, "two"):
        require(
            is_refused(tool, {"quantity": other}),
            "A quantity of {other!r} was accepted. Keep the type as int.",
            other=other,
        )
    for n in (1, 13, 20):
        got = tool.invoke({"quantity": n})
        require(
            str(n) in str(got),
            "A quantity of {n} gave {got!r}. An accepted quantity must reach the function "
            "unchanged, so a validator must end by returning the value.",
            n=n,
            got=got,
        )


@exercise(
    "02.2",
    "Delivery options",
    hints=[
        "LabelInput has a default and an optional value, and TemperatureInput has fixed choices.",
        'speed is a Literal["standard", "express"], with no default.',
        "str | None allows None, but only default=None lets the field be left out.",
    ],
)
def delivery_options(DeliveryInput: Any) -> None:
    require(
        isinstance(DeliveryInput, type) and issubclass(DeliveryInput, BaseModel),
        "DeliveryInput should be a class that inherits from BaseModel.",
    )
    fields = DeliveryInput.model_fields
    if not fields:
        raise NotAttempted("DeliveryInput has no fields. Write each as name: type = Field(...).")
    for name in ("speed", "parcels", "instructions"):
        require(
            name in fields,
            "There is no field {name}. The fields are: {fields}.",
            name=name,
            fields=", ".join(fields),
        )
        require(fields[name].description, "{name} needs a description=... in its Field.", name=name)
    require(
        len(fields) == 3,
        "The fields are {fields}. Keep to the three asked for.",
        fields=", ".join(fields),
    )
    require(fields["speed"].is_required(), "speed has a default, but it should be required.")
    for name, default in [("parcels", 1), ("instructions", None)]:
        require(
            not fields[name].is_required()
            and fields[name].get_default(call_default_factory=True) == default,
            "When {name} is left out it should be {default}. Give it default={default}.",
            name=name,
            default=default,
        )
    extras = set(map(str, get_args(fields["speed"].annotation))) - {"standard", "express"}
    change: Any
    for change, allowed, advice in [
        ({"speed": "standard"}, True, tr("Check the spelling of the two choices.")),
        ({"speed": "express"}, True, tr("Check the spelling of the two choices.")),
        ({"speed": "tomorrow"}, False, tr("Use Literal to fix the choices.")),
        ({"speed": "non-standard"}, False, tr("Use Literal to fix the choices.")),
        ({"speed": "express mail"}, False, tr("Use Literal to fix the choices.")),
        ({"speed": None}, False, tr("speed is one of the two choices, and never None.")),
        *(({"speed": extra}, False, tr("There are only two choices.")) for extra in sorted(extras)),
        ({"parcels": 1}, True, tr("ge includes the limit; gt does not.")),
        ({"parcels": 3000}, True, tr("parcels is any int from 1 up.")),
        ({"parcels": 0}, False, tr("Give parcels a lower limit.")),
        ({"parcels": -1}, False, tr("Give parcels a lower limit.")),
        ({"parcels": None}, False, tr("parcels has a default, but it is never None.")),
        ({"parcels": 1.5}, False, tr("parcels should be an int.")),
        ({"instructions": "문 앞에"}, True, tr("Its type should be str | None.")),
        ({"instructions": "Ring twice. " * 10}, True, tr("Its text may be of any length.")),
        ({"instructions": None}, True, tr("Its type should be str | None.")),
        ({"instructions": 5}, False, tr("Its type should be str | None.")),
        ({"instructions": ["ring"]}, False, tr("Its type should be str | None.")),
    ]:
        arguments = {"speed": "standard", **change}
        fault = (
            tr("{arguments} was refused.", arguments=arguments)
            if allowed
            else tr("{arguments} was accepted.", arguments=arguments)
        )
        require(_fits(DeliveryInput, arguments) == allowed, f"{fault} {advice}")


@exercise(
    "02.3",
    "Guard the refunds",
    hints=[
        "Write a schema with three fields, and pass it to StructuredTool.from_function as "
        "args_schema, with func=refund and a description.",
        "order_id needs a field_validator: strip and upper-case the value, test it, and return "
        "it. value[1:].isdecimal() tells whether the rest is digits.",
        'Comparing amount with paid takes a model_validator(mode="after") that returns self.',
    ],
)
def guard_the_refunds(refund_tool: Any) -> None:
    tool = require_tool(refund_tool, "order_id", "paid", "amount")
    for name in ("paid", "amount"):
        require(
            tool.args[name].get("type") != "number",
            "{name} is a whole number, but the schema allows a fraction. Make its type int.",
            name=name,
        )
    good = {"order_id": "A1001", "paid": 35_000, "amount": 5_000}
    change: Any
    for change, order_id, advice in [
        ({}, "A1001", tr("A validator must end by returning the value, or self.")),
        ({"order_id": "A0420"}, "A0420", tr("An id is A and exactly four digits.")),
        ({"order_id": "A0000"}, "A0000", tr("An id is A and exactly four digits.")),
        ({"order_id": "A9999"}, "A9999", tr("An id is A and exactly four digits.")),
        ({"amount": 35_000}, "A1001", tr("amount may equal paid.")),
        ({"paid": 1, "amount": 1}, "A1001", tr("paid and amount may be any whole number above 0.")),
        ({"paid": 3_000_000, "amount": 90_000}, "A1001", tr("The only limit on amount is paid.")),
        (
            {"order_id": " a1001 "},
            "A1001",
            tr("Strip and upper-case the id, and return the result."),
        ),
    ]:
        arguments = {**good, **change}
        got = _accepted(tool, arguments, advice)
        expected = f"Order {order_id}: {arguments['amount']} of {arguments['paid']} won refunded."
        require(
            got == expected,
            "{arguments} gave {got!r}, not {expected!r}. {advice}",
            arguments=arguments,
            got=got,
            expected=expected,
            advice=advice,
        )
    bad_ids = ["B1001", "A101", "A10011", "A10X1", "AX001", "A100X", "AA1001", "A-100", "11001"]
    bad_ids += ["1001", "1001A", "", "A 1001", "A10 01", "A+100", "A1_00", "A1.00"]
    bad_ids += ["A1001X", "A1001-2", "#A1001"]
    for change, advice in [
        *(({"order_id": bad}, tr("An id is A and exactly four digits.")) for bad in bad_ids),
        ({"amount": 0}, tr("amount must be above 0.")),
        ({"amount": -500}, tr("amount must be above 0.")),
        ({"amount": 10.5}, tr("amount is a whole number.")),
        ({"paid": 35_000.5}, tr("paid is a whole number.")),
        ({"paid": 4_999}, tr("Compare amount with paid in a model_validator.")),
        ({"amount": 35_001}, tr("Compare amount with paid in a model_validator.")),
    ]:
        arguments = {**good, **change}
        require(
            is_refused(tool, arguments),
            "{arguments} was accepted. {advice}",
            arguments=arguments,
            advice=advice,
        )
    for name in good:
        arguments = {**good, name: None}
        # A validator that runs before the types are checked trips over None, and refunds nothing.
        with suppress(AttributeError, TypeError):
            require(
                is_refused(tool, arguments),
                "{arguments} was accepted. {name} is never None.",
                arguments=arguments,
                name=name,
            )


def _fits(schema: type[BaseModel], arguments: dict[str, Any]) -> bool:
    try:
        schema.model_validate(arguments)
    except ValidationError:
        return False
    return True


def _accepted(tool: BaseTool, arguments: dict[str, Any], advice: str) -> Any:
    try:
        return tool.invoke(arguments)
    except ValidationError as error:
        raise Wrong(
            "{arguments} was refused ({msg}). {advice}",
            arguments=arguments,
            msg=error.errors()[0]["msg"],
            advice=advice,
        ) from None
    except AttributeError as error:
        if error.name != "model_dump":  # LangChain's first use of what validation returned
            raise
        raise Wrong("Validation gave back None. A model_validator must return self.") from None


def _require_known_limits(tool: BaseTool, argument: str) -> None:
    """Field keeps a keyword that it does not know as a note, and enforces nothing."""
    field = getattr(tool.args_schema, "model_fields", {}).get(argument)
    notes = field.json_schema_extra if field else None
    if isinstance(notes, dict):
        unknown = [name for name, value in notes.items() if isinstance(value, int | float)]
        require(
            not unknown,
            "Field does not enforce {unknown}. Its limits are called ge, gt, le and lt.",
            unknown=", ".join(unknown),
        )
