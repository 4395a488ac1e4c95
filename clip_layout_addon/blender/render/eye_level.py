"""Where a photographer would stand: in the open, with the main pieces whole and from the front."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from ...domain.kinds import ACCESSORIES, KINDS, kinds_with
from ...domain.room import Piece, signed_area
from ...domain.room_types import ALL_ROOM_TYPES
from ..build.shell import Shell
from ..build.shell.walls import PRISM
from .camera import FROM_INSIDE, SENSOR, Camera

AIM_HEIGHT, AIM_DISTANCE = 0.6, 4.5  # of what lies in the middle of the frame
UNDER_CEILING = 0.3
HEADINGS = 72
ANGLES = np.arange(HEADINGS) * math.tau / HEADINGS
AHEAD = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)
SEEN_BEFORE = 0.5  # the share of its worth that a piece loses with each view of it
ALIKE_WITHIN = 1.5  # metres between two views that show much the same
LEAST_SHOWN = 0.2  # the share of the most furniture in any view that each further view has
FROM_WALLS, FROM_FURNITURE = 0.16, 0.22
MOST_SPOTS = 260
TOO_CLOSE, TOO_CLOSE_BEHIND, FAR = 1.5, 2.2, 5.0
# In the types of room that are cramped, the lens is wider and looks further down, the less floor there is.
CRAMPED_AREAS, WIDEST = (1.5, 12.0), math.radians(102)
CRAMPED_AIM_HEIGHT, NEAREST_AIM, BEFORE_THE_WALL = 0.85, 0.7, 0.57  # it aims at the fronts across the room
IN_THE_DOORWAY = 0.04
TOO_CLOSE_SHARE = 0.3  # of the side of a square that is as large as the room
DEPTH_WORTH = 0.4  # of each metre ahead, so that a corridor is seen along its length
SEEN_THROUGH, ABOVE_NOTICE = 0.55, 1.7  # of what is bathed in: where its glass starts, and what need not be in view
WEIGHTS = {name: kind.prominence for name, kind in KINDS.items() if kind.prominence is not None} | {"window": 1.3}
SEEN_FROM_ANY_SIDE = {*kinds_with("accessory", "frontless", "table_seat"), "window"}


def box(shell: Shell, piece: Piece) -> list[Vector]:
    return [Vector((*corner, z)) - shell.origin for z in (piece.bottom, piece.top) for corner in piece.corners()]


def _area(shell: Shell) -> float:
    return abs(signed_area(shell.room.floor))


def is_cramped(shell: Shell) -> bool:
    row = ALL_ROOM_TYPES.get(shell.room.room_type or "")
    return row is not None and row.ways.compact and _area(shell) < CRAMPED_AREAS[1]


def suited(shell: Shell, camera: Camera) -> Camera:
    """With a lens for the room, unless it has one."""
    if camera.lens or not is_cramped(shell):
        return camera
    across = np.interp(_area(shell), CRAMPED_AREAS, (WIDEST, FROM_INSIDE))
    return replace(camera, lens=SENSOR / 2 / math.tan(across / 2))


def slope(shell: Shell, camera: Camera) -> float:
    """Of the frame's middle. The lens is shifted and the camera stays level, so that uprights stay upright."""
    if is_cramped(shell):
        distance = min(max(NEAREST_AIM, max(wall.length for wall in shell.walls) - BEFORE_THE_WALL), AIM_DISTANCE)
        return (CRAMPED_AIM_HEIGHT - _height(shell, camera)) / distance
    return (AIM_HEIGHT - _height(shell, camera)) / AIM_DISTANCE


def _height(shell: Shell, camera: Camera) -> float:
    return min(camera.eye_height, shell.room.ceiling_height - UNDER_CEILING)


def eye_level_pose(shell: Shell) -> Matrix:
    return eye_level_poses(shell, Camera(), 1)[0]


def eye_level_poses(shell: Shell, camera: Camera, count: int) -> list[Matrix]:
    """The best view, and then each time the best that is unlike those before it."""
    camera = suited(shell, camera)
    solid = (piece for piece in shell.room.objects if WEIGHTS.get(piece.kind) != 0)
    pieces = [*solid, *_windows(shell)]
    vertices = [corner for piece in pieces for corner in _bulk(shell, piece)]
    faces = [[8 * n + index for index in face] for n in range(len(pieces)) for face in PRISM]
    for wall in shell.walls:
        faces.append([len(vertices) + n for n in range(4)])
        vertices += [Vector((*end, z)) for end, z in ((wall.start, -9), (wall.end, -9), (wall.end, 9), (wall.start, 9))]
    tree = BVHTree.FromPolygons(vertices, faces)
    landmarks = [_landmarks(shell, piece) for piece in pieces]
    eyes = _spots(shell, _height(shell, camera))
    shares = np.array([_shares(shell, camera, tree, landmarks, eye) for eye in eyes])  # eye, piece, heading
    weights = np.array([[_weight(shell, *pair, eye) for pair in zip(pieces, landmarks, strict=True)] for eye in eyes])
    costs = np.array([_crowding(shell, camera, tree, pieces, eye) for eye in eyes])
    if is_cramped(shell):
        costs -= DEPTH_WORTH * np.array([_depths(tree, eye) for eye in eyes])
    furniture = [(piece.kind != "window") * (0.3 if piece.kind in ACCESSORIES else 1.0) for piece in pieces]
    shown, poses, places = furniture @ shares, [], np.array(eyes)
    for _ in range(count):
        merit = np.einsum("ep,eph->eh", weights, shares**2) - costs
        spot, heading = np.unravel_index(merit.argmax(), merit.shape)
        upright = Matrix.Rotation(ANGLES[heading] - math.pi / 2, 4, "Z") @ Matrix.Rotation(math.pi / 2, 4, "X")
        poses.append(Matrix.Translation(eyes[spot]) @ upright)
        moved = np.linalg.norm(places - places[spot], axis=1) / ALIKE_WITHIN
        turned = np.arccos(np.cos(ANGLES - ANGLES[heading])) / camera.field_of_view(inside=True) * 1.5
        costs += max(merit.max(), 1) * np.exp(-(moved[:, None] ** 2) - turned**2)
        costs[shown < LEAST_SHOWN * shown.max()] = costs[spot, heading] = np.inf
        weights *= 1 - SEEN_BEFORE * shares[spot, :, heading]
    return poses


