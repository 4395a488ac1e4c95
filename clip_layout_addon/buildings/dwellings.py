"""Which rooms a door leads between, and which of them make one home."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString

from ..domain.room import Opening
from ..domain.room_types import LEAST_HABITABLE
from .meshes import components
from .spaces import Space

THROUGH_A_WALL = 0.55
LEAST_MAIN = 18.0  # m²


def links_of(spaces: Sequence[Space], openings: Sequence[list[Opening]]) -> tuple[np.ndarray, np.ndarray]:
    """Whether a door leads from one room to the other, and whether they are open to each other along a side."""
    (links, open_plan), tree = np.zeros((2, len(spaces), len(spaces)), bool), shapely.STRtree([s.plan for s in spaces])
    for n, own in enumerate(openings):
        for door in (opening for opening in own if opening.kind == "door"):
            across = _across(door)
            beyond = tree.query(across, predicate="intersects")
            if level := [m for m in beyond if m != n and abs(spaces[n].level - spaces[m].level) < 0.7]:
                m = min(level, key=lambda m: spaces[m].plan.distance(across.centroid))
                links[n, m] = links[m, n] = True
                if "open" in door.extra and LineString([door.a, door.b]).length > 1.3:
                    open_plan[n, m] = open_plan[m, n] = True
    return links, open_plan


def _across(door: Opening) -> LineString:
    middle, along = np.add(door.a, door.b) / 2, np.subtract(door.b, door.a)
    step = THROUGH_A_WALL * along[::-1] * (1, -1) / max(np.linalg.norm(along), 1e-9)
    return LineString([middle - step, middle + step])


def dwellings(links: np.ndarray, areas: np.ndarray) -> tuple[list[list[int]], list[int]]:
    """The rooms of each home, and the landings that several share."""
    landings = [n for n in np.flatnonzero(links.sum(axis=1) > 1).tolist() if _is_a_landing(n, links, areas)]
    labels = _parts_without(landings, links)
    homes = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
    return [home for home in homes if home[0] not in landings], landings


def _parts_without(rooms: list[int], links: np.ndarray) -> np.ndarray:
    cut = links.copy()
    cut[rooms], cut[:, rooms] = False, False
    return components(len(cut), *np.nonzero(cut))


def _is_a_landing(n: int, links: np.ndarray, areas: np.ndarray) -> bool:
    """Each of its doors leads into a whole flat: four rooms or more, with one to live in and one to wash in."""
    if links[links[n]].sum(axis=1).min() < 2:
        return False
    labels = _parts_without([n], links)
    parts = [areas[labels == label] for label in labels[links[n]]]

    def is_a_flat(part: np.ndarray) -> bool:
        return len(part) > 3 and part.max() > LEAST_MAIN and part.min() < LEAST_HABITABLE

    return len(set(labels[links[n]])) == len(parts) and all(map(is_a_flat, parts))
