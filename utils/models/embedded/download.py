"""Fetch a model from its publisher, and convert it for llama.cpp."""

import hashlib
import shutil
import sys
import warnings
from pathlib import Path
from typing import Any

import httpx2
from filelock import FileLock
from tqdm import tqdm

from utils.models.embedded.catalogue import CHAT, EMBEDDING, EmbeddedModel
from utils.models.embedded.convert import convert_bert, convert_smollm3
from utils.models.embedded.engine import require_llama_cpp
from utils.models.embedded.keeper import CHAT_ENGINE
from utils.models.embedded.prompt import EXAMPLES
from utils.models.exchange import Listener
from utils.settings import CourseError, get_settings

with warnings.catch_warnings():  # in a notebook it asks for widgets, which our text bar never uses
    warnings.filterwarnings("ignore", "IProgress not found")
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import build_hf_headers

_FILES = {
    "smollm3": ("config.json", "tokenizer.json", "chat_template.jinja"),
    "bert": ("config.json", "tokenizer.json"),
}
_CONVERTERS = {"smollm3": convert_smollm3, "bert": convert_bert}


def download_models(chat: bool = True) -> None:
    """Fetch the embedded models. If this is interrupted, run it again and it carries on."""
    for model in (CHAT, EMBEDDING) if chat else (EMBEDDING,):
        path = ensure_on_disk(model)
        if model is CHAT:
            _read_examples(path)
        print(f"{model.name} is ready.")


def ensure_on_disk(model: EmbeddedModel) -> Path:
    if model.on_disk():
        return model.path
    require_llama_cpp()  # before gigabytes are fetched for an engine that cannot start
    folder = model.path.with_suffix(".download")
    with _lock(model.path):
        if not model.on_disk():
            if damage := model.damage():
                print(f"{damage} It will be replaced.")
            _require_space(folder, model)
            print(f"Downloading {model.name} ({model.download_gb} GB).", flush=True)
            for name in (*_FILES[model.architecture], *model.weights):
                _fetch(model.repository, name, folder / name, model.revision)
            for name, sha256 in model.weights.items():
                _verify(folder / name, sha256)
            print("Converting it for llama.cpp, which takes a minute or two.", flush=True)
            _CONVERTERS[model.architecture](folder, folder / "model.gguf", model.quantisation)
            (folder / "model.gguf").replace(model.path)
            shutil.rmtree(folder, ignore_errors=True)
    return model.path


def find_gguf(source: str) -> Path:
    """The file that `local:<path or hub repo/file>.gguf` names, fetched if it is on the hub."""
    path = Path(source).expanduser()
    if path.is_file():
        return path.resolve()
    if path.anchor or len(path.parts) < 3 or source.startswith(".") or ".." in path.parts:
        raise CourseError(
            f"The chosen model is {source}, but there is no such file. Give its full path, "
            "or owner/repository/file.gguf for a model on Hugging Face."
        )
    target = get_settings().home / path
    with _lock(target):
        _fetch("/".join(path.parts[:2]), "/".join(path.parts[2:]), target)
    return target


def _read_examples(path: Path) -> None:
    """Now, and not in front of the learner's first question. The result is kept on disk."""
    print("Checking that it runs. The first time, this takes a minute or two.", flush=True)
    with CHAT_ENGINE.using(path, Listener()) as engine:
        engine.resume(EXAMPLES, Listener())


def _lock(target: Path) -> FileLock:
    lock = FileLock(target.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
        lock.release()
    except TimeoutError:
        print("Another window is already downloading this model. Waiting for it.", flush=True)
    return lock


def _require_space(folder: Path, model: EmbeddedModel) -> None:
    folder.mkdir(exist_ok=True)
    fetched_gb = sum(file.stat().st_size for file in folder.iterdir()) / 1e9
    needed_gb = model.download_gb + model.disk_gb - fetched_gb
    if shutil.disk_usage(folder).free / 1e9 < needed_gb:
        raise CourseError(
            f"{model.name} needs {needed_gb:.1f} GB free in {folder.parent} while it installs. "
            "Make room, or set COURSE_HOME to a folder on another disk."
        )


class _Progress(tqdm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "file": sys.stdout, "leave": False, "mininterval": 1})


def _fetch(repository: str, name: str, target: Path, revision: str | None = None) -> None:
    """`hf_hub_download` starts again after an interruption, so we keep the partial file."""
    if target.is_file():
        return
    url = hf_hub_url(repository, name, revision=revision)
    partial = target.with_name(f"{target.name}.part")
    try:
        size = get_hf_file_metadata(url).size
        with partial.open("ab") as file:
            http_get(
                url,
                file,
                resume_size=file.tell(),
                expected_size=size,
                headers=build_hf_headers(),
                displayed_filename=name,
                tqdm_class=_Progress,  # type: ignore[arg-type]
            )
    except (httpx2.HTTPError, HfHubHTTPError, OfflineModeIsEnabled, OSError) as error:
        raise CourseError(
            f"Could not download {name} from {repository}: {str(error).strip() or repr(error)}\n"
            "Check the name and your connection, then try again. What has arrived is kept."
        ) from None
    partial.replace(target)


def _verify(path: Path, sha256: str) -> None:
    with path.open("rb") as file:
        intact = hashlib.file_digest(file, "sha256").hexdigest() == sha256
    if not intact:
        path.unlink()
        raise CourseError("The model was damaged on its way here. Download it again.")