def _bulk(shell: Shell, piece: Piece) -> list[Vector]:
    """A bed's box is as tall as its headboard, and would seem to hide half the room."""
    corners = box(shell, piece)
    for corner in corners[4:6] if piece.kind in kinds_with("slept_in", "seat") else ():
        corner.z = min(corner.z, 0.55)
    for corner in corners[4:] if piece.kind in kinds_with("bathing") else ():
        corner.z = min(corner.z, SEEN_THROUGH)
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
    inside += _doorways(shell) if is_cramped(shell) else []
    pieces = [*shell.room.objects, *(shell.room.fittings or [])]
    for lowest, margin in ((min(0.6, height - 0.25), FROM_FURNITURE), (height - 0.25, 0.1)):
        blocking = [piece for piece in pieces if piece.top > max(lowest, 0.05) and piece.bottom < height + 0.25]
        if free := [spot for spot in inside if all(_gap(shell, piece, spot) > margin for piece in blocking)]:
            return [Vector((*spot, height)) for spot in free]
    return [Vector((*spot, shell.room.ceiling_height - 0.1)) for spot in inside]


def _doorways(shell: Shell) -> list[Vector]:
    """With the photographer's back to the door, or to a side that is open."""
    doors = [opening for opening in shell.room.openings if opening.kind == "door"]
    spans = [(wall, span) for wall in shell.walls for door in doors if (span := wall.span_of(door, shell.origin))]
    return [wall.at(along, IN_THE_DOORWAY) for wall, span in spans for along in np.linspace(*span, 5)[1:-1]]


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
    if piece.kind in kinds_with("accessory", "table_seat"):
        return [middle]
    if piece.kind in kinds_with("bathing"):
        corners[6].z = corners[7].z = min(piece.top, ABOVE_NOTICE)
    return [corner.lerp(middle, 0.05) for corner in (*corners[4:], corners[0].lerp(corners[5], 0.4), middle)]


def _shares(shell: Shell, camera: Camera, tree: BVHTree, landmarks: list[list[Vector]], eye: Vector) -> np.ndarray:
    """How much of each piece is in view at each heading. One turn of rays serves them all."""
    shares, across = np.zeros((len(landmarks), HEADINGS), np.float32), camera.field_of_view(inside=True)
    half_height = math.tan(across / 2) / camera.aspect
    lowest, highest = (0.97 * (slope(shell, camera) + side * half_height) for side in (-1, 1))
    for n, points in enumerate(landmarks):
        rays = [point - eye for point in points]
        hits = [(ray, *tree.ray_cast(eye, ray)[2:]) for ray in rays]
        if clear := [ray[:] for ray, face, far in hits if face is None or face // len(PRISM) == n or far > ray.length]:
            x, y, z = np.array(clear).T
            depth = AHEAD @ (x, y)
            framed = (depth > np.hypot(x, y) * math.cos(across * 0.47)) & (lowest * depth < z) & (z < highest * depth)
            shares[n] = framed.sum(axis=1) / len(points)
    return shares


def _crowding(shell: Shell, camera: Camera, tree: BVHTree, pieces: list[Piece], eye: Vector) -> np.ndarray:
    """The cost, at each heading, of what stands too close."""
    crowding, spot = np.zeros(HEADINGS), eye + shell.origin
    backs = {n for n, piece in enumerate(pieces) if piece.kind in kinds_with("seat") and piece.local(spot)[1] > 0}
    too_close = TOO_CLOSE_SHARE * math.sqrt(_area(shell)) if is_cramped(shell) else TOO_CLOSE
    for (n, (x, y)), rise in product(enumerate(AHEAD.tolist()), (-0.6, -0.3, 0.0)):
        at, _, face, _ = tree.ray_cast(eye, (x, y, rise))
        if at is not None:
            crowding[n] += max(
                0, (TOO_CLOSE_BEHIND if face // len(PRISM) in backs else too_close) - (at - eye).xy.length
            )
    return 0.6 * crowding @ (math.cos(camera.field_of_view(inside=True) * 0.6) < AHEAD @ AHEAD.T)


def _depths(tree: BVHTree, eye: Vector) -> list[float]:
    """How far the middle of the picture reaches at each heading."""
    return [min(tree.ray_cast(eye, (x, y, 0))[3] or 0, FAR) for x, y in AHEAD.tolist()]


def _weight(shell: Shell, piece: Piece, landmarks: list[Vector], eye: Vector) -> float:
    nearness = min(1.0, FAR / max((landmarks[-1] - eye).length, 0.1))
    weight = nearness * WEIGHTS.get(piece.kind, 0.3 if piece.kind in ACCESSORIES else 1.0)
    x, y = piece.local((eye.x + shell.origin.x, eye.y + shell.origin.y))
    return weight if piece.kind in SEEN_FROM_ANY_SIDE else weight * min(1, 0.5 - 0.7 * y / max(math.hypot(x, y), 0.01))
