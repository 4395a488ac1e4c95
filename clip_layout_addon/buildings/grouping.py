"""Which loose parts make one thing."""

import math
from collections import defaultdict

import numpy as np
import shapely

from .meshes import components
from .soup import Soup

LARGEST_PIECE, LARGEST_FAMILY = 4.6, 3.4  # across, for one object and for the children of one parent
CONTACT = 0.006
FLAT = 0.05
MOST_APART, MOST_PAIRED = 400, 3000


def grouped(soup: Soup, parts: np.ndarray, level: float) -> list[np.ndarray]:
    """An object of a furniture's size is one thing. In a joined mesh, and under one parent, what touches is."""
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
    links = np.concatenate([np.array(rows)[_touching(low[rows], high[rows], level)] for rows in kin.values()], axis=1)
    labels = components(len(first), *links)[unit]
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


def _touching(low: np.ndarray, high: np.ndarray, level: float) -> np.ndarray:
    """Pairs of boxes that belong together. A rug joins nothing, nor does a table top what stands on it."""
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
    bulky = size.min(axis=1) > 0.25
    overlap = np.minimum(high[a], high[b]) - np.maximum(low[a], low[b])
    beside = bulky[a] & bulky[b] & (overlap[:, :2].min(axis=1) < 0.03)
    apart = rides | np.isin(b * len(low) + a, (a * len(low) + b)[rides])
    together = (overlap[:, 2] > -CONTACT) & (rug[a] == rug[b]) & ~apart & ~beside
    return np.stack([a[together], b[together]])
