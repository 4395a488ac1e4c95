"""Whether a Python can be the worker, and if not, why. `examine` runs `main` in it. Standard library only."""

import importlib
import importlib.util
import sys
import sysconfig
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ...domain.causes import OLDEST_PYTHON, TOO_OLD, explained
from ...domain.errors import ClipLayoutError
from ...domain.files import DATA
from ...domain.notices import take_notices
from ...networks.flavours import advice
from ...process.client import Child, EndedEarly, launch_command
from ...process.pipes import REPLY, Json, serve

# What the worker imports, by the names that pip installs.
PACKAGES = {name: name for name in ("filelock", "numpy", "safetensors", "scipy", "shapely")}
PACKAGES |= {"open_clip_torch": "open_clip", "pillow": "PIL", "torch": "torch", "torchvision": "torchvision"}
PACKAGES |= {"ezdxf": "ezdxf", "matplotlib": "matplotlib", "tqdm": "tqdm"}
if not (DATA / "clip").is_dir():  # a zip with wheels has CLIP's weights, and nothing to download them with
    PACKAGES["huggingface_hub"] = "huggingface_hub"
# Any Python can run this, however old.
SAY_VERSION = f"import json, platform; print('{REPLY}' + json.dumps(dict(result=dict(v=platform.python_version()))))"
GREETING_SECONDS, IMPORT_SECONDS = 20, 300


@dataclass(frozen=True)
class Checkup:
    version: str = ""
    device: str = ""
    clip: str = ""
    missing: list[str] = field(default_factory=list)  # packages
    problems: list[str] = field(default_factory=list)
    advice: str = ""  # on a build of torch that would suit the computer better


def examine(python: str, environment: dict[str, str], downloads: Json) -> Checkup:
    """It takes seconds."""
    version = ""
    try:
        version = _version(python, environment)
        if tuple(map(int, version.split(".")[:2])) < OLDEST_PYTHON:
            raise ClipLayoutError(f"Python {version} {TOO_OLD}")
        with Child(launch_command([python], "app.worker.checkup"), environment) as child:
            return replace(Checkup(**child.call({"downloads": downloads}, IMPORT_SECONDS)), version=version)
    except EndedEarly as error:
        return Checkup(version, problems=[f"This Python ended while loading the packages: {error.cause}"])
    except ClipLayoutError as error:
        return Checkup(version, problems=[str(error)])


def _version(python: str, environment: dict[str, str]) -> str:
    if Path(python).is_dir():
        raise ClipLayoutError("This is a folder. Name the Python in it, such as bin/python or Scripts\\python.exe")
    try:
        with Child([python, "-c", SAY_VERSION], environment) as child:
            return child.call({}, GREETING_SECONDS)["v"]
    except EndedEarly as error:
        cause = f", or does not start: {error.cause}" if error.status else ""
        raise ClipLayoutError(f"This program is not a Python{cause}") from error


def _from_inside(downloads: Json) -> Checkup:
    if missing := sorted(name for name, module in PACKAGES.items() if not importlib.util.find_spec(module)):
        return Checkup(missing=missing)
    for name, module in PACKAGES.items():
        try:
            importlib.import_module("ftfy" if module == "open_clip" else module)  # only its tokenizer is used
        except Exception as error:  # a build for another system or another torch fails in many ways
            return Checkup(problems=[f"{name} does not load on {sysconfig.get_platform()}: {explained(error)}"])
    (device, of_device), (clip, of_clip) = _device(), _clip(downloads)
    has_cuda = bool(sys.modules["torch"].version.cuda)
    return Checkup(device=device, clip=clip, problems=of_device + of_clip, advice=advice(has_cuda, clip == "Bundled"))


def _device() -> tuple[str, list[str]]:
    """What the worker will use, and the problems with it."""
    import torch

    from ...networks.device import cpu_unless_named, pick_device

    try:
        sampling, indexing = (
            f"CUDA, {torch.cuda.get_device_name(device)}" if device.type == "cuda" else device.type.upper()
            for device in (cpu_unless_named(), pick_device())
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


def main() -> None:
    serve(lambda downloads: asdict(_from_inside(downloads)))
