"""A model's surface as points, and what its shape says about which way is up and which side is the front."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from .axes import FRONTS, UPS, facing, turn, turned, upright

SAMPLES = 24_000
GRID = 20
STANCE_FEATURES, SIDE_FEATURES = 21, 12
LEVEL = 0.95  # the least cosine between a face's normal and the axis that it faces


@dataclass(frozen=True)
class Surface:
    points: np.ndarray  # spread evenly by area
    normals: np.ndarray  # either way round, because many models have flipped faces
    area: float

    @classmethod
    def of(cls, triangles: np.ndarray) -> "Surface":
        a, b, c = triangles.astype(np.float64).transpose(1, 0, 2)
        cross = np.cross(b - a, c - a)
        areas = np.linalg.norm(cross, axis=1)
        rng = np.random.default_rng(0)
        picked = np.searchsorted(areas.cumsum(), (np.arange(SAMPLES) + 0.5) / SAMPLES * areas.sum())
        weights = rng.dirichlet(np.ones(3), SAMPLES)
        return cls(
            np.einsum("nc,ncx->nx", weights, triangles[picked]), cross[picked] / areas[picked, None], areas.sum() / 2
        )

    def turned(self, rotation: np.ndarray) -> "Surface":
        return Surface(turned(self.points, rotation), turned(self.normals, rotation), self.area)

    def boxed(self) -> tuple[np.ndarray, np.ndarray]:
        """The points in a unit box, and that box's size as a share of its longest side."""
        low, size = self.points.min(axis=0), np.ptp(self.points, axis=0)
        size = np.maximum(size, 1e-3 * size.max())
        return (self.points - low) / size, size / size.max()


def askew(surface: Surface) -> float:
    """The turn about Z that squares an upright model with the axes, or 0 if it is square or round."""
    hull = shapely.convex_hull(shapely.linestrings(surface.points[:, :2]))
    tight = shapely.oriented_envelope(hull)
    if tight.area == 0 or tight.area > 0.9 * shapely.envelope(hull).area:
        return 0.0
    x, y = surface.normals[:, :2].T
    faces = ((x + 1j * y) ** 4).mean()
    a, b = np.array(tight.exterior.coords[:2])
    angle = math.remainder(math.atan2(*(b - a)[::-1]), math.pi / 2)
    # The tightest box round an L or a star lies across it, so the faces have to agree.
    agreement = (faces * np.exp(-4j * angle)).real
    return -angle if agreement > 0.03 else 0.0


def _cells(points: np.ndarray) -> np.ndarray:
    return np.minimum((points * GRID).astype(int), GRID - 1)


def _depths(points: np.ndarray, axis: int) -> tuple[np.ndarray, np.ndarray]:
    """[GRID, GRID] each: the least and the greatest coordinate along an axis. NaN where there is nothing."""
    across, upward = np.delete(_cells(points), axis, axis=1).T
    cell = across * GRID + upward
    least, most = np.full(GRID * GRID, np.inf), np.full(GRID * GRID, -np.inf)
    np.minimum.at(least, cell, points[:, axis])
    np.maximum.at(most, cell, points[:, axis])
    least[np.isinf(least)] = most[np.isinf(most)] = np.nan
    return least.reshape(GRID, GRID), most.reshape(GRID, GRID)


