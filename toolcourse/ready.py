"""Every lesson imports this first. No other project has the name, so a wrong kernel fails here."""

import sys

import utils

if not hasattr(utils, "hint"):
    raise ImportError("Your own utils.py or utils/ hides the course's. Rename it, then restart.")
if (hosted := sys.modules.get("toolcourse.hosted")) and hosted.outdated:
    raise ImportError(hosted.restart_advice())
