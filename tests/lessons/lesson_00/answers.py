PRELUDE = ""

ANSWERS = {
    "00.1": {
        "right": "def order_total(price, quantity): return sum([price] * quantity)",
        "wrong": [
            ("def order_total(price, quantity): return price", "gave 35000, not 105000"),
            ("def order_total(price, quantity): price * quantity", "Is there a return?"),
            ("def order_total(price, quantity): return price * qty", "on line 1 of your cell"),
            ("def order_total(price, quantity): return quantity + price", "still adds"),
            (
                """
def order_total(price, quantity):
    cost = quantity * price
    return f"{cost}"
""",
                "not text",
            ),
        ],
    },
}
