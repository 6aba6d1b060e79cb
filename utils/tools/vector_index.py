"""A FAISS index of texts, saved as JSON with the name of the embedding model that made it."""

import base64
import hashlib
import json
from pathlib import Path

import numpy as np
from langchain_core.embeddings import Embeddings

from utils.atomic import write_whole
from utils.settings import CourseError

try:
    import faiss
except ImportError as error:
    raise CourseError("Policy search needs faiss-cpu. Try `pip install faiss-cpu`.") from error

_ADVICE = "Choose another file name, or delete it to index again."


def unit_rows(vectors: list[list[float]]) -> np.ndarray:
    """Scaled to length 1, so that an inner product is a cosine whichever model made them."""
    rows = np.array(vectors, dtype=np.float32)
    faiss.normalize_L2(rows)
    return rows


def open_index(
    texts: list[str], embeddings: Embeddings, model: str, path: Path | None
) -> faiss.Index:
    """The saved index if it holds these texts, and otherwise a new one, saved in its place."""
    if path and path.exists():
        try:
            saved = json.loads(path.read_bytes())
            content = base64.b64decode(saved["faiss"])
            if saved != _as_json(content, saved["model"], saved["texts"]):
                raise ValueError("another format, or damaged")
        except (OSError, ValueError, KeyError, TypeError):
            raise CourseError(f"{path.name} is damaged, or is not an index. {_ADVICE}") from None
        if saved["model"] != model:
            raise CourseError(f"{path.name} was made with {saved['model']}, not {model}. {_ADVICE}")
        if saved["texts"] == texts:
            return faiss.deserialize_index(np.frombuffer(content, dtype=np.uint8))
    rows = unit_rows(embeddings.embed_documents(texts))
    index = faiss.IndexFlatIP(rows.shape[1])
    index.add(rows)
    if path:
        # Through bytes: FAISS's own write_index fails on a Windows path with Hangul in it.
        saved = _as_json(faiss.serialize_index(index).tobytes(), model, texts)
        try:
            write_whole(path, json.dumps(saved, ensure_ascii=False).encode())
        except OSError as error:
            raise CourseError(f"Cannot write {path}: {error.strerror}. Save elsewhere.") from None
    return index


def _as_json(content: bytes, model: str, texts: list[str]) -> dict:
    stamp = {"format": "toolcourse-index", "version": 1, "model": model, "texts": texts}
    digest = hashlib.sha256(content).hexdigest()
    return stamp | {"sha256": digest, "faiss": base64.b64encode(content).decode("ascii")}
