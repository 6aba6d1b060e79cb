"""`toolcourse lab`: give the learner their own copy of the lessons, and open JupyterLab on it."""

import argparse
import os
import sys
from contextlib import ExitStack, chdir
from pathlib import Path

from utils.classroom.folder import DEFAULT_FOLDER, copy_missing_lessons
from utils.classroom.model_offer import downloading, wants_download
from utils.classroom.stick import unpack_models
from utils.settings import CourseError

FIRST_LESSON = "00_start_here.ipynb"
# Turns off the pop-up that offers Jupyter's news, which has no command-line option.
JUPYTER_CONFIG = Path(__file__).parents[1] / "classroom" / "jupyter"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=DEFAULT_FOLDER,
        metavar="DIR",
        help="where to keep your notebooks (default: my-notebooks)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--port", type=_port, metavar="N", help="default: 8888, or the next that is free"
    )


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser().resolve()
    copied = copy_missing_lessons(folder)
    print(f"Your notebooks are in {folder}" + (f" ({len(copied)} new)." if copied else "."))
    with chdir(folder), ExitStack() as background:
        _see_to_models(background)
        print("Starting JupyterLab. Keep this window open; Ctrl+C twice stops it.")
        _serve(folder, args.port, open_browser=not args.no_browser)
    return 0


def _see_to_models(background: ExitStack) -> None:
    before = dict(os.environ)
    try:
        unpack_models()
        if wants_download():
            background.enter_context(downloading())
    except (CourseError, OSError) as error:  # the lessons need no model, so open them anyway
        print(error, file=sys.stderr)
    finally:
        # Kernels must read .env for themselves. What they inherited would outrank a later edit.
        for name in os.environ.keys() - before.keys():
            del os.environ[name]


def _serve(folder: Path, port: int | None, open_browser: bool) -> None:
    # Or a kernel called python3 that the learner once installed elsewhere could be the one to run.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    config_path = [str(JUPYTER_CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    from jupyterlab.labapp import LabApp

    options = {
        "ServerApp.root_dir": folder,
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": open_browser,
        "LabApp.open_browser": open_browser,
        "LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "LabApp.extension_manager": "readonly",  # the default one goes to the network
        "ContentsManager.allow_hidden": True,  # so that .env can be written in JupyterLab
    }
    if port is not None:
        options |= {"ServerApp.port": port, "ServerApp.port_retries": 0}
    LabApp.launch_instance([f"--{name}={value}" for name, value in options.items()])


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number up to 65535.")
    return int(text)
