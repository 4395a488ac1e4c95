"""A budget of triangles. Larger things keep more of theirs, and the building keeps all."""

from collections import defaultdict

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ..keep.hierarchy import piece_root
from .solids import drawn_in_scene

FEWEST, TRIES = 24, 5  # triangles that a mesh keeps


def _drawn() -> int:
    return sum(len(each.mesh.loop_triangles) for drawn in drawn_in_scene().values() for each in drawn)


def thin_to(budget: int) -> list[str]:
    """A mesh counts each time that it is drawn. Returns notes."""
    for _ in range(TRIES):
        users: dict[Mesh, list[Object]] = defaultdict(list)
        for obj in bpy.context.scene.objects:
            if obj.type == "MESH" and piece_root(obj) and not (obj.modifiers or obj.data.shape_keys):
                users[obj.data].append(obj)
        if (excess := _drawn() - budget) <= 0:
            return []
        counts, copies = (
            np.array(n) for n in ([len(m.loop_triangles) for m in users], [len(o) for o in users.values()])
        )
        # What has many triangles needs many, so the share goes by their number as well as by the size.
        worths = np.sqrt(counts * np.array([objects[0].dimensions.length for objects in users.values()]))
        allowed = np.minimum(counts, np.geomspace(0.01, 1e4, 1000)[:, None] * worths + FEWEST).astype(int)
        kept = allowed[max(0, np.searchsorted(allowed @ copies, counts @ copies - excess - budget // 200) - 1)]
        _decimate({mesh: wanted / had for mesh, wanted, had in zip(users, kept, counts, strict=True) if wanted < had})
    left = _drawn()
    return [f"The scene keeps {left:,} triangles: it cannot be thinned to {budget:,}"] if left > budget else []


def _decimate(ratios: dict[Mesh, float]) -> None:
    """Once for each mesh, so that it stays shared."""
    twins = {mesh: bpy.data.objects.new("Thinned", mesh) for mesh in ratios}
    for mesh, twin in twins.items():
        twin.modifiers.new("Weld", "WELD").merge_threshold = 1e-5 * np.ptp(twin.bound_box)  # seams hold edges fast
        twin.modifiers.new("Decimate", "DECIMATE").ratio = ratios[mesh]
        bpy.context.scene.collection.objects.link(twin)
    depsgraph = bpy.context.evaluated_depsgraph_get()
    thinned = {mesh: bpy.data.meshes.new_from_object(twin.evaluated_get(depsgraph)) for mesh, twin in twins.items()}
    bpy.data.batch_remove(list(twins.values()))
    for mesh, thin in thinned.items():
        thin.validate()
        mesh.user_remap(thin)
        thin.name, mesh.name = mesh.name, "Replaced"
