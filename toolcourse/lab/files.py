"""Write into a learner's folder without ever replacing a file of theirs."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path


def is_missing(path: Path) -> bool:
    return not (path.exists() or path.is_symlink())


def keep_as_old(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.old-{number}") for number in count(1))
    return path.rename(next(filter(is_missing, names)))


def trust(paths: Iterable[Path]) -> None:
    """JupyterLab strips the styles from a notebook's saved outputs until it is signed."""
    notebooks = [path for path in paths if path.suffix == ".ipynb"]
    if not notebooks:
        return
    import nbformat  # slow to import, and most starts copy nothing
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    try:
        for path in notebooks:
            notary.sign(nbformat.read(path, as_version=4))
    finally:
        notary.store.close()


def is_trusted(saved: bytes) -> bool:
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    try:
        return bool(notary.check_signature(nbformat.reads(saved.decode(), as_version=4)))
    except (ValueError, nbformat.ValidationError):
        return False
    finally:
        notary.store.close()
