"""Builds a thing from the parts that its row lists."""

import cmath
import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from random import Random

import bpy
import mathutils
import numpy as np
from mathutils import Euler, Matrix

from ....domain.materials import PICTURES
from ....domain.room import Point, Vector
from ....library.things.foliage import Foliage
from ....library.things.parts import (
    Ball,
    Box,
    Cloth,
    Drape,
    Horn,
    Lathe,
    Leaf,
    Lettering,
    Moved,
    Part,
    Picture,
    Pillow,
    Repeat,
    Slab,
    Stack,
    Tube,
)
from ...meshes import transformed
from .cushions import pillow
from .foliage import add_foliage
from .plants import leaf
from .shapes import Assembly, Span, arc, around, pose
from .uvs import Faces

MOTIFS = PICTURES[: PICTURES.index("diamonds")]  # the later ones are for rugs


def add_parts(to: Assembly, parts: Sequence[Part], rng: Random, roles: Mapping[str, str]) -> None:
    """`roles` are those that take the place of others."""
    for part in parts:
        role = getattr(part, "role", "")
        role = roles.get(role, role)
        match part:
            case Lathe():
                to.lathe(role, _supported(part.profile), pose(part.at), part.sides, part.pleat)
            case Box():
                to.box(role, *_spans(part.size, part.at), part.radius)
            case Ball():
                radii = np.broadcast_to(part.size, 3) / 2
                sides = 16 if radii.max() > 0.025 else 10 if radii.max() > 0.008 else 8
                profile = arc((0, 0), (radii[0], radii[2]), (-90, 90), sides // 2 + 1)
                to.lathe(role, profile, pose(part.at) @ Matrix.Diagonal((1, radii[1] / radii[0], 1, 1)), sides)
            case Tube():
                to.tube(role, part.path, part.radius, part.bend)
            case Horn():
                to.surface(role, _swept(part), closed=True)
            case Leaf():
                heading, pitch = math.radians(part.turn), math.radians(part.pitch)
                leaf(to, role, mathutils.Vector(part.at), part.size, heading, pitch, part.droop)
            case Foliage():
                add_foliage(to, part, rng)
            case Slab():
                to.slab(role, _anticlockwise(part.outline), part.axis, part.span, max(part.radius, 0.0002))
            case Cloth():
                to.surface(role, _stuffed(part), pose(part.at), closed=True)
            case Pillow():
                pillow(to, role, part.size, pose(part.at))
            case Drape():
                to.surface(role, _folds(part, rng), pose(part.at), closed=True)
            case Picture():
                width, height = part.size
                motif = f"{part.motif or rng.choice(MOTIFS)} {width / height:.2f} {rng.randrange(100)}"
                to.picture(f"picture {motif}", width, height, pose(part.at))
            case Lettering():
                to.add(role, *_lettered(part), False, pose(part.at))
            case Moved():
                turn = Matrix.Rotation(math.radians(part.turn), 4, "Z") @ _tilt(part.lean, part.roll)
                _include(
                    to, _assembled(part.parts, rng, roles), Matrix.Translation(part.at) @ turn @ _scale(part.scale)
                )
            case Repeat():
                for n in range(part.count):
                    copy, matrix = _copy(part, rng, roles)
                    place = [n * step + rng.uniform(-by, by) for step, by in zip(part.step, part.shift, strict=True)]
                    _include(to, copy, pose(place, turn=math.radians(n * part.turn)) @ matrix)
            case Stack():
                _add_stack(to, part, rng, roles)


def _spans(size: Vector, at: Vector) -> tuple[Span, Span, Span]:
    return around(at[0], size[0]), around(at[1], size[1]), (at[2], at[2] + size[2])


def _tilt(lean: float, roll: float) -> Matrix:
    return Euler((math.radians(-lean), math.radians(roll), 0), "YXZ").to_matrix().to_4x4()


def _scale(scale: Vector | float | np.ndarray) -> Matrix:
    return Matrix.Diagonal((*np.broadcast_to(scale, 3), 1))


def _assembled(parts: Sequence[Part], rng: Random, roles: Mapping[str, str]) -> Assembly:
    add_parts(assembly := Assembly(), parts, rng, roles)
    return assembly


def _include(to: Assembly, other: Assembly, matrix: Matrix) -> None:
    to.include(other, lambda vertices: transformed(vertices, matrix))


def _copy(part: Repeat | Stack, rng: Random, roles: Mapping[str, str]) -> tuple[Assembly, Matrix]:
    if choices := part.roles.split():
        roles = {**roles, choices[0]: rng.choice(choices)}
    chance = rng.uniform(-1, 1) if np.isscalar(part.grow) else np.array([rng.uniform(-1, 1) for _ in range(3)])
    twist = math.radians(rng.uniform(-part.twist, part.twist))
    return _assembled(part.parts, rng, roles), pose((0, 0, 0), turn=twist) @ _scale(1 + np.multiply(part.grow, chance))


def _add_stack(to: Assembly, stack: Stack, rng: Random, roles: Mapping[str, str]) -> None:
    reached = None
    for _ in range(stack.count):
        _include(varied := Assembly(), *_copy(stack, rng, roles))
        low, high = varied.bounds()[:, stack.axis]
        reached = low if reached is None else reached
        _include(to, varied, Matrix.Translation(np.eye(3)[stack.axis] * (reached - low)))
        reached += high - low


def _anticlockwise(outline: Sequence[Point]) -> Sequence[Point]:
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*outline, outline[0]]))
    return outline if area > 0 else outline[::-1]


