"""Settings come from the environment, and then from the project's .env."""

import os
from pathlib import Path

from dotenv import load_dotenv
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel

from helpdesk.database import create_sample

PROJECT = Path(__file__).resolve().parents[1]
DATA = PROJECT / "data"
CASES = PROJECT / "evals" / "cases.jsonl"


class SetupError(Exception):
    """Something that the user can mend. The message says how."""


def load_settings() -> None:
    try:
        load_dotenv(PROJECT / ".env", encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text. Save it again as UTF-8.") from None


def load_model() -> BaseChatModel:
    name = os.environ.get("MODEL", "").strip()
    if ":" not in name:
        raise SetupError("Set MODEL to provider:name. Copy .env.example to .env, and edit it.")
    try:
        model: BaseChatModel = init_chat_model(name, timeout=300)  # a laptop can need minutes
    except ImportError as error:
        raise SetupError(f"{error}, and add it to pyproject.toml.") from error
    except Exception as error:  # each provider has its own error for a missing key
        raise SetupError(f"Check MODEL and its key in .env. {error}") from error
    return model


def chat_database() -> Path:
    """The file that DATABASE names, or else a sample, which is made on first use."""
    DATA.mkdir(exist_ok=True)
    if name := os.environ.get("DATABASE", "").strip():
        database = PROJECT / Path(name).expanduser()
        if not database.is_file():
            raise SetupError(f"DATABASE is {database}, and there is no such file.")
        return database
    sample = DATA / "sample.sqlite"
    return sample if sample.exists() else create_sample(sample)
