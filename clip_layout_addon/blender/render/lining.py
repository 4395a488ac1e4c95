"""The scheme's finishes on the user's own walls and floor, as a lining: their meshes and materials stay as they are."""

from collections.abc import Iterable, Iterator

import bpy
import numpy as np
from bpy.types import Collection, Context, Object
from mathutils import Matrix, Vector

from ...domain.errors import ClipLayoutError
from ...domain.kinds import kinds_with
from ...process.client import Job, paced
from ..build.materials import new_material
from ..build.refinishing import discard
from ..build.repainting import sign_shell
from ..build.shell import Shell
from ..build.shell.walls import Wall
from ..keep.fingerprints import Fingerprints
from ..keep.hierarchy import piece_root, world_matrix
from ..meshes import remove_doubled_faces, triangles
from ..properties import ROLE, SLOT, SPOT
from ..read.reading import Found
from ..read.roles import role_of
from .clipping import Prism, clipped
from .masonry import THICKEST, Masonry, Rays, doubled_areas, near, spans_in
from .props import holds, seen_objects

PROUD, FLOOR_PROUD = 0.0015, 0.001
FLUSH, PARALLEL, PAST_THE_CORNER = 0.012, 0.98, 0.07


def line_walls(context: Context, rooms: dict[str, Found], seed: int) -> Job[list[str]]:
    """Like a shell that Keep Walls built, it follows the scheme from then on."""
    spots = [world_matrix(obj) @ Vector(obj[SPOT]) for obj in context.scene.objects if SPOT in obj]
    wanted = {name: found for name, found in rooms.items() if found.room.scheme and found.roots}
    if not wanted:
        raise ClipLayoutError("There is no scheme yet. Furnish the room first")
    wanted = {name: found for name, found in wanted.items() if not any(holds(found, spot) for spot in spots)}
    if not wanted:
        raise ClipLayoutError("These walls and floors follow the scheme already. Change it under Scheme")
    building = _triangles(context, filter(_may_be_a_wall, (yield from seen_objects(context))))
    yield (status := "Lining the walls")
    rays, collection = Rays(building), bpy.data.collections.new("Wall and Floor Finishes")
    try:
        for name, found in wanted.items():
            yield from paced(status, _line(name, found, Shell(found.room, seed), building, rays, collection))
            yield status
    except BaseException:
        objects = list(collection.objects)
        data = Fingerprints().with_data(objects)[len(objects) :]
        bpy.data.batch_remove([*objects, collection])
        discard(data)
        raise
    context.scene.collection.children.link(collection)
    return [f"Gave {', '.join(wanted)} the scheme's finishes. Delete the collection {collection.name} to take them off"]


def _line(
    name: str, found: Found, shell: Shell, building: np.ndarray, rays: Rays, collection: Collection
) -> Iterator[None]:
    """One room, in short steps."""
    objects = [shell.add_floor(collection, f"{name} Flooring", FLOOR_PROUD)]
    yield
    for finish, mesh in _linings(shell, Masonry(shell, rays), near(building, shell, THICKEST)[1]):
        mesh.materials.append(material := new_material(finish, shell.decoration.finishes[finish]))
        material[SLOT], mesh.name = shell.decoration.slots[finish], f"{name} {finish}"
        objects.append(obj := bpy.data.objects.new(mesh.name, mesh))
        obj.matrix_world = shell.matrix
        collection.objects.link(obj)
        yield
    for obj in objects:  # the room is still read from the user's own meshes
        obj[ROLE], obj.hide_select = "ignore", True
    sign_shell(objects, found.spot)


def _may_be_a_wall(obj: Object) -> bool:
    return not piece_root(obj) and SPOT not in obj and role_of(obj)[0] not in ("door", "window", "obstacle")


def _triangles(context: Context, objects: Iterable[Object]) -> np.ndarray:
    wanted, instances = set(objects), context.evaluated_depsgraph_get().object_instances
    found = [
        triangles(each.object.data, each.matrix_world)
        for each in instances
        if each.object.type == "MESH" and (each.parent or each.object).original in wanted
    ]
    return np.concatenate([np.empty((0, 3, 3)), *found])


def _linings(shell: Shell, masonry: Masonry, building: np.ndarray) -> Iterator[tuple[str, bpy.types.Mesh]]:
    """A mesh for each finish. It is cut from the walls' own faces, so it follows their arches and gables."""
    room, decoration = shell.room, shell.decoration
    focal = (shell.wall_behind(piece) for piece in room.objects if piece.kind in kinds_with("focal"))
    feature = shell.walls if "all walls" in decoration.details else [next(focal, None)]
    is_featured = bool({"feature wall", "shiplap", "slats", "all walls"} & set(decoration.details))
    tiled_to, parts = min(decoration.tiled_to, room.ceiling_height), dict[str, list[tuple[np.ndarray, np.ndarray]]]()
    for wall, faces in masonry.faces.items():
        if faces and wall not in masonry.missing:
            paint = "Tint" if is_featured and wall in feature else "Wall"
            for finish, low, high in (("Tiles", 0.0, tiled_to), (paint, tiled_to, room.ceiling_height)):
                if low < high and len(corners := _face_of(shell, wall, faces[0], building, low, high)):
                    uvs = np.dstack(
                        [-((corners[..., :2] - wall.start) @ wall.direction) - wall.before, corners[..., 2]]
                    )
                    parts.setdefault(finish, []).append((corners, uvs))
    for finish, pairs in parts.items():
        mesh = _mesh(np.concatenate([corners for corners, _ in pairs]))
        mesh.uv_layers.new(name="UVMap").uv.foreach_set("vector", np.concatenate([uvs for _, uvs in pairs]).ravel())
        remove_doubled_faces(mesh)
        yield finish, mesh


def _face_of(shell: Shell, wall: Wall, front: float, building: np.ndarray, low: float, high: float) -> np.ndarray:
    """The triangles that the room sees of a wall, moved a little into it."""
    offsets, z, areas = building[..., :2] - wall.start, building[..., 2], doubled_areas(building)
    along, facing = offsets @ wall.direction, areas[:, :2] @ wall.inward
    chosen = (np.abs(offsets @ wall.inward + front) < FLUSH).all(axis=1)
    chosen &= np.abs(facing) > PARALLEL * np.linalg.norm(areas, axis=1)
    for opening, (left, right) in spans_in(shell, wall):  # a door or a frame may be flush with the wall
        x, y = along.mean(axis=1), z.mean(axis=1)
        chosen &= ~((left < x) & (x < right) & (opening.bottom < y) & (y < opening.top))
    corners = np.where((facing > 0)[:, None, None], building, building[:, ::-1])[chosen]
    corners[..., :2] += PROUD * np.array(wall.inward)
    ring = [corner[:] for corner in wall.rectangle((-PAST_THE_CORNER, wall.length + PAST_THE_CORNER), (-0.2, 0.2))]
    whole = _mesh(corners)
    part = clipped(whole, Matrix(), [Prism(ring, low, high)])
    kept = triangles(part, Matrix()) if part else corners[:0]
    bpy.data.batch_remove([mesh for mesh in (whole, part) if mesh])
    return kept


def _mesh(corners: np.ndarray) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new("Lining")
    mesh.from_pydata(corners.reshape(-1, 3).tolist(), [], np.arange(corners.size // 3).reshape(-1, 3).tolist())
    return mesh