def _mirror_likeness(points: np.ndarray, axis: int) -> float:
    counts = np.bincount(np.ravel_multi_index((_cells(points) // 2).T, (GRID // 2,) * 3), minlength=(GRID // 2) ** 3)
    mass = np.sqrt(counts).reshape((GRID // 2,) * 3)
    return float(np.minimum(mass, np.flip(mass, axis)).sum() / mass.sum())


def _hull_share(points: np.ndarray) -> float:
    return shapely.convex_hull(shapely.linestrings(points[:, :2])).area if len(points) > 2 else 0.0


def _stance(surface: Surface) -> list[float]:
    points, size = surface.boxed()
    z, level = points[:, 2], np.abs(surface.normals[:, 2]) > LEVEL
    bottom, top = _depths(points, 2)
    feet = points[z < min(0.5, 0.015 / size[2])][:2000]
    base = shapely.convex_hull(shapely.linestrings(feet[:, :2])) if len(feet) > 2 else shapely.Point(feet[0, :2])
    mirrors = [_mirror_likeness(points, axis) for axis in range(3)]
    covered = max(1, np.isfinite(top).sum())
    slices = np.bincount(_cells(points)[level, 2], minlength=GRID) / len(z)
    return [
        math.sqrt(base.area),
        math.sqrt(_hull_share(points[z > 1 - min(0.5, 0.015 / size[2])][:2000])),
        min(0.2, base.distance(shapely.Point(points[:, :2].mean(axis=0)))) * 5,
        math.sqrt(base.distance(shapely.Point(0.5, 0.5))),
        math.hypot(*(feet[:, :2].min(axis=0) + feet[:, :2].max(axis=0) - 1)),
        (bottom < 0.03).sum() / covered,
        (top > 0.97).sum() / covered,
        float(np.nanmean(bottom)),
        float(np.nanmean(top)),
        float(z.mean()),
        float(level.mean()),
        float(slices[2:-2].sum()),
        float((slices[2:-2] > 0.03).sum() / 4),
        float(np.abs(surface.normals[:, 2]).mean()),
        mirrors[2],
        max(mirrors[:2]),
        min(mirrors[:2]),
        math.sqrt(1 - mirrors[2]),
        math.log(max(size[2], 0.05)),
        float(size[2] > 0.999),
        abs(math.log(max(size[0], 0.05) / max(size[1], 0.05))),
    ]


def upright_features(surface: Surface, up: str = "Z") -> np.ndarray:
    """How the model would stand with that axis pointing up."""
    return np.array(_stance(Surface(surface.points[::3], surface.normals[::3], surface.area).turned(upright(up))))


def up_features(surface: Surface) -> np.ndarray:
    """[ups, features]"""
    return np.array([upright_features(surface, up) for up in UPS])


def _front_features(surface: Surface, vertex_depths: np.ndarray) -> list[float]:
    points, size = surface.boxed()
    y, z = points[:, 1], points[:, 2]
    near, far = _depths(points, 1)
    _, top = _depths(points, 2)
    square_on = np.abs(surface.normals[:, 1]) > LEVEL
    seen = max(1, np.isfinite(near).sum())
    relief = [np.nan_to_num(np.abs(np.diff(side, axis=0)) * size[1] > 0.004).sum() / seen for side in (near, far)]
    rim = np.nan_to_num(top).max(axis=0)
    skin = min(0.25, 0.012 / size[1])
    return [
        float(y[z > 0.8].mean() - 0.5) if (z > 0.8).any() else 0.0,  # a backrest or headboard
        float(rim[-4:].max() - rim[:4].max()),
        float(np.nan_to_num(top)[:, -GRID // 3 :].mean() - np.nan_to_num(top)[:, : GRID // 3].mean()),
        float(np.nanmean(near) - np.nanmean(1 - far)),  # open shelves, a knee hole
        float(((far > 1 - skin).sum() - (near < skin).sum()) / seen),  # a flat back
        float(relief[0] - relief[1]),
        float((square_on & (y > 0.85)).mean() - (square_on & (y < 0.15)).mean()),
        float(np.tanh(20 * ((y < 0.15).mean() - (y > 0.85).mean()))),  # doors and handles add surface
        math.tanh(math.log(((vertex_depths < 0.25).sum() + 20) / ((vertex_depths > 0.75).sum() + 20))),  # and detail
        float(y.mean() - 0.5),
        _mirror_likeness(points, 0) - _mirror_likeness(points, 1),
        float(np.tanh(2 * math.log(size[0] / size[1]))),
    ]


def front_features(surface: Surface, vertices: np.ndarray) -> np.ndarray:
    """[fronts, features] of an upright model, with each of FRONTS taken as its front."""
    features = []
    for rotation in map(facing, range(len(FRONTS))):
        depths = vertices @ rotation[1]
        features.append(_front_features(surface.turned(rotation), (depths - depths.min()) / (np.ptp(depths) or 1)))
    return np.array(features)


def squared(surface: Surface, up: str) -> np.ndarray:
    """The turn that stands a model upright and square."""
    return turn(2, askew(surface.turned(upright(up)))) @ upright(up)
