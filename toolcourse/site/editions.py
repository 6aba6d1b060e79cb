"""The site's languages. English is at its root, and each translation in a folder."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edition:
    language: str
    name: str
    readme: str
    folder: str

    @property
    def is_translation(self) -> bool:
        return self.language != "en"

    @property
    def to_root(self) -> str:
        return "../" * self.folder.count("/")


EDITIONS = (
    Edition("en", "English", "README.md", ""),
    Edition("ko", "한국어", "README.ko.md", "ko/"),
)
