"""Reading a scene's meshes for the worker."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import bpy
import numpy as np
from bpy.types import Context, Depsgraph, Material, Mesh, Object
from mathutils import Matrix
from mathutils.geometry import tessellate_polygon

from ...domain.errors import ClipLayoutError
from ...domain.survey import OPENINGS, Item, Label, Survey, Triangles
from ...process.client import Job, paced
from ..build.pieces import is_replaced
from ..keep.hierarchy import middle_of, piece_root, world_matrix
from ..meshes import column, transformed, triangles, vertices
from .mesh_files import MeshFiles
from .roles import aliases_of, lineage, role_of
from .unseen import lacks_its_shape, render_only_modifiers, rendered, stand_ins
from .weighing import Scales

READING = "Reading the scene"
SURFACE_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}
_CURVE_ROLES = {"keep_clear": "keep_clear", "floor": "space"}
_GLASS = re.compile(r"glass|glaz|pane(?!l)|vitre|verre", re.IGNORECASE)


def metres_per_unit(scene: bpy.types.Scene) -> float:
    return 1.0 if scene.unit_settings.system == "NONE" else scene.unit_settings.scale_length


def survey(context: Context, wanted: Iterable[Object] = ()) -> Job[Survey]:
    """All but the add-on's own pieces. What is `wanted` is read even if it does not render."""
    scene, layer, wanted = context.scene, context.view_layer, set(wanted)
    layer.update()
    objects = [obj for obj in layer.objects if obj]
    booleans = [modifier for obj in objects for modifier in obj.modifiers if modifier.type == "BOOLEAN"]
    groups = (m.collection.all_objects for m in booleans if m.operand_type == "COLLECTION" and m.collection)
    surveyor = _Surveyor({modifier.object for modifier in booleans}.union(*groups), wanted, rendered(layer))
    depsgraph = context.evaluated_depsgraph_get()
    surveyor.scales.weigh_scene(depsgraph, objects)
    unshaped = {obj for obj in objects if surveyor.needs_a_stand_in(obj, depsgraph)}
    surveyor.add_instances(depsgraph, {}, unshaped)
    if unshaped:
        surveyor.add_hidden(sorted(unshaped, key=lambda obj: obj.name))
    shaped = (obj for obj in objects if obj not in unshaped)
    yield from paced(READING, chain(map(surveyor.add, shaped), surveyor.list_places()))
    yield from surveyor.files.finish(READING, {item["mesh"] for item in surveyor.items})
    unit = float(scene.clip_layout.unit)
    return Survey(
        folder=str(surveyor.files.folder),
        items=surveyor.items,
        labels=[Label(text=obj.data.body, at=list(middle_of([obj]))) for obj in objects if _is_label(obj)],
        metres_per_unit=unit or metres_per_unit(scene),
        unit_is_sure=bool(unit),
    )


