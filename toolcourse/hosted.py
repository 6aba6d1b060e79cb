"""Install what the lessons need into a hosted kernel, such as Colab's. Standard library only."""

import re
import subprocess
import sys
from importlib import invalidate_caches, metadata

# The host has its own Jupyter, and may not start again if that is upgraded.
_THE_HOSTS = re.compile(r"(ipykernel|jupyter|nbclient|nbconvert|nbval|argon2|pip\b|psutil)")
outdated: set[str] = set()  # loaded in this kernel, and since replaced on disk


def install_cell(repository: str) -> str:
    return (
        f'%pip install --quiet --no-deps "toolcourse @ git+{repository}"\n'
        "from toolcourse.hosted import install\n"
        "install()"
    )


def install() -> None:
    before = _loaded_versions()
    needed = [line for line in metadata.requires("toolcourse") or [] if not _THE_HOSTS.match(line)]
    print("Installing the course's packages, which takes a few minutes.", flush=True)
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--prefer-binary", *needed]
    pip = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    invalidate_caches()
    after = _loaded_versions()
    outdated.update(name for name in before if before[name] != after.get(name))
    if pip.returncode:
        raise RuntimeError(f"The packages could not be installed.\n{pip.stderr[-2000:]}")
    print(restart_advice() if outdated else "The course is ready. Run the lesson from the top.")


def restart_advice() -> str:
    return (
        f"Restart the kernel now: it still has older versions of {', '.join(sorted(outdated))} "
        "loaded. In Colab, choose Runtime > Restart session. Then run the lesson from the top."
    )


def _loaded_versions() -> dict[str, str]:
    """On disk, for each package that this kernel has imported."""
    homes = metadata.packages_distributions()
    names = {name for module in list(sys.modules) for name in homes.get(module, []) if name}
    return {name: metadata.version(name) for name in names}
