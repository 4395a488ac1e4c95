"""Builds a thing from the parts that its row lists."""

import math
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from mathutils import Euler, Matrix

from ....domain.materials import PICTURES
from ....domain.room import Vector
from ....library.things.parts import Ball, Box, Cloth, Drape, Lathe, Moved, Part, Picture, Repeat, Slab, Stack, Tube
from .shapes import Assembly, Span, arc, around, pose

MOTIFS = PICTURES[: PICTURES.index("diamonds")]  # the later ones are for rugs


def add_parts(to: Assembly, parts: Sequence[Part], rng: Random, roles: Mapping[str, str]) -> None:
    """`roles` are those that take the place of others."""
    for part in parts:
        role = getattr(part, "role", "")
        role = roles.get(role, role)
        match part:
            case Lathe():
                to.lathe(role, part.profile, pose(part.at), part.sides, part.pleat)
            case Box():
                to.box(role, *_spans(part.size, part.at), part.radius)
            case Ball():
                radii = np.broadcast_to(part.size, 3) / 2
                sides = 16 if radii.max() > 0.025 else 8
                profile = arc((0, 0), (radii[0], radii[2]), (-90, 90), sides // 2 + 1)
                to.lathe(role, profile, pose(part.at) @ Matrix.Diagonal((1, radii[1] / radii[0], 1, 1)), sides)
            case Tube():
                to.tube(role, part.path, part.radius, part.bend)
            case Slab():
                to.slab(role, part.outline, part.axis, part.span, part.radius)
            case Cloth():
                to.cushion(role, *_spans(part.size, part.at), squareness=part.squareness)
            case Drape():
                to.surface(role, _folds(part, rng), pose(part.at), closed=True)
            case Picture():
                width, height = part.size
                motif = f"{part.motif or rng.choice(MOTIFS)} {width / height:.2f} {rng.randrange(100)}"
                to.picture(f"picture {motif}", width, height, pose(part.at))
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
    transform = np.array(matrix)
    to.include(other, lambda vertices: vertices @ transform[:3, :3].T + transform[:3, 3])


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


def _folds(drape: Drape, rng: Random) -> np.ndarray:
    """A flattened sleeve, closed at the top, whose folds deepen towards the hem."""
    down = np.array([0, 0.01, 0.04, *np.linspace(0.1, 1, 8)])[:, None]
    angle = np.linspace(0, -math.tau, 8 * drape.folds + 8, endpoint=False)
    across = np.cos(angle)
    wave = np.sin(drape.folds * math.pi * across + rng.uniform(0, math.tau) + 1.5 * down * np.sin(5 * across))
    half_widths = np.interp(down, np.linspace(0, 1, len(drape.widths)), drape.widths) / 2
    bulge = np.sin(angle) * (down / 0.04).clip(0, 1) ** 0.5 * (1 - 0.45 * down**0.5) + 0.45 * down**0.5 * wave
    hem = 1 - 0.02 * down * (1 + wave)
    return np.stack([half_widths * across, drape.depth / 2 * bulge, -drape.length * down * hem], axis=-1)
