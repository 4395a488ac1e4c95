"""Turning what an importer made into one root mesh with children, free of modifiers, drivers and scripts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

import bpy
import numpy as np
from bpy.types import Mesh, Object, Scene
from mathutils import Matrix, Vector

from ...domain.errors import ClipLayoutError
from ...domain.limits import MODEL_TRIANGLES
from ..meshes import bake, column, remove_doubled_faces, remove_faces, triangles
from ..properties import PART
from ..read.surveying import metres_per_unit
from ..read.weighing import triangle_count
from .shadows import shadow_plane

MAX_PARTS = 64
_COLLISION = r"(?<![a-z])(?:(?:UCX|UBX|USP|UCP|MCDCX)_|colli(?:der|sion)|(?:conv)?colonly)"
_SHADOW = r"(?<![a-z])shadow(?![a-z])"
_LOD = r"[ _.-]*(?<![a-z])LOD[ _-]?(\d+)"
_STAGE = r"^(?:ground|floor|backdrop|background|plane|studio)(?:[ _.-]?(?:plane|\d+))*$"
UNWANTED = re.compile(f"{_COLLISION}|{_SHADOW}|{_LOD}", re.IGNORECASE)


@dataclass
class Part:
    name: str
    owner: Object
    matrix: Matrix
    data: Mesh | bpy.types.Light
    corners: np.ndarray  # [triangles, 3, 3], in the file's space

    @property
    def area(self) -> float:
        a, b, c = self.corners.transpose(1, 0, 2)
        return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum())


def gather(scene: Scene, pivot: Matrix | None, suffix: str, whole: bool) -> tuple[list[Object], np.ndarray, list[str]]:
    """New objects in metres, the root first, their triangles as the root sees them, and notes.

    In a .blend file every object stays one. Elsewhere, parts that have no pivot of their own are joined. A model whose
    `whole` size a catalogue states keeps any plane that it stands on.
    """
    authored = suffix == ".blend"
    with bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0]):
        depsgraph = bpy.context.evaluated_depsgraph_get()
    _check_triangles(scene, depsgraph)
    parts = _evaluated(scene, depsgraph)
    meshes = _wanted([part for part in parts if len(part.corners)])
    if not meshes:
        raise ClipLayoutError("it has no visible mesh with faces")
    corners = np.concatenate([part.corners for part in meshes])
    if not np.isfinite(corners).all():
        raise ClipLayoutError("some of its coordinates are not numbers")
    notes = []
    for up in () if whole else (2, 1) if suffix == ".obj" else (2,):  # an OBJ is still in its own axes
        if trimmed := _without_shadow(meshes, corners, up):
            meshes, notes = trimmed, ["shadow plane dropped"]
            corners = np.concatenate([part.corners for part in meshes])
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    reach = (high - low).max() / 4

    def inside(point: Vector) -> bool:
        return bool((np.clip(point[:], low - reach, high + reach) == point[:]).all())

    tops = {_ancestors(part.owner, scene)[-1] for part in meshes}
    unit = Matrix.Scale(metres_per_unit(scene), 4)
    own = [top.evaluated_get(depsgraph).matrix_world for top in tops if len(tops) == 1]
    pivots = [unit @ matrix for matrix in (pivot, *own, Matrix()) if matrix is not None]
    origin = next((p.translation for p in pivots if inside(p.translation)), Vector((*(low + high)[:2] / 2, low[2])))

    groups: dict[object, list[Part]] = defaultdict(list)
    for part in meshes:
        groups[part.owner if authored else tuple(np.round(np.array(part.matrix.translation) / reach, 3))].append(part)
    ordered = sorted(groups.values(), key=lambda g: (len(_ancestors(g[0].owner, scene)) > 1, -sum(p.area for p in g)))
    if len(ordered) > MAX_PARTS:
        ordered = [meshes]
    ordered += [[part] for part in parts if not isinstance(part.data, Mesh) and inside(part.matrix.translation)]
    return _build(ordered, Matrix.Translation(origin), scene), corners - origin, notes


def _ancestors(obj: Object, scene: Scene) -> list[Object]:
    """The object, then its parents as far as they belong to the asset."""
    return [obj, *(_ancestors(obj.parent, scene) if obj.parent and obj.parent.name in scene.objects else [])]


def _shown(scene: Scene, depsgraph: bpy.types.Depsgraph) -> Iterator[tuple[bpy.types.DepsgraphObjectInstance, Object]]:
    """Each instance with the object that it belongs to."""
    booleans = [modifier for obj in scene.objects for modifier in obj.modifiers if modifier.type == "BOOLEAN"]
    cutters = {obj for m in booleans for obj in (m.object, *(m.collection.all_objects if m.collection else ()))}
    for instance in depsgraph.object_instances:
        owner = (instance.parent if instance.is_instance else instance.object).original
        # What the author saw on opening the file counts, even if its rendering was switched off.
        if not (owner in cutters or owner.display_type == "WIRE" or (owner.hide_render and not owner.visible_get())):
            yield instance, owner


def _check_triangles(scene: Scene, depsgraph: bpy.types.Depsgraph) -> None:
    meshes = (i.object.data for i, _ in _shown(scene, depsgraph) if i.object.type == "MESH" and i.show_self)
    for count in accumulate(map(triangle_count, meshes)):
        MODEL_TRIANGLES.check("it", count)


def _evaluated(scene: Scene, depsgraph: bpy.types.Depsgraph) -> list[Part]:
    unit, parts, copies = Matrix.Scale(metres_per_unit(scene), 4), [], {}
    for instance, owner in _shown(scene, depsgraph):
        obj, matrix = instance.object, unit @ instance.matrix_world
        if obj.type == "LIGHT":
            parts.append(Part(obj.name, owner, matrix, obj.original.data, np.empty((0, 3, 3))))
        elif obj.type == "MESH" and instance.show_self:
            materials = tuple(slot.material.original if slot.material else None for slot in obj.material_slots)
            if (key := (obj.data.as_pointer(), materials)) not in copies:
                copies[key] = mesh = obj.data.copy()
                for n, material in enumerate(materials[: len(mesh.materials)]):
                    mesh.materials[n] = material
            parts.append(Part(obj.name, owner, matrix, copies[key], triangles(copies[key], matrix)))
    return parts


def _wanted(parts: list[Part]) -> list[Part]:
    """Without collision shells, lower levels of detail, shadow planes and the floor of the author's studio."""

    def path(part: Part) -> str:
        parent = part.owner.parent
        return " / ".join([part.name, *([parent.name] if parent and parent.type == "EMPTY" else [])])

    def level(part: Part) -> int | None:
        return int(match[1]) if (match := re.search(_LOD, path(part), re.IGNORECASE)) else None

    def is_stage(part: Part) -> bool:
        if len(parts) == 1 or not re.search(_STAGE, part.name, re.IGNORECASE) or len(part.corners) > 200:
            return False
        rest = np.concatenate([other.corners for other in parts if other is not part])
        return bool(np.median(np.ptp(part.corners, axis=(0, 1))) > 1.5 * np.ptp(rest, axis=(0, 1)).max())

    parts = [part for part in parts if not re.search(_COLLISION, path(part), re.IGNORECASE)]
    parts = [part for part in parts if not re.search(_SHADOW, part.name, re.IGNORECASE)] or parts
    finest = min((n for part in parts if (n := level(part)) is not None), default=0)
    plain = {part.name for part in parts if level(part) is None}
    parts = [
        part
        for part in parts
        if level(part) is None or (level(part) == finest and re.sub(_LOD, "", part.name, flags=re.I) not in plain)
    ]
    return [part for part in parts if not is_stage(part)]


