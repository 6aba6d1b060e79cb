"""The environment that notebooks are built, tested and graded in: the same on every computer."""

import atexit
import os
import re
import secrets
import shutil
import tempfile
from functools import cache
from pathlib import Path

_REMOVED = re.compile(
    r"(COURSE|OPENAI|AZURE_OPENAI|ANTHROPIC|OLLAMA|TAVILY|LANGCHAIN|LANGGRAPH|LANGSMITH|OTEL)_.*"
    r"|(GOOGLE|GEMINI|LC_GOOGLE)_.*"
    r"|.*(API_?KEY|_KEY|_KEY_ID|TOKEN|SECRET|PASSWORD|CREDENTIALS)"
    r"|MPLBACKEND|PYTHONSTARTUP|PYTEST_ADDOPTS|FORCE_COLOR",
    re.IGNORECASE,
)
_KEPT = {"COURSE_HOME", "COURSE_REQUIRE_BROWSER", "HF_HUB_DISABLE_IMPLICIT_TOKEN"}


def clean_environment(**overrides: str) -> dict[str, str]:
    """This process's variables without keys, tracing or course settings, set to use recordings."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT or not _REMOVED.fullmatch(name)
    }
    return {
        **inherited,
        "COURSE_MODEL": "recorded",
        "COURSE_DATA": "sample",
        "COURSE_DOTENV": "false",
        # Python hides these outside __main__. Shown, they are output that no saved notebook has.
        "PYTHONWARNINGS": "default::DeprecationWarning",
        "IPYTHONDIR": str(_ipython_folder()),
        **overrides,
    }


def kernel_address() -> dict[str, str]:
    """Options for a KernelManager that give its kernel socket files of its own.

    Kernels started by different processes can pick the same free port, and then one dies and its
    client may wait for ever. Ports remain for Windows, and for a path too long for a socket.
    """
    path = _ipython_folder() / secrets.token_hex(4)
    if os.name == "nt" or len(os.fsencode(path)) > 100:
        return {}
    return {"transport": "ipc", "ip": str(path)}


@cache
def _ipython_folder() -> Path:
    """A profile with nobody's start-up files, and no history for parallel kernels to fight over."""
    folder = Path(tempfile.mkdtemp(prefix="toolcourse-ipython-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    # Made here, because kernels that start together would race to make them.
    for name in ("security", "log", "pid", "startup", "db"):
        (folder / "profile_default" / name).mkdir(parents=True)
    config = folder / "profile_default" / "ipython_config.py"
    config.write_text("get_config().HistoryManager.enabled = False\n", encoding="utf-8")
    return folder
