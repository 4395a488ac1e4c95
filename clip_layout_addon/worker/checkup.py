"""Whether a Python can be the worker, and if not, why. `examine` runs `main` in it. Standard library only."""

import importlib
import importlib.util
import json
import re
import subprocess
import sysconfig
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ..errors import ClipLayoutError
from .client import NO_CONSOLE_WINDOW, launch_command
from .pipes import REPLY, Json

OLDEST = (3, 11)
# What the worker imports, by the names that pip installs.
PACKAGES = {name: name for name in ("filelock", "greenlet", "huggingface_hub", "numpy", "safetensors", "shapely")}
PACKAGES |= {"open_clip_torch": "open_clip", "pillow": "PIL", "torch": "torch", "torchvision": "torchvision"}
PACKAGES |= {"tqdm": "tqdm"}
SAY_VERSION = "import platform; print('Python ' + platform.python_version())"  # any Python can run it
GREETING_SECONDS, IMPORT_SECONDS = 20, 300


@dataclass(frozen=True)
class Checkup:
    version: str = ""
    device: str = ""
    clip: str = ""
    missing: list[str] = field(default_factory=list)  # packages
    problems: list[str] = field(default_factory=list)


def examine(python: str, environment: dict[str, str], downloads: Json) -> Checkup:
    """It takes seconds."""
    version = ""
    try:
        version = _version(python, environment)
        if tuple(map(int, version.split(".")[:2])) < OLDEST:
            raise ClipLayoutError(f"Python {version} is too old: {OLDEST[0]}.{OLDEST[1]} or newer is needed")
        done = _run(launch_command([python], "worker.checkup", json.dumps(downloads)), environment, IMPORT_SECONDS)
        if not (found := re.search(f"{REPLY}(.*)", done.stdout)):
            cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
            raise ClipLayoutError(f"This Python crashed while loading the packages: {cause}")
        return replace(Checkup(**json.loads(found[1])), version=version)
    except ClipLayoutError as error:
        return Checkup(version, problems=[str(error)])


def _version(python: str, environment: dict[str, str]) -> str:
    if Path(python).is_dir():
        raise ClipLayoutError("This is a folder. Name the Python in it, such as bin/python or Scripts\\python.exe")
    greeting = _run([python, "-c", SAY_VERSION], environment, GREETING_SECONDS).stdout
    if not (found := re.search(r"^Python (\d+\.\d+\.\S+)", greeting, re.MULTILINE)):
        raise ClipLayoutError("This program is not a Python")
    return found[1]


def _run(command: list[str], environment: dict[str, str], seconds: int) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env=environment,
            timeout=seconds,
            creationflags=NO_CONSOLE_WINDOW,
        )
    except subprocess.TimeoutExpired as error:
        raise ClipLayoutError(f"This program gave no answer in {seconds} s") from error
    except OSError as error:
        raise ClipLayoutError(f"This cannot be started as a Python: {error.strerror}") from error


def _from_inside(downloads: Json) -> Checkup:
    if missing := sorted(name for name, module in PACKAGES.items() if not importlib.util.find_spec(module)):
        return Checkup(missing=missing)
    for name, module in PACKAGES.items():
        try:
            importlib.import_module("ftfy" if module == "open_clip" else module)  # only its tokenizer is used
        except Exception as error:  # a build for another system or another torch fails in many ways
            return Checkup(problems=[f"{name} does not load on {sysconfig.get_platform()}: {error}"])
    import torch

    from ..models.clip_weights import BUNDLED, find_clip_weights
    from ..models.device import pick_device

    device = pick_device()
    name = f"CUDA, {torch.cuda.get_device_name(device)}" if device.type == "cuda" else device.type.upper()
    found = Checkup(device=f"{name}, with torch {torch.__version__}")
    try:
        weights = find_clip_weights(False, downloads["folder"])
        return replace(found, clip="Bundled" if weights == BUNDLED else "Downloaded")
    except ClipLayoutError:
        if downloads["online"]:
            return replace(found, clip="Downloaded at the first prompt (605 MB)")
        offline = "Prompts and libraries need CLIP's weights. Turn on System > Network > Allow Online Access"
        return replace(found, clip="Missing", problems=[f"{offline}, or install a zip with wheels, which has them"])


def main(downloads: str) -> None:
    print(REPLY + json.dumps(asdict(_from_inside(json.loads(downloads)))))
