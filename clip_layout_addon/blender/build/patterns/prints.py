"""Seamless squares for wallpaper, cloth and tiles."""

import math

import numpy as np

from .canvas import ACCENT, DARK, GROUND, MAIN, PALE, Canvas, Ink, fold, least, length
from .figures import doodle, floret, leaf, rose, scattered, step

# A tartan's threads: an ink, how far from the middle, half the width, and the opacity.
SETT = (
    (MAIN, 0, 0.5, 0.55), (DARK, 0.36, 0.11, 0.5), (DARK, 0.82, 0.035, 0.4), (ACCENT, 1, 0.02, 0.8),
    (PALE, 0, 0.015, 0.7),
)  # fmt: skip
# Half of a damask's ornament, leaf by leaf: foot, heading in degrees, length, width, bend and teeth.
ORNAMENT = (
    (0, 0.24, 90, 0.52, 0.36, 0, 4), (0.02, 0.2, 52, 0.36, 0.3, 0.16, 3), (0.04, -0.2, 52, 0.56, 0.3, -0.17, 5),
    (0.03, -0.28, 14, 0.52, 0.3, 0.17, 5), (0.02, -0.33, -32, 0.34, 0.34, 0.18, 3), (0, -0.36, -90, 0.4, 0.36, 0, 3),
    (0, -0.28, 90, 0.5, 0.42, 0, 0), (0.14, 0.17, 25, 0.2, 0.36, 0.2, 0), (0.44, -0.1, 60, 0.16, 0.45, -0.1, 0),
)  # fmt: skip


def _stripes(canvas: Canvas) -> None:
    canvas.paint(DARK, -np.sin(4 * math.pi * canvas.x))


def _checks(canvas: Canvas) -> None:
    for axis in (canvas.x, canvas.y):
        canvas.paint(MAIN, 0.125 - np.abs(fold(axis, 0.5)), 0.55)


def _plaid(canvas: Canvas) -> None:
    twill = 1 + 0.15 * np.sin(64 * math.pi * (canvas.x + canvas.y))
    for ink, place, half, opacity in SETT:
        for axis, weave in ((canvas.x, twill), (canvas.y, 2 - twill)):
            canvas.paint(ink, half - np.abs(np.abs(axis) - place), opacity * weave)


def _floral(canvas: Canvas) -> None:
    for n, (x, y) in enumerate(scattered(canvas, 4, 4, 0.12)):
        turn, large = canvas.between(0, 6), n % 3 < 2
        for off in (0, 2.3, 3.9):
            leaf(canvas, canvas.mix(MAIN, DARK, off / 12), step((x, y), turn + off, 0.1), turn + off, 0.18, 0.45, 0.08)
        for off, far in ((1.1, 0.23), (5.1, 0.22)):
            floret(canvas, canvas.mix(ACCENT, PALE, off / 8), DARK, *step((x, y), turn + off, far), 0.045)
        if large:
            rose(canvas, canvas.mix(ACCENT, GROUND, 0.6), canvas.mix(ACCENT, DARK, 0.1), x, y, 0.15)
        else:
            floret(canvas, PALE, ACCENT, x, y, 0.1)


def _damask(canvas: Canvas) -> None:
    for centre in (0, 1):
        for x, y, heading, size, width, bend, teeth in ORNAMENT:
            for side in (1, -1) if x else (1,):
                turn = math.pi / 2 + side * math.radians(heading - 90)
                leaf(canvas, MAIN, (centre + side * x, centre + y), turn, size, width, side * bend, teeth)
        leaf(canvas, GROUND, (centre, centre - 0.18), math.pi / 2, 0.28, 0.36)
        canvas.dot(MAIN, centre, centre - 0.06, 0.025)
    # The ogee between the ornaments
    off = (np.abs(canvas.x) - 0.5 - 0.44 * np.cos(math.pi * (canvas.y + 0.04))) / length(
        1, 1.4 * np.sin(math.pi * canvas.y)
    )
    canvas.paint(MAIN, 0.006 + 0.016 * np.abs(np.sin(12 * math.pi * canvas.y)) - np.abs(off), 0.8)


def _fans(canvas: Canvas) -> None:
    """Overlapping scales, each with ribs that spring from its foot."""
    row, up = np.floor(canvas.y / 0.5), canvas.y % 0.5
    lower = length(fold(canvas.x + row / 2, 1), up) < 0.5
    x, y = (
        np.where(lower, fold(canvas.x + row / 2, 1), fold(canvas.x + row / 2 + 0.5, 1)),
        np.where(lower, up, up - 0.5),
    )
    rim, far = 0.5 - length(x, y), length(x, y + 0.5)
    ribs = 0.004 - np.abs(fold(np.arctan2(x, y + 0.5), 0.17)) * far
    canvas.paint(ACCENT, least(ribs, rim - 0.065), 0.9)
    canvas.paint(ACCENT, np.maximum(0.016 - rim, 0.004 - np.abs(rim - 0.065)))