def _supported(profile: Sequence[Point]) -> list[Point]:
    """With a support loop where a long stretch meets a chamfer, whose smooth shading would make it look bulged."""
    points = [complex(*point) for point, _ in groupby(profile)]
    supported = points[:1]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        arriving, leaving = corner - before, after - corner
        chamfered = 20 < abs(math.degrees(cmath.phase(leaving / arriving))) < 55
        if chamfered and abs(arriving) > 4 * abs(leaving):
            supported.append(corner - arriving * abs(leaving / arriving))
        supported.append(corner)
        if chamfered and abs(leaving) > 4 * abs(arriving):
            supported.append(corner + leaving * abs(arriving / leaving))
    return [(point.real, point.imag) for point in (*supported, points[-1])]


def _swept(horn: Horn) -> np.ndarray:
    """Rings along a Catmull-Rom spline through its points and radii, closed at both ends."""
    knots = np.column_stack([horn.path, horn.radii])
    slopes, t = np.gradient(knots, axis=0), np.linspace(0, 1, 3, endpoint=False)[:, None, None]
    curve = knots[:-1] + (3 - 2 * t) * t**2 * np.diff(knots, axis=0)
    curve += t * (1 - t) * ((1 - t) * slopes[:-1] - t * slopes[1:])
    curve = np.vstack([curve.transpose(1, 0, 2).reshape(-1, 4), knots[-1]])
    headings = [mathutils.Vector(step).normalized() for step in np.gradient(curve[:, :3], axis=0)]
    side, frames = headings[0].orthogonal(), []
    for heading in headings:
        side = (side - side.project(heading)).normalized()
        frames.append((side[:], heading.cross(side)[:]))
    rings = np.array(arc((0, 0), (1, 1), steps=horn.sides)) @ np.array(frames) * curve[:, 3:, None].clip(0)
    return np.pad(rings, ((1, 1), (0, 0), (0, 0))) + np.pad(curve[:, None, :3], ((1, 1), (0, 0), (0, 0)), "edge")


@cache
def _typeset(text: str) -> tuple[np.ndarray, Faces]:
    """In Blender's own font, about the origin."""
    fonts, curve = set(bpy.data.fonts), bpy.data.curves.new(text, "FONT")
    curve.body, curve.resolution_u = text, 2
    mesh = (word := bpy.data.objects.new(text, curve)).to_mesh()
    points = np.array([vertex.co[:2] for vertex in mesh.vertices])
    triangles = np.array([triangle.vertices[:] for triangle in mesh.loop_triangles])
    bpy.data.objects.remove(word)
    bpy.data.batch_remove([curve, *set(bpy.data.fonts) - fonts])
    return points - (points.min(axis=0) + points.max(axis=0)) / 2, (triangles.ravel(), np.full(len(triangles), 3))


def _lettered(word: Lettering) -> tuple[np.ndarray, Faces]:
    points, faces = _typeset(word.text)
    x, z = points.T * (word.size / np.ptp(points, axis=0)).min()
    if radius := word.radius:
        return np.column_stack([radius * np.sin(x / radius), -radius * np.cos(x / radius), z]), faces
    return np.column_stack([x, 0 * x, z]), faces


def _stuffed(cloth: Cloth) -> np.ndarray:
    """A superellipsoid whose two broad sides are flat in the middle, so that it lies still and carries the next."""
    half, power = np.divide(cloth.size, 2), 2 / cloth.squareness
    latitude = np.radians([-90, -85, -62, -30, -6, 6, 30, 62, 85, 90])[:, None]
    longitude = np.radians(np.add.outer([0, 90, 180, 270], [0, 24, 37, 45, 53, 66]).ravel())
    cos, sin = np.cos(longitude), np.sin(longitude)
    ring = np.cos(latitude).round(9) ** power / (cos**10 + sin**10) ** 0.1
    through = np.sign(latitude) * np.minimum(np.abs(np.sin(latitude)) / math.sin(latitude[-2, 0]), 1) ** power
    points = np.stack(np.broadcast_arrays(ring * cos, ring * sin, through), axis=-1)
    return (np.roll(points, half.argmin() + 1, axis=-1) + np.eye(3)[2]) * half


def _folds(drape: Drape, rng: Random) -> np.ndarray:
    """A flattened sleeve, closed at both ends, whose folds deepen towards the hem."""
    down = np.array([0, 0.01, 0.04, *np.linspace(0.1, 0.98, 7), 1])[:, None]
    back = np.linspace(-1, 1, 6 * drape.folds + 4, endpoint=False)
    across, side = np.append(back, -back), np.repeat([1, -1], len(back))
    wave = np.sin(drape.folds * math.pi * across + rng.uniform(0, math.tau) + 1.2 * down * np.sin(4 * across))
    half_widths = np.interp(down, np.linspace(0, 1, len(drape.widths)), drape.widths) / 2
    thickness = side * np.sqrt(1 - across**4) * np.sqrt((down / 0.04).clip(0, 1)) * (down < 1)
    folded = 0.5 * np.sqrt(down) * min(drape.folds, 1)
    bulge = thickness * (1 - folded) + folded * wave
    hem = 1 - 0.02 * folded * (1 + wave)
    return np.stack([half_widths * across, drape.depth / 2 * bulge, -drape.length * down * hem], axis=-1)
