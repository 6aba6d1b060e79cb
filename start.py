"""Set the course up in .venv and open it. Needs only Python.

    python start.py            open the lessons in JupyterLab
    python start.py CMD ...    run `toolcourse CMD ...`; --help lists the commands

Python 3.6 can read this file, so that an old Python gets as far as being told that it is old.
"""

import hashlib
import itertools
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path

OLDEST, NEWEST = (3, 11), (3, 14)
# Python 2 stops at the next line, and prints it.
TOO_OLD: str = "This course needs Python 3.11 to 3.14. Try: python3 start.py"
if sys.version_info[:2] < OLDEST:
    sys.exit(
        f"This is Python {sys.version.split()[0]}, which is too old. {TOO_OLD}\n"
        "If that is old too, install Python 3.14 from https://www.python.org/downloads/"
    )

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.txt"
WHEELS = ROOT / "offline" / "wheels"  # see docs/offline.md
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe" if WINDOWS else VENV / "bin" / "python"
STAMP = VENV / "installed.txt"  # where and what was installed; empty while that is going on
UV = "uv>=0.8,<1"
OPTIONAL = {
    "xllamacpp": "the embedded models; recordings and providers still work",
    "faiss-cpu": "policy search, in lesson 08 and where later lessons use it",
}
# Each command in .venv, such as pytest or activate, holds the folder's full path.
REWRITE_COMMANDS = """
import sys, sysconfig, venv
from importlib.metadata import entry_points
from pip._vendor.distlib.scripts import ScriptMaker

maker = ScriptMaker(None, sysconfig.get_path("scripts"))
maker.clobber, maker.variants = True, {""}
maker.make_multiple([f"{e.name} = {e.value}" for e in entry_points(group="console_scripts")])
builder = venv.EnvBuilder()
builder.setup_scripts(builder.ensure_directories(sys.prefix))
"""


def main(arguments: list[str]) -> int:
    if not (has_python() and STAMP.is_file() and STAMP.read_bytes() == fingerprint()):
        try:
            with (ROOT / ".setting-up").open("ab") as lock:
                wait_for(lock.fileno())
                set_up()
        except KeyboardInterrupt:
            print("\nSet-up was interrupted. Run the same command to carry on.", file=sys.stderr)
            return 130
        except OSError as error:
            sys.exit(f"Could not set up {VENV}: {error}\nIs the folder writable, with 2 GB free?")
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["lab", *arguments]
    return hand_over(arguments)


def wait_for(lock: int) -> None:
    """Two set-ups at once would each remove the other's work. A lock ends with its process."""
    for attempt in itertools.count():
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        except (BlockingIOError, PermissionError):
            if attempt == 0:
                say("Another window is setting the course up. Waiting for it.")
            time.sleep(0.2)
        except OSError:  # this drive has no locks
            return


def fingerprint() -> bytes:
    packages = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    return os.fsencode(f"{ROOT}\n{packages.hexdigest()}")


def has_python() -> bool:
    """False too when .venv came from another system, or its Python has been uninstalled."""
    config = VENV / "pyvenv.cfg"
    if not (PYTHON.is_file() and config.is_file()):
        return False
    lines = config.read_text(encoding="utf-8", errors="replace").splitlines()
    return any(Path(line[7:]).is_dir() for line in lines if line.startswith("home = "))


def set_up() -> None:
    is_supported = f"import sys; sys.exit(not {OLDEST} <= sys.version_info[:2] <= {NEWEST})"
    if not (has_python() and succeeds([str(PYTHON), "-c", is_supported])):
        if sys.version_info[:2] > NEWEST:
            sys.exit(
                f"This is Python {sys.version_info[0]}.{sys.version_info[1]}, which the course's "
                "packages are not locked for. Install 3.14 beside it, from "
                "https://www.python.org/downloads/, and run: "
                + ("py -3.14 start.py" if WINDOWS else "python3.14 start.py")
            )
        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    stamp = STAMP.read_bytes() if STAMP.is_file() else None
    here = os.fsencode(f"{ROOT}\n")
    if stamp and not stamp.startswith(here) and follow_move():
        stamp = here + stamp.rpartition(b"\n")[2]
        STAMP.write_bytes(stamp)
    if stamp == fingerprint():
        return

    say("Setting up the course in .venv. The first time takes a few minutes.")
    if stamp is None:
        install_lock(find_uv())
    elif stamp.startswith(here):
        update(stamp)
    else:
        install_afresh()


def follow_move() -> bool:
    """Point .venv at where the course now is. All that this needs is already installed."""
    say("The course's folder has moved. Updating .venv to match.")
    pip = [str(PYTHON), "-m", "pip", "--isolated", "install", "--no-index", "--no-deps"]
    pip += ["--no-build-isolation", "--force-reinstall", "--editable", "."]
    return succeeds(pip) and succeeds([str(PYTHON), "-I", "-c", REWRITE_COMMANDS])


def update(stamp: bytes) -> None:
    """uv removes nothing until it has fetched everything, so a failure leaves the old install."""
    try:
        install_lock(find_uv())
    except SystemExit as failure:
        STAMP.write_bytes(stamp)
        say(f"{failure}\nGoing on with the packages from before. The next start tries again.\n")


