"""A model file, with all that its source says about it."""

from dataclasses import dataclass
from pathlib import Path

from ...domain.room import Vector

SWEET_HOME, FUTURE = "sweethome3d", "3d-future"


@dataclass(frozen=True)
class Entry:
    key: str  # the asset's id within its source
    path: Path
    root: Path  # the files that it refers to are looked for inside this
    file: Path  # what the user has: the model, or the archive around it
    name: str
    pack: str = ""  # models of one pack are taken to share a unit and an up axis
    tags: tuple[str, ...] = ()
    places: tuple[str, ...] = ()  # the folders or categories that it is filed under
    kinds: tuple[str, ...] = ()  # what its category allows; "" is no furniture
    author: str = ""
    licence: str = ""
    dialect: str = ""  # both dialects fix the up axis and the front
    size: Vector | None = None  # stated in metres; the model is fitted to it
    rotation: tuple[float, ...] | None = None  # 3 × 3 by rows, in the file's axes
    elevation: float | None = None


@dataclass(frozen=True)
class Skipped:
    key: str
    file: Path
    reason: str
