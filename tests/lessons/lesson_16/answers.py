PRELUDE = """
from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from langchain.agents import create_agent
from langchain_core._api import suppress_langchain_beta_warning
from langchain_core.tools import ToolException

with suppress_langchain_beta_warning():
    from langchain.mcp import MCPAdapter
"""

DELIVERY = """
delivery = FastMCP("delivery", mask_error_details={mask})

@delivery.tool
def delivery_days(country: str):
    "Days to deliver."
    if country in ("Korea", "Japan"):
        return 2 if country == "Korea" else 4
    {fail}("Choose Japan or Korea.")
"""

ASK = """
async def ask_server(server, model, question):
    async with MCPAdapter(server) as adapter:
        agent = create_agent(model, {tools})
        state = await agent.ainvoke({{"messages": question}}, {config})
    if {paused} or {garbled}:
        raise RuntimeError("No answer.")
    return state["messages"][-1]{ending}
"""
ASKS = {
    "tools": "await adapter.list_tools()",
    "config": "{'recursion_limit': 30}",
    "ending": ".text",
    "paused": "state.get('__interrupt__')",
    "garbled": "state['messages'][-1].invalid_tool_calls",
}

NO_AWAIT = """
from contextlib import closing

async def ask_server(server, model, question):
    with closing(create_agent(model).ainvoke({"messages": question})) as state:
        return state["messages"][-1].text
"""

ORDERS = """
def make_order_server(orders):
    def order_status(order_id: int) -> str:
        if order_id not in orders:
            raise {error}(f"Unknown order: {{order_id}}")
        return {result}

    server = FastMCP("orders", mask_error_details={mask})
    server.tool(order_status, description="Track an order.", annotations={annotations})
    return server
"""
SERVES = {
    "error": "ToolError",
    "result": "orders[order_id]",
    "mask": True,
    "annotations": {"readOnlyHint": True},
}

AWAITS_LAST = """
async def ask_server(server, model, question):
    agent = create_agent(model, await MCPAdapter(server).list_tools())
    messages = await agent.ainvoke({{"messages": question}}, {{"recursion_limit": 12}}){}
    return messages[-1].text
"""

STOCK = """
def make_stock_server(stock_tool):
    server = FastMCP("stock", mask_error_details=True)

    @server.tool
    async def check_stock(product: str) -> str:
        try:
            raising = stock_tool.model_copy(update=dict(handle_tool_error=False))
            return str(await raising.ainvoke(dict(product=product)))
        except Exception as error:
            if isinstance(error, ToolException):
                {refusal}
            if isinstance(error, {outage}):
                raise ToolError({sentence})
            {bug}

    return server
"""
TRANSLATES = {
    "refusal": "raise ToolError(f'Refused: {error}')",
    "outage": "ConnectionError",
    "sentence": "'No connection. Try again soon.'",
    "bug": "raise",
}

BY_STATUS = """
def make_stock_server(stock_tool):
    server = FastMCP("stock", mask_error_details=True)

    @server.tool
    def check_stock(product: str) -> str:
        call = {"type": "tool_call", "id": "1", "name": "stock", "args": {"product": product}}
        try:
            result = stock_tool.invoke(call)
        except ConnectionError:
            raise ToolError("Try again in a minute.") from None
        except ToolException as error:
            raise ToolError(*error.args)
        if result.status == "error":
            raise ToolError(result.text)
        return str(result.content)

    return server
"""

