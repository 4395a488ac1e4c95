"""Reading the scene: which object is the floor, and what is on and around it."""

import math
import re
from collections import defaultdict
from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Context, Depsgraph, Object

from ..errors import ClipLayoutError
from ..scene.schema import MAX_OBJECTS
from ..scene.survey import MAX_TRIANGLES, Survey, Thing
from ..worker.client import Job
from .backend import Answer, ask_for_room
from .meshes import column, transformed, triangles, vertices
from .pieces import measure, piece_root
from .properties import FLOOR, KIND

SURFACE_TYPES = {"MESH", "CURVE", "SURFACE"}
MARGIN = np.array([[-0.6, -0.6, -0.3], [0.6, 0.6, 8.0]])  # how far around the floor's box things matter
_OPENING = re.compile(r"(?<!in)(?<!out)door|window", re.IGNORECASE)
_STRUCTURE = re.compile(r"wall|column|pillar", re.IGNORECASE)
_FLOOR = re.compile(r"floor(?![ _.-]?(lamp|light))", re.IGNORECASE)
_ANGLES = np.linspace(0, math.tau, 48, endpoint=False)
_DIRECTIONS = [*np.stack([np.cos(_ANGLES), np.sin(_ANGLES), 0 * _ANGLES], axis=1), (0, 0, 1), (0, 0, -1)]


def named_floors(objects: list[Object]) -> list[Object]:
    surfaces = (obj for obj in objects if obj.type in SURFACE_TYPES and not piece_root(obj) and _FLOOR.search(obj.name))
    return [obj for obj in surfaces if not _STRUCTURE.search(obj.name) and not _OPENING.search(obj.name)]


def floor_of(root: Object) -> Object:
    floor = root.get(FLOOR)
    if not isinstance(floor, Object) or floor.name not in bpy.context.view_layer.objects:
        raise ClipLayoutError(f"The floor that {root.name} was placed on is no longer in this view layer")
    return floor


def selected_floor(context: Context) -> Object:
    """Among the selected objects: one named as a floor, else the active one. A piece stands for its floor."""
    selected = sorted(context.view_layer.objects.selected, key=lambda obj: obj != context.view_layer.objects.active)
    for obj in named_floors(selected) + selected:
        if root := piece_root(obj):
            return floor_of(root)
        if obj.type in SURFACE_TYPES:
            return obj
    raise ClipLayoutError("No floor is selected. Select the mesh that is the room's floor")


def has_finish(floor: Object) -> bool:
    return any(slot.material for slot in floor.material_slots)


def has_walls(context: Context, floor: Object) -> bool:
    """Whether anything that counts as a wall rises from the floor."""
    survey = _Surveyor(context, floor).survey()
    heights = np.array(survey["floor"] + survey["structure"])[..., 2]
    return bool(np.ptp(heights, axis=1).max() > 1.5)


def metres_per_unit(scene: bpy.types.Scene) -> float:
    return 1.0 if scene.unit_settings.system == "NONE" else scene.unit_settings.scale_length


def read_room(context: Context, floor: Object) -> Job[Answer]:
    """The room on a floor. Its objects are the placed pieces and the user's own, with their names as ids."""
    survey = _Surveyor(context, floor).survey()
    answer = yield from ask_for_room("Reading the floor", "find_room", survey=survey)
    # Pieces come back as obstacles like anything else; their properties say more.
    objects = [
        measure(root, answer.room) if (root := bpy.data.objects.get(piece.id)) and KIND in root else piece
        for piece in answer.room.objects
    ]
    return Answer(replace(answer.room, objects=objects), answer.notes)


def _opening_owner(obj: Object) -> tuple[Object, str | None]:
    """The outermost of an object and its parents that is named as a door or window, and which of them it is."""
    owner, kind, ancestor = obj, None, obj
    while ancestor and not piece_root(obj):
        if match := _OPENING.search(ancestor.name):
            owner, kind = ancestor, match[0].lower()
        ancestor = ancestor.parent
    return owner, kind


