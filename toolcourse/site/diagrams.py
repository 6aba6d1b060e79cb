"""Give the site JupyterLab's own copy of Mermaid, so that diagrams are drawn as they are there.

That copy is split among the chunks of JupyterLab's bundle. So the bundle's loader comes too, with
its start-up step changed from opening JupyterLab to exporting a function that imports Mermaid.
"""

import re
import shutil
from pathlib import Path

from jupyterlab.commands import get_app_dir

from utils.settings import CourseError

_START_UP = r"(?<=__webpack_require__\.x=\(\)=>)\((?:__webpack_require__\(\d+\),?)+\)"
_IMPORT = (
    r"mermaidAPI\.defaultConfig.{0,1000}?"
    r"(?P<call>Promise\.all\(\[(?P<require>\w+)\.e[^]]*\]\)\.then\(\(\)=>\w+\(\d+\)\))"
)


def copy_mermaid(target: Path) -> None:
    bundle = Path(get_app_dir(), "static")
    start_up = _find(_START_UP, bundle, "main.*.js")
    imported = _find(_IMPORT, bundle, "jlab_core.*.js")
    target.mkdir()
    for path in [*bundle.glob("[0-9]*.js"), bundle / "third-party-licenses.json"]:
        shutil.copyfile(path, target / path.name)
    export = (
        f"{{const {imported['require']}=__webpack_require__;"
        "__webpack_require__.p=new URL('.',import.meta.url).href;"
        f"importMermaid=()=>{imported['call']}}}"
    )
    before, after = start_up.string[: start_up.start()], start_up.string[start_up.end() :]
    loader = f"export let importMermaid;{before}{export}{after}"
    (target / "loader.js").write_text(loader, encoding="utf-8")


def _find(pattern: str, bundle: Path, name: str) -> re.Match[str]:
    for path in bundle.glob(name):
        if found := re.search(pattern, path.read_text(encoding="utf-8")):
            return found
    raise CourseError(
        f"Mermaid was not found in JupyterLab's {bundle / name}. "
        "Install the JupyterLab that requirements.txt names."
    )
