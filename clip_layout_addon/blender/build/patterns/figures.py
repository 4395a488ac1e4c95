"""Leaves, flowers and doodles, which both pictures and prints are made of."""

import math

import numpy as np

from ....domain.room import Point
from .canvas import ACCENT, DARK, MAIN, PALE, Canvas, Ink, fold, least, length

WHITE, BLACK = np.array([0.98, 0.97, 0.94]), np.array([0.03, 0.03, 0.03])


def step(point: Point, turn: float, far: float) -> Point:
    return point[0] + far * math.cos(turn), point[1] + far * math.sin(turn)


def leaf(
    canvas: Canvas, ink: Ink, base: Point, turn: float, size: float, width: float, bend: float = 0.0, teeth: int = 0
) -> None:
    """Its `width` and `bend` are shares of its length."""
    patch = canvas.around(*step(base, turn, size / 2), (size / 2, size * (width / 2 + abs(bend))), turn)
    along = (patch.x / size + 0.5).clip(0, 1)
    across = np.abs(patch.y - 4 * bend * size * along * (1 - along))
    outline = np.sin(math.pi * along**0.75) * (size * width / 2)
    if teeth:
        outline *= 0.55 + 0.45 * np.abs(np.sin(math.pi * teeth * (along - across / size)))
    patch.paint(ink, np.minimum(outline - across, size / 2 - np.abs(patch.x)) - 0.001)


def rose(canvas: Canvas, ink: Ink, shade: Ink, x: float, y: float, radius: float) -> None:
    """Whorls of petals, each dark at its foot and light at its lip."""
    patch = canvas.around(x, y, radius)
    far, angle = patch.polar()
    whorls = far / radius * 3.3
    for petals, scale in ((7, 3.3), (5, 2.35), (4, 1.45)):
        lip = scale * (0.84 + 0.16 * np.abs(np.sin(petals / 2 * angle + canvas.between(0, 3))))
        depth = (lip - whorls) / 3.3 * radius
        patch.paint(ink, depth)
        patch.paint(shade, depth, (depth * (2.6 / radius)).clip(0, 0.85))


def floret(canvas: Canvas, ink: Ink, heart: Ink, x: float, y: float, radius: float) -> None:
    patch = canvas.around(x, y, radius)
    far, angle = patch.polar()
    patch.paint(ink, radius * (0.55 + 0.45 * np.abs(np.sin(2.5 * angle + canvas.between(0, 3)))) - far)
    patch.paint(heart, 0.27 * radius - far, blur=0.3 * radius)


def scattered(canvas: Canvas, columns: int, rows: int, jitter: float) -> list[Point]:
    """In half-dropped rows, shaken, in no order."""
    places = [
        (
            ((column + 0.25 + row % 2 / 2 + canvas.between(-jitter, jitter)) * 2 / columns - 1) * canvas.aspect,
            (row + 0.5 + canvas.between(-jitter, jitter)) * 2 / rows - 1,
        )
        for row in range(rows)
        for column in range(columns)
    ]
    return [places[n] for n in canvas.rng.permutation(len(places))]


def doodle(canvas: Canvas, n: int, x: float, y: float, size: float) -> None:
    """The nth of a Memphis designer's marks: squiggle, triangle, ring, zigzag, half moon, bar."""
    patch = canvas.around(x, y, 1.1 * size, canvas.between(0.1, 6))
    u, v = patch.x / size, patch.y / size
    ink, shape = (
        (DARK, lambda: least(0.1 - np.abs(v - 0.22 * np.sin(8 * u)) / length(1, 1.76 * np.cos(8 * u)), 1 - np.abs(u))),
        (ACCENT, lambda: least(v + 0.35, 0.35 - 0.866 * np.abs(u) - v / 2)),
        (MAIN, lambda: 0.13 - np.abs(length(u, v) - 0.42)),
        (DARK, lambda: least(0.12 - np.abs(v + 0.16 - np.abs(fold(u, 0.64))), 0.96 - np.abs(u))),
        (MAIN, lambda: least(0.65 - length(u, v + 0.25), v + 0.25)),
        (ACCENT, lambda: 0.17 - length(u - u.clip(-0.6, 0.6), v)),
    )[n % 6]
    patch.paint(ink, shape() * size)


def seal(canvas: Canvas, x: float, y: float) -> None:
    """A painter's stamp."""
    canvas.box(ACCENT, (x - 0.05, x + 0.05), (y - 0.05, y + 0.05))
    patch = canvas.around(x, y, 0.04)
    marks = 0.004 - np.minimum(np.abs(fold(patch.y, 0.028)), np.abs(patch.x + 0.012))
    patch.paint(PALE, least(marks, 0.034 - np.abs(patch.x), 0.036 - np.abs(patch.y)))
