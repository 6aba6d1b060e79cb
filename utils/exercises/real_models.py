"""Keep a check from reaching a real model through one of the notebook's globals."""

import dis
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import CodeType, FunctionType
from typing import Any
from unittest.mock import patch

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable
from langchain_core.vectorstores import VectorStore

from utils.exercises.registry import Wrong
from utils.messages import tr

_CHAT_METHODS = ("invoke", "ainvoke", "stream", "astream")
_EMBEDDING_METHODS = ("embed_query", "aembed_query", "embed_documents", "aembed_documents")


@contextmanager
def real_models_refused(answers: Sequence[Any]) -> Iterator[None]:
    """Raises Wrong if one was asked, even if the answer or an agent swallowed the refusal."""
    asked: list[Any] = []

    def guarded(method: Any) -> Any:
        def call(model: Any, *arguments: Any, **options: Any) -> Any:
            if _is_real(type(model)):
                asked.append(model)
                raise Wrong
            return method(model, *arguments, **options)

        return call

    embeddings = filter(_is_real, Embeddings.__subclasses__())
    ways_in: list[tuple[type, str]] = [(BaseChatModel, name) for name in _CHAT_METHODS]
    ways_in += [(kind, name) for kind in embeddings for name in _EMBEDDING_METHODS]
    try:
        with ExitStack() as stack:
            for kind, name in ways_in:
                stack.enter_context(patch.object(kind, name, guarded(getattr(kind, name))))
            yield
    except Exception:
        if not asked:
            raise
    if asked:
        raise Wrong(_explain(answers))


def _is_real(kind: type) -> bool:
    """Each provider's classes are in a package of its own, such as langchain_openai."""
    packages = {base.__module__.partition(".")[0] for base in kind.__mro__} - {"langchain_core"}
    return any(package.startswith("langchain_") for package in packages)


def _explain(answers: Sequence[Any]) -> str:
    used = {name: value for answer in answers for name, value in _globals_of(answer).items()}
    names = [name for name, value in used.items() if _leads_to_a_model(name, value, set())]
    route = (
        tr(", through {names}, which comes from outside your answer", names=tr(" or ").join(names))
        if names
        else ""
    )
    return tr(
        "Your code asked the notebook's real model{route}. The check passes in a stand-in, so "
        "build everything that uses a model from your function's own parameters.",
        route=route,
    )


def _leads_to_a_model(name: str, value: Any, seen: set[str]) -> bool:
    if name in ("get_model", "get_embeddings") or isinstance(value, Embeddings | VectorStore):
        return True
    if isinstance(value, Runnable) and not hasattr(value, "args_schema"):  # anything but a tool
        return True
    inner = _globals_of(value).items() if name not in seen else ()
    return any(_leads_to_a_model(*pair, seen | {name}) for pair in inner)


def _globals_of(value: Any) -> dict[str, Any]:
    """The globals that a notebook's function reads, or the function inside a tool."""
    function = getattr(value, "func", value)
    if not isinstance(function, FunctionType) or function.__module__ != "__main__":
        return {}
    known = function.__globals__
    return {name: known[name] for name in _loaded(function.__code__) if name in known}


def _loaded(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _loaded(inner)