def _without_shadow(parts: list[Part], corners: np.ndarray, up: int) -> list[Part] | None:
    """None if they have no shadow plane."""
    firsts = accumulate((len(part.data.vertices) for part in parts), initial=0)
    ids = [
        column(p.data.loop_triangles, "vertices", np.int32, 3) + first for p, first in zip(parts, firsts, strict=False)
    ]
    if not (sheet := shadow_plane(corners, np.concatenate(ids), up)).any():
        return None
    kept = []
    for part, its in zip(parts, np.split(sheet, np.cumsum([len(part.corners) for part in parts])[:-1]), strict=True):
        if not its.any():
            kept.append(part)
        elif not its.all():
            mesh = part.data.copy()  # instances share theirs
            remove_faces(mesh, np.unique(column(mesh.loop_triangles, "polygon_index", np.int32)[its]))
            kept.append(replace(part, data=mesh, corners=triangles(mesh, part.matrix)))
    return kept


def _build(groups: list[list[Part]], pivot: Matrix, scene: Scene) -> list[Object]:
    frames = [pivot] + [Matrix.LocRotScale(*group[0].matrix.decompose()[:2], None) for group in groups[1:]]
    objects = [_merged(group, frame) for group, frame in zip(groups, frames, strict=True)]
    place = {part.owner: n for n, group in enumerate(groups) for part in group}
    for n, (obj, group) in enumerate(zip(objects, groups, strict=True)):
        if n:
            above = (place[owner] for owner in _ancestors(group[0].owner, scene)[1:] if place.get(owner, n) < n)
            parent = next(above, 0)
            obj.parent, obj.matrix_basis = objects[parent], frames[parent].inverted() @ frames[n]
        obj[PART] = obj.data.name = group[0].name
    return objects


def _merged(group: list[Part], frame: Matrix) -> Object:
    objects = [bpy.data.objects.new("Part", part.data.copy()) for part in group]
    for obj, part in zip(objects, group, strict=True):
        if obj.type == "MESH":
            obj.shape_key_clear()
            remove_doubled_faces(obj.data)
            bake(obj.data, frame.inverted() @ part.matrix)
            if len(group) > 1 and len(obj.data.uv_layers) == 1:
                obj.data.uv_layers[0].name = "UVMap"  # joining matches layers by name
    if len(objects) > 1:
        for obj in objects:
            bpy.context.scene.collection.objects.link(obj)
        with bpy.context.temp_override(active_object=objects[0], selected_editable_objects=objects):
            bpy.ops.object.join()
        bpy.context.scene.collection.objects.unlink(objects[0])
    return objects[0]