ANSWERS = {
    "16.1": {
        "right": DELIVERY.format(mask=True, fail="raise ToolError"),
        "wrong": [
            (DELIVERY.format(mask=False, fail="raise ValueError"), "mask_error_details=True"),
            (DELIVERY.format(mask=True, fail="return str"), "as a success"),
            (
                DELIVERY.format(mask=True, fail="return ToolError").replace(
                    "str):", "str) -> int:"
                ),
                "raised, not returned",
            ),
            (DELIVERY.format(mask=True, fail="raise ToolException"), "only FastMCP's ToolError"),
            (DELIVERY.format(mask=True, fail="raise ValueError"), "ValueError, which a masking"),
            (
                """
delivery = FastMCP("delivery", mask_error_details=True)
DAYS = {"Korea": 2, "Japan": 4}
@delivery.tool
def delivery_days(country: str) -> int:
    '''Get the number of days that delivery to a country takes.'''
    if country not in DAYS:
        return f"We deliver only to {' and '.join(DAYS)}."
    return DAYS[country]
""",
                "as a success",
            ),
        ],
    },
    "16.2": {
        "right": [
            ASK.format(**ASKS),
            ASK.format(**ASKS | {"config": "{'recursion_limit': 6}"}),
            ASK.format(**ASKS | {"config": "{'recursion_limit': 30}"}),
        ],
        "wrong": [
            (ASK.format(**ASKS | {"config": "None"}), "recursion_limit"),
            (ASK.format(**ASKS | {"ending": ""}), "Return the .text"),
            (ASK.format(**ASKS | {"tools": "[]"}), "tools of the server"),
            (ASK.format(**ASKS | {"ending": ".content"}), "not its .content"),
            (ASK.format(**ASKS | {"paused": "False"}), "paused to ask"),
            (ASK.format(**ASKS | {"garbled": "False"}), "garbled call"),
            (ASK.format(**ASKS | {"garbled": "not state['messages'][-1].text"}), "garbled call"),
            (ASK.format(**ASKS).replace("raise RuntimeError", "return str"), "Raise RuntimeError"),
            (NO_AWAIT, "put await"),
            (AWAITS_LAST.format('["messages"]'), "await applies last"),
            (AWAITS_LAST.format('.get("messages")'), "await applies last"),
            (ASK.format(**ASKS | {"config": "{'recursion_limit': 5}"}), "at least 6"),
            (ASK.format(**ASKS | {"config": "{'recursion_limit': 31}"}), "at most 30"),
            (ASK.format(**ASKS | {"tools": "(await adapter.list_tools())[:1]"}), "all the tools"),
        ],
    },
    "16.3": {
        "right": ORDERS.format(**SERVES),
        "wrong": [
            (ORDERS.format(**SERVES | {"error": "ValueError"}), "Raise ToolError with the id"),
            (ORDERS.format(**SERVES | {"annotations": None}), "read-only"),
            (ORDERS.format(**SERVES | {"mask": False}), "mask_error_details=True"),
            (ORDERS.format(**SERVES | {"result": "orders[str(order_id)]"}), "raised KeyError"),
            (ORDERS.format(**SERVES | {"result": "str(orders)"}), "that one order's"),
            (ORDERS.format(**SERVES | {"result": "orders.pop(order_id)"}), "leaves them alone"),
        ],
    },
    "16.4": {
        "right": [STOCK.format(**TRANSLATES), BY_STATUS],
        "wrong": [
            (BY_STATUS.replace("ToolError(result", "ToolException(result"), "handled its own"),
            (STOCK.format(**TRANSLATES).replace("raising.", "stock_tool."), "as a success"),
            (BY_STATUS.replace("raise ToolError(result", "return (result"), "as a success"),
            (STOCK.format(**TRANSLATES | {"refusal": "raise"}), "Pass its message on"),
            (STOCK.format(**TRANSLATES | {"refusal": "return str(error)"}), "as a success"),
            (STOCK.format(**TRANSLATES | {"sentence": "f'{error}. Try again.'"}), "gives away"),
            (STOCK.format(**TRANSLATES | {"outage": "OSError"}), "That is a bug"),
            (STOCK.format(**TRANSLATES | {"outage": "ConnectionError | TimeoutError"}), "is a bug"),
            (
                BY_STATUS.replace("except ToolException", "except (ToolException, ValueError)"),
                "gives away",
            ),
            (
                STOCK.format(**TRANSLATES).replace(
                    "isinstance(error, ConnectionError)", "type(error) is ConnectionError"
                ),
                'says "try again"',
            ),
            (
                STOCK.format(**TRANSLATES | {"bug": "raise ToolError('It failed.') from error"}),
                "That is a bug",
            ),
            (BY_STATUS.replace("str(result.content)", "result.text"), "got '412'"),
            (
                STOCK.format(**TRANSLATES | {"bug": "raise ToolError('It failed.')"}),
                "That is a bug",
            ),
        ],
    },
}

EQUIVALENT = {
    "16.1": {"' and ' -> ''": "the message still arrives, and names both countries"},
    "16.2": {
        "12 -> 1": "any limit from 6 to 30 is allowed",
        "-> '' | raise RuntimeError": "the error's wording is the learner's own",
    },
    "16.3": {
        "'orders' -> 'other'": "the server may have any name",
        "without {order_id} | return": "only the status is asked for",
    },
    "16.4": {"str(error) -> error": "the client gets the same text"},
}