class _Surveyor:
    def __init__(self, context: Context, floor: Object) -> None:
        self.context, self.floor = context, floor
        self.depsgraph: Depsgraph = context.evaluated_depsgraph_get()
        self.scale = metres_per_unit(context.scene)
        evaluated = floor.evaluated_get(self.depsgraph)
        self.triangles = self._triangles(evaluated, evaluated.matrix_world, refuse_crossed=True)
        if not len(self.triangles):
            raise ClipLayoutError(f"{floor.name} has no faces. Select the mesh that is the room's floor")
        box = np.array([self.triangles.min(axis=(0, 1)), self.triangles.max(axis=(0, 1))])
        self.area = np.prod((box[1] - box[0])[:2])
        self.low, self.high = box + MARGIN

    def survey(self) -> Survey:
        structure = [np.empty((0, 3, 3))]
        points: dict[tuple[str, str | None, bool], list[np.ndarray]] = defaultdict(list)
        for instance in self.depsgraph.object_instances:
            obj, matrix = instance.object, instance.matrix_world
            source = (instance.parent if instance.is_instance else obj).original
            source = piece_root(source) or source
            if obj.type != "MESH" or source == self.floor or (source.hide_render and KIND not in source):
                continue
            box = self._in_world(np.array(obj.bound_box), matrix)
            if not self._near(box[None])[0] or not len(obj.data.vertices):
                continue
            owner, opening = _opening_owner(source)
            width, depth, height = np.ptp(box, axis=0)
            is_wall = not opening and height > 1.8 and _STRUCTURE.search(source.name)  # not "Wall shelf"
            if KIND not in source and (is_wall or width * depth > self.area / 2):
                faces = self._triangles(obj, matrix)
                structure.append(faces[self._near(faces)])
            else:
                corners = self._in_world(vertices(obj.data), matrix)
                outermost = {int((corners @ direction).argmax()) for direction in _DIRECTIONS}
                points[owner.name, opening, True].append(corners[sorted(outermost)])

        seen = {name for name, _, _ in points}
        for obj in self.context.view_layer.objects:  # hidden pieces, hidden cutters and empties
            owner, opening = _opening_owner(obj)
            marks_one = obj.type == "MESH" or (obj.type == "EMPTY" and not obj.children)
            if (opening or KIND in obj) and marks_one and owner.name not in seen and obj != self.floor:
                box = self._in_world(np.array(obj.bound_box), obj.matrix_world)
                if self._near(box[None])[0]:
                    points[owner.name, opening, KIND in obj].append(box)

        walls = np.concatenate(structure)
        if len(walls) + len(self.triangles) > MAX_TRIANGLES:
            raise ClipLayoutError(f"The floor and its walls have over {MAX_TRIANGLES:,} triangles, which is the limit")
        if len(points) > MAX_OBJECTS:
            raise ClipLayoutError(f"Over {MAX_OBJECTS} objects are on this floor, which is the limit. Hide small ones")
        things = [
            Thing(name=name, opening=opening, solid=solid, points=np.concatenate(parts).tolist())
            for (name, opening, solid), parts in points.items()
        ]
        return Survey(
            floor=self.triangles.tolist(), structure=walls.tolist(), things=things, metres_per_unit=self.scale
        )

    def _near(self, shapes: np.ndarray) -> np.ndarray:
        return ((shapes.max(axis=1) >= self.low) & (shapes.min(axis=1) <= self.high)).all(axis=1)

    def _in_world(self, points: np.ndarray, matrix: object) -> np.ndarray:
        return transformed(points, matrix) * self.scale

    def _triangles(self, evaluated: Object, matrix: object, refuse_crossed: bool = False) -> np.ndarray:
        mesh = evaluated.to_mesh()
        try:
            # In a face that crosses itself the two sides cancel, so its area is less than its triangles'.
            if (
                refuse_crossed
                and column(mesh.loop_triangles, "area").sum() > 1.01 * column(mesh.polygons, "area").sum()
            ):
                raise ClipLayoutError(f"The outline of {evaluated.name} crosses itself")
            return triangles(mesh, matrix) * self.scale
        finally:
            evaluated.to_mesh_clear()
