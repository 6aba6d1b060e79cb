"""What the starter takes from the shell, from .env and from the stand-ins."""

import os
from importlib import import_module

import pytest

from tests.starter.test_reuse import desk  # noqa: F401

OURS, OTHER = "http://127.0.0.1:1/ours/", "http://127.0.0.1:1/other/"  # nothing is sent
PAIR = {"OPENAI_BASE_URL": OURS, "OPENAI_API_KEY": "ours"}


@pytest.fixture
def load(desk, tmp_path, monkeypatch):  # noqa: F811
    settings = import_module("helpdesk.settings")
    monkeypatch.setattr(settings, "PROJECT", tmp_path)
    monkeypatch.setattr(settings, "CASES", tmp_path / "cases.jsonl")

    def load(shell, saved, stand_ins=""):
        lines = "\n".join(f"{name}={value}" for name, value in saved.items())
        (tmp_path / ".env").write_text(lines, encoding="utf-8")
        (tmp_path / "stand_ins.env").write_text(stand_ins, encoding="utf-8")
        monkeypatch.setattr(os, "environ", dict(shell))
        settings.load_settings()
        return settings

    return load


def test_the_evaluation_gets_only_the_models_settings(load):
    model = PAIR | {"MODEL": "groq:m", "GROQ_API_KEY": "k", "TIMEOUT": "9", "no_proxy": "127.0.0.1"}
    real = dict.fromkeys(["CRM_URL", "smtp_host", "MODEL_SHOP_URL", "CRM_API_KEY", "MAIL"], "real")
    shell = {"LANG": "C", "MAIL": "real", "TOOL_KEY": "real", "PAY_URL": "real"}
    load(shell, model | real, "CRM_URL=test\nPAY_URL=test\nOPENAI_API_KEY=none").use_stand_ins()
    assert os.environ == model | {"LANG": "C", "CRM_URL": "test", "PAY_URL": "test"}


@pytest.mark.parametrize(
    ("shell", "saved", "address", "key"),
    [
        ({"OPENAI_API_BASE": OTHER}, PAIR, OURS, "ours"),
        ({"OPENAI_BASE_URL": OTHER}, PAIR, OURS, "ours"),
        ({"OPENAI_API_KEY": "other"}, PAIR, OURS, "ours"),
        ({"OPENAI_API_BASE": OTHER, "OPENAI_API_KEY": "other"}, PAIR, OURS, "ours"),
        ({"OPENAI_BASE_URL": OTHER, "OPENAI_API_KEY": "other"}, PAIR, OTHER, "other"),
        ({"OPENAI_API_BASE": OTHER, "OPENAI_API_KEY": "k"}, {"OPENAI_BASE_URL": OURS}, OTHER, "k"),
    ],
)
def test_a_key_goes_to_its_own_address(shell, saved, address, key, load):
    client = load(shell, saved | {"MODEL": "openai:m"}).load_model().root_client
    assert (client.base_url, client.api_key) == (address, key)


def test_anthropics_key_goes_to_its_own_address(load):
    saved = {"MODEL": "anthropic:m", "ANTHROPIC_BASE_URL": OURS, "ANTHROPIC_API_KEY": "ours"}
    assert load({"ANTHROPIC_API_URL": OTHER}, saved).load_model().anthropic_api_url == OURS


@pytest.mark.parametrize(
    ("model", "kept"), [("bedrock_converse:m", True), ("openai:m", False)], ids=str
)
def test_the_evaluation_keeps_a_clouds_settings_only_for_its_model(model, kept, load):
    load({}, {"MODEL": model, "AWS_PROFILE": "a", "LANGCHAIN_TRACING_V2": "false"}).use_stand_ins()
    assert ("AWS_PROFILE" in os.environ) is kept and "LANGCHAIN_TRACING_V2" in os.environ
