"""Buildings as plain triangles, read without Blender."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import shapely
from shapely import Polygon

from clip_layout_addon.buildings.building import Building
from clip_layout_addon.buildings.meshes import Meshes
from clip_layout_addon.buildings.soup import Soup, copies_in
from clip_layout_addon.buildings.upright import check_upright
from clip_layout_addon.domain.room import edges

TOP = 99.0  # as a height: up to the roof


@dataclass
class Model:
    """One object. Within each of its shells, corners in one place are one vertex."""

    name: str
    shells: list[np.ndarray]
    role: str = ""
    glass: bool = False


def _at(points, z):
    return [(x, y, z(x, y) if callable(z) else z) for x, y in points]


def cap(plan, z):
    return [_at(face.exterior.coords[:3], z) for face in shapely.constrained_delaunay_triangles(plan).geoms]


def upright(a, b, low, high):
    p, q, r, s = *_at([a, b], low), *_at([b, a], high)
    return [[p, q, r], [p, r, s]]


def prism(plan, low, high):
    """A height may be a function of x and y."""
    sides = [
        face for ring in shapely.get_rings(plan) for e in edges(ring.coords[:-1]) for face in upright(*e, low, high)
    ]
    return np.array(sides + cap(plan, low) + cap(plan, high))


def box(left, near, right, far, low, high):
    return prism(shapely.box(left, near, right, far), low, high)


def columns(solids, cutters, creases=()):
    """Prisms less others, as cells of the plan, each with the spans of height that are solid."""
    lines = shapely.union_all([*(plan.boundary for plan, *_ in (*solids, *cutters)), *creases], grid_size=1e-5)
    found = []
    for cell in shapely.polygonize([lines]).geoms:
        spot = cell.representative_point()
        adding, cutting = ([span for plan, *span in some if plan.contains(spot)] for some in (solids, cutters))
        if spans := _spans(lambda z, a=adding, c=cutting: _within(a, z) and not _within(c, z), adding + cutting):
            found.append((cell, spans))
    return found


def _within(spans, z):
    return any(low < z < high for low, high in spans)


def _spans(is_solid, spans):
    stops, found = sorted({z for span in spans for z in span}), []
    for low, high in pairwise(stops):
        if is_solid((low + high) / 2):
            found.append((found.pop()[0] if found and found[-1][1] == low else low, high))
    return found


def blocks(cells, roof):
    """Each pier, parapet and lintel as a solid of its own."""
    return [prism(cell, low, roof if high == TOP else high) for cell, spans in cells for low, high in spans]


def welded(cells, roof, tops=True, bottoms=True):
    """One skin round all of them."""
    beside, faces = defaultdict(list), []
    for cell, spans in cells:
        for edge in (edge for ring in shapely.get_rings(cell) for edge in edges(ring.coords[:-1])):
            beside[tuple(sorted(edge))].append(spans)
        for low, high in spans:
            faces += cap(cell, low) if bottoms or low > spans[0][0] or low > 1.5 else []
            faces += cap(cell, roof if high == TOP else high) if tops or (high < TOP and len(spans) > 1) else []
    for edge, (one, *other) in beside.items():
        two = other[0] if other else []
        for low, high in _spans(lambda z, a=one, b=two: _within(a, z) != _within(b, z), one + two):
            faces += upright(*edge, low, roof if high == TOP else high)
    return [np.array(faces)]


def joined(models):
    """As one nameless object. Its glass is still glass."""
    shells = {glass: [s for model in models if model.glass == glass for s in model.shells] for glass in (False, True)}
    return [Model("X", some, glass=glass) for glass, some in shells.items() if some]


def read(models, matrix=None):
    """The building, and its rooms with their types."""
    with TemporaryDirectory() as folder:
        items = [
            _item(model, Path(folder) / f"{n}.npz", np.eye(4) if matrix is None else matrix)
            for n, model in enumerate(models)
        ]
        survey = {"folder": folder, "items": items, "labels": [], "metres_per_unit": 1.0, "unit_is_sure": False}
        building = Building(Soup(survey, copies_in(survey, Meshes())))
        check_upright(survey, building, focused=False)
    return building, [building.room(space, {}) for space in building.spaces]


def _item(model, path, matrix):
    points, corners = [], []
    for shell in model.shells:
        own, numbers = np.unique(shell.reshape(-1, 3).round(6), axis=0, return_inverse=True)
        corners.append(numbers.reshape(-1, 3) + sum(map(len, points)))
        points.append(own)
    points, corners = (np.concatenate(points) @ matrix[:3, :3].T + matrix[:3, 3]).astype("f4"), np.concatenate(corners)
    slots, bounds = np.zeros(len(corners), int), [points.min(axis=0), points.max(axis=0)]
    np.savez(path, points=points, corners=corners, slots=slots, box=bounds, count=len(corners))
    return {
        "name": model.name, "aliases": [], "parents": [], "role": model.role, "marked": False, "hidden": False,
        "mesh": path.name, "places": [np.eye(4).tolist()], "materials": [""], "glass": [0] if model.glass else [],
    }  # fmt: skip


def plan_of(room):
    return Polygon(room.floor, room.holes)
