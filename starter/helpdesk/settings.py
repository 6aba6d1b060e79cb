"""Settings come from the environment, and then from the project's .env."""

import json
import os
import re
from pathlib import Path
from typing import Any

from dotenv import dotenv_values, load_dotenv
from filelock import FileLock
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel

from helpdesk.database import Database, create_sample
from helpdesk.postgres import PostgresStore
from helpdesk.store import Store

# After `pip install .` this file is no longer in the project, so look from where we are run.
_PLACES = [Path(__file__).resolve().parents[1], Path.cwd(), *Path.cwd().parents]
_PROJECTS = [p for p in _PLACES if (p / "pyproject.toml").is_file() and (p / "helpdesk").is_dir()]
PROJECT = _PROJECTS[0] if _PROJECTS else Path.cwd()
DATA = PROJECT / "data"
CASES = PROJECT / "evals" / "cases.jsonl"

# A key, its address, and another name for that address, which LangChain would prefer.
PROVIDERS = [
    ("OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_API_BASE"),
    ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"),
]
# All that the evaluation gets from .env, with the names that start with MODEL's provider.
MODEL_SETTINGS = (
    "MODEL|MODEL_OPTIONS|TIMEOUT|(OPENAI|LANGSMITH|LANGCHAIN|MISTRAL|GEMINI)_.*"
    "|(HTTP|HTTPS|ALL|NO)_PROXY|SSL_CERT_.*|REQUESTS_CA_BUNDLE"
)
PREFIXES = {"bedrock": "AWS", "huggingface": "HF"}  # where that is not the provider's own name


class SetupError(Exception):
    """Something that the user can mend. The message says how."""


def load_settings() -> None:
    """The shell outranks .env, but half of a pair would send a key to another's address."""
    saved, shell = _read(PROJECT / ".env"), dict(os.environ)
    load_dotenv(PROJECT / ".env", encoding="utf-8-sig")
    for key, address, other_name in PROVIDERS:
        if saved.get(address):
            if saved.get(key) or not shell.get(key):  # or else the shell's key keeps its address
                os.environ.pop(other_name, None)
            if saved.get(key) and not (shell.get(key) and shell.get(address)):
                os.environ.update({key: saved[key], address: saved[address]})


def use_stand_ins() -> None:
    """Tests and the evaluation approve writes, so they get no real setting but the model's."""
    stand_ins = CASES.with_name("stand_ins.env")
    named = {name.upper() for name in _read(PROJECT / ".env") | _read(stand_ins)}
    provider = re.split("[:_]", os.environ.get("MODEL", "").strip())[0]
    provider = re.escape(PREFIXES.get(provider, provider))
    for name in list(os.environ):
        for_model = re.fullmatch(f"{MODEL_SETTINGS}|{provider}_.*", name, re.IGNORECASE)
        if not for_model and (name.upper() in named or name.upper().startswith("TOOL_")):
            del os.environ[name]
    load_dotenv(stand_ins, encoding="utf-8-sig")


def _read(file: Path) -> dict[str, str]:
    try:
        values = dotenv_values(file, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{file.name} is not UTF-8 text. Save it again as UTF-8.") from None
    return {name: value or "" for name, value in values.items()}


def timeout() -> int:
    seconds = os.environ.get("TIMEOUT", "").strip() or "300"  # a laptop can need minutes
    if not seconds.isdecimal() or not int(seconds):
        raise SetupError(f"TIMEOUT is {seconds!r}. Give a whole number of seconds, such as 60.")
    return int(seconds)


def uncut(request: Any) -> Any:
    """Have Ollama refuse what does not fit. ChatOllama has no option for that."""
    if not request.url.path.endswith("/api/chat"):
        return request
    body = json.loads(request.content) | {"truncate": False, "shift": False}
    del request.headers["content-length"]
    kept = {"headers": request.headers, "extensions": request.extensions}
    return type(request)("POST", request.url, json=body, **kept)


def load_model() -> BaseChatModel:
    name = os.environ.get("MODEL", "").strip()
    if ":" not in name:
        raise SetupError(f"Set MODEL to provider:name in {PROJECT / '.env'}. See .env.example.")
    options: dict[str, Any] = {"timeout": timeout()}
    if name.startswith("ollama:"):  # it ignores `timeout`, and cuts a long thread in silence
        options = {"client_kwargs": options | {"auth": uncut}, "num_ctx": 16384}
    gpt = re.match(r"openai:gpt-(\d+)(?:\.(\d+))?", name)
    if gpt and (int(gpt[1]), int(gpt[2] or 0)) >= (5, 6):  # these take tools only on this API
        options["use_responses_api"] = True
    try:
        options |= json.loads(os.environ.get("MODEL_OPTIONS") or "{}")
        model: BaseChatModel = init_chat_model(name, **options)
    except ImportError as error:
        raise SetupError(f"{error}, and add it to pyproject.toml.") from error
    except Exception as error:  # each provider has its own error for a missing key
        raise SetupError(f"Check MODEL, its key and MODEL_OPTIONS in .env. {error}") from error
    return model


def open_data() -> tuple[Database, Store]:
    """What the tools use, and where users and threads are kept. In Postgres, they are together."""
    name = os.environ.get("DATABASE", "").strip()
    if name.startswith(("postgresql://", "postgres://")):
        store = PostgresStore(name)
        return store.database, store
    if "://" in name:  # not shown, as it may hold a password
        raise SetupError("DATABASE must be a file, or an address that starts with postgresql://.")
    database = PROJECT / Path(name).expanduser() if name else DATA / "sample.sqlite"
    if name and not database.is_file():
        raise SetupError(f"DATABASE is {database}, and there is no such file.")
    files = Store(DATA, name or "the sample")
    with FileLock(files.locks / "setup"):
        return database if database.exists() else create_sample(database), files
