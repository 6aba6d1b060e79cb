"""Which models are embedded, and where they are kept. Light to import."""

from dataclasses import dataclass
from pathlib import Path

from utils.settings import get_settings

CONTEXT_TOKENS = 4096  # more would push each open notebook past 1 GB of memory
ADAPTER_VERSION = 1  # raise it when a change alters answers, so that `record` asks again


@dataclass(frozen=True)
class EmbeddedModel:
    repository: str
    revision: str
    weights_sha256: str
    architecture: str
    quantisation: str
    download_gb: float
    disk_gb: float

    @property
    def name(self) -> str:
        return self.repository.split("/")[1]

    @property
    def path(self) -> Path:
        return get_settings().home / f"{self.name}-{self.revision[:8]}-{self.quantisation}.gguf"

    def on_disk(self) -> bool:
        return self.path.is_file()


CHAT = EmbeddedModel(
    repository="HuggingFaceTB/SmolLM2-1.7B-Instruct",
    revision="31b70e2e869a7173562077fd711b654946d38674",
    weights_sha256="f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
    architecture="llama",
    quantisation="Q8_0",
    download_gb=3.4,
    disk_gb=1.8,
)
EMBEDDING = EmbeddedModel(
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    weights_sha256="eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    architecture="bert",
    quantisation="Q8_0",
    download_gb=0.5,
    disk_gb=0.13,
)
