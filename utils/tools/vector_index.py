"""A FAISS index of texts that remembers which embedding model made it."""

import base64
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from langchain_core.embeddings import Embeddings

from utils.atomic import write_whole
from utils.settings import CourseError

try:
    import faiss
except ImportError as error:
    raise CourseError(
        "Policy search needs faiss-cpu, which is not installed. "
        "Try `pip install faiss-cpu`. Lessons that do not search the policy still work."
    ) from error

FORMAT = "toolcourse-index"
VERSION = 1


def model_name(embeddings: Embeddings) -> str:
    return str(getattr(embeddings, "model", type(embeddings).__name__))


@dataclass(frozen=True)
class VectorIndex:
    model: str
    texts: list[str]
    vectors: faiss.Index

    @classmethod
    def build(cls, texts: list[str], embeddings: Embeddings) -> "VectorIndex":
        rows = _unit_rows(embeddings.embed_documents(texts))
        vectors = faiss.IndexFlatIP(rows.shape[1])
        vectors.add(rows)
        return cls(model_name(embeddings), texts, vectors)

    def similarities(self, query: str, embeddings: Embeddings) -> list[float]:
        """The query's cosine similarity to each text, in the order of `texts`."""
        row = _unit_rows([embeddings.embed_query(query)])
        if row.shape[1] != self.vectors.d:
            raise CourseError(f"{self.model} now gives vectors of another size. Index again.")
        scores, positions = self.vectors.search(row, len(self.texts))
        return [float(score) for score in scores[0][np.argsort(positions[0])]]

    def save(self, path: Path) -> None:
        """As JSON, since opening a pickle runs whatever code is in it."""
        # Through bytes: FAISS's own write_index fails on a Windows path with Hangul in it.
        content = faiss.serialize_index(self.vectors).tobytes()
        saved = {
            "format": FORMAT,
            "version": VERSION,
            "model": self.model,
            "texts": self.texts,
            "sha256": hashlib.sha256(content).hexdigest(),
            "faiss": base64.b64encode(content).decode("ascii"),
        }
        try:
            write_whole(path, json.dumps(saved, ensure_ascii=False).encode())
        except OSError as error:
            raise CourseError(f"Cannot write {path}: {error.strerror}. Save elsewhere.") from None

    @classmethod
    def load(cls, path: Path, embeddings: Embeddings) -> "VectorIndex":
        try:
            saved = json.loads(path.read_text(encoding="utf-8"))
            content = base64.b64decode(saved["faiss"])
            stamp = (saved["format"], saved["version"], saved["sha256"])
            if stamp != (FORMAT, VERSION, hashlib.sha256(content).hexdigest()):
                raise ValueError("another format, or damaged")
            vectors = faiss.deserialize_index(np.frombuffer(content, dtype=np.uint8))
            index = cls(saved["model"], saved["texts"], vectors)
        except (OSError, ValueError, KeyError, TypeError, RuntimeError):
            raise CourseError(
                f"{path.name} is damaged, or is not an index of version {VERSION}. "
                "Choose another file name, or delete it to index again."
            ) from None
        if index.model != model_name(embeddings):
            raise CourseError(
                f"{path.name} was made with {index.model}, and the embedding model is now "
                f"{model_name(embeddings)}. Their vectors cannot be compared. "
                "Choose another file name, or delete it to index again."
            )
        return index


def open_index(texts: list[str], embeddings: Embeddings, saved: Path | None) -> VectorIndex:
    """The saved index if it holds these texts, and otherwise a new one, saved in its place."""
    if saved and saved.exists() and (index := VectorIndex.load(saved, embeddings)).texts == texts:
        return index
    index = VectorIndex.build(texts, embeddings)
    if saved:
        index.save(saved)
    return index


def _unit_rows(vectors: list[list[float]]) -> np.ndarray:
    """Scaled to length 1, so that an inner product is a cosine whichever model made them."""
    rows = np.array(vectors, dtype=np.float32)
    faiss.normalize_L2(rows)
    return rows
