"""Other finishes on a starter piece where it stands, with all that the user has done to it left as it is."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import bpy
import numpy as np
from bpy.types import ID, Material, Mesh, Object
from mathutils import Matrix

from ...domain.finish import ROLES, Finishes
from ...domain.kinds import kinds_with
from ...domain.room import Vector
from ...finishes.palettes import PALETTES
from ...library.starter import DESIGNS, Design
from ..keep.fingerprints import Fingerprints
from ..keep.landmarks import baked_matrix
from ..meshes import attribute, column, transformed
from ..properties import ASSET, FINISHES, LANDMARKS, RECORD
from ..stored import finishes_on, store
from .starter import Workshop, geometry_of
from .starter.shapes import read_role

DISCARDED_AT_ONCE = 200


def design_of(root: Object) -> Design | None:
    """None for a library's piece, which keeps its own materials."""
    asset = root.get(ASSET)
    return DESIGNS.get(asset) if isinstance(asset, str) and root.type == "MESH" else None


@lru_cache(maxsize=256)
def _own_finishes(design: Design) -> Finishes:
    finishes: Finishes = {}
    for role, motif, _ in map(read_role, geometry_of(design, design.asset.size).roles):
        finish = PALETTES[design.palette][role]
        finishes.setdefault(role, replace(finish, pattern=motif) if motif else finish)
    return {role: finishes[role] for role in ROLES if role in finishes}


def shown_finishes(root: Object) -> Finishes:
    """One for each role of its mesh, the main one first."""
    design, finishes = design_of(root), finishes_on(root)
    return {role: finishes.get(role, own) for role, own in _own_finishes(design).items()} if design else {}


def refinish(wanted: Mapping[Object, Finishes], fingerprints: Fingerprints) -> None:
    for _ in refinishing(wanted, fingerprints):
        pass


def refinishing(wanted: Mapping[Object, Finishes], fingerprints: Fingerprints) -> Iterator[None]:
    """In steps. Materials are never altered, as others may use them. The `fingerprints` are kept up to date."""
    workshop, groups = Workshop(), dict[object, list[Object]]()
    for root, finishes in wanted.items():
        key = root.data, root[ASSET], frozenset(finishes_on(root).items()), frozenset(finishes.items())
        groups.setdefault(key, []).append(root)
    old: list[Material] = []
    for roots in groups.values():
        first, finishes = roots[0], wanted[roots[0]]
        design, before = DESIGNS[first[ASSET]], finishes_on(first)
        changed = {role for role in before | finishes if before.get(role) != finishes.get(role)}
        faces: dict[Material, np.ndarray] = {}
        for part, chosen in _faces_of_parts(first, design).items():
            if part.split()[0] in changed and chosen.any():
                material = workshop.material(part, design.palette, finishes)
                fingerprints.record_new(fingerprints.with_data([material]))
                faces[material] = faces.get(material, False) | chosen
                yield
        if faces:
            _give_own_mesh(roots)
            old += _assign(first, faces, fingerprints)
        for root in roots:
            store(root, FINISHES, finishes)
        fingerprints.forget([*roots, first.data])
        yield
    yield from discarding(fingerprints.with_data(set(old)))


def is_untouched(material: Material | None, fingerprints: Fingerprints) -> bool:
    """We made it, and neither it nor its images have been changed."""
    return bool(material) and all(map(fingerprints.is_as_recorded, fingerprints.with_data([material])))


def discard(blocks: list[ID]) -> None:
    for _ in discarding(blocks):
        pass


def discarding(blocks: list[ID]) -> Iterator[None]:
    """As far as nothing else uses them. In steps."""
    while unused := set(islice((block for block in blocks if not block.users), DISCARDED_AT_ONCE)):
        blocks = [block for block in blocks if block not in unused]
        bpy.data.batch_remove(unused)
        yield


def _give_own_mesh(roots: list[Object]) -> None:
    mesh = roots[0].data
    if mesh.users > len(roots) or mesh.library or mesh.override_library:
        copy = mesh.copy()
        for root in roots:
            root.data = copy


def _assign(root: Object, faces: Mapping[Material, np.ndarray], fingerprints: Fingerprints) -> list[Material]:
    """Returns the materials that have left the mesh. One of the user's stays in its slot, even without faces."""
    mesh, slots, left = root.data, _slots_of_faces(root.data), []
    if not mesh.materials:
        mesh.materials.append(None)
    for material, chosen in faces.items():
        vacated = np.setdiff1d(slots[chosen], slots[~chosen]).tolist()
        ours = [n for n in vacated if root.material_slots[n].link == "DATA"]
        ours = [n for n in ours if is_untouched(mesh.materials[n], fingerprints)]
        left += [mesh.materials[n] for n in ours]
        if ours:
            mesh.materials[ours[0]] = material
        else:
            mesh.materials.append(material)
        slots[chosen] = ours[0] if ours else len(mesh.materials) - 1
        for n in reversed(ours[1:]):
            mesh.materials.pop(index=n)
            slots[slots > n] -= 1
    if (slots != _slots_of_faces(mesh)).any():
        mesh.polygons.foreach_set("material_index", slots)
        mesh.update()
    return left


def _slots_of_faces(mesh: Mesh) -> np.ndarray:
    slots = attribute(mesh, "material_index", "value", np.int32)[:, 0]
    return slots.clip(0, max(len(mesh.materials) - 1, 0)) if len(slots) else np.zeros(len(mesh.polygons), np.int32)


def _corners(mesh: Mesh) -> np.ndarray:
    return attribute(mesh, ".corner_vert", "value", np.int32)[:, 0]


def _built_size(root: Object, design: Design) -> Vector:
    if design.asset.kind not in kinds_with("cut_to_fit"):
        return design.asset.size
    points = np.reshape(root[LANDMARKS], (-1, 4))[:, 1:] if LANDMARKS in root else np.array(root.bound_box)
    width, depth, height = np.ptp(points, axis=0).round(5).clip(0.03).tolist()
    return width, depth, height


@lru_cache(maxsize=4)  # for each step of a drag
def _nearest_parts(design: Design, size: Vector, middles: bytes) -> np.ndarray:
    built = geometry_of(design, size)
    nearest = [built.tree.find_nearest(point)[2] or 0 for point in np.frombuffer(middles).reshape(-1, 3).tolist()]
    return built.role_of_faces[nearest]


def _faces_of_parts(root: Object, design: Design) -> dict[str, np.ndarray]:
    """Parts of one finish share a slot, so they are told apart by the shape as it was built.

    Faces to which the user has given another material go with that one.
    """
    mesh, size = root.data, _built_size(root, design)
    built, slots = geometry_of(design, size), _slots_of_faces(mesh)
    parts = built.role_of_faces
    if len(slots) != len(parts) or not np.array_equal(_corners(mesh), built.corners):
        to_built = (baked_matrix(root) or Matrix()).inverted_safe()
        parts = _nearest_parts(design, size, transformed(column(mesh.polygons, "center", width=3), to_built).tobytes())
    ours = np.array([bool(slot.material and RECORD in slot.material) for slot in root.material_slots] or [False])
    main: dict[int, int] = {}
    for n in np.unique(parts).tolist():
        counts = np.bincount(slots[parts == n], minlength=len(ours))
        main[n] = int((counts * ours if (counts * ours).any() else counts).argmax())
    shared = list(main.values())
    return {built.roles[n]: (slots == slot) & ((parts == n) | (shared.count(slot) == 1)) for n, slot in main.items()}
