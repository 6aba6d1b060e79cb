"""`toolcourse lab`: give the learner their own copy of the lessons, and open JupyterLab on it."""

import argparse
import os
import sys
from contextlib import ExitStack, chdir
from importlib import import_module
from pathlib import Path

from toolcourse.download.stick import unpack_models
from toolcourse.lab.choices import add_options, choose
from toolcourse.lab.jupyter_setup import set_up_jupyter
from toolcourse.lab.layout import holds_originals
from toolcourse.lab.model_offer import downloading, wants_download
from toolcourse.lab.preparing import claiming, prepare
from toolcourse.speaking import speaking
from utils.layout import DEFAULT_FOLDER
from utils.messages import tr
from utils.settings import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=DEFAULT_FOLDER,
        metavar="DIR",
        help="where to keep your notebooks (default: my-notebooks)",
    )
    add_options(parser)
    parser.add_argument(
        "--hub", action="store_true", help="start as JupyterHub's single-user server"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--port", type=_port, metavar="N", help="default: 8888, or the next that is free"
    )


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser().resolve()
    chosen, handout = choose(folder, args)
    with speaking(chosen), ExitStack() as background:
        if not holds_originals(folder):
            if background.enter_context(claiming(folder)):
                prepare(folder, chosen, handout, args.checks)
            else:
                print(tr("Another JupyterLab has this folder open, so nothing in it was changed."))
        print(tr("Your notebooks are in {folder}.", folder=folder))
        background.enter_context(chdir(folder))
        if args.hub:
            _serve_on_hub(folder)
            return 0
        _see_to_models(background)
        print(tr("Starting JupyterLab. Keep this window open; Ctrl+C twice stops it."))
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
    options = [*set_up_jupyter(folder), "--ServerApp.ip=127.0.0.1"]
    options += [f"--{app}.open_browser={open_browser}" for app in ("ServerApp", "LabApp")]
    if port is not None:
        options += [f"--ServerApp.port={port}", "--ServerApp.port_retries=0"]
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(options)


def _serve_on_hub(folder: Path) -> None:
    """The hub chooses the address and signs the learner in."""
    if "JUPYTERHUB_API_TOKEN" not in os.environ:
        raise CourseError("--hub is for JupyterHub to use. See docs/no-install.md.")
    sys.argv[1:] = set_up_jupyter(folder)
    import_module("jupyterhub.singleuser").main()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number up to 65535.")
    return int(text)
