"""`toolcourse lab`: give the learner their own copy of the lessons, and open JupyterLab on it."""

import argparse
import os
import shlex
import sys
import sysconfig
from contextlib import ExitStack, chdir
from pathlib import Path

from toolcourse.download.stick import unpack_models
from toolcourse.lab.choices import add_options, choose
from toolcourse.lab.folder import lesson_to_open
from toolcourse.lab.model_offer import downloading, wants_download
from toolcourse.lab.preparing import claiming, prepare
from utils.language import LOCALES, language, speaking
from utils.layout import DEFAULT_FOLDER, holds_originals
from utils.messages import tr
from utils.settings import CourseError

# Settings with no command-line option: quick autosave, rendered Markdown, no pop-up of news.
JUPYTER_CONFIG = Path(__file__).with_name("jupyter")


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
    # Or a kernel called python3 that the learner once installed elsewhere could be the one to run.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    config_path = [str(JUPYTER_CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    # So that the terminal has `toolcourse`, and advice that is read there gives that command.
    path = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    os.environ["PATH"] = os.pathsep.join(path)
    os.environ.pop("COURSE_COMMAND", None)
    from jupyterlab.labapp import LabApp

    _set_default_locale(LOCALES[language()])
    options = {
        "ServerApp.root_dir": folder,
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": open_browser,
        "ServerApp.kernel_spec_manager_class": "toolcourse.lab.kernels.CourseKernels",
        "LabApp.open_browser": open_browser,
        "LabApp.extension_manager": "readonly",  # the default one goes to the network
        "ContentsManager.allow_hidden": True,  # for .env and .course/
    }
    if lesson := lesson_to_open(folder):
        options["LabApp.default_url"] = f"/lab/tree/{lesson.name}"
    if os.name != "nt":  # Jupyter may otherwise start a login shell, which can replace PATH
        shell = shlex.quote(os.environ.get("SHELL") or "sh")
        options["ServerApp.terminado_settings"] = f"shell_command={shell}"
    if port is not None:
        options |= {"ServerApp.port": port, "ServerApp.port_retries": 0}
    LabApp.launch_instance([f"--{name}={value}" for name, value in options.items()])


def _set_default_locale(locale: str) -> None:
    """JupyterLab has no option for this: its menus follow the system's locale or the user's own
    setting, which is shared with their other projects and so is not ours to change.
    """
    from jupyterlab_server import settings_utils, translations_handler

    for module in (settings_utils, translations_handler):
        vars(module)["SYS_LOCALE"] = locale


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number up to 65535.")
    return int(text)
