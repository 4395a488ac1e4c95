"""Counting a scene's triangles and instances before any of them is read."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, islice
from operator import attrgetter

from bpy.types import Depsgraph, Mesh, Object

from ...domain.limits import MESH_FACES, SCENE_INSTANCES, SCENE_TRIANGLES

DENSE = 1000  # triangles. A lesser mesh is counted only when it is read, as asking about each would hold the window


def triangle_count(mesh: Mesh) -> int:
    """Without working the triangles out."""
    return len(mesh.loops) - 2 * len(mesh.polygons)


class Scales:
    """`is_read` says whether an object counts, so that marking one to be ignored takes a scene below a limit."""

    def __init__(self, is_read: Callable[[Object], bool]) -> None:
        self._is_read = is_read
        self._seen: set[int] = set()
        self._triangles = Counter[str]()
        self._total = 0

    def weigh_scene(self, depsgraph: Depsgraph, objects: list[Object]) -> None:
        self._count_instances(depsgraph)
        for obj in objects:
            mesh = obj.evaluated_get(depsgraph).data if obj.type == "MESH" else None
            if mesh and triangle_count(mesh) > DENSE and self._is_read(obj):
                self.weigh(obj.name, mesh)

    def weigh(self, name: str, mesh: Mesh) -> None:
        """A mesh that objects or instances share counts once."""
        MESH_FACES.check(name, len(mesh.polygons), ". Mark it to be ignored")
        if (address := mesh.as_pointer()) not in self._seen:
            self._seen.add(address)
            self._triangles[name] += triangle_count(mesh)
            self._total += triangle_count(mesh)
            if self._total > SCENE_TRIANGLES.most:
                SCENE_TRIANGLES.check("The scene", self._total, _advice(self._triangles))

    def _count_instances(self, depsgraph: Depsgraph) -> None:
        counts, total = Counter[str](), 0
        for parent, instances in groupby(depsgraph.object_instances, attrgetter("parent")):
            if parent and self._is_read(parent.original):
                count = sum(1 for _ in islice(instances, SCENE_INSTANCES.most + 1))
                counts[parent.name] += count
                if (total := total + count) > SCENE_INSTANCES.most:
                    SCENE_INSTANCES.check("The scene", total, _advice(counts))


def _advice(counts: Counter[str]) -> str:
    return f". Mark objects such as {counts.most_common(1)[0][0]} to be ignored"
