"""The views from outside, of a room or a flat: a cutaway across a corner, and the plan from above."""

import math
from dataclasses import dataclass

import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import intersect_line_line_2d

from ...domain.kinds import DRESSING, fit_of, kinds_with, mounted
from ...domain.room import Piece, signed_area
from ...domain.sills import is_on_a_sill
from ...library.starter import DESIGNS
from ..build.shell import SLAB, Shell
from ..build.shell.walls import PRISM, Wall
from .camera import SENSOR, Camera, Framing
from .clipping import Prism
from .rooms import StagedRoom
from .sections import STUMP, kept_of, moved_out
from .subjects import SEEN_FROM_ANY_SIDE, WORTH

LENS, FLAT_TOP_LENS = 55.0, 80.0
ELEVATIONS, FLAT_ELEVATION = (36, 52), 52  # degrees; the steeper one looks over a wardrobe
FLAT_CUT, LOWEST_CUT, HIGHEST_CUT, UNDER_CEILING = 1.2, 1.2, 3.2, 0.13
SHEET = 0.02
MAIN_PIECE = 6  # the prominence of a sofa. Lesser pieces count by the area of their fronts
DAYLIGHT, TALL_BACK = 3.0, 2.0  # the worth of a window in view, and the cost of each metre of a wardrobe's back


@dataclass(frozen=True, eq=False)
class Cut:
    """What a view from outside shows. It is all in `frame`, that of one room's shell."""

    rooms: list[StagedRoom]
    frame: Matrix
    kept: list[Prism]
    walls: list[Wall]  # those that are cut away
    top: float  # where the others are cut
    rotations: list[Matrix]  # of the camera. It takes the one that gets nearest
    points: list[Vector]  # all of which are in the picture
    lens: float = LENS


def cut_for(view: str, rooms: list[StagedRoom], whole_flat: bool) -> Cut:
    main = max(rooms, key=lambda staged: abs(signed_area(staged.room.floor)))
    shell, top = main.shell, min(map(_top, rooms))
    longest = max(shell.walls, key=lambda wall: wall.length)
    turn = Matrix.Rotation(math.atan2(*longest.inward.yx), 3, "Z")
    from_above = [turn @ Matrix.Rotation(quarter, 3, "Z") for quarter in (-math.pi / 2, 0)]
    if whole_flat:
        return _flat(view, rooms, shell.matrix @ turn.to_4x4(), top)
    toward_camera = viewpoint(shell) if view == "cutaway" else None
    outer = shell.walls[: len(shell.rings[0])]
    cut = [wall for wall in outer if toward_camera and is_cut_away(shell, wall, toward_camera)]
    kept = kept_of(shell, main.masonry, cut, top)
    ends = moved_out(shell, {wall: faces[1] if faces else 0.0 for wall, faces in main.masonry.faces.items()})
    points = [Vector((*end, z)) for wall in outer for end in ends[wall] for z in (-SLAB, STUMP if wall in cut else top)]
    upright = (piece for piece in shell.room.objects if piece.bottom < 0.1 and piece.top < top + 1)
    points += [corner for piece in upright for corner in box(shell, piece)]
    rotations = [toward_camera.to_track_quat("Z", "Y").to_matrix()] if toward_camera else from_above
    return Cut(rooms, shell.matrix, kept, cut, top, rotations, points)


def _top(staged: StagedRoom) -> float:
    """Below a cornice, and below slopes and soffits, which would hide the room. A shell's walls stay whole."""
    if not (staged.walled or staged.masonry.has_ceiling or staged.room.ceiling_zones):
        return staged.room.ceiling_height + 0.002
    heights = [staged.room.ceiling_height, *(max(zone.height, LOWEST_CUT) for zone in staged.room.ceiling_zones or [])]
    return min(HIGHEST_CUT, *heights) - UNDER_CEILING


def _flat(view: str, rooms: list[StagedRoom], frame: Matrix, top: float) -> Cut:
    """All walls are cut at one height: a low one in the cutaway, or they would hide the small rooms."""
    top = min(top, FLAT_CUT) if view == "cutaway" else top
    rings = ((room, kept_of(room.shell, room.masonry, [], top)[0].ring) for room in rooms)
    plan = [frame.inverted() @ room.shell.matrix @ Vector((*corner, 0)) for room, ring in rings for corner in ring]
    (left, near, _), (right, far, _) = np.min(plan, axis=0).tolist(), np.max(plan, axis=0).tolist()
    ring = [(left, near), (right, near), (right, far), (left, far)]
    points = [Vector((*corner, z)) for corner in ring for z in (-SLAB, top)]
    tilt, aside = (math.radians(90 - FLAT_ELEVATION), math.radians(18)) if view == "cutaway" else (0, 0)
    rotations = [Matrix.Rotation(n * math.pi / 2 + aside, 3, "Z") @ Matrix.Rotation(tilt, 3, "X") for n in range(4)]
    lens = LENS if view == "cutaway" else FLAT_TOP_LENS
    return Cut(rooms, frame, [Prism(ring, -SLAB - 0.001, top)], [], top, rotations, points, lens)


