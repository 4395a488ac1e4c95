"""What was measured and seen of one model file. A scan is a cache: it is made again when its inputs change."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any, NotRequired, TypedDict

import numpy as np
import torch

from ..domain.errors import ClipLayoutError
from ..domain.files import relative_path
from ..networks.storage import Format
from .companions import find_companion
from .private import hide, reveal, without_folders
from .recognition.surfaces import Shelf
from .sources.entry import SWEET_HOME, Entry

SCAN = Format("scan", version=2, oldest=1)  # version 1 shows its paths
EDITION = 1  # of the importer. Raise it with a new mend, and `library add` reads the models again

# The size, time and hash of each file that was read, by its path from the model's folder. The model comes last.
Inputs = dict[str, list[Any]]


class Member(TypedDict):
    """One asset of the file. Lengths are in the file's unit, with the model upright."""

    member: str  # empty unless the file marks assets
    tags: list[str]
    catalogue: str
    credit: dict[str, str]
    missing_textures: list[str]
    model: str  # the name of its .blend file and picture
    up: str
    up_scores: list[float]  # for each of UPS
    rotation: list[list[float]]  # stands it upright
    low: list[float]
    high: list[float]
    stances: list[list[float]]  # features for each of UPS
    sides: list[list[float]]  # features for each of FRONTS
    outline: list[list[float]]
    shelves: list[Shelf]
    mended: NotRequired[list[str]]  # notes on what was changed. A scan of version 1 has none


@dataclass
class Scan:
    members: list[Member] = field(default_factory=list)
    views: np.ndarray = field(default_factory=lambda: np.empty((0, 4, 512), np.float16))  # [members, sides, CLIP]
    failures: dict[str, str] = field(default_factory=dict)  # by member
    hung_for: float = 0.0
    inputs: Inputs = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    copies_show_paths: bool = False  # the .blend copies that came with a scan of version 1 may
    edition: int = 0  # of the importer that made it

    def write(self, path: Path) -> None:
        SCAN.write(path, {"views": torch.from_numpy(self.views)}, {"scan": vars(self) | {"views": None}})

    @classmethod
    def read(cls, path: Path) -> "Scan":
        tensors, header = SCAN.read(path)
        try:
            stored = {"copies_show_paths": header["version"] == 1} | header["scan"]
            return cls(**stored | {"views": tensors["views"].numpy()})
        except (KeyError, TypeError) as error:
            raise ClipLayoutError(f"{path} is damaged: {error!r}") from error

    @classmethod
    def read_or_empty(cls, path: Path) -> "Scan":
        with suppress(ClipLayoutError):
            return cls.read(path)
        return cls()

    def shareable(self, key: str, dialect: str) -> "Scan":
        """Without the name of any folder outside the source."""

        def leaves_source(name: str) -> bool:
            path = PureWindowsPath(name)
            return dialect != SWEET_HOME and (bool(path.root) or path.parts.count("..") > key.count("/"))

        missing = []
        for written in self.missing:
            name = written.replace("\\", "/").rpartition("/")[2]
            if name.strip("."):
                missing += [name] if name == written else [name, hide(written)]  # the name serves other users too
        return replace(
            self,
            failures={member: without_folders(reason) for member, reason in self.failures.items()},
            inputs={hide(name) if leaves_source(name) else name: stamp for name, stamp in self.inputs.items()},
            missing=missing,
        )


def digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]


def scan_name(entry: Entry) -> str:
    return digest(entry.key, entry.dialect, entry.size, entry.rotation) + ".safetensors"


def stamps(entry: Entry, others: list[str], known: Inputs) -> Inputs:
    paths = {relative_path(path, entry.path.parent): path for path in (entry.path, *map(Path, others))}
    return {name: [*_stamp(path), _hash(path)] for name, path in paths.items() if name not in known} | known


def own_stamp(inputs: Inputs) -> list[Any]:
    return next(reversed(inputs.values()))


def has_content(entry: Entry, inputs: Inputs) -> bool:
    """Whether it is that model, whatever its name. Times are not trusted: unpacked downloads often share theirs."""
    if not inputs:
        return False
    *companions, (_, own) = inputs.items()
    inside = [(entry.path.parent / name, stamp) for name, stamp in companions if reveal(name) == name]
    try:
        return all(f.stat().st_size == size and _hash(f) == held for f, (size, _, held) in [(entry.path, own), *inside])
    except OSError:
        return False


def is_current(path: Path, entry: Entry, seconds: float, edition: int = EDITION) -> bool:
    """Failures are tried again, as they cost little. A hang is not, unless there is more time now."""
    try:
        scan = Scan.read(path)
        is_outdated = scan.edition < edition and all(map(reveal, scan.inputs))  # else a texture would be lost
        if is_outdated or (scan.failures and scan.hung_for < seconds):
            return False
        for name, (*stamp, content) in scan.inputs.items():
            if (written := reveal(name)) is None:  # a texture on another computer, of which the copy is all we have
                continue
            file = entry.path.parent / written
            # Unpacking gives a file its archive's time, so one that has arrived since the scan is read too.
            untouched = _stamp(file) == stamp and file.stat().st_ctime_ns <= path.stat().st_mtime_ns
            if not untouched and _hash(file) != content:  # a copy has new times and the same content
                return False
    except (ClipLayoutError, OSError):
        return False
    stored = (path.with_name(member["model"] + suffix) for member in scan.members for suffix in (".blend", ".jpg"))
    arrived = (find_companion(name, entry.path.parent, entry.root) for name in map(reveal, scan.missing) if name)
    return entry.path.name in scan.inputs and all(map(Path.is_file, stored)) and not any(arrived)


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]
