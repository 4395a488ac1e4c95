"""Which loose parts make one thing."""

import math
from collections import defaultdict

import numpy as np
import shapely

from ..domain.kinds import kinds_with
from ..library.recognition.names import object_evidence
from ..library.recognition.things import KIND_OF
from .meshes import components
from .soup import Soup

LARGEST_PIECE, LARGEST_FAMILY = 4.6, 3.4  # across, for one object and for the children of one parent
CONTACT = 0.006
FLAT = 0.05
BULKY, LEAST_BEAM = 0.25, 3.0
MOST_APART, MOST_PAIRED = 400, 3000


def grouped(soup: Soup, parts: np.ndarray, level: float) -> list[np.ndarray]:
    """An object of a furniture's size is one thing. In a joined mesh, and under one parent, what touches is.

    So are separate objects that touch, where one is a mere part: an OBJ has an object for each leg, or each material.
    """
    if not len(parts):
        return []
    copies = soup.copy[parts]
    low, high = _boxes(soup, np.arange(len(soup.copy)), soup.copy)
    small = np.linalg.norm((high - low)[copies, :2], axis=1) < LARGEST_PIECE
    _, first, unit = np.unique(np.where(small, -1 - copies, parts), return_index=True, return_inverse=True)
    low, high = _boxes(soup, parts, unit)
    # So many objects in one room are the loose parts of fewer things.
    families = [""] * len(first) if len(np.unique(copies)) > MOST_APART else _families(soup, parts[first])
    kin = defaultdict(list)
    for n, family in enumerate(families):
        kin[family].append(n)
    links = [np.array(rows)[_touching(low[rows], high[rows], level)] for rows in kin.values()]
    if len(kin) > 1:
        alone = [rows[0] for rows in kin.values() if len(rows) == 1 and small[first[rows[0]]]]
        rows = np.array([n for n in alone if not soup.role[parts[first[n]]]], int)
        links.append(rows[_of_one_piece(low[rows], high[rows], soup.names[parts[first[rows]]], level)])
    labels = components(len(first), *np.concatenate(links, axis=1))[unit]
    order = np.argsort(labels, kind="stable")
    return np.split(parts[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _boxes(soup: Soup, parts: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    low, high = np.full((labels.max() + 1, 3), np.inf), np.full((labels.max() + 1, 3), -np.inf)
    np.minimum.at(low, labels, soup.low[parts])
    np.maximum.at(high, labels, soup.high[parts])
    return low, high


def _families(soup: Soup, parts: np.ndarray) -> list[str]:
    """The name of each part's outermost parent that is no larger than a piece of furniture."""
    members = defaultdict(list)
    for n, item in enumerate(soup.items):
        for name in (item["name"], *item["parents"]):
            members[name].append(n)
    small: dict[str, bool] = {}
    lines = [[soup.name(part), *soup.items[soup.item[part]]["parents"]] for part in parts]
    for name in {name for line in lines for name in line[1:]}:
        within = np.isin(soup.item, members[name])
        small[name] = math.dist(soup.low[within, :2].min(axis=0), soup.high[within, :2].max(axis=0)) < LARGEST_FAMILY
    return [next((name for name in line[:0:-1] if small[name]), line[0]) for line in lines]


def _of_one_piece(low: np.ndarray, high: np.ndarray, names: np.ndarray, level: float) -> np.ndarray:
    """Pairs of objects. Two that stand by themselves stay apart, and so do two that are named as unlike things."""
    a, b = _touching(low, high, level)
    size = high - low
    stands = (low[:, 2] < level + FLAT) & (size.min(axis=1) > BULKY)
    area = size[:, :2].prod(axis=1) + 1e-9
    shared = (np.minimum(high[a], high[b]) - np.maximum(low[a], low[b]) + CONTACT)[:, :2].prod(axis=1)
    # The boxes of a chair and the table top that it is pushed under overlap, so touching is not enough there.
    set_in = (shared > 0.7 * area[b]) & (area[b] < 1.3 * area[a])
    a_front = (size[b, :2].min(axis=1) < FLAT) & (size[b] < size[a] + FLAT).all(axis=1)
    a_top = (shared > 0.9 * area[a]) & (np.abs(low[b, 2] - high[a, 2]) < FLAT)
    interlocked = shared > 0.7 * np.maximum(area[a], area[b])
    fits = np.where(stands[b], stands[a] & interlocked, ~stands[a] | set_in | a_front | a_top)
    said = np.array([object_evidence(name) > 0 for name in names], bool).reshape(-1, len(KIND_OF))
    named, shareable = said.any(axis=1), said & ~np.isin(KIND_OF, kinds_with("unit"))  # each kitchen unit is a piece
    unlike = named[a] & named[b] & ~(shareable[a] & shareable[b]).any(axis=1)
    return np.stack([a, b])[:, fits & ~unlike]


def _touching(low: np.ndarray, high: np.ndarray, level: float) -> np.ndarray:
    """Pairs of boxes that belong together. A rug or a beam joins nothing, nor a table top what stands on it."""
    if len(low) > MOST_PAIRED:  # leaves, say: those that share a cell of a grid belong together
        _, first, cell = np.unique((low / 0.25).round(), axis=0, return_index=True, return_inverse=True)
        return np.stack([np.arange(len(low)), first[cell.ravel()]])
    boxes = shapely.box(*(low[:, :2] - CONTACT / 2).T, *(high[:, :2] + CONTACT / 2).T)
    a, b = shapely.STRtree(boxes).query(boxes)
    size, top = high - low, high[:, 2] - level
    rug = (top < FLAT) & (size[:, :2].min(axis=1) > 0.5)
    carries = (size[:, :2].min(axis=1) > 0.3) & (top > 0.35)
    rides = carries[a] & (np.abs(low[b, 2] - high[a, 2]) < 0.012) & (size[b, :2] < 0.8 * size[a, :2]).all(axis=1)
    # Two carcasses side by side only meet. Boards overlap, or one of them is thin.
    bulky = size.min(axis=1) > BULKY
    overlap = np.minimum(high[a], high[b]) - np.maximum(low[a], low[b])
    beside = bulky[a] & bulky[b] & (overlap[:, :2].min(axis=1) < 0.03)
    apart = rides | np.isin(b * len(low) + a, (a * len(low) + b)[rides])
    beam = (low[:, 2] > level + 1.2) & (size[:, 2] < 0.45) & (size[:, :2].max(axis=1) > LEAST_BEAM)
    together = (overlap[:, 2] > -CONTACT) & (rug[a] == rug[b]) & ~(apart | beside | beam[a] | beam[b])
    return np.stack([a[together], b[together]])
