"""How JupyterLab is set up for the course, on a learner's own computer or on a hub."""

import os
import shlex
import sysconfig
from pathlib import Path

from toolcourse.lab.folder import lesson_to_open
from utils.language import LOCALES, language

# What has no command-line option: quick saving, rendered Markdown, no pop-up of news.
JUPYTER_CONFIG = Path(__file__).with_name("jupyter")


def set_up_jupyter(folder: Path) -> list[str]:
    """Prepare this process to become JupyterLab on `folder`. Returns its command-line options."""
    # Or a kernel called python3 that the learner once installed elsewhere could be the one to run.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    config_path = [str(JUPYTER_CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    # So that the terminal has `toolcourse`, and advice that is read there gives that command.
    path = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    os.environ["PATH"] = os.pathsep.join(path)
    os.environ.pop("COURSE_COMMAND", None)
    _set_default_locale(LOCALES[language()])

    options = {
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        "ServerApp.kernel_spec_manager_class": "toolcourse.lab.kernels.CourseKernels",
        "LabApp.extra_labextensions_path": JUPYTER_CONFIG / "labextensions",
        "LabApp.extension_manager": "readonly",  # the default one goes to the network
        "ContentsManager.allow_hidden": True,  # for .env and .course/
    }
    if lesson := lesson_to_open(folder):
        for app in ("LabApp", "ServerApp"):  # a hub reads the second
            options[f"{app}.default_url"] = f"/lab/tree/{lesson.name}"
    if os.name != "nt":  # Jupyter may otherwise start a login shell, which can replace PATH
        shell = shlex.quote(os.environ.get("SHELL") or "sh")
        options["ServerApp.terminado_settings"] = f"shell_command={shell}"
    return [f"--{name}={value}" for name, value in options.items()]


def _set_default_locale(locale: str) -> None:
    """JupyterLab has no option for this: its menus follow the system's locale or the user's own
    setting, which is shared with their other projects and so is not ours to change.
    """
    from jupyterlab import labapp
    from jupyterlab_server import settings_utils, translations_handler

    for module in (labapp, settings_utils, translations_handler):
        vars(module)["SYS_LOCALE"] = locale
