"""One of the user's things as a file, from which another Blender builds it. It may be a part of a larger mesh."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..domain.files import atomic
from ..domain.kinds import OTHER
from ..domain.room import Piece
from ..library.recognition.axes import FRONTS, facing
from ..library.recognition.things import FIXTURES
from .naming import at_walls, framed, squared
from .soup import Soup
from .spaces import Space
from .things import Thing

SEEN_IN_A_ROOM = 14
SEEN_SIZES = (0.3, 4.5)
GRID = 0.00193  # metres. An odd step, so that round lengths do not lie on the edge between two
LANDMARKS = 8  # corners that tell a shape. Of thousands, one would always round differently in a turned copy


class Subject(NamedTuple):
    path: Path
    sides: tuple[int, ...]  # those of FRONTS that are looked at

    def triangles(self) -> np.ndarray:
        with np.load(self.path) as file:
            return file["triangles"].astype(float)


def worth_seeing(thing: Thing, unseen: Piece) -> bool:
    """Not what its name or place already shows to be a fixture or no furniture, nor a nameless box."""
    is_other = unseen.kind == OTHER and ("label" in unseen.extra or len(thing.faces) <= 12)
    return not (thing.label or is_other or unseen.kind in FIXTURES) and SEEN_SIZES[0] < max(unseen.size) < SEEN_SIZES[1]


def materials_of(soup: Soup, thing: Thing) -> tuple[list[str], np.ndarray]:
    """Their names, and which of them each face has."""
    pairs, slots = np.unique([soup.item[soup.part[thing.faces]], soup.slot[thing.faces]], axis=1, return_inverse=True)
    return ["".join(soup.items[item]["materials"][slot : slot + 1]) for item, slot in pairs.T], slots.ravel()


def write_copy(space: Space, thing: Thing, material_files: Mapping[str, str]) -> tuple[Subject, int]:
    """Also returns which of FRONTS in the thing's `squared` box is the copy's front.

    Copies of one model get one file however they are turned, so the chairs round a table are looked at once.
    """
    soup, boxed = space.walls.soup, framed(box := squared(thing), space, thing)
    landmarks = np.vstack([boxed[:: 1 + len(boxed) // LANDMARKS, 0], boxed.mean(axis=(0, 1))])
    marks, side = max(
        ((landmarks @ facing(side).T / GRID).round().astype(int).tolist(), side) for side in range(len(FRONTS))
    )
    triangles, uvs = (boxed @ facing(side).T).astype(np.float32), np.zeros((len(boxed), 3, 2), np.float32)
    names, slots = materials_of(soup, thing)
    files = [material_files.get(name, "") for name in names]
    digest = hashlib.sha256(slots.tobytes() + ascii([marks, files]).encode()).hexdigest()
    if not (path := soup.folder / f"copy-{digest[:16]}.npz").exists():
        items = soup.item[soup.part[thing.faces]]
        for item in np.unique(items):
            with np.load(soup.folder / soup.items[item]["mesh"]) as mesh:
                if len(stored := mesh["uvs"]):
                    uvs[items == item] = stored[soup.face[thing.faces[items == item]]]
        with atomic(path) as partial:
            np.savez(partial, triangles=triangles, uvs=uvs, slots=slots, materials=np.array(files, str))
    return Subject(path, _shown(np.roll(~at_walls(box, space), -side))), side


def _shown(is_free: np.ndarray) -> tuple[int, ...]:
    """Not the sides at a wall, which say little. A side shows in the view before its own too."""
    if is_free.sum() == 1:
        is_free = is_free | np.roll(is_free, -1)
    return tuple(np.flatnonzero(is_free if is_free.any() else ~is_free).tolist())
