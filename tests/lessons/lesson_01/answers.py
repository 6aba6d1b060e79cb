PRELUDE = """
from typing import Annotated
from langchain_core.tools import tool
"""

VAT = '''
@tool
def add_vat(price: int):
    """Add tax."""
    return price + round(price / 10)
'''

SHIPPING = '''
@tool(parse_docstring=True)
def shipping_fee(weight: float, express: bool = False) -> int:
    """Calculate the fee for shipping a parcel.

    Args:
        weight: How heavy it is, in kg.
        express: True for next-day delivery.
    """
    return round(3000 + 1000 * weight) + (5000 if express else 0)
'''

INSTALMENT = '''
@tool(parse_docstring=True)
def calculate_instalment(price: int, months: int = 3) -> int:
    """Work out one monthly payment.

    Args:
        price: In won.
        months: How many payments.
    """
    return int(price / months)

instalment_tool = calculate_instalment
'''

ANSWERS = {
    "01.1": {
        "right": VAT,
        "wrong": [
            (VAT.replace("return ", ""), "Is there a return?"),
            (VAT.replace("price + round(price / 10)", "price * 1.1"), "rounded to a whole won"),
            (
                VAT.replace("price + round(price / 10)", "print(round(price * 1.1))"),
                "Return the number itself",
            ),
            (VAT.replace("@tool", ""), "Is @tool on the line above def?"),
            (
                VAT.replace("return price + round(price / 10)", "print(round(price * 11 / 10))"),
                "prints",
            ),
            (VAT.replace("+ round(price / 10)", "- -price // 10"), "gave 1102"),
            (
                """
@tool
def add_vat(price: int) -> int:
    '''Add 10% value added tax to a price in won.'''
    return round(price * 1.1, 0)
""",
                "whole won",
            ),
        ],
    },
    "01.2": {
        "right": [SHIPPING, SHIPPING.replace("weight: float", "weight: int | float")],
        "wrong": [
            (SHIPPING.replace("(parse_docstring=True)", ""), "only read with"),
            (SHIPPING.replace(", in kg", ""), "does not give the unit"),
            (SHIPPING.replace("weight: float", "weight: int"), "type hint should be float"),
            (SHIPPING.replace("round(", "int("), "Keep the formula"),
        ],
    },
    "01.3": {
        "right": INSTALMENT,
        "wrong": [
            (INSTALMENT.replace("calculate_instalment", "pay"), "would see the name 'pay'"),
            (INSTALMENT.replace("int(price", "round(price"), "gave 3889, not 3888"),
            (INSTALMENT.replace("/ months", "/ 3"), "months passed in"),
            (INSTALMENT.replace("int(price", "round(price"), "rounded down"),
            (INSTALMENT.replace(" = 3", ""), "default value of 3"),
            (
                INSTALMENT.replace("= calculate_instalment", "= ..."),
                "You defined calculate_instalment",
            ),
            (
                """
from typing import Annotated
@tool("calculate_instalment")
def instalment_tool(
    price: Annotated[int, "Price in won."] = 0, months: Annotated[int, "Number of months."] = 3
) -> int:
    '''Work out the monthly payment.'''
    return int(price / months)
""",
                "no default",
            ),
            (
                """
from typing import Annotated
@tool("calculate_instalment")
def instalment_tool(
    price: Annotated[int, "Price in won."], months: Annotated[int, "Number of months."] = 3
) -> int:
    '''Work out the monthly payment.'''
    return price / months // 1
""",
                "whole number",
            ),
        ],
    },
}
