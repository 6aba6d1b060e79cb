"""Decide who answers a request: a recording, or else a live model."""

import base64
import struct
from dataclasses import asdict
from pathlib import Path

from utils.messages import tr_error
from utils.models import recordings
from utils.models.embedded.catalogue import CHAT, EMBEDDING, EmbeddedModel
from utils.models.exchange import Answerer, Json, Listener, ModelMissing, Reply
from utils.models.recordings import Exchange
from utils.settings import get_settings

_DOWNLOAD = "from utils import download_models; download_models()"


def choose_answerer(request: Json, mode: str, live: str = "") -> Answerer:
    """`request` is normalised. `mode` is a keyless COURSE_MODEL, and `live` COURSE_LIVE_MODEL."""
    if found := _recorded(request, mode):
        return Answerer(f"{found.model} (recorded)", lambda _: Reply(**found.response), wait=False)
    # Imported late, so that a lesson that runs from recordings never pays for them.
    if live and not live.startswith("local:"):
        from utils.models.forwarding import LiveModel

        return LiveModel(live, request)
    from utils.models.embedded import adapter, native
    from utils.models.embedded.keeper import CHAT_ENGINE

    if (source := live or mode).startswith("local:"):
        from utils.models.embedded.download import find_gguf

        path = find_gguf(source.removeprefix("local:"))
        name, reply_to = path.stem, native.reply_to
    else:
        path, name, reply_to = _on_disk(CHAT, mode), CHAT.name, adapter.reply_to

    def answer(listener: Listener) -> Reply:
        with CHAT_ENGINE.using(path, listener) as engine:
            listener.on_activity("reading the request")
            reply = reply_to(request, engine, listener)
        _note(Exchange(name, request, asdict(reply)))
        return reply

    return Answerer(f"{name} (live)", answer)


def embed(text: str, mode: str, live: str = "") -> list[float]:
    request = {"embed": text}
    if found := _recorded(request, mode):
        packed = base64.b64decode(found.response["float32_base64"])
        return [number for (number,) in struct.iter_unpack("<f", packed)]
    from utils.models.embedded.keeper import EMBEDDING_ENGINE
    from utils.models.forwarding import shared_embedding

    if live.startswith("openai:") and (vector := shared_embedding(live, text)):
        return vector
    with EMBEDDING_ENGINE.using(_on_disk(EMBEDDING, mode), Listener()) as engine:
        vector = engine.embed(text)
    encoded = base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode("ascii")
    _note(Exchange(EMBEDDING.name, request, {"float32_base64": encoded}))
    return vector


def _recorded(request: Json, mode: str) -> Exchange | None:
    if mode not in ("auto", "recorded"):
        return None
    settings = get_settings()
    key = recordings.key_of(request)
    found = recordings.index_of(settings.recordings).get(key)
    if found is None and mode == "recorded":
        raise tr_error(
            "No recording matches this request, and COURSE_MODEL is 'recorded'. To ask new "
            "questions, set it to 'auto'. If you changed nothing, your copy of the lesson may be "
            "an old one: close it, and run `toolcourse update`, which keeps your work. Authors "
            "run `toolcourse record`.\n{difference}",
            difference=recordings.explain_miss(request, recordings.index_of(settings.recordings)),
        )
    if found is None and settings.journal:
        # While recording, a request that is made twice must get the one answer that is kept.
        found = next((e for e in recordings.read_journal(settings.journal) if e.key == key), None)
    if found:
        _note(found)
    return found


def _note(exchange: Exchange) -> None:
    if journal := get_settings().journal:
        recordings.write_journal(journal, exchange)


def _on_disk(model: EmbeddedModel, mode: str) -> Path:
    if model.on_disk():
        return model.path
    if damage := model.damage():
        raise tr_error(
            "{damage} To mend it, run `toolcourse download`, or in a cell: {code}",
            ModelMissing,
            damage=damage,
            code=_DOWNLOAD,
        )
    if mode == "auto" and model is EMBEDDING:
        raise tr_error(
            "This text is new, so no recording has its vector, and the embedding model is not on "
            "this computer yet. Fetch it, once ({size:.1f} GB, no account), in a cell: {code}\n"
            "If you changed nothing, your copy of the lesson may be an old one: close it, and run "
            "`toolcourse update`, which keeps your work.",
            ModelMissing,
            size=model.download_gb,
            code=_DOWNLOAD.replace("()", "(chat=False)"),
        )
    if mode == "auto":
        raise tr_error(
            "This request is new, so no recording answers it, and the embedded model is not on "
            "this computer yet. Choose one:\n"
            "  - Fetch it, once ({size:.1f} GB, no account), in a cell: {code}\n"
            "  - Use a gateway or Ollama: set COURSE_LIVE_MODEL in .env (see .env.example).\n"
            "  - Keep to the lesson's own questions, which are recorded. If you changed nothing, "
            "your copy of the lesson may be an old one: close it, and run `toolcourse update`, "
            "which keeps your work.",
            ModelMissing,
            size=CHAT.download_gb + EMBEDDING.download_gb,
            code=_DOWNLOAD,
        )
    from utils.models.embedded.download import ensure_on_disk

    return ensure_on_disk(model)
