"""Where a photographer would stand: in the open, with the main pieces whole and from the front."""

import math
from itertools import product

import numpy as np
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from ...scene.kinds import ACCESSORIES
from ...scene.room import Piece
from ..shell import Shell
from ..shell.walls import PRISM

EYE_HEIGHT = 1.4
FIELD_OF_VIEW = math.radians(78)
SHIFT = -0.11  # of the frame's width; the camera stays level so that uprights stay upright
HEADINGS = 72
LOWEST, HIGHEST = -0.76, 0.42  # the slopes of the frame's edges
FROM_WALLS, FROM_FURNITURE = 0.16, 0.22
MOST_SPOTS = 260
TOO_CLOSE, TOO_CLOSE_BEHIND, FAR = 1.5, 2.2, 5.0
WEIGHTS = {"bed": 8.0, "sofa": 6.0, "dining_table": 4.0, "desk": 2.5, "chair": 0.4, "wall_art": 0.8, "window": 1.3}
SEEN_FROM_ANY_SIDE = ACCESSORIES | {"dining_table", "coffee_table", "side_table", "chair", "stool", "window"}


def box(shell: Shell, piece: Piece) -> list[Vector]:
    return [Vector((*corner, z)) - shell.origin for z in (piece.bottom, piece.top) for corner in piece.corners()]


def eye_level_pose(shell: Shell) -> Matrix:
    solid = (piece for piece in shell.room.objects if piece.kind not in ("rug", "curtain", "decor"))
    pieces = [*solid, *_windows(shell)]
    vertices = [corner for piece in pieces for corner in _bulk(shell, piece)]
    faces = [[8 * n + index for index in face] for n in range(len(pieces)) for face in PRISM]
    for wall in shell.walls:
        faces.append([len(vertices) + n for n in range(4)])
        vertices += [Vector((*end, z)) for end, z in ((wall.start, -9), (wall.end, -9), (wall.end, 9), (wall.start, 9))]
    tree = BVHTree.FromPolygons(vertices, faces)
    height = min(EYE_HEIGHT, shell.room.ceiling_height - 0.3)
    landmarks = [_landmarks(shell, piece) for piece in pieces]
    views = ((*_best_heading(shell, tree, pieces, landmarks, eye), eye) for eye in _spots(shell, height))
    _, heading, eye = max(views, key=lambda view: view[0])
    return (
        Matrix.Translation(eye) @ Matrix.Rotation(heading - math.pi / 2, 4, "Z") @ Matrix.Rotation(math.pi / 2, 4, "X")
    )


def _bulk(shell: Shell, piece: Piece) -> list[Vector]:
    """A bed's box is as tall as its headboard, and would seem to hide half the room."""
    corners = box(shell, piece)
    for corner in corners[4:6] if piece.kind in ("bed", "sofa", "armchair") else ():
        corner.z = min(corner.z, 0.55)
    return corners


def _windows(shell: Shell) -> list[Piece]:
    return [
        Piece(
            "window",
            ((w.a[0] + w.b[0]) / 2, (w.a[1] + w.b[1]) / 2, (w.bottom + w.top) / 2),
            (math.dist(w.a, w.b), 0.02, w.top - w.bottom),
            math.atan2(w.b[1] - w.a[1], w.b[0] - w.a[0]),
        )
        for w in shell.room.openings
        if w.kind == "window"
    ]


def _spots(shell: Shell, height: float) -> list[Vector]:
    """Inside the room and clear of furniture. In a crammed one, above low furniture, or else above all of it."""
    walls = sorted(shell.walls, key=lambda wall: -wall.length)[:60]
    step = max(0.3, sum(wall.length for wall in walls) / MOST_SPOTS * 2)
    spots = [
        wall.at(along, inward)
        for wall in walls
        for along in np.linspace(0.2, wall.length - 0.2, 2 + int(wall.length / step))
        for inward in (0.2, 0.9)
    ]
    inside = [spot for spot in spots if _is_inside(shell, spot)] or [walls[0].at(walls[0].length / 2, 0.05)]
    for lowest, margin, eye in ((0.6, FROM_FURNITURE, height), (height - 0.25, 0.1, height)):
        blocking = [piece for piece in shell.room.objects if piece.top > lowest and piece.bottom < eye + 0.25]
        if free := [spot for spot in inside if all(_gap(shell, piece, spot) > margin for piece in blocking)]:
            return [Vector((*spot, eye)) for spot in free]
    return [Vector((*spot, shell.room.ceiling_height - 0.1)) for spot in inside]


