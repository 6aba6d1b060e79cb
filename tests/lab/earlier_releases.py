"""Folders as the earlier releases made them, from this repository's history, with work in them."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from toolcourse.stamps import text_of
from utils.settings import ROOT

EDITIONS = [("9491fbe", "en"), ("d3838a9", "en"), ("d3838a9", "ko")]
_COPY = """
import sys, pathlib
from utils.classroom import folder
folder.trust = folder._trust = lambda paths: None
folder.copy_missing_lessons(pathlib.Path(sys.argv[1]), *sys.argv[2:])
"""


def worked_folder(commit, language, scratch):
    """Each lesson has that release's own answers, a saved pass for each, and a note at its end."""
    parts = ["utils", "notebooks", "solutions", ".env.example", "start.py"]
    parts += ["translations"] * (language != "en")
    command = ["git", "archive", "--format=zip", "-0", commit, *parts]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs a clone with its history")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(scratch / "release")
    folder = scratch / "내 공책"
    arguments = [folder, *[language] * (language != "en")]
    subprocess.run([sys.executable, "-c", _COPY, *arguments], cwd=scratch / "release", check=True)

    for path in folder.glob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        solved = json.loads((scratch / "release" / "solutions" / path.name).read_bytes())["cells"]
        solved = {cell["id"]: cell for cell in solved}
        for cell in notebook["cells"]:
            theirs = solved.get(cell["id"], cell)
            if "BEGIN SOLUTION" in text_of(theirs):
                lines = text_of(theirs).split("\n")
                lines = [line for line in lines if "SOLUTION" not in line and "STARTER" not in line]
                cell["source"] = "\n".join([*lines, "# my answer"])
            elif text_of(theirs).startswith('check("'):
                cell["outputs"] = theirs["outputs"]
        note = {"cell_type": "markdown", "id": "mine", "metadata": {}, "source": "my note"}
        notebook["cells"].append(note)
        path.write_text(json.dumps(notebook), encoding="utf-8")
    return folder
