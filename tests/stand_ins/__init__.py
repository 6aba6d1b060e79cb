"""Loopback servers that speak each provider's documented HTTP API. No model is behind them.

Each refuses what its provider is documented or reported to refuse.
"""

from tests.stand_ins.anthropic_api import AnthropicStandIn
from tests.stand_ins.behaviours import PROSE, as_recorded, in_prose, using_tools
from tests.stand_ins.gemini_api import GeminiAsOpenAIStandIn, GeminiStandIn
from tests.stand_ins.ollama_api import OllamaStandIn
from tests.stand_ins.openai_api import OpenAIStandIn
from tests.stand_ins.responses_api import ResponsesStandIn
from tests.stand_ins.server import KEY

__all__ = [
    "KEY",
    "PROSE",
    "AnthropicStandIn",
    "GeminiAsOpenAIStandIn",
    "GeminiStandIn",
    "OllamaStandIn",
    "OpenAIStandIn",
    "ResponsesStandIn",
    "as_recorded",
    "in_prose",
    "using_tools",
]