def _palms(canvas: Canvas) -> None:
    """Feathery fronds over broad, split leaves."""
    # An ink, half the width, the pitch of the slits, and their share of it at the edge
    layers: tuple[tuple[Ink, float, float, float], ...] = (
        (canvas.mix(MAIN, PALE, 0.55), 0.3, 0.1, 0.54),
        (canvas.mix(MAIN, PALE, 0.15), 0.27, 0.31, 0.1),
        (DARK, 0.34, 0.1, 0.48),
    )
    for n, (ink, width, pitch, split) in enumerate(layers):
        for x, y in scattered(canvas, 2, 2, 0.12)[: 4 if n < 2 else 3]:
            patch = canvas.around(x + 0.37 * n, y + 0.55 * n, (0.62, width + 0.08), canvas.between(0.3, 2.8))
            along = (patch.x / 1.24 + 0.5).clip(0, 1)
            across = np.abs(patch.y + 0.35 * canvas.side() * (patch.x**2 - 0.15))
            outline = least(width * np.sqrt(np.abs(np.sin(math.pi * along**0.85))) - across, 0.62 - np.abs(patch.x))
            slant = patch.x - across * (0.4 + 0.9 * along)
            slits = np.abs(fold(slant, pitch)) - pitch * split * across / (across + outline.clip(0.01))
            blade = least(outline, 0.7 * slits + 0.003)
            patch.paint(GROUND, blade + 0.009, 0.6)  # or leaves of one ink would run together
            patch.paint(ink, blade)
            patch.paint(PALE, least(outline, 0.005 - across), 0.7)


def _chequer(canvas: Canvas) -> None:
    canvas.paint(DARK, -np.sign(canvas.x * canvas.y))


def _stars(canvas: Canvas) -> None:
    """Four tiles, each with a star of eight points, and crosses where they meet."""
    x, y = np.abs(fold(canvas.x + 0.5, 1)), np.abs(fold(canvas.y + 0.5, 1))
    star = np.minimum(np.maximum(x, y), (x + y) * math.sqrt(0.5))
    far, angle = length(x, y), np.arctan2(y, x)
    canvas.paint(DARK, 0.012 - np.abs(star - 0.338))
    canvas.paint(MAIN, 0.28 - star)
    canvas.paint(GROUND, 0.09 + 0.14 * np.abs(np.cos(4 * angle)) - far)
    canvas.paint(ACCENT, 0.065 - far)
    canvas.paint(DARK, x + y - 0.83)
    canvas.paint(GROUND, x + y - 0.91)
    canvas.paint(PALE, np.maximum(x, y) - 0.495, 0.8)


def _confetti(canvas: Canvas) -> None:
    for n, (x, y) in enumerate(scattered(canvas, 5, 4, 0.2)):
        doodle(canvas, n, x, y, 0.18)
        canvas.dot((DARK, ACCENT, MAIN)[n % 3], x + canvas.between(-0.1, 0.1), y + 0.25, 0.024)


def _zigzag(canvas: Canvas) -> None:
    height = canvas.y + np.abs(fold(canvas.x, 0.5))
    for ink, place, half in ((MAIN, 0, 0.11), (DARK, 0.25, 0.035), (ACCENT, 0.5, 0.11), (DARK, 0.75, 0.035)):
        canvas.paint(ink, half - np.abs(fold(height - place, 1)), blur=0.015)


def _leopard(canvas: Canvas) -> None:
    heart = canvas.mix(GROUND, MAIN, 0.45)
    for x, y in scattered(canvas, 6, 6, 0.15):
        radius = canvas.between(0.075, 0.11)
        patch = canvas.around(x, y, 1.7 * radius, canvas.between(0.1, 6))
        far, angle = length(0.85 * patch.x, 1.1 * patch.y), np.arctan2(patch.y, patch.x)
        far += 0.008 * np.sin(5 * angle + canvas.between(0, 6))
        blots = np.sin(int(canvas.rng.integers(2, 5)) * angle) + 0.45 * np.sin(angle + canvas.between(0, 6)) + 0.6
        patch.paint(heart, radius - far)
        patch.paint(DARK, 0.031 * np.sqrt(blots.clip(0)) - 0.006 - np.abs(far - radius))
        canvas.dot(DARK, x + 0.165, y + canvas.between(-0.14, 0.14), canvas.between(0.012, 0.028))


REPEATS = {
    "stripes": _stripes, "checks": _checks, "plaid": _plaid, "floral": _floral, "damask": _damask, "fans": _fans,
    "palms": _palms, "chequer": _chequer, "stars": _stars, "confetti": _confetti, "zigzag": _zigzag,
    "leopard": _leopard,
}  # fmt: skip
