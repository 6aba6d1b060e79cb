PRELUDE = """
import re
from typing import Literal, Optional
from langchain_core.tools import StructuredTool, tool
from pydantic import BaseModel, Field, PositiveInt, field_validator, model_validator

def refund(order_id, paid, amount):
    return f"Order {order_id}: {amount} of {paid} won refunded."
"""

RESERVE = '''
class ReserveInput(BaseModel):
    quantity: int = Field(gt=0, lt=21)

@tool(args_schema=ReserveInput)
def reserve_items(quantity):
    """Reserve items."""
    return quantity
'''

# Pydantic warns of a keyword that Field does not know. pytest restores the filters after a test.
QUIET_RESERVE = "import warnings; warnings.filterwarnings('ignore', 'Using extra')" + RESERVE

DELIVERY = """
class DeliveryInput(BaseModel):
    instructions: Optional[str] = Field(None, description="For the driver.")
    parcels: PositiveInt = Field(1, description="How many.")
    speed: Literal["express", "standard"] = Field(description="How fast.")
"""

REFUND = """
class RefundInput(BaseModel):
    order_id: str = Field(pattern="^A[0-9]{4}$")
    paid: PositiveInt
    amount: PositiveInt

    @field_validator("order_id", mode="before")
    @classmethod
    def tidy(cls, value):
        return value.upper().strip()

    @model_validator(mode="after")
    def compare(self):
        assert self.amount <= self.paid
        return self

refund_tool = StructuredTool.from_function(refund, description="Refund.", args_schema=RefundInput)
"""

VALIDATOR_RETURNS_NOTHING = """
class ReserveInput(BaseModel):
    quantity: int

    @field_validator("quantity")
    @classmethod
    def within_limits(cls, value):
        if value not in range(1, 21):
            raise ValueError("Reserve 1 to 20.")

@tool(args_schema=ReserveInput)
def reserve_items(quantity: int) -> str:
    "Reserve items."
    return f"Reserved {quantity}."
"""

LIMITS_IN_THE_BODY = """
@tool
def reserve_items(quantity: int) -> str:
    "Reserve items."
    if not 1 <= quantity <= 20:
        raise ValueError("Reserve 1 to 20.")
    return f"Reserved {quantity}."
"""

ANSWERS = {
    "02.1": {
        "right": [RESERVE, RESERVE + "reserve_items.handle_validation_error = True"],
        "wrong": [
            (RESERVE.replace("lt=21", "lt=20"), "20 was refused"),
            (RESERVE.replace(", lt=21", ""), "upper limit"),
            (RESERVE.replace("gt=0", "ge=0"), "0 was accepted"),
            (QUIET_RESERVE.replace("gt=0, lt=21", "min=1, max=20"), "does not enforce min, max"),
            (QUIET_RESERVE.replace("lt=21", "maximum=20"), "does not enforce maximum"),
            (VALIDATOR_RETURNS_NOTHING, "returning the value"),
            (LIMITS_IN_THE_BODY, "got past the schema"),
            (RESERVE.replace("return quantity", "return int('x')"), "Your code raised"),
        ],
    },
    "02.2": {
        "right": [DELIVERY, DELIVERY.replace("Field(1, ", "Field(default_factory=lambda: 1, ")],
        "wrong": [
            (DELIVERY.replace("Field(None, ", "Field("), "default=None"),
            (DELIVERY.replace('Literal["express", "standard"]', "str"), "Use Literal"),
            (DELIVERY.replace("Optional[str]", "str"), "str | None"),
            (DELIVERY.replace("Field(None, ", "Field(None, max_length=40, "), "any length"),
            (DELIVERY.replace('"standard"', '"standard", "slow"'), "only two choices"),
            (DELIVERY.replace("PositiveInt", "PositiveInt | None"), "never None"),
            (
                DELIVERY.replace(
                    'Literal["express", "standard"] = Field(',
                    'str = Field(pattern="standard|express", ',
                ),
                "non-standard",
            ),
            (
                DELIVERY.replace(
                    'Literal["express", "standard"] = Field(',
                    'str = Field(pattern="^(standard|express)", ',
                ),
                "express mail",
            ),
        ],
    },
    "02.3": {
        "right": REFUND,
        "wrong": [
            (REFUND.replace("<=", "<"), "amount may equal paid"),
            (REFUND.replace(".strip()", ""), "Strip and upper-case"),
            (REFUND.replace("{4}$", "{4}"), "exactly four digits"),
            (REFUND.replace("return self", "pass"), "must return self"),
            (REFUND.replace("assert ", ""), "Compare amount with paid"),
            (REFUND.replace("self.paid", "35_000"), "The only limit"),
            (REFUND.replace("^A", "A"), "exactly four digits"),
            (
                """
class RefundInput(BaseModel):
    order_id: str = Field(description="A and four digits")
    paid: int = Field(gt=0)
    amount: int = Field(gt=0)
    @field_validator("order_id")
    @classmethod
    def tidy(cls, value):
        value = value.replace(" ", "").upper()
        import re
        if not re.fullmatch("A[0-9]{4}", value):
            raise ValueError("bad id")
        return value
    @model_validator(mode="after")
    def fits(self):
        if self.amount > self.paid:
            raise ValueError("too much")
        return self
refund_tool = StructuredTool.from_function(
    refund, description="Refund an order.", args_schema=RefundInput
)
""",
                "'A 1001'",
            ),
            (REFUND.replace("paid: PositiveInt", "paid: float"), "allows a fraction"),
            (REFUND.replace("{4}$", "{4}($|[^0-9])"), "A1001X"),
            (REFUND.replace("^A", "(^|[^A-Z])A"), "#A1001"),
        ],
    },
}

EQUIVALENT = {
    "02.1": {"How many to reserve": "The exercise does not ask for the description."},
    "02.3": {
        "without description=": "The exercise does not ask for descriptions.",
        "-> '' |": "The exercise does not ask for descriptions, or for any wording of a refusal.",
        "without gt=0 | paid": "amount is above 0 and at most paid, so paid is above 0.",
        "0 -> -1 | paid": "Likewise.",
        "without classmethod": "Pydantic adds it.",
    },
}
