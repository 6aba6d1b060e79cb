"""A class on one Linux machine. docs/no-install.md says how to start it."""

import grp
import os
import pwd
import sys
from pathlib import Path
from typing import Any

CLASS = Path(os.environ.get("CLASS_FOLDER", "/srv/class"))  # a folder for each learner
LEARNERS, TEACHERS = "learners", "teachers"  # groups of this machine's accounts
HANDOUT: list[str] = []  # such as ["--lessons=00,01,04", "--no-solutions"]
TOOLCOURSE = [sys.executable, "-P", "-m", "toolcourse"]


def give_a_folder(spawner: Any) -> None:
    """Only its learner can change it, and only the teachers can also read it."""
    account, folder = pwd.getpwnam(spawner.user.name), CLASS / spawner.user.name
    CLASS.mkdir(mode=0o755, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    os.chown(folder, account.pw_uid, grp.getgrnam(TEACHERS).gr_gid)
    folder.chmod(0o2750)
    spawner.cmd = [*TOOLCOURSE, "lab", str(folder), "--hub", *HANDOUT]


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # put an HTTPS proxy in front of it
c.JupyterHub.services = [
    {
        "name": "model",
        "command": [*TOOLCOURSE, "model"],
        "environment": {k: v for k, v in os.environ.items() if k in ("HOME", "COURSE_HOME")},
    }
]
c.PAMAuthenticator.allowed_groups = {LEARNERS}
c.Spawner.pre_spawn_hook = give_a_folder
c.Spawner.environment = {
    "COURSE_LIVE_MODEL": "openai:embedded",
    "OPENAI_BASE_URL": "http://127.0.0.1:8765/v1",
}
c.Spawner.start_timeout = c.Spawner.http_timeout = 300  # a whole room signs in at once
