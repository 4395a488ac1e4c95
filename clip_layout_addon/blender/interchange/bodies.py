"""The scene as a simulator needs it: rigid bodies, each fixed or loose, with a mass and convex colliders."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ...domain.kinds import MAY_HANG, fit_of, kind_of, kinds_with, mounted, spoken
from ...domain.kinds.kitchen import SPLASHBACK
from ...library.starter import DESIGNS, HANGS
from ..meshes import transformed
from ..properties import ASSET, KIND, LABEL
from ..read.roles import role_of
from .decomposing import Decomposer
from .facets import building_hulls
from .hulls import TOUCH, Hull, Splitter, footed, hull_of, is_convex
from .matter import Inertia, inertia_of
from .solids import Solid, drawn_in_scene, frame_of, likeness

FIXED = {*mounted("wall", "ceiling", "opening", "under"), *kinds_with("unit", "fitted", "sanitary")}
SPACING, MOST_SAMPLES, MOST_NEIGHBOURING = 0.03, 2500, 500  # of the points by which pieces keep clear of each other
UNDERLAY = 0.02  # how far a rug's collider reaches into the floor
AFLOAT, SUNK = 0.04, 0.004  # metres. A piece with nothing so near under it hangs, and one so far in a wall is built in


@dataclass(eq=False)
class Shape:
    """In the frame of the bodies that share it."""

    solid: Solid
    hulls: list[Hull] = field(default_factory=list)

    @cached_property
    def inertia(self) -> Inertia:
        return inertia_of(self.solid)

    @cached_property
    def samples(self) -> np.ndarray:
        solid, rng = self.solid, np.random.default_rng(0)
        areas = solid.areas.cumsum()
        count = min(MOST_SAMPLES, 50 + int(areas[-1] / SPACING**2))
        corners = solid.corners[np.searchsorted(areas, rng.random(count) * areas[-1]).clip(0, len(areas) - 1)]
        spread = (corners * rng.dirichlet((1, 1, 1), count)[..., None]).sum(axis=1)
        lowest = solid.points[solid.points[:, 2] < solid.low[2] + TOUCH]
        return np.concatenate([spread, solid.points[:: len(solid.points) // 200 + 1], lowest[:: len(lowest) // 24 + 1]])


@dataclass(eq=False)
class Body:
    root: Object
    frame: Matrix
    shape: Shape
    fixed: bool = True
    stands_through: list["Body"] = field(default_factory=list)  # rugs. Furniture stands on the floor, in their pile

    @property
    def is_a_piece(self) -> bool:
        return KIND in self.root

    @property
    def kind(self) -> str:
        return str(self.root[KIND]) if self.is_a_piece else role_of(self.root)[0] or "building"

    @property
    def label(self) -> str:
        return str(self.root.get(LABEL) or spoken(self.kind))

    @cached_property
    def samples(self) -> np.ndarray:
        return transformed(self.shape.samples, self.frame)

    @cached_property
    def bounds(self) -> np.ndarray:
        points = transformed(self.shape.solid.points, self.frame)
        return np.array([points.min(axis=0), points.max(axis=0)])


def bodies_of_scene(python: str | None, notes: list[str]) -> list[Body]:
    """The scene is in metres. What there is to say is added to the `notes`."""
    shapes: dict[tuple, Shape] = {}
    bodies, users = [], defaultdict(list)
    for root, drawn in drawn_in_scene().items():
        frame = frame_of(root) if KIND in root else Matrix.Translation(root.matrix_world.translation)
        if (key := (KIND in root, likeness(drawn, frame))) not in shapes:
            shapes[key] = Shape(Solid(drawn, frame))
        bodies.append(body := Body(root, frame, shapes[key]))
        users[body.shape].append(body)
    pieces = [body for body in bodies if body.is_a_piece]
    for shape, (first, *_) in users.items():
        if not first.is_a_piece:
            shape.hulls = building_hulls(shape.solid)
    for body in pieces:
        body.fixed = _is_fitted(body) or _hangs(body, bodies)
    theirs = (body for body in pieces if not body.fixed and not body.root.get(ASSET))
    if sunk := [body for body in theirs if any(_is_in(body, other) for other in bodies if not other.is_a_piece)]:
        notes.append(
            f"{len(sunk)} of your own pieces, such as {sunk[0].root.name}, cut the building, so they are fixed"
        )
    for body in sunk:
        body.fixed = True
    bounds = np.array([body.bounds for body in pieces])
    for rug in (body for body in pieces if body.kind in mounted("under")):
        for n in np.flatnonzero(_overlap(rug.bounds, bounds) & (bounds[:, 0, 2] < rug.bounds[1, 2] - 2 * TOUCH)):
            pieces[n].stands_through += [] if pieces[n].fixed else [rug]
    with Decomposer(python, notes) as decomposer:
        for shape, sharing in users.items():
            if (first := sharing[0]).is_a_piece:
                neighbours = np.concatenate([_neighbours(body, pieces, bounds) for body in sharing])
                shape.hulls = _colliders(first, neighbours[:: len(neighbours) // MOST_NEIGHBOURING + 1], decomposer)
    return bodies


def _colliders(body: Body, neighbours: np.ndarray, decomposer: Decomposer) -> list[Hull]:
    solid, asset = body.shape.solid, body.root.get(ASSET)
    if body.kind in mounted("under"):
        plan = hull_of(solid.points).points[:, :2]
        levels = [np.insert(plan, 2, height, axis=1) for height in (solid.low[2] - UNDERLAY, solid.high[2])]
        return [hull_of(np.concatenate(levels))]
    splitter = Splitter(solid, neighbours)
    convex = (is_convex(solid, part) for part in range(len(solid.closed)))
    if asset and asset not in DESIGNS and not all(convex) and (parts := decomposer.parts_of(solid)):
        hulls = [hull_of(footed(points, solid)) for points in parts]
        if all(map(splitter.admits, hulls)):  # V-HACD rounds off the corners of shelves, where books stand
            return hulls
    return splitter.hulls()


def _is_fitted(body: Body) -> bool:
    design = DESIGNS.get(body.root.get(ASSET))
    tags = design.asset.tags if design else []
    fit = fit_of(body.kind, tags)
    return (
        body.kind in FIXED
        or not {HANGS, SPLASHBACK.name}.isdisjoint(tags)
        or bool(fit and (fit.heights or fit.to_ceiling))
    )


def _hangs(body: Body, bodies: list[Body]) -> bool:
    """For what does not say so itself: a library's television, or the user's own shelf."""
    if body.root.get(ASSET) in DESIGNS and (body.kind not in MAY_HANG or kind_of(body.kind).mount == "surface"):
        return False
    low, high = body.bounds
    under = np.array([(low[0], low[1], low[2] - AFLOAT), (high[0], high[1], low[2] + AFLOAT)])
    for other in bodies:
        if other is not body and _overlap(under, other.bounds[None])[0]:
            solid = other.shape.solid
            level = transformed(solid.corners[np.abs(solid.normals[:, 2]) > 0.7], other.frame)
            if _overlap(under, np.stack([level.min(axis=1), level.max(axis=1)], axis=1)).any():
                return False
    return True


def _is_in(body: Body, building: Body) -> bool:
    """It would be thrown out of a wall or a floor."""
    if not _overlap(body.bounds, building.bounds[None])[0]:
        return False
    points, box = (transformed(each, building.frame.inverted()) for each in (body.samples, body.bounds))
    near = (
        hull for hull in building.shape.hulls if _overlap(box, np.array([[hull.points.min(0), hull.points.max(0)]]))[0]
    )
    return any(hull.depths(points).max() > SUNK for hull in near)


def _overlap(bounds: np.ndarray, others: np.ndarray) -> np.ndarray:
    return ((others[:, 1] > bounds[0] - TOUCH) & (others[:, 0] < bounds[1] + TOUCH)).all(axis=1)


def _neighbours(body: Body, pieces: list[Body], bounds: np.ndarray) -> np.ndarray:
    """The points of other pieces that lie in its box, in its frame."""
    near = (pieces[n] for n in np.flatnonzero(_overlap(body.bounds, bounds)))
    met = (other for other in near if other is not body and not (other.fixed and body.fixed))
    clouds = [other.samples for other in met if other.kind not in mounted("under")]
    points, solid = transformed(np.concatenate([np.empty((0, 3)), *clouds]), body.frame.inverted()), body.shape.solid
    return points[((points > solid.low + TOUCH) & (points < solid.high - TOUCH)).all(axis=1)]
