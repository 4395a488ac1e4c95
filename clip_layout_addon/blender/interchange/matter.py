"""What a piece weighs, and how it grips: each part goes by the name of its material."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from bpy.types import Material

from ...domain.materials import MATERIAL_NAMES, MATERIALS
from .solids import Solid


@dataclass(frozen=True)
class Matter:
    density: float  # kg/m³
    wall: float  # a part that is bulkier is taken to be hollow, with walls so thick
    friction: float


# By material, else by its sort.
MATTER = {
    "wood": Matter(620, 0.014, 0.5),
    "flooring": Matter(620, 0.014, 0.5),
    "woven": Matter(300, 0.008, 0.6),
    "stone": Matter(2600, 0.012, 0.6),
    "masonry": Matter(2000, 0.012, 0.7),
    "metal": Matter(7800, 0.001, 0.4),
    "glass": Matter(2500, 0.002, 0.4),
    "textile": Matter(60, 0.08, 0.8),
    "paint": Matter(700, 0.012, 0.5),
    "natural": Matter(700, 0.0005, 0.6),
    "ceramic": Matter(2300, 0.004, 0.5),
    "leather": Matter(90, 0.05, 0.7),
}
UNKNOWN = MATTER["paint"]
THINNEST, OPEN_SHARE = 0.0002, 0.4  # metres, and how much of a wall a mere surface has
LIGHTEST, AIRIEST = 0.005, 8.0  # kg, and kg for each m³ of a piece's box. A plant's pot is modelled without its soil
_NAMES = re.compile(rf"(?<![a-z])({'|'.join(sorted(MATERIAL_NAMES, key=len, reverse=True))})(?![a-z])")


@dataclass(frozen=True)
class Inertia:
    mass: float
    centre: np.ndarray
    tensor: np.ndarray  # about the centre
    friction: float


@lru_cache(maxsize=4096)
def _named(name: str) -> Matter | None:
    """Ours have their colour before their material."""
    material = next((MATERIAL_NAMES[word] for word in reversed(_NAMES.findall(name.lower()))), None)
    return MATTER.get(material) or MATTER[MATERIALS[material].sort] if material else None


def matter_of(material: Material | None) -> Matter:
    return (material and _named(material.name)) or UNKNOWN


def inertia_of(solid: Solid) -> Inertia:
    """Each part's mass is spread over its surface."""
    rows = np.array([[each.density, each.wall, each.friction] for each in map(matter_of, solid.materials)])
    density, wall, friction = rows[solid.slots].T
    areas, corners = solid.areas.astype(float), solid.corners.astype(float)
    surfaces = solid.summed(areas).clip(1e-12)
    inner = np.array([solid.summed(areas * axis) for axis in solid.middles.T]).T / surfaces[:, None]
    volumes = np.abs(solid.summed(((solid.middles - inner[solid.parts]) * solid.vector_areas).sum(axis=1))) / 3
    thickness = np.minimum((volumes / surfaces)[solid.parts], wall * np.where(solid.closed, 1, OPEN_SHARE)[solid.parts])
    masses = density * thickness.clip(THINNEST) * areas + 1e-12
    mass = max(float(masses.sum()), LIGHTEST, AIRIEST * float(np.prod(solid.high - solid.low)))
    masses *= mass / masses.sum()
    centre = masses @ solid.middles / mass
    # A triangle's second moment is that of its corners and its middle, with these weights.
    offsets = np.concatenate([corners - centre, 3 * (solid.middles - centre)[:, None]], axis=1).reshape(-1, 3)
    spread = (offsets * masses.repeat(4)[:, None]).T @ offsets / 12
    spread += np.eye(3) * 1e-3 * np.trace(spread)  # a sheet is on the edge of what a body can be
    return Inertia(mass, centre, np.trace(spread) * np.eye(3) - spread, round(float(masses @ friction / mass), 1))
