from tests.providers.retirements import PROFILES, retirements


def test_a_deprecated_or_vanished_model_is_found(tmp_path):
    text = "Use `openai:gpt-1-old`, claude-gone-2 or gpt-9.1-new."
    (tmp_path / "README.md").write_text(text, "utf-8")
    assert retirements(tmp_path, {"gpt-1-old": {"status": "deprecated"}, "gpt-9.1-new": {}}) == [
        "README.md names claude-gone-2, which is unknown.",
        "README.md names gpt-1-old, which is deprecated.",
    ]


def test_langchain_still_marks_models_in_that_way():
    assert any(profile.get("status") == "deprecated" for profile in PROFILES.values())