def install_afresh() -> None:
    """A half-written package can look installed, so start from none, and keep them meanwhile."""
    uv = find_uv()
    packages = [*VENV.glob("lib/*/site-packages"), VENV / "Lib" / "site-packages"][0]
    kept = packages.with_name("kept-packages")
    if kept.exists():  # the last attempt was killed
        shutil.rmtree(packages)
    else:
        packages.rename(kept)
    try:
        packages.mkdir()
        install_lock(uv)
    except BaseException:
        shutil.rmtree(packages, ignore_errors=True)
        kept.rename(packages)
        raise
    shutil.rmtree(kept)


def install_lock(uv_path: str) -> None:
    STAMP.write_bytes(b"")
    uv = [uv_path, "pip", "install", "--python", str(PYTHON), "--no-deps", *sources()]
    uv.append("--compile-bytecode")  # where Python may not cache it, imports take twice as long
    lines = LOCK.read_text(encoding="utf-8").splitlines()
    if not install(uv, lines):
        install_what_exists(uv, lines)
    STAMP.write_bytes(fingerprint())


def install(uv: list[str], lines: list[str], *options: str) -> bool:
    # Without a wheel these two would start a long compilation, which few laptops can finish.
    wheels_only = [f"--only-binary={name}" for name in OPTIONAL]
    environment = {certificates_switch(uv[0]): "1", **os.environ}
    if "PIP_INDEX_URL" in environment:
        environment.setdefault("UV_INDEX_URL", environment["PIP_INDEX_URL"])
    command = [*uv, *wheels_only, *options, "--requirements", "-"]
    text = "\n".join(lines).encode()
    return subprocess.run(command, input=text, cwd=ROOT, env=environment).returncode == 0


def certificates_switch(uv: str) -> str:
    """A school's proxy may have a certificate of its own. uv 0.11 renamed the variable for that."""
    is_new = succeeds([uv, "--system-certs", "--help"])
    return "UV_SYSTEM_CERTS" if is_new else "UV_NATIVE_TLS"


def install_what_exists(uv: list[str], lines: list[str]) -> None:
    """A package with no wheel for this computer costs its feature, and not the course."""
    say("Trying again, with the packages that not every computer has left until last.")
    if not install(uv, [line for line in lines if not line.startswith(tuple(OPTIONAL))]):
        sys.exit(f"\nThe packages could not be installed. {likely_cause()}")
    for name, feature in OPTIONAL.items():
        if not install(uv, [line for line in lines if line.startswith(name)], "--quiet"):
            say(f"\nGoing on without {name}, and so without {feature}.")
            say(f"To try again later, delete {STAMP} and start the course.\n")


def likely_cause() -> str:
    if sysconfig.get_platform() == "win-arm64":
        return (
            "Some have no build for Windows on Arm. Install the x64 (64-bit) Python, which Windows "
            "on Arm also runs, delete .venv, and start again with that Python."
        )
    if WHEELS.is_dir():
        return (
            "They were looked for in offline/wheels alone, which may not cover this computer. "
            "To use the network, rename that folder."
        )
    return (
        "The reason is above. Check the connection and free disk space, then run the same command "
        "again: what has arrived is kept. To use a mirror, set PIP_INDEX_URL."
    )


def sources() -> list[str]:
    # Relative to ROOT, where installers run, because they split this option's value at spaces.
    return ["--no-index", "--find-links", "offline/wheels"] if WHEELS.is_dir() else []


def find_uv() -> str:
    """The user's uv if it is recent enough, or else a private copy, fetched with pip."""
    folder = VENV / "installer"
    private = folder / "bin" / ("uv.exe" if WINDOWS else "uv")
    for uv in (shutil.which("uv"), str(private)):
        if uv and succeeds([uv, "pip", "install", "--group=any", "--help"]):
            return uv

    # .venv has no pip yet, to save time. Debian's Python may lack either of the other two.
    python = next((p for p in (sys.executable, str(PYTHON)) if has_pip(p)), None)
    if python is None and not succeeds([str(PYTHON), "-m", "ensurepip"]):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    shutil.rmtree(folder, ignore_errors=True)
    command = [python or str(PYTHON), "-m", "pip", "install", "--quiet", "--no-user"]
    command += ["--disable-pip-version-check", "--only-binary=:all:", "--root-user-action=ignore"]
    environment = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"}
    if subprocess.call([*command, *sources(), "--target", folder, UV], cwd=ROOT, env=environment):
        sys.exit(f"\nThe installer, uv, could not be fetched. {likely_cause()}")
    return str(private)


def has_pip(python: str) -> bool:
    return succeeds([python, "-c", "import pip"])


def succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def hand_over(arguments: list[str]) -> int:
    """Become `toolcourse`, as if .venv had been activated."""
    os.environ["COURSE_COMMAND"] = "python start.py"  # for advice that names a command
    os.environ["VIRTUAL_ENV"] = str(VENV)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
    # -P, since the current folder may hold some other `utils`.
    command = [str(PYTHON), "-P", "-m", "toolcourse", *arguments]
    if WINDOWS:  # which has no exec. Ctrl+C reaches both processes, and is meant for the other.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
