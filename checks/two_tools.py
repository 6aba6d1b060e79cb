"""A run with two different tools, in which the first, the last and the only call differ."""

from typing import Any

from langchain_core.outputs import ChatResult
from langchain_core.tools import BaseTool, tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from .agent_probes import WatchedModel, count_stock, require_tools_offered
from .probes import require


@tool
def find_shelf(product: str) -> str:
    """Find the shelf that a product is on."""
    return f"{product}: shelf B"


def shelf_call(product: str = "mouse") -> dict[str, Any]:
    return {"name": "find_shelf", "args": {"product": product}}


def both_tools() -> list[BaseTool]:
    return [count_stock, find_shelf]


class ChattyModel(WatchedModel):
    """Writes a few words beside its tool calls, as many real models do."""

    def _generate(self, *args: Any, **kwargs: Any) -> ChatResult:
        result = super()._generate(*args, **kwargs)
        message = result.generations[0].message
        if getattr(message, "tool_calls", None):
            message.content = message.content or "Let me look."
        return result


def require_both_offered(model: WatchedModel, advice: str) -> None:
    require_tools_offered(model, advice)
    offered = [convert_to_openai_tool(t)["function"]["name"] for t in model.options[0]["tools"]]
    require(
        sorted(offered) == ["count_stock", "find_shelf"],
        "Your function was given the tools count_stock and find_shelf, but the model was "
        "offered {offered}. Use the tools parameter as it is, and not the notebook's tools.",
        offered=", ".join(offered),
    )