class _Surveyor:
    def __init__(self, cutters: set[Object], wanted: set[Object], rendering: set[Object]) -> None:
        self.items: list[Item] = []
        self.cutters, self.wanted, self.rendering = cutters, wanted, rendering
        self.scales = Scales(lambda obj: self._item(obj) is not None)
        self.files = MeshFiles()
        self._instances: list[tuple[Item, list[Matrix]]] = []
        self._glass: dict[str, bool] = {}

    def needs_a_stand_in(self, obj: Object, depsgraph: Depsgraph) -> bool:
        if obj not in self.rendering or not (obj.type in SURFACE_TYPES or obj.instance_collection):
            return False
        differs = render_only_modifiers(obj) or (not obj.visible_get() and lacks_its_shape(obj, depsgraph))
        return bool(differs and self._item(obj))

    def add_hidden(self, objects: list[Object]) -> None:
        with stand_ins(objects) as (depsgraph, originals):
            self.scales.weigh_scene(depsgraph, [])
            self.add_instances(depsgraph, originals, set())
            for copy, obj in originals.items():
                self.add(obj, copy.evaluated_get(depsgraph))

    def add_instances(self, depsgraph: Depsgraph, originals: dict[Object, Object], skipped: set[Object]) -> None:
        """In one go, as Blender's list of instances does not last."""
        places: dict[tuple[int, int], list[Matrix] | None] = {}
        for instance in depsgraph.object_instances:
            if instance.is_instance and (obj := instance.object).type == "MESH":
                if (key := (instance.parent.as_pointer(), obj.data.as_pointer())) not in places:
                    parent = instance.parent.original
                    # A curve's surface is listed as an instance of itself, and `add` reads that.
                    is_read = parent not in skipped and not _is_own_surface(instance)
                    places[key] = self._instanced(originals.get(parent, parent), obj) if is_read else None
                if (matrices := places[key]) is not None:
                    matrices.append(instance.matrix_world.copy())

    def _instanced(self, parent: Object, obj: Object) -> list[Matrix] | None:
        """The list for its places, if it counts."""
        if obj.original.hide_render or not (item := self._item(parent)):
            return None
        item["role"] = item["role"] or role_of(obj.original)[0]
        self._fill(item, obj, obj.data)
        self._instances.append((item, []))
        return self._instances[-1][1]

    def list_places(self) -> Iterator[None]:
        """Of the instances. This takes longer than finding them, and may pause."""
        for item, matrices in self._instances:
            for matrix in matrices:
                item["places"].append([row[:] for row in matrix])
                yield

    def add(self, obj: Object, stand_in: Object | None = None) -> None:
        """A `stand_in` is evaluated already."""
        if obj.type not in (*SURFACE_TYPES, "EMPTY") or not (item := self._item(obj)):
            return
        evaluated = stand_in or obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
        item["places"].append(
            [row[:] for row in (evaluated.matrix_world if evaluated.is_evaluated else world_matrix(obj))]
        )
        if obj.type == "MESH":
            self._fill(item, evaluated, evaluated.data)
        elif obj.type == "EMPTY":
            if item["role"] in OPENINGS and not obj.instance_collection and not obj.children:
                self.items.append(item)
        elif mesh := evaluated.to_mesh():
            try:
                if len(mesh.polygons):
                    self._fill(item, evaluated, mesh)
                elif len(filled := _filled(mesh)):
                    item["mesh"] = self.files.store_triangles(vertices(mesh), filled)
                    item["role"] = _CURVE_ROLES.get(item["role"], "outline")
                    self.items.append(item)
            finally:
                evaluated.to_mesh_clear()

    def _item(self, obj: Object) -> Item | None:
        if piece_root(obj) or is_replaced(obj) or _is_label(obj):
            return None
        role, marked = role_of(obj)
        unseen = obj.hide_render and obj not in self.wanted and not marked
        if role == "ignore" or (unseen and role not in (*OPENINGS, "space", "cutter")):
            return None
        shown = not unseen and (marked or obj.visible_get())
        hidden = not shown and (unseen or obj not in self.rendering)
        if obj in self.cutters and (not shown or obj.display_type in ("WIRE", "BOUNDS")):
            role, hidden = role if role in OPENINGS else "cutter", True
        parents = [parent.name for parent in lineage(obj)[1:] if not piece_root(parent)]
        return Item(
            name=obj.name,
            aliases=aliases_of(obj) if role in ("space", "floor") else [],
            parents=parents,
            role=role,
            marked=marked,
            hidden=hidden,
            mesh="",
            places=[],
            materials=[],
            glass=[],
        )

    def _fill(self, item: Item, evaluated: Object, mesh: Mesh) -> None:
        if not len(mesh.polygons):
            return
        self.scales.weigh(item["name"], mesh)
        materials = [slot.material and slot.material.original for slot in evaluated.material_slots]
        if materials and all(map(_is_fog, materials)):
            return
        item["mesh"] = self.files.store(mesh)
        item["materials"] = [material.name_full if material else "" for material in materials]
        for material in filter(None, materials):
            if material.name_full not in self._glass:
                self._glass[material.name_full] = is_glass(material)
        item["glass"] = [n for n, name in enumerate(item["materials"]) if self._glass.get(name)]
        self.items.append(item)


def _is_own_surface(instance: bpy.types.DepsgraphObjectInstance) -> bool:
    parent = instance.parent
    is_converted = parent.type in SURFACE_TYPES and parent.type != "MESH"
    return is_converted and not parent.modifiers and instance.object.original == parent.original


def _is_label(obj: Object) -> bool:
    """Text that lies flat, as on a plan."""
    return obj.type == "FONT" and not obj.data.extrude and abs(world_matrix(obj).col[2].normalized().z) > 0.99


def _is_fog(material: Material | None) -> bool:
    output = material and material.node_tree and material.node_tree.get_output_node("ALL")
    return bool(output and output.inputs["Volume"].is_linked and not output.inputs["Surface"].is_linked)


def is_glass(material: Material) -> bool:
    nodes = material.node_tree.nodes if material.node_tree else ()
    shaders = [node.inputs for node in nodes if node.type == "BSDF_PRINCIPLED"]
    clear = any(s["Alpha"].default_value < 0.85 or s["Transmission Weight"].default_value > 0.5 for s in shaders)
    return clear or any(node.type == "BSDF_GLASS" for node in nodes) or bool(_GLASS.search(material.name))


def _filled(mesh: Mesh) -> np.ndarray:
    """The triangles within a curve's closed splines. Blender numbers the points of each in a row."""
    ends = np.sort(column(mesh.edges, "vertices", np.int32, 2), axis=1)
    rings = [range(first, last + 1) for first, last in ends[ends[:, 1] - ends[:, 0] > 1]]
    points, numbers = vertices(mesh), np.array([n for ring in rings for n in ring], np.int32)
    return numbers[np.array(tessellate_polygon([points[ring].tolist() for ring in rings]), int)] if rings else numbers


def check_outline(floor: Object) -> None:
    """In a face that crosses itself the two sides cancel, so its area is less than its triangles'."""
    mesh = floor.data if floor.type == "MESH" else None
    if (
        mesh
        and len(mesh.polygons) < 50
        and column(mesh.loop_triangles, "area").sum() > 1.01 * column(mesh.polygons, "area").sum()
    ):
        raise ClipLayoutError(f"The outline of {floor.name} crosses itself")


def selected_faces(obj: Object) -> Triangles:
    """In the object's own space. With all selected, as importers leave them, none stands out."""
    mesh = obj.data
    chosen = column(mesh.polygons, "select", bool)[column(mesh.loop_triangle_polygons, "value", np.int32)[:, 0], 0]
    return [] if chosen.all() else triangles(mesh, Matrix())[chosen].tolist()


def in_world(faces: Triangles, obj: Object) -> Triangles:
    return transformed(np.reshape(faces, (-1, 3, 3)), obj.matrix_world).tolist()
