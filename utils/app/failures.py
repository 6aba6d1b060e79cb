"""Say why a run failed: briefly on the page, in full in the terminal, and never with a key."""

import logging
import os
import re
import traceback
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.exceptions import ContextOverflowError, IncompleteStreamError
from langgraph.errors import GraphRecursionError

from utils.models.exchange import ModelMissing
from utils.settings import CourseError

UNKNOWN_PAUSE = (
    "The agent paused with an interrupt that this app cannot answer. Ask for approval with "
    "HumanInTheLoopMiddleware, in its default interrupt_mode."
)
MODEL_MISSING = (
    "No recording answers this, and the embedded model is not downloaded yet, or is damaged.\n"
    "To fetch it, run `toolcourse download` in a terminal (outside JupyterLab, `python start.py "
    "download`), then press Try again. To use a provider, set COURSE_MODEL in .env and start the "
    "server again."
)
NOT_RECORDED = (
    "No recording answers this, and COURSE_MODEL is 'recorded'. To ask new questions, set it to "
    "'auto' and start the server again."
)
GARBLED = "The model wrote a tool call that cannot be read, so it did not run. Ask again."
TOO_LONG = "This thread is too long for the model to read. Start a new thread."
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_MAX_CHARACTERS = 300
_SAY_WHY_THEY_END = ("openai", "azure", "anthropic", "ollama", "google_genai")

logger = logging.getLogger("toolcourse.app")


class WholeStreams(BaseCallbackHandler):
    """Fails a stream that just stops. LangChain does so only at a provider's own address."""

    raise_error = run_inline = True

    def __init__(self) -> None:
        self.streamed: dict[Any, bool] = {}  # by run, for the clients that always say why they end

    def on_chat_model_start(self, *args: Any, run_id: Any, metadata: Any = None, **_: Any) -> None:
        if metadata.get("ls_provider") in _SAY_WHY_THEY_END:
            self.streamed[run_id] = False

    def on_llm_new_token(self, *args: Any, run_id: Any, **_: Any) -> None:
        if run_id in self.streamed:
            self.streamed[run_id] = True

    def on_llm_end(self, response: Any, *, run_id: Any, **_: Any) -> None:
        if self.streamed.pop(run_id, False):
            said = response.generations[0][0].message.response_metadata
            if not (said.get("finish_reason") or said.get("done_reason")):
                raise IncompleteStreamError("The model's stream ended with no finish reason.")


def report(error: BaseException) -> str:
    """Log what the developer needs, and return what the page should say."""
    # These two have messages of their own, which are written for a lesson's reader.
    if isinstance(error, ModelMissing):
        return MODEL_MISSING
    if isinstance(error, CourseError) and str(error).startswith("No recording matches"):
        return NOT_RECORDED
    if isinstance(error, CourseError):
        return _without_keys(str(error))
    code = getattr(error, "code", None)  # LangChain goes by the words, and misses OpenAI's code
    if isinstance(error, ContextOverflowError) or code == "context_length_exceeded":
        return TOO_LONG
    if isinstance(error, IncompleteStreamError):
        return "The model's answer was cut off before its end, so it was not kept."
    if isinstance(error, GraphRecursionError):
        return "The agent reached its limit of steps without an answer. Try a simpler question."
    logger.error("A run failed.\n%s", _without_keys("".join(traceback.format_exception(error))))
    cause = _without_keys(f"{type(error).__name__}: {error}")[:_MAX_CHARACTERS]
    return (
        f"The model or a tool failed. {cause}\n"
        "The server's terminal has the details, and `toolcourse doctor` checks the model."
    )


def _without_keys(text: str) -> str:
    """Some gateways quote the key that they refuse."""
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value.strip()) >= 8:
            text = text.replace(value.strip(), f"<{name}>")
    return text.encode(errors="replace").decode()  # half an emoji could not be stored
