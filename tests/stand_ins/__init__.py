"""Loopback servers that speak each provider's documented HTTP API. No model is behind them."""

from tests.stand_ins.anthropic_api import AnthropicStandIn
from tests.stand_ins.ollama_api import OllamaStandIn
from tests.stand_ins.openai_api import OpenAIStandIn
from tests.stand_ins.server import KEY, PROSE, in_prose, using_tools

__all__ = [
    "KEY",
    "PROSE",
    "AnthropicStandIn",
    "OllamaStandIn",
    "OpenAIStandIn",
    "in_prose",
    "using_tools",
]
