"""The user's own objects, in the Blender that renders a copy of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Mesh, Object, Scene

from ..build.shell import Shell
from ..meshes import column, remove_doubled_faces, triangles
from ..properties import KIND
from ..read.surveying import SURFACE_TYPES, is_glass
from .masonry import FRAME, THICKEST, doubled_areas, near, spans_in

MOST_INSTANCES = 5000  # of one object. More are a lawn or a forest, and stay instances
SHARP = math.radians(30)
PANE, OVERLAP = 0.1, 0.12  # a pane's triangles are wider than a frame's, and reach only so far past the opening


def load_props(scene: Scene, objects: list[Object]) -> dict[str, list[Object]]:
    """By the name of each object, the plain meshes that it renders as. Those can be cut, and carry an id."""
    for obj in objects:
        scene.collection.objects.link(obj)
        obj.hide_viewport = False
        for modifier in obj.modifiers:
            modifier.show_viewport = modifier.show_render
            if modifier.type == "SUBSURF":
                modifier.levels = modifier.render_levels
    _drop_missing_images()
    made = _realise(scene, [obj for obj in objects if not _is_plain(obj)])
    for obj in made:
        scene.collection.objects.unlink(obj)
    scene.view_layers[0].update()
    return {obj.name: made.get(obj, [obj]) for obj in objects}


def _is_plain(obj: Object) -> bool:
    if obj.instance_collection or obj.type not in SURFACE_TYPES or obj.particle_systems:
        return not obj.instance_collection
    return obj.type == "MESH" and not (obj.modifiers or obj.is_instancer or obj.data.shape_keys or obj.data.library)


def _drop_missing_images() -> None:
    """They would render magenta."""
    for tree in [material.node_tree for material in bpy.data.materials if material.node_tree]:
        for node in [node for node in tree.nodes if node.type == "TEX_IMAGE" and node.image]:
            image = node.image
            file = Path(bpy.path.abspath(image.filepath, library=image.library))
            if image.source == "FILE" and not image.packed_file and not file.is_file():
                tree.nodes.remove(node)


def _realise(scene: Scene, objects: list[Object]) -> dict[Object, list[Object]]:
    if not objects:
        return {}
    scene.view_layers[0].update()
    depsgraph = scene.view_layers[0].depsgraph
    counts = Counter((each.parent or each.object).original for each in depsgraph.object_instances)
    wanted = {obj for obj in objects if counts[obj] <= MOST_INSTANCES}
    meshes, found = {}, []
    for each in depsgraph.object_instances:  # Blender's list does not outlast a change to the scene
        source, owner = each.object, (each.parent or each.object).original
        # A curve's surface is listed as an instance of it.
        if owner in wanted and source.type == "MESH" and each.show_self and len(source.data.polygons):
            if (key := source.data.as_pointer()) not in meshes:
                meshes[key] = source.data.copy()
                for n, slot in enumerate(source.material_slots[: len(source.data.materials)]):
                    meshes[key].materials[n] = slot.material and slot.material.original
            found.append((owner, meshes[key], each.matrix_world.copy()))
    made = defaultdict(list)
    for owner, mesh, matrix in found:
        made[owner].append(obj := bpy.data.objects.new(f"{owner.name} Part", mesh))
        obj.matrix_world, obj.color = matrix, owner.color
        scene.collection.objects.link(obj)
    return dict(made)


def _sharpen(mesh: Mesh) -> None:
    """Cycles smooths over an edge that more than two faces share, whatever the normals say, so corners look melted."""
    if (
        mesh.normals_domain != "CORNER"
        or np.bincount(column(mesh.loops, "edge_index", np.int32)[:, 0]).max(initial=0) <= 2
    ):
        return
    normals, editable = column(mesh.corner_normals, "vector", width=3), bmesh.new()
    mesh.set_sharp_from_angle(angle=SHARP)
    editable.from_mesh(mesh)
    bmesh.ops.split_edges(editable, edges=[edge for edge in editable.edges if not (edge.smooth and edge.is_manifold)])
    editable.to_mesh(mesh)
    editable.free()
    mesh.normals_split_custom_set(normals)


class Building:
    """All of the user's that is no piece of a room: walls, floors, doors, windows, and what is joined to them."""

    def __init__(self, objects: Iterable[Object]) -> None:
        self.objects = list(objects)
        self._meshes = [obj for obj in self.objects if obj.type == "MESH" and KIND not in obj]
        for mesh in {obj.data for obj in self._meshes}:
            remove_doubled_faces(mesh)
            _sharpen(mesh)
        each = [triangles(obj.data, obj.matrix_world) for obj in self._meshes]
        self.triangles = np.concatenate([np.empty((0, 3, 3)), *each])
        self._firsts = np.cumsum([0, *map(len, each)])
        self.solid = np.ones(len(self.triangles), bool)  # all but the panes

    def glaze(self, shell: Shell, pane: Material) -> None:
        """Whatever fills a window becomes clear, and so does the glass of a door."""
        numbers, corners = near(self.triangles, shell, THICKEST)
        areas = doubled_areas(corners)
        longest = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max(axis=1, initial=0)
        for wall in shell.walls:
            for opening, (left, right) in spans_in(shell, wall):
                offsets, z = corners[..., :2] - wall.start, corners[..., 2]
                along, depth = offsets @ wall.direction, -(offsets @ wall.inward)
                within = (
                    (left - OVERLAP < along) & (along < right + OVERLAP) & (depth > -FRAME / 2) & (depth < THICKEST)
                )
                within &= (opening.bottom - OVERLAP < z) & (z < opening.top + OVERLAP)
                wide = np.abs(areas[:, :2] @ wall.inward) > PANE * longest
                # The wall under a window may be a block of its own.
                wide &= (opening.bottom < z.mean(axis=1)) & (z.mean(axis=1) < opening.top)
                wide &= (left < along.mean(axis=1)) & (along.mean(axis=1) < right)
                chosen = within.all(axis=1)
                self._clear(numbers[chosen], wide[chosen] & (opening.kind == "window"), pane)

    def _clear(self, numbers: np.ndarray, wide: np.ndarray, pane: Material) -> None:
        """Those of the triangles that are glass. If none is, those that are wide."""
        owners = np.searchsorted(self._firsts, numbers, side="right") - 1
        polygons, glass = np.zeros(len(numbers), int), np.zeros(len(numbers), bool)
        for n in np.unique(owners):
            obj, own = self._meshes[n], owners == n
            of_triangles = column(obj.data.loop_triangle_polygons, "value", np.int32)[:, 0]
            polygons[own] = of_triangles[numbers[own] - self._firsts[n]]
            clear = [k for k, slot in enumerate(obj.material_slots) if slot.material and is_glass(slot.material)]
            glass[own] = np.isin(column(obj.data.polygons, "material_index", np.int32)[polygons[own], 0], clear)
        chosen = glass if (glass & wide).any() or not wide.any() else wide
        self.solid[numbers[chosen]] = False
        for n in np.unique(owners[chosen]):
            mesh = self._meshes[n].data
            if pane.name not in mesh.materials:
                for material in [pane] if mesh.materials else [None, pane]:
                    mesh.materials.append(material)
            slots = column(mesh.polygons, "material_index", np.int32)[:, 0]
            slots[polygons[chosen & (owners == n)]] = mesh.materials.find(pane.name)
            mesh.polygons.foreach_set("material_index", slots)
