"""The wheels that the worker needs on a platform and a Python that need not be this computer's."""

import json
import os
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from email import message_from_string
from email.message import Message
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from packaging import tags
from packaging.markers import default_environment
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from clip_layout_addon.domain.errors import ClipLayoutError

ROOT = Path(__file__).resolve().parent.parent
# The oldest NumPy that a Blender on each Python has. A bundled one would shadow it for every add-on.
NUMPY = {"3.11": "1.24.3", "3.13": "2.2.0"}
# What the project or its wheels ask for and the add-on never loads. What only these need is left out with them.
UNUSED = (
    "huggingface-hub",  # the zip has CLIP's weights
    *("timm", "tiktoken"),  # of open_clip, only CLIP's own tokenizer runs
    *("triton", "jinja2", "networkx", "setuptools", "fsspec", "nvidia-nvtx"),  # torch's compilers, clusters, profiler
    "contourpy",  # a plan has no contour lines
    "trimesh",  # only `clip-layout bench` uses it
)
FLAVOURED = ("torch", "torchvision")
GLIBC, MACOS = 28, 14  # the oldest that torch runs on


@dataclass(frozen=True)
class Platform:
    triple: str  # uv's name for it
    tags: list[str]  # the best first
    markers: dict[str, str]

    @property
    def is_here(self) -> bool:
        return self.markers.items() <= default_environment().items()


def _markers(sys_platform: str, system: str, machine: str) -> dict[str, str]:
    os_name = "nt" if system == "Windows" else "posix"
    return {"sys_platform": sys_platform, "platform_system": system, "platform_machine": machine, "os_name": os_name}


def _linux(machine: str) -> Platform:
    versions = [*(f"_2_{n}" for n in range(GLIBC, 4, -1)), "2014", "2010", "1"]
    names = [*(f"manylinux{version}_{machine}" for version in versions), f"linux_{machine}"]
    return Platform(f"{machine}-manylinux_2_{GLIBC}", names, _markers("linux", "Linux", machine))


PLATFORMS = {
    "linux-x64": _linux("x86_64"),
    "windows-x64": Platform("x86_64-pc-windows-msvc", ["win_amd64"], _markers("win32", "Windows", "AMD64")),
    "macos-arm64": Platform(
        "aarch64-apple-darwin", list(tags.mac_platforms((MACOS, 0), "arm64")), _markers("darwin", "Darwin", "arm64")
    ),
    "linux-arm64": _linux("aarch64"),
}


def this_platform() -> str:
    for name, platform in PLATFORMS.items():
        if platform.is_here:
            return name
    raise ClipLayoutError(f"torch has no build for this computer. Name one of {', '.join(PLATFORMS)} with --platform")


def requirements() -> list[Requirement]:
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    return [wanted for wanted in map(Requirement, dependencies) if wanted.name not in ("bpy", "numpy")]


