"""Fetch the locked packages for other people's laptops."""

import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from utils.settings import ROOT, CourseError

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# sys_platform and platform_machine, as a requirement's marker sees them.
SYSTEMS = {
    "windows": ("win32", "AMD64"),
    "mac-arm": ("darwin", "arm64"),
    "mac-intel": ("darwin", "x86_64"),
    "linux": ("linux", "x86_64"),
    "linux-arm": ("linux", "aarch64"),
}
# start.py runs before this package is installed, so it has its own copy of these two.
UV = "uv>=0.8,<1"
OPTIONAL = ("xllamacpp", "faiss-cpu")


@dataclass(frozen=True)
class Laptop:
    system: str
    python: str
    macos: int = 0

    def __str__(self) -> str:
        return (
            f"{self.system}{f' (macOS {self.macos})' if self.macos else ''}, Python {self.python}"
        )

    def platforms(self) -> list[str]:
        """The wheel tags that it can install, best first."""
        platform, machine = SYSTEMS[self.system]
        if platform == "win32":
            return ["win_amd64"]
        if platform == "darwin":
            return list(tags.mac_platforms((self.macos, 0), machine))
        glibcs = [f"_2_{minor}" for minor in range(28, 4, -1)] + ["2014", "2010", "1"]
        return [f"manylinux{glibc}_{machine}" for glibc in glibcs]

    def needs(self, requirement: Requirement) -> bool:
        platform, machine = SYSTEMS[self.system]
        facts = {
            "implementation_name": "cpython",
            "os_name": "nt" if platform == "win32" else "posix",
            "platform_machine": machine,
            "platform_system": {"win32": "Windows"}.get(platform, platform.title()),
            "platform_version": f"Darwin Kernel Version {self.macos + 9}.0" if self.macos else "",
            "python_version": self.python,
            "sys_platform": platform,
        }
        return not requirement.marker or any(  # some packages differ between patch releases
            requirement.marker.evaluate({**facts, "python_full_version": f"{self.python}.{patch}"})
            for patch in (0, 99)
        )


def choose_laptops(words: Sequence[str] = ()) -> list[Laptop]:
    """Each named system with each named Python. Where none is named, all of them."""
    if unknown := [word for word in words if word not in (*SYSTEMS, *PYTHONS)]:
        raise CourseError(f"{unknown[0]!r} is not one of: {', '.join([*SYSTEMS, *PYTHONS])}.")
    return [
        Laptop(system, python, macos)
        for system in [name for name in SYSTEMS if name in words] or SYSTEMS
        for python in [name for name in PYTHONS if name in words] or PYTHONS
        # The older first: its wheels serve the newer too, which then adds only what differs.
        for macos in ((13, 14) if system.startswith("mac") else (0,))
    ]


def locked() -> list[Requirement]:
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines if line[:1].isalnum()]


def fetch_wheels(laptop: Laptop, folder: Path) -> list[str]:
    """Add what the folder lacks for this laptop. Returns the optional packages not to be had."""
    wanted = list(still_needed(laptop, [*locked(), Requirement(UV)], folder))
    if problem := _download([each for each in wanted if each.name not in OPTIONAL], laptop, folder):
        raise CourseError(
            f"The packages for {laptop} could not be fetched:\n{problem}\n"
            "Check your connection and the free space, then run the same command to carry on."
        )
    return [e.name for e in wanted if e.name in OPTIONAL and _download([e], laptop, folder)]


def still_needed(
    laptop: Laptop, requirements: list[Requirement], folder: Path
) -> Iterator[Requirement]:
    python = tuple(map(int, laptop.python.split(".")))
    abi, platforms = f"cp{python[0]}{python[1]}", laptop.platforms()
    usable = {
        *tags.cpython_tags(python, [abi], platforms),
        *tags.compatible_tags(python, abi, platforms),
    }
    wheels = [parse_wheel_filename(path.name) for path in folder.glob("[!.]*.whl")]
    held = [(name, version) for name, version, _, wheel_tags in wheels if wheel_tags & usable]
    for each in filter(laptop.needs, requirements):
        versions = [version for name, version in held if name == canonicalize_name(each.name)]
        if not any(version in each.specifier for version in versions):
            yield each


def _download(requirements: list[Requirement], laptop: Laptop, folder: Path) -> str:
    """Returns pip's complaint, if it has one."""
    if not requirements:
        return ""
    # pip would judge markers by this computer, and it takes one version of a package at a time.
    first = {each.name: each for each in requirements}
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
    command += ["--python-version", laptop.python, "--implementation", "cp"]
    command += [f"--platform={platform}" for platform in laptop.platforms()]
    command += [f"{each.name}{each.specifier}" for each in first.values()]
    # Moved in only when whole: a wheel cut short by a full stick would count as held.
    arriving = folder / ".arriving"
    shutil.rmtree(arriving, ignore_errors=True)
    result = subprocess.run(
        [*command, "--dest", str(arriving)], capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        return result.stderr.strip()[-600:] or f"pip stopped with code {result.returncode}."
    for wheel in arriving.glob("[!.]*.whl"):
        wheel.replace(folder / wheel.name)
    shutil.rmtree(arriving, ignore_errors=True)
    return _download([e for e in requirements if e is not first[e.name]], laptop, folder)
