"""What stands on a piece goes where that goes.

A rider is parented to its carrier only once the carrier moves without it. Until then every piece is at the top of
the scene, where scripts, exports and simulators expect it, and the rider merely notes its seat.
"""

import numpy as np
from bpy.types import Depsgraph, Object, Scene
from mathutils import Matrix, Vector

from ...domain.kinds import ACCESSORIES
from ..meshes import as_array
from ..properties import IDENTITY, KIND, SEAT
from . import ownership
from .hierarchy import middle_of, seen_from, stands_on, world_matrix


def seat(rider: Object, carrier: Object) -> None:
    place = seen_from(carrier, as_array(world_matrix(rider)))
    rider[SEAT] = {"carrier": carrier.get(IDENTITY, ""), "matrix": place.ravel().tolist()}


def follow(scene: Scene, depsgraph: Depsgraph) -> list[Object]:
    """After an update. Returns the riders that have become children."""
    # Blender lists every object whenever a mesh or a material is made.
    updates = (each for each in depsgraph.updates if each.is_updated_transform or each.is_updated_geometry)
    updates = (update for update in updates if isinstance(update.id, Object))
    changed = {obj: update for update in updates if KIND in (obj := update.id.original)}
    if not changed:
        return []
    pieces, attached = [obj for obj in scene.objects if KIND in obj], []
    namesakes: dict[str, list[Object]] = {}  # a copy has its original's identity
    for piece in pieces:
        namesakes.setdefault(piece.get(IDENTITY, ""), []).append(piece)
    for rider in filter(_is_seated, pieces):
        carriers = namesakes.get(rider[SEAT]["carrier"], [])
        if rider not in changed and not any(carrier in changed for carrier in carriers):
            continue
        was = _carrier_was(rider)
        left = [carrier for carrier in carriers if not ownership.same_pose(np.array(carrier.matrix_world), was)]
        if not carriers or len(left) < len(carriers):
            continue
        carrier = min(left, key=lambda obj: (obj not in changed, np.linalg.norm(np.array(obj.matrix_world) - was)))
        rider_moved = rider in changed and changed[rider].is_updated_transform and ownership.has_moved(rider)
        # Apply Transforms and Set Origin change the matrix, and the mesh to make up for it.
        baked = carrier in changed and changed[carrier].is_updated_geometry and stands_on(rider, carrier)
        if carrier not in changed or rider_moved:
            seat(rider, _host_of(rider, pieces) or carrier)
        elif baked or not stands_on(rider, carrier, Matrix(was)):
            seat(rider, carrier)
        else:
            attached += _attach(rider, carrier, Matrix(was), pieces)
    return attached


def _host_of(rider: Object, pieces: list[Object]) -> Object | None:
    """The piece that the user has put it on."""
    middle = Vector(middle_of([rider]))
    furniture = (piece for piece in pieces if piece[KIND] not in ACCESSORIES and piece != rider)
    near = (piece for piece in furniture if (Vector(middle_of([piece])) - middle).length < piece.dimensions.length)
    return next((piece for piece in near if stands_on(rider, piece)), None)


def _is_seated(piece: Object) -> bool:
    return SEAT in piece and not piece.parent and not piece.library


def _carrier_was(rider: Object) -> np.ndarray:
    return np.array(rider.matrix_world) @ np.linalg.pinv(np.reshape(rider[SEAT]["matrix"], (4, 4)))


def _attach(rider: Object, carrier: Object, was: Matrix, pieces: list[Object]) -> list[Object]:
    """And what stands on the rider in turn, as no update will tell of that. Returns them all."""
    at, attached = rider.matrix_world.copy(), [rider]
    with ownership.handling(rider):
        rider.parent, rider.matrix_parent_inverse = carrier, was.inverted_safe()
    del rider[SEAT]
    for piece in filter(_is_seated, pieces):
        if piece[SEAT]["carrier"] == rider.get(IDENTITY) and ownership.same_pose(np.array(at), _carrier_was(piece)):
            attached += _attach(piece, rider, at, pieces)
    return attached