def resolve(platform: str, python: str, wanted: list[Requirement], torch_index: str | None) -> dict[str, Version]:
    """By uv, because pip reads markers for this computer: Windows would get Linux's CUDA libraries, and no colorama."""
    listed = json.dumps([*map(str, wanted), f"numpy=={NUMPY[python]}"])
    project = f'[project]\nname = "worker"\nversion = "0"\ndependencies = {listed}\n'
    project += f"[tool.uv]\nexclude-dependencies = {json.dumps(UNUSED)}\n"
    if torch_index:
        project += f'[[tool.uv.index]]\nname = "torch"\nurl = {json.dumps(torch_index)}\nexplicit = true\n'
        project += "[tool.uv.sources]\n" + "".join(f'{name} = {{ index = "torch" }}\n' for name in FLAVOURED)
    with TemporaryDirectory() as folder:
        (Path(folder) / "pyproject.toml").write_text(project, encoding="utf-8")
        # uv keeps the versions in its output file where it can, so the zip gets those that the tests run with.
        (pins := Path(folder) / "pins.txt").write_text("".join(f"{d.name}=={d.version}\n" for d in distributions()))
        command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", f"--output-file={pins.name}"]
        command += ["--quiet", "--no-header", "--no-annotate", "--only-binary=:all:", f"--python={sys.executable}"]
        command += [f"--python-version={python}", f"--python-platform={PLATFORMS[platform].triple}"]
        subprocess.run(command, check=True, cwd=folder, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{MACOS}.0"})
        versions = dict(line.split("==") for line in pins.read_text().split())
    return {name: Version(version) for name, version in versions.items() if name != "numpy"}


def fetch(platform: str, python: str, pins: dict[str, Version], torch_index: str | None, folder: Path) -> list[Path]:
    """The folder keeps the wheels for the next build."""
    command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--no-deps",
        "--only-binary=:all:",
        "-d",
        str(folder),
    ]
    command += [f"--python-version={python}", *(f"--platform={tag}" for tag in PLATFORMS[platform].tags)]
    missing = [name for name in pins if not _best(platform, python, name, pins[name], folder)]
    flavoured = [name for name in missing if torch_index and name in FLAVOURED]
    for names, index in ((flavoured, [f"--index-url={torch_index}"]), ([n for n in missing if n not in flavoured], [])):
        if names:  # with == an exact version would also match its flavours
            subprocess.run([*command, *index, *(f"{name}==={pins[name]}" for name in names)], check=True)
    return [wheel for name in pins if (wheel := _best(platform, python, name, pins[name], folder))]


def _best(platform: str, python: str, name: str, version: Version, folder: Path) -> Path | None:
    release, names = tuple(map(int, python.split("."))), PLATFORMS[platform].tags
    interpreter = f"cp{python.replace('.', '')}"
    order = [*tags.cpython_tags(release, [interpreter], names), *tags.compatible_tags(release, interpreter, names)]
    parsed = {wheel: parse_wheel_filename(wheel.name) for wheel in sorted(folder.glob("*.whl"))}
    offered = {tag: wheel for wheel, facts in parsed.items() if facts[:2] == (name, version) for tag in facts[3]}
    return next((offered[tag] for tag in order if tag in offered), None)


def metadata_of(wheel: Path) -> Message:
    with ZipFile(wheel) as files:
        name = next(n for n in files.namelist() if n.endswith(".dist-info/METADATA") and n.count("/") == 1)
        return message_from_string(files.read(name).decode())


def check_complete(platform: str, python: str, wanted: list[Requirement], wheels: list[Path]) -> None:
    """Blender installs wheels without reading their requirements, so a gap would show only on the user's computer."""
    markers = PLATFORMS[platform].markers | {"python_version": python, "python_full_version": f"{python}.7"}
    versions: dict[str, str] = {"numpy": NUMPY[python]}
    needs: dict[str, list[str]] = {}
    for wheel in wheels:
        metadata = metadata_of(wheel)
        name = canonicalize_name(metadata["Name"])
        versions[name], needs[name] = metadata["Version"], metadata.get_all("Requires-Dist", [])
    pending, seen = [(need, "") for need in wanted], set()
    while pending:
        need, extra = pending.pop()
        name = canonicalize_name(need.name)
        if name in UNUSED or (need.marker and not need.marker.evaluate(markers | {"extra": extra})):
            continue
        if name not in versions or not need.specifier.contains(versions[name], prereleases=True):
            raise ClipLayoutError(f"The wheels for {platform} on Python {python} lack {need}")
        for extra in ("", *need.extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                pending += [(Requirement(text), extra) for text in needs.get(name, [])]


def wheels_for(platform: str, python: str, torch_index: str | None) -> list[Path]:
    wanted = requirements()
    wheels = fetch(platform, python, resolve(platform, python, wanted, torch_index), torch_index, ROOT / "wheels")
    check_complete(platform, python, wanted, wheels)
    return wheels
