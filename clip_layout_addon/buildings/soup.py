"""All of a scene's triangles, in metres, turned so that most walls lie along the axes."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

from ..domain.survey import OPENINGS, UNSOLID, Item, Survey
from .meshes import Mesh, Meshes, box_mesh, normals, outline_of
from .stacks import stack_numbers
from .units import guess_unit, precision_notes

LEVEL, UPRIGHT = 0.995, 0.2  # the upward share of a normal, which may point either way
IN_A_MESH, IN_A_BUILDING, IN_ALL = 40_000, 300_000, 1_000_000  # triangles; the rest is thinned, or boxed
MOST_BOXES = 20_000
THICKEST_OPENING = 2.0

Copy = tuple[int, np.ndarray, Mesh]  # an item's number, one of its places, and its mesh


def placed(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def _spans(labels: np.ndarray, bottoms: np.ndarray, tops: np.ndarray) -> np.ndarray:
    spans = np.tile([np.inf, -np.inf], (labels.max() + 1, 1))
    np.minimum.at(spans[:, 0], labels, bottoms)
    np.maximum.at(spans[:, 1], labels, tops)
    return spans


class Soup:
    """Faces are sorted by part. A part is a loose piece of one mesh in one place."""

    def __init__(self, survey: Survey, copies: list[Copy]) -> None:
        self.items, self.folder = survey["items"], Path(survey["folder"])
        copies = copies or [(0, np.eye(4), box_mesh(np.zeros((8, 3))))]
        counts = [len(mesh.faces) for *_, mesh in copies]

        def joined(name: str, numbered: bool = False) -> np.ndarray:
            columns = [getattr(mesh, name) for *_, mesh in copies]
            firsts = np.cumsum([0] + [column.max() + 1 for column in columns[:-1]]) * numbered
            return np.concatenate(columns) + np.repeat(firsts, counts)

        order = np.argsort(parts := joined("parts", numbered=True), kind="stable")
        self.part = np.unique(parts[order], return_inverse=True)[1]
        self.sheet, self.face, self.slot = joined("sheets", True)[order], joined("faces")[order], joined("slots")[order]
        self.starts = np.searchsorted(self.part, np.arange(self.part[-1] + 2))
        self.copy = np.repeat(np.arange(len(copies)), counts)[order][self.starts[:-1]]
        self.item = np.array([n for n, *_ in copies])[self.copy]
        self.glass = np.concatenate([np.isin(m.slots, self._item(n)["glass"]) for n, _, m in copies])[order]

        triangles = np.concatenate([placed(mesh.triangles, matrix) for _, matrix, mesh in copies])[order]
        normal = normals(triangles)
        area = np.linalg.norm(normal, axis=1)
        self.normal = normal / np.maximum(area, 1e-300)[:, None]
        self.upright, self.level = (np.abs(self.normal[:, 2]) < UPRIGHT) & (area > 0), np.abs(self.normal[:, 2]) > LEVEL
        plumb = np.abs(self.normal[:, 2]) < 0.01
        floor_side = np.sqrt(np.bincount(self.copy[self.part], area * self.level).max())
        self.stack = stack_numbers(triangles, self.starts, self.sum(area * self.level))
        spans = np.column_stack([triangles[..., 2].min(axis=1), triangles[..., 2].max(axis=1)])
        stacked = (np.bincount(self.stack) > 1)[of_face := self.stack[self.part]]
        spans[stacked] = _spans(of_face, *spans.T)[of_face[stacked]]
        self.unit = guess_unit(survey, spans[plumb], area[plumb], floor_side)
        self.area = area * self.unit**2
        self.notes = precision_notes(triangles, area, self.unit)
        self.level_area = self.sum(self.area * self.level)
        self.from_world = self._frame(triangles)
        self.labels = [(label["text"], placed(np.array(label["at"]), self.from_world)) for label in survey["labels"]]
        self.normal = self.normal @ self.from_world[:3, :3].T / self.unit
        self.triangles = placed(triangles, self.from_world)
        self.bottom, self.top = self.triangles[..., 2].min(axis=1), self.triangles[..., 2].max(axis=1)
        self.low = np.minimum.reduceat(self.triangles.min(axis=1), self.starts[:-1])
        self.high = np.maximum.reduceat(self.triangles.max(axis=1), self.starts[:-1])
        self.stack_span = _spans(self.stack, self.low[:, 2], self.high[:, 2])[self.stack]  # its bottom and top
        self.underside = self.level & (self.top < self.low[self.part, 2] + 0.01)
        self.extent = np.linalg.norm((self.high - self.low)[:, :2], axis=1)
        errors = [mesh.error * np.linalg.norm(matrix[:3, :3], axis=0).max() for _, matrix, mesh in copies]
        self.error = np.array(errors)[self.copy] * self.unit
        self.boxed = self.face[self.starts[:-1]] < 0

        self.role, self.marked, self.hidden = (self.of_items(key) for key in ("role", "marked", "hidden"))
        # A whole flat may be called "With windows".
        huge = np.sort(self.high - self.low, axis=1)[:, 0] > THICKEST_OPENING
        self.role = np.where(np.isin(self.role, OPENINGS) & huge & (self.extent > 4) & ~self.marked, "", self.role)
        self.solid = ~np.isin(self.role, UNSOLID) & ~(self.hidden & np.isin(self.role, OPENINGS))

    def _item(self, n: int) -> Item:
        return self.items[n] if self.items else _NOTHING

    def of_items(self, key: str) -> np.ndarray:
        return np.array([dict(item)[key] for item in self.items or [_NOTHING]])[self.item]

    def name(self, part: int) -> str:
        return self._item(self.item[part])["name"]

    def faces(self, parts: Iterable[int]) -> np.ndarray:
        return np.concatenate([np.empty(0, int), *(np.arange(self.starts[n], self.starts[n + 1]) for n in parts)])

    def points(self, parts: Iterable[int]) -> np.ndarray:
        return self.triangles[self.faces(parts)].reshape(-1, 3)

    def sum(self, of_faces: np.ndarray) -> np.ndarray:
        return np.bincount(self.part, of_faces)

    def near(self, area: shapely.Geometry, margin: float, bottom: float, top: float) -> np.ndarray:
        """Whether each part's box reaches the area's, between two heights."""
        low, high = np.reshape(area.bounds, (2, 2)) + np.array([[-margin], [margin]])
        return ((self.high > (*low, bottom)) & (self.low < (*high, top))).all(axis=1)

    def reach(self, faces: np.ndarray, area: shapely.Geometry) -> np.ndarray:
        """Whether each face, seen from above, meets the area."""
        shapely.prepare(area)
        return shapely.intersects(area, shapely.convex_hull(shapely.linestrings(self.triangles[faces, :, :2])))

    @cached_property
    def names(self) -> np.ndarray:
        return self.of_items("name")

    def _frame(self, triangles: np.ndarray) -> np.ndarray:
        weights = self.area * self.upright
        directions = self.normal[:, 0] + 1j * self.normal[:, 1]
        if weights.sum() < 10:  # a bare floor has only its edges to go by
            edges = np.diff(triangles[self.level][:, [0, 1, 2, 0], :2], axis=1).reshape(-1, 2)
            directions, weights = edges[:, 0] + 1j * edges[:, 1], np.linalg.norm(edges, axis=1)
        quarters = np.exp(4j * np.angle(directions))
        angle = np.angle((weights * quarters).sum())
        for tolerance in (0.8, 0.1):  # so that a few slanted walls do not skew the rest
            agreeing = np.abs(np.angle(quarters * np.exp(-1j * angle))) < tolerance
            angle = np.angle((weights * quarters)[agreeing].sum()) if agreeing.any() else angle
        cos, sin = np.cos(angle / 4), np.sin(angle / 4)
        frame = np.eye(4)
        frame[:3, :3] = self.unit * np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
        frame[:2, 3] = -frame[:2, :2] @ triangles[self.area.argmax(), 0, :2]
        return frame


_NOTHING = Item(
    name="",
    aliases=[],
    parents=[],
    role="cutter",
    marked=False,
    hidden=True,
    mesh="",
    places=[],
    materials=[],
    glass=[],
)


def copies_in(survey: Survey, meshes: Meshes) -> list[Copy]:
    """Each mesh in each of its places. Large, plain ones come first, as those are what a building is made of."""
    meshes.begin()
    listed, sizes, costs = [], [np.empty(0)], [np.empty(0)]
    for n, item in enumerate(survey["items"]):
        path = Path(survey["folder"]) / item["mesh"]
        corners, count = outline_of(path) if item["mesh"] else (np.zeros((8, 3)), 0)
        matrices = np.array(item["places"])
        matrices = matrices[np.isfinite(matrices).all(axis=(1, 2)) & np.isfinite(corners).all()]
        listed += [(n, matrix, path, corners, count) for matrix in matrices]
        sizes.append(np.linalg.norm(matrices[:, :3, :3] @ (corners[7] - corners[0]), axis=1))
        costs.append(np.full(len(matrices), np.sqrt(1 + count) * len(item["places"])))
    size = np.concatenate(sizes)
    allowed = np.where(size > size.max(initial=0) / 3, IN_A_BUILDING, IN_A_MESH).tolist()
    copies, budget, boxes = {}, IN_ALL, 0
    for row in np.argsort(-(size**2) / np.concatenate(costs), kind="stable").tolist():
        (n, matrix, path, corners, count), most = listed[row], allowed[row]
        if count and min(count, most) <= budget and len((mesh := meshes.get(path, most)).faces):
            copies[row], budget = (n, matrix, mesh), budget - len(mesh.faces)
        elif boxes < MOST_BOXES:
            copies[row], boxes = (n, matrix, box_mesh(corners)), boxes + 1
    return [copies[row] for row in sorted(copies)]