def _is_inside(shell: Shell, spot: Vector) -> bool:
    crossed = sum(
        (a.y > spot.y) != (b.y > spot.y) and spot.x < a.x + (spot.y - a.y) * (b.x - a.x) / (b.y - a.y)
        for a, b in ((wall.start, wall.end) for wall in shell.walls)
    )
    return crossed % 2 == 1 and min(wall.distance(spot) for wall in shell.walls) > FROM_WALLS


def _gap(shell: Shell, piece: Piece, spot: Vector) -> float:
    x, y = piece.local((spot.x + shell.origin.x, spot.y + shell.origin.y))
    return max(abs(x) - piece.size[0] / 2, abs(y) - piece.size[1] / 2)


def _landmarks(shell: Shell, piece: Piece) -> list[Vector]:
    """Points that are all in view when the piece is seen whole."""
    corners = _bulk(shell, piece)
    middle = sum(corners, Vector()) / len(corners)
    if piece.kind in ACCESSORIES or piece.kind == "chair":
        return [middle]
    return [corner.lerp(middle, 0.05) for corner in (*corners[4:], corners[0].lerp(corners[5], 0.4), middle)]


def _best_heading(
    shell: Shell, tree: BVHTree, pieces: list[Piece], landmarks: list[list[Vector]], eye: Vector
) -> tuple[float, float]:
    """The merit of the best view from there, and its direction. One turn of rays serves every direction."""
    angles, merit = np.arange(HEADINGS) * math.tau / HEADINGS, np.zeros(HEADINGS)
    ahead = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    for n, (piece, points) in enumerate(zip(pieces, landmarks, strict=True)):
        rays = [point - eye for point in points]
        hits = [(ray, *tree.ray_cast(eye, ray)[2:]) for ray in rays]
        if clear := [ray[:] for ray, face, far in hits if face is None or face // len(PRISM) == n or far > ray.length]:
            x, y, z = np.array(clear).T
            depth = ahead @ (x, y)
            framed = (
                (depth > np.hypot(x, y) * math.cos(FIELD_OF_VIEW * 0.47)) & (LOWEST * depth < z) & (z < HIGHEST * depth)
            )
            nearness = min(1, FAR / max(rays[-1].length, 0.1))
            merit += _weight(shell, piece, eye) * nearness * (framed.sum(axis=1) / len(points)) ** 2
    crowding, spot = np.zeros(HEADINGS), eye + shell.origin
    backs = {n for n, piece in enumerate(pieces) if piece.kind in ("sofa", "armchair") and piece.local(spot)[1] > 0}
    for (n, (x, y)), slope in product(enumerate(ahead.tolist()), (-0.6, -0.3, 0.0)):
        at, _, face, _ = tree.ray_cast(eye, (x, y, slope))
        if at is not None:
            crowding[n] += max(
                0, (TOO_CLOSE_BEHIND if face // len(PRISM) in backs else TOO_CLOSE) - (at - eye).xy.length
            )
    merit -= 0.6 * crowding @ (ahead @ ahead.T > math.cos(FIELD_OF_VIEW * 0.6))
    return float(merit.max()), float(angles[merit.argmax()])


def _weight(shell: Shell, piece: Piece, eye: Vector) -> float:
    weight = WEIGHTS.get(piece.kind, 0.3 if piece.kind in ACCESSORIES else 1.0)
    x, y = piece.local((eye.x + shell.origin.x, eye.y + shell.origin.y))
    return weight if piece.kind in SEEN_FROM_ANY_SIDE else weight * min(1, 0.5 - 0.7 * y / max(math.hypot(x, y), 0.01))
