"""The course in other languages. docs/translating.md says how a translation is kept up."""

from utils._lazy import lazy_exports

_HOMES = {"translated": ".prose", "translated_page": ".prose"}
__all__ = list(_HOMES)
__getattr__ = lazy_exports(__name__, _HOMES)
