"""Which models are embedded, and where they are kept. Light to import."""

from dataclasses import dataclass
from pathlib import Path

from utils.settings import get_settings

CONTEXT_TOKENS = 10240  # the worked examples, and over 6,000 for a conversation with tools


@dataclass(frozen=True)
class EmbeddedModel:
    repository: str
    revision: str
    weights: dict[str, str]  # each file of weights, with its SHA-256
    architecture: str
    quantisation: str
    download_gb: float
    disk_bytes: int  # exactly, which is how a file that was cut short is known

    @property
    def disk_gb(self) -> float:
        return self.disk_bytes / 1e9

    @property
    def name(self) -> str:
        return self.repository.split("/")[1]

    @property
    def path(self) -> Path:
        return get_settings().home / f"{self.name}-{self.revision[:8]}-{self.quantisation}.gguf"

    def on_disk(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size == self.disk_bytes

    def damage(self) -> str | None:
        """What is wrong with the file, if there is one and it is not whole."""
        if self.on_disk() or not self.path.is_file():
            return None
        size = self.path.stat().st_size
        fault = "truncated" if size < self.disk_bytes else "damaged"
        return f"{self.path} is {fault}: it has {size:,} bytes, not {self.disk_bytes:,}."


CHAT = EmbeddedModel(
    repository="HuggingFaceTB/SmolLM3-3B",
    revision="fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    weights={
        "model-00001-of-00002.safetensors": (
            "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd"
        ),
        "model-00002-of-00002.safetensors": (
            "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43"
        ),
    },
    architecture="smollm3",
    quantisation="Q4_K",
    download_gb=6.2,
    disk_bytes=1_907_182_656,
)
EMBEDDING = EmbeddedModel(
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    weights={
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
    },
    architecture="bert",
    quantisation="Q8_0",
    download_gb=0.5,
    disk_bytes=132_424_928,
)
