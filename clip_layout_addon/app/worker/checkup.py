"""Whether a Python can be the worker, and if not, why. `examine` runs `main` in it. Standard library only."""

import importlib
import importlib.util
import json
import re
import subprocess
import sysconfig
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ...domain.causes import OLDEST_PYTHON, TOO_OLD, explained, how_it_ended
from ...domain.errors import ClipLayoutError
from ...domain.notices import take_notices
from ...process.client import NO_CONSOLE_WINDOW, launch_command
from ...process.pipes import REPLY, Json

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
        if tuple(map(int, version.split(".")[:2])) < OLDEST_PYTHON:
            raise ClipLayoutError(f"Python {version} {TOO_OLD}")
        done = _run(launch_command([python], "app.worker.checkup", json.dumps(downloads)), environment, IMPORT_SECONDS)
        if not (found := re.search(f"{REPLY}(.*)", done.stdout)):
            cause = how_it_ended(done.returncode, done.stderr)
            raise ClipLayoutError(f"This Python ended while loading the packages: {cause}")
        return replace(Checkup(**json.loads(found[1])), version=version)
    except ClipLayoutError as error:
        return Checkup(version, problems=[str(error)])


def _version(python: str, environment: dict[str, str]) -> str:
    if Path(python).is_dir():
        raise ClipLayoutError("This is a folder. Name the Python in it, such as bin/python or Scripts\\python.exe")
    greeting = _run([python, "-c", SAY_VERSION], environment, GREETING_SECONDS)
    if not (found := re.search(r"^Python (\d+\.\d+\.\S+)", greeting.stdout, re.MULTILINE)):
        if greeting.returncode:
            cause = how_it_ended(greeting.returncode, greeting.stderr)
            raise ClipLayoutError(f"This program is not a Python, or does not start: {cause}")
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
            return Checkup(problems=[f"{name} does not load on {sysconfig.get_platform()}: {explained(error)}"])
    (device, of_device), (clip, of_clip) = _device(), _clip(downloads)
    return Checkup(device=device, clip=clip, problems=of_device + of_clip)


def _device() -> tuple[str, list[str]]:
    """What the worker will use, and the problems with it."""
    import torch

    from ...networks.device import pick_device

    try:
        sampling, indexing = (
            f"CUDA, {torch.cuda.get_device_name(device)}" if device.type == "cuda" else device.type.upper()
            for device in (pick_device(sampling=True), pick_device())
        )
    except ClipLayoutError as error:
        return f"None, with torch {torch.__version__}", [str(error)]
    name = sampling if sampling == indexing else f"{sampling} ({indexing} for indexing)"
    return f"{name}, with torch {torch.__version__}", take_notices()


def _clip(downloads: Json) -> tuple[str, list[str]]:
    from ...networks.clip_weights import BUNDLED, find_clip_weights, open_weights

    try:
        weights = find_clip_weights(False, downloads["folder"])
    except ClipLayoutError:
        if downloads["online"]:
            return "Downloaded at the first prompt (605 MB)", []
        offline = "Prompts and libraries need CLIP's weights. Turn on System > Network > Allow Online Access"
        return "Missing", [f"{offline}, or install a zip with wheels, which has them"]
    try:
        open_weights(weights)
    except ClipLayoutError as error:
        return "Damaged", [str(error)]
    return "Bundled" if weights == BUNDLED else "Downloaded", []


def main(downloads: str) -> None:
    print(REPLY + json.dumps(asdict(_from_inside(json.loads(downloads)))))