def standing(staged: StagedRoom, cut: Cut) -> list[Object]:
    """The room's furniture, without what would float now that the ceiling and some of the walls are gone."""
    shell, objects = staged.shell, staged.room.objects
    hung = (piece for piece in objects if hangs(piece) or is_on_a_sill(staged.room.openings, piece.center))
    gone = [piece for piece in hung if shell.wall_behind(piece) in cut.walls or piece.top > cut.top + 0.25]
    gone += [piece for piece in objects if piece.kind in mounted("ceiling")]
    gone += [piece for piece in objects if piece.bottom > cut.top and not any(map(piece.rests_on, staged.movable))]
    for piece in sorted(objects, key=lambda piece: piece.bottom):  # from below, as things stand on each other
        if piece.kind in mounted("surface") and any(map(piece.rests_on, gone)):
            gone.append(piece)
    hidden = {obj for n, piece in enumerate(objects) if piece in gone for obj in staged.pieces[n]}
    return [obj for obj in staged.furniture if obj not in hidden]


def is_cut_away(shell: Shell, wall: Wall, toward_camera: Vector) -> bool:
    """True for a wall that the camera sees from behind, or that would hide floor beyond it."""
    if wall.inward.dot(toward_camera.xy) < 0.05:
        return True
    reach = -toward_camera.xy / toward_camera.z * shell.room.ceiling_height * 0.75
    starts = [wall.at(wall.length * share, -0.01) for share in (0.1, 0.5, 0.9)]
    return any(intersect_line_line_2d(s, s + reach, other.start, other.end) for s in starts for other in shell.walls)


def box(shell: Shell, piece: Piece) -> list[Vector]:
    return [Vector((*corner, z)) - shell.origin for z in (piece.bottom, piece.top) for corner in piece.corners()]


def hangs(piece: Piece) -> bool:
    """On a wall: by its kind or its shape, or as a mere sheet that is off the floor."""
    design = DESIGNS.get(piece.asset or "")
    fit = fit_of(design.asset.kind, design.asset.tags) if design else None
    if (fit and fit.heights) or (design and piece.size[1] < SHEET < piece.bottom and not piece.on):
        return True
    return piece.kind in mounted("wall", "opening")


def viewpoint(shell: Shell) -> Vector:
    """The direction to the camera: across a corner, with the main pieces seen from the front and unobstructed."""
    pieces = [
        piece for piece in shell.room.objects if piece.kind not in DRESSING and piece.bottom < 1 and piece.top > 0.1
    ]
    opaque = (piece for piece in pieces if piece.kind not in kinds_with("bathing"))
    tall = [(piece, BVHTree.FromPolygons(box(shell, piece), PRISM)) for piece in opaque if piece.top > 1.7]

    glazed = [wall for wall in shell.walls if any(opening.kind == "window" for opening, _ in shell.openings_in(wall))]

    def facing(piece: Piece, toward_camera: Vector) -> float:
        return toward_camera.xy.normalized().dot(Vector((math.sin(piece.yaw), -math.cos(piece.yaw))))

    def shown(piece: Piece, toward_camera: Vector) -> float:
        corners = box(shell, piece)
        samples = [corners[n].lerp(corners[(n + 2) % 4 + 4], 0.3) for n in range(4)]
        hidden = sum(
            any(other is not piece and tree.ray_cast(sample, toward_camera)[0] for other, tree in tall)
            for sample in samples
        )
        weight = MAIN_PIECE if WORTH.get(piece.kind, 0) >= MAIN_PIECE else piece.size[0] * piece.size[2]
        weight = max(weight, MAIN_PIECE / 3) if piece.kind in kinds_with("sanitary") else weight
        has_a_front = piece.kind not in SEEN_FROM_ANY_SIDE
        return weight * (facing(piece, toward_camera) * has_a_front - 0.6 * hidden)

    def merit(toward_camera: Vector) -> float:
        tie_break = 0.01 * toward_camera.dot(Vector((0.5, -1, 0)))
        daylight = DAYLIGHT * any(not is_cut_away(shell, wall, toward_camera) for wall in glazed)
        backs = sum(piece.size[0] * max(0, 0.3 - facing(piece, toward_camera)) for piece, _ in tall)
        fronts = sum(shown(piece, toward_camera) for piece in pieces)
        return fronts + daylight - TALL_BACK * backs - 3 * toward_camera.z + tie_break

    inward = max(shell.walls, key=lambda wall: wall.length).inward
    sides = [Matrix.Rotation(math.radians(at + off), 2) @ inward for at in (0, 90, 180, 270) for off in (30, 60)]
    views = [Vector((*side, math.tan(math.radians(up)))).normalized() for side in sides for up in ELEVATIONS]
    return max(views, key=merit)


def framing(cut: Cut, camera: Camera) -> Framing:
    lens = camera.lens or cut.lens
    poses = [_backed_off(rotation, cut.points, 0.95 * SENSOR / 2 / lens, camera.aspect) for rotation in cut.rotations]
    return Framing(min(poses, key=lambda pose: round(pose.translation.z, 2)), lens)


def _backed_off(rotation: Matrix, points: list[Vector], half_width: float, aspect: float) -> Matrix:
    """Move the camera back along its axis until every point is in the picture."""
    seen = [rotation.transposed() @ point for point in points]
    position = Vector((0, 0, -math.inf))
    for axis, slope in enumerate((half_width, half_width / aspect)):
        high, low = max(p[axis] + slope * p.z for p in seen), min(p[axis] - slope * p.z for p in seen)
        position[axis], position.z = (high + low) / 2, max(position.z, (high - low) / 2 / slope)
    return Matrix.LocRotScale(rotation @ position, rotation, None)
