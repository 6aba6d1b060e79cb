"""Keep the copies of lessons that earlier releases made running on recordings alone.

To add a release, before its lessons change: python -m utils.authoring.released COMMIT
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from utils.authoring.notebook_files import code_cells
from utils.authoring.recording import CELL_SECONDS
from utils.authoring.running import run_notebook
from utils.models import recordings
from utils.settings import RECORDINGS_DIR, ROOT

COPIES = ROOT / "tests" / "released"  # COMMIT.json holds the code cells of each notebook
RECORDINGS = RECORDINGS_DIR / recordings.RELEASED
# An old copy gets today's answer to any request that a lesson of today makes too. If that differs
# from the old answer, its next request is one that neither release has recorded.
BRIDGES = RECORDINGS / "bridges.json"


def keep_release(commit: str) -> None:
    def git(*arguments: str) -> bytes:
        return subprocess.run(["git", *arguments], cwd=ROOT, check=True, capture_output=True).stdout

    def files(*folders: str) -> dict[str, bytes]:
        names = git("ls-tree", "--name-only", commit, *folders).decode().splitlines()
        return {name: git("show", f"{commit}:{name}") for name in names if Path(name).suffix}

    (RECORDINGS / commit).mkdir(parents=True, exist_ok=True)
    for name, content in files("data/recordings/").items():
        (RECORDINGS / commit / Path(name).name).write_bytes(content)
    copies = {
        name: [
            [cell.source, cell.metadata.get("tags", [])]
            for cell in code_cells(nbformat.reads(content.decode("utf-8"), as_version=4))
        ]
        for name, content in files("solutions/", "notebooks/").items()
    }
    COPIES.mkdir(exist_ok=True)
    text = json.dumps(copies, indent=0, ensure_ascii=False) + "\n"
    (COPIES / f"{commit}.json").write_text(text, encoding="utf-8", newline="\n")


def released_copies() -> Iterator[tuple[str, NotebookNode]]:
    """Each, solved or blank, under a name such as 9491fbe/solutions/00_start_here.ipynb."""
    for path in sorted(COPIES.glob("*.json")):
        for name, cells in json.loads(path.read_text(encoding="utf-8")).items():
            made = [v4.new_code_cell(source, metadata={"tags": tags}) for source, tags in cells]
            yield f"{path.stem}/{name}", v4.new_notebook(cells=made)


def record_bridges() -> int:
    """Ask the model what solved copies need and no release has recorded. Returns how many."""
    others = [path for path in RECORDINGS_DIR.rglob("*.json") if path != BRIDGES]
    known = {exchange.key for path in others for exchange in recordings.load(path)}
    with tempfile.TemporaryDirectory() as scratch:
        journal = Path(scratch, "journal")
        for name, notebook in released_copies():
            if "/solutions/" in name:
                live = {"COURSE_MODEL": "auto", "COURSE_JOURNAL": str(journal)}
                run_notebook(notebook, name, CELL_SECONDS, allow_errors=True, **live)
        bridges = {e.key: e for e in recordings.read_journal(journal) if e.key not in known}
    recordings.save(BRIDGES, bridges.values())
    return len(bridges)


if __name__ == "__main__":
    keep_release(sys.argv[1])
