"""The views from outside: a cutaway across a corner, and the room from above."""

import math

from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import intersect_line_line_2d

from ...domain.kinds import DRESSING, fit_of, kinds_with, mounted
from ...domain.room import Piece
from ...library.starter import DESIGNS
from ..build.shell import SLAB, Shell
from ..build.shell.walls import PRISM, Wall
from .camera import Camera
from .eye_level import SEEN_FROM_ANY_SIDE, WEIGHTS, box

ELEVATIONS = (36, 52)  # degrees; the steeper one looks over a wardrobe
CUT_HEIGHT = 0.1
SHEET = 0.02
MAIN_PIECE = 6  # the prominence of a sofa. Lesser pieces count by the area of their fronts
DAYLIGHT, TALL_BACK = 3.0, 2.0  # the worth of a window in view, and the cost of each metre of a wardrobe's back


def is_cut_away(shell: Shell, wall: Wall, toward_camera: Vector) -> bool:
    """True for a wall that the camera sees from behind, or that would hide floor beyond it."""
    if wall.inward.dot(toward_camera.xy) < 0.05:
        return True
    reach = -toward_camera.xy / toward_camera.z * shell.room.ceiling_height * 0.75
    starts = [wall.at(wall.length * share, -0.01) for share in (0.1, 0.5, 0.9)]
    return any(intersect_line_line_2d(s, s + reach, other.start, other.end) for s in starts for other in shell.walls)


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
        weight = MAIN_PIECE if WEIGHTS.get(piece.kind, 0) >= MAIN_PIECE else piece.size[0] * piece.size[2]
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


def cutaway_pose(shell: Shell, toward_camera: Vector, cut: list[Wall], camera: Camera) -> Matrix:
    heights = [(wall, (-SLAB, CUT_HEIGHT if wall in cut else shell.room.ceiling_height)) for wall in shell.walls]
    points = [Vector((*end, z)) for wall, span in heights for end in wall.outer_ends for z in span]
    standing = (p for p in shell.room.objects if p.bottom < 0.1 and p.kind not in mounted("opening"))
    points += [corner for piece in standing for corner in box(shell, piece)]
    return _framing(toward_camera.to_track_quat("Z", "Y").to_matrix(), points, camera)


def top_pose(shell: Shell, camera: Camera) -> Matrix:
    """In perspective, so that the walls show with their doors, windows and pictures."""
    points = [Vector((*end, shell.room.ceiling_height)) for wall in shell.walls for end in wall.outer_ends]
    x, y = max(shell.walls, key=lambda wall: wall.length).inward
    poses = (_framing(Matrix.Rotation(math.atan2(y, x) + turn, 3, "Z"), points, camera) for turn in (-math.pi / 2, 0))
    return min(poses, key=lambda pose: round(pose.translation.z, 2))


def _framing(rotation: Matrix, points: list[Vector], camera: Camera) -> Matrix:
    """Move the camera back along its axis until every point is in the picture."""
    seen = [rotation.transposed() @ point for point in points]
    slope_x = 0.95 * math.tan(camera.field_of_view(inside=False) / 2)
    position = Vector((0, 0, -math.inf))
    for axis, slope in enumerate((slope_x, slope_x / camera.aspect)):
        high, low = max(p[axis] + slope * p.z for p in seen), min(p[axis] - slope * p.z for p in seen)
        position[axis], position.z = (high + low) / 2, max(position.z, (high - low) / 2 / slope)
    return Matrix.LocRotScale(rotation @ position, rotation, None)
