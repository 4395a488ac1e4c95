"""Blocks of one plan that stand on each other, as a wall's plinth, dado and upper part do."""

import numpy as np
import shapely

from .meshes import components

MOST_FACES = 30
PLAY = 0.025  # of their joint height, as the scene's unit is not known yet


def stack_numbers(triangles: np.ndarray, starts: np.ndarray, level_areas: np.ndarray) -> np.ndarray:
    """For each part, a number that those of one stack share. A pane on its parapet is thinner, and so not of it."""
    low = np.minimum.reduceat(triangles.min(axis=1), starts[:-1])
    high = np.maximum.reduceat(triangles.max(axis=1), starts[:-1])
    size = high - low
    blocks = np.flatnonzero((np.diff(starts) < MOST_FACES) & (size[:, 2] ** 2 > level_areas / 20))
    middles = shapely.points((low + high)[blocks, :2] / 2)
    pairs = blocks[shapely.STRtree(middles).query(middles, "dwithin", 2 * PLAY * size[blocks, 2])]
    a, b = np.concatenate([pairs, pairs[::-1]], axis=1)
    play = PLAY * (size[a, 2] + size[b, 2])
    alike = np.maximum(np.abs(low[a] - low[b]), np.abs(high[a] - high[b]))[:, :2].max(axis=1, initial=0) < play
    alike &= np.abs(level_areas[a] - level_areas[b]) <= 0.25 * level_areas[a]
    stands_on = alike & (np.abs(low[b, 2] - high[a, 2]) < play / 10)
    return components(len(low), a[stands_on], b[stands_on])
