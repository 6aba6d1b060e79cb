PRELUDE = """
import operator
from langchain_core.tools import BaseTool, ToolException
from pydantic import BaseModel, Field, PositiveInt

OPERATIONS = dict(
    add=operator.add, subtract=operator.sub, multiply=operator.mul, divide=operator.truediv
)

class CalculatorInput(BaseModel):
    a: int | float
    operation: str
    b: int | float

class CalculatorTool(BaseTool):
    name: str = "calculate"
    description: str = "Calculate."
    args_schema: type[BaseModel] = CalculatorInput

    def _run(self, a, operation, b):
        return OPERATIONS[operation](a, b)

class PointsInput(BaseModel):
    price: int = Field(ge=0)
"""

POINTS = """
class PointsTool(BaseTool):
    args_schema: type = PointsInput
    name: str = "count_points"
    description: str = "Count points."

    def _run(self, price: int):
        return price // 100
"""

SAFE = """
class SafeCalculatorTool(CalculatorTool):
    def __init__(self):
        super().__init__(handle_tool_error=True)

    def _run(self, a, operation, b):
        try:
            return super()._run(a, operation, b)
        except ZeroDivisionError:
            raise ToolException("Zero is no divisor.")
"""

COUPON = """
class Price(BaseModel):
    price: PositiveInt

class CouponTool(BaseTool):
    name: str = "coupon"
    description: str = "Use a coupon."
    args_schema: type[BaseModel] = Price
    handle_tool_error: bool = True
    amount: int = 1000
    uses_left: int = 1

    def _run(self, price):
        if not self.uses_left:
            raise ToolException("None left.")
        self.uses_left = self.uses_left - 1
        return price - min(price, self.amount)
"""

ANSWERS = {
    "03.1": {
        "right": POINTS,
        "wrong": [
            (POINTS.replace("args_schema", "arg_schema"), "Check its spelling"),
            (POINTS.replace("type = PointsInput", "PointsInput"), "args_schema has no value"),
            (POINTS.replace("= PointsInput", "= CalculatorInput"), "argument called price"),
            (
                POINTS.replace("args_schema: type = PointsInput", "").replace(
                    "price //", "int(price) //"
                ),
                "Leave _run as it was",
            ),
            (POINTS.replace("price //", "int(price) //"), "Leave _run as it was"),
            (POINTS.replace("price // 100", "max(price // 100, 0)"), "Leave _run as it was"),
        ],
    },
    "03.2": {
        "right": SAFE,
        "wrong": [
            (SAFE.replace("handle_tool_error=True", ""), "lets it escape"),
            (
                SAFE.replace("handle_tool_error=True", "") + "    handle_tool_error: bool",
                "handle_tool_error has no value",
            ),
            (SAFE.replace("raise ToolException", "return "), "as if it had worked"),
            (SAFE.replace("ToolException", "ValueError"), "Your code raised ValueError"),
            (
                SAFE.replace("try:", "try:\n            1 / b"),
                "Only dividing by 0 is an error",
            ),
            (
                SAFE.replace("try:", "try:\n            1 / (b > 0 or operation != 'divide')"),
                "'b': -3",
            ),
            (
                SAFE.replace("_run(a, operation, b)", "_run(float(a), operation, b)"),
                "works as before",
            ),
        ],
    },
    "03.3": {
        "right": COUPON,
        "wrong": [
            (COUPON.replace("min(price, self.amount)", "self.amount"), "gave -2000 and not 0"),
            (COUPON.replace("self.uses_left = ", "uses_left = "), "uses_left is 2 and not 1"),
            (COUPON.replace("handle_tool_error: bool = True", ""), "lets it escape"),
            (COUPON.replace("args_schema: type[BaseModel] = Price", ""), "no args_schema"),
            (COUPON.replace("PositiveInt", "float = Field(gt=0)"), "10.5 was accepted"),
            (COUPON.replace("None left.", ""), "empty message"),
        ],
    },
}

EQUIVALENT = {
    "03.3": {
        "'The price in won.'": "The exercise does not ask for a description of price.",
        "'apply_coupon' -> 'other'": "Any name will do.",
        "int -> float | amount": "The prices come out equal.",
        "int -> float | uses_left": "The count comes out equal.",
    }
}
