"""Abstract pictures and posters."""

import math

import numpy as np

from .canvas import ACCENT, DARK, GROUND, MAIN, PALE, Canvas, Patch, fold, least, length
from .figures import BLACK, WHITE, doodle, leaf, scattered, seal


def _shapes(canvas: Canvas) -> None:
    for n, ink in enumerate((3, 1, 2, 0, 1)):
        x, y = canvas.rng.uniform(-0.5, 0.5) * canvas.aspect, canvas.rng.uniform(-0.5, 0.5)
        disc = canvas.disc(x, y, (0.62 - 0.09 * n) * min(1, canvas.aspect))
        canvas.paint(ink, np.minimum(disc, (canvas.y - y, x - canvas.x)[n % 2]) if n % 3 else disc, 0.92)


def _skyline(canvas: Canvas) -> None:
    canvas.paint(2, canvas.disc(canvas.rng.uniform(-0.4, 0.4), 0.4, 0.36))
    for ink, tallest, pitch in ((3, 0.55, 0.11), (1, 0.2, 0.16), (0, -0.15, 0.13)):
        roofs = canvas.rng.uniform(tallest - 0.6, tallest, 64)
        canvas.paint(ink, roofs[((canvas.x + canvas.aspect) / pitch).astype(int) % len(roofs)] - canvas.y)


def _fields(canvas: Canvas) -> None:
    split, frayed = canvas.rng.uniform(-0.4, 0.3), 0.012 * canvas.noise(14)
    for ink, side in zip(canvas.rng.permutation([1, 2]), (1, -1), strict=True):
        canvas.paint(ink, np.minimum(canvas.from_edge - 0.16, side * (canvas.y - split) - 0.04) + frayed, 0.9, 0.03)


def _rainbow(canvas: Canvas) -> None:
    reach, x = min(0.95, 0.8 * canvas.aspect), canvas.rng.uniform(-0.08, 0.08)
    for n, ink in enumerate(np.roll([1, 2, 3, 0], canvas.variant)):
        band = 0.075 * reach - np.abs(canvas.disc(x, -0.45, reach * (0.92 - 0.2 * n)))
        canvas.paint(ink, np.minimum(band, canvas.y + 0.45))
    canvas.paint(2, canvas.disc(0.55 * canvas.aspect, 0.66, 0.14))


def _sunburst(canvas: Canvas) -> None:
    unit, horizon, rays = canvas.unit, canvas.between(-0.4, -0.15), 2 * int(canvas.rng.integers(9, 15))
    canvas.fill(night := canvas.mix(DARK, BLACK, 0.3))
    sky = canvas.around(0, horizon, (canvas.aspect, 2))
    far, angle = sky.polar()
    sky.paint(canvas.mix(MAIN, ACCENT, canvas.variant % 2), np.cos(rays * (angle - math.pi / 2)) * far / rays, 0.85)
    sun = canvas.around(0, horizon + 0.1, 0.68 * unit)
    far = length(sun.x, sun.y) / unit
    sun.paint(night, 0.68 - far)
    sun.paint(ACCENT, np.maximum(0.54 - far, 0.012 - np.abs(np.abs(far - 0.61) - 0.028)))
    towers = [(0.0, 0.5 * unit + horizon + 0.15), *((x, horizon - canvas.between(0, 0.25)) for x in (0.5, 0.95, 1.4))]
    for x, top in towers[::-1]:
        for centre in {x * unit, -x * unit}:
            tower = canvas.window((centre - 0.26 * unit, centre + 0.26 * unit), (-0.72, top))
            off = np.abs(tower.x - centre) / unit
            inside = least(top - 0.75 * unit * np.floor(off / 0.052) ** 1.4 * 0.09 - tower.y, 0.259 - off)
            tower.paint(night, inside)
            tower.paint(PALE, least(inside - 0.04, 0.002 - np.abs(fold(off - 0.026, 0.052)) * unit), 0.8)
    canvas.box(night, (-canvas.aspect, canvas.aspect), (-1, -0.68))
    for n, width in enumerate((0.6, 0.42, 0.24)):
        canvas.box(ACCENT, (-width * unit, width * unit), (-0.75 - 0.04 * n, -0.735 - 0.04 * n))
    canvas.paint(night, 0.1 - canvas.from_edge)
    canvas.paint(ACCENT, 0.005 - np.abs(np.abs(canvas.from_edge - 0.075) - 0.018))


def _brushstroke(canvas: Canvas) -> None:
    radius, x = 0.6 * canvas.unit, canvas.between(-0.3, 0.3) * (canvas.aspect - canvas.unit)
    patch, start = canvas.around(x, 0.06, 1.4 * radius), canvas.between(3.4, 5.6)
    far, angle = patch.polar()
    gone = fold(start - math.pi - angle, math.tau) / math.tau + 0.5  # the share of the circle that the brush has gone
    off = far / radius - 1 - 0.03 * np.sin(11 * gone + start) + 0.1 * (gone - 0.5)
    width = (0.19 - 0.1 * gone + 0.02 * np.sin(9 * gone)) * np.sqrt((gone * 28).clip(0, 1))
    bristles = canvas.rng.random(64, np.float32)[((off + 0.25) * 128).clip(0, 63).astype(int)]
    wet = 0.96 - gone - 0.62 * bristles**2 * (0.35 + 0.65 * np.abs(off) / 0.12)
    ink = canvas.mix(DARK, BLACK, 0.5)
    patch.paint(ink, (width - np.abs(off)) * radius - 0.004, (wet * 9).clip(0, 0.96))
    for _ in range(7):
        turn, far_off = start + canvas.between(-0.3, 0.4), radius * canvas.between(1.18, 1.42)
        canvas.dot(ink, x + far_off * math.cos(turn), 0.06 + far_off * math.sin(turn), canvas.between(0.003, 0.012))
    seal(canvas, canvas.aspect - 0.2, -0.8)


def _grid(canvas: Canvas) -> None:
    cells = [((-canvas.aspect - 0.02, canvas.aspect + 0.02), (-1.02, 1.02))]
    for n in range(10):
        cells.sort(key=lambda cell: (cell[0][1] - cell[0][0]) * (cell[1][1] - cell[1][0]))
        x, y = cells.pop(-1 if n < 3 else -2)  # one field stays large
        upright = x[1] - x[0] > y[1] - y[0]
        low, high = x if upright else y
        cut = low + (high - low) * (0.5 + canvas.side() * canvas.between(0.1, 0.25))
        cells += [(part, y) if upright else (x, part) for part in ((low, cut), (cut, high))]
    cells.sort(key=lambda cell: (cell[0][0] - cell[0][1]) * (cell[1][1] - cell[1][0]))
    first, second = (MAIN, ACCENT)[:: canvas.side()]
    inks = (first, GROUND, GROUND, second, GROUND, PALE, GROUND, DARK, GROUND, second, GROUND)
    canvas.fill(canvas.mix(DARK, BLACK, 0.7))
    for ink, (x, y) in zip(inks, cells, strict=True):
        canvas.box(ink, (x[0] + 0.02, x[1] - 0.02), (y[0] + 0.02, y[1] - 0.02))


def _squiggles(canvas: Canvas) -> None:
    unit, side, aspect = canvas.unit, canvas.side(), canvas.aspect
    canvas.polygon(PALE, [(side * aspect, 1), (side * aspect, canvas.between(-0.9, -0.2)), (-side * 0.5 * aspect, 1)])
    for x, y, ink in ((-side * 0.35 * aspect, 0.4, MAIN), (side * 0.35 * aspect, -0.42, ACCENT)):
        dots = canvas.around(x + 0.16 * unit, y - 0.14 * unit, 0.4 * unit)
        spots = 0.016 - length(fold(dots.x, 0.075), fold(dots.y, 0.075))
        dots.paint(DARK, least(spots, 0.4 * unit - np.abs(dots.x), 0.4 * unit - np.abs(dots.y)))
        shape = canvas.around(x, y, 0.5 * unit, canvas.between(0, 2))
        triangle = least(shape.y + 0.25 * unit, 0.25 * unit - 0.866 * np.abs(shape.x) - shape.y / 2)
        shape.paint(ink, 0.38 * unit - length(shape.x, shape.y) if ink == MAIN else triangle)
    for n, (x, y) in enumerate(scattered(canvas, max(2, round(2.8 * aspect)), 4, 0.15)):
        doodle(canvas, (0, 1, 0, 2, 3, 5, 0, 4)[n % 8], 0.88 * x, 0.92 * y, 0.2 if n % 2 else 0.26)


def _monochrome(canvas: Canvas) -> None:
    """A stair, a doorway and a hard shadow."""
    aspect, side, black = canvas.aspect, canvas.side(), np.full(3, 0.45 * canvas.colour(DARK).mean())
    light, grey, x, y = canvas.mix(GROUND, WHITE, 0.6), canvas.mix(black, WHITE, 0.5), side * canvas.x, canvas.y
    canvas.fill(black)
    corner, roof = canvas.between(0.1, 0.45) * aspect, canvas.between(0.6, 0.85)
    canvas.paint(light, least(corner - x, roof - y + 0.22 * (x - corner)))
    flank = least(x - corner, roof - y - 0.7 * (x - corner))
    canvas.paint(grey, flank)
    canvas.paint(black, least(flank - 0.12, np.abs(fold(np.log1p(2 * np.abs(x - corner)), 0.2)) - 0.055), 0.85)
    door, width = (corner - aspect) / 2, 0.16 * canvas.unit + 0.04
    arch = width - length(x - door, np.maximum(y - 0.05, 0) * (canvas.variant % 2))
    canvas.paint(black, least(arch, 0.05 + width - y))
    tread = canvas.between(0.11, 0.17)
    canvas.paint(black, 0.75 * (x - door) - 0.5 - y - 1.3 * np.maximum(x - corner, 0), 0.6)
    canvas.paint(light, 0.6 * tread * np.floor((x - door) / tread) - 0.72 - y)
    canvas.paint(black, 0.6 * (x - door) - 1.12 - y)


def _arches(canvas: Canvas) -> None:
    unit, side = canvas.unit, canvas.side()
    apart, foot = 0.22 * canvas.aspect, -0.72

    def arch(x: float, top: float, radius: float) -> tuple[Patch, np.ndarray]:
        patch = canvas.window((x - radius, x + radius), (foot, top))
        return patch, radius - length(patch.x - x, np.maximum(patch.y - top + radius, 0))

    patch, inside = arch(-side * apart, canvas.between(0.45, 0.75), 0.52 * unit)
    patch.paint(PALE, least(inside, patch.y - foot))
    canvas.dot(ACCENT, side * canvas.between(0.1, 0.35) * canvas.aspect, canvas.between(0.42, 0.55), 0.27 * unit)
    patch, inside = arch(-side * 1.5 * apart, canvas.between(-0.15, 0.05), 0.3 * unit)
    patch.paint(MAIN, least(inside, patch.y - foot))
    patch, inside = arch(side * 1.2 * apart, canvas.between(0.0, 0.2), 0.47 * unit)
    lines = 0.011 * unit - np.abs(fold(inside - 0.02 * unit, 0.058 * unit))
    patch.paint(DARK, least(lines, inside, 0.34 * unit - inside, patch.y - foot))
    x = -side * 1.5 * apart
    canvas.line(GROUND, [(x, foot), (x, foot + 0.36)], 0.005)
    for n in range(9):
        leaf(canvas, GROUND, (x, foot + 0.08 + n // 2 * 0.07), math.pi / 2 + (n < 8) * (-0.8, 0.8)[n % 2], 0.13, 0.3)


def _pop(canvas: Canvas) -> None:
    (back, burst), black = (MAIN, ACCENT)[:: canvas.side()], canvas.mix(DARK, BLACK, 0.7)
    canvas.fill(canvas.mix(back, WHITE, 0.65))
    x, y = canvas.x / canvas.aspect, canvas.y
    screen = length(fold(canvas.x + y, 0.11), fold(canvas.x - y, 0.11))
    canvas.paint(back, 0.015 + 0.045 * length(x, y) - screen, blur=0.01)
    far, angle = length(x, y), np.arctan2(y, x)
    for ink, size, spikes in ((burst, 0.95, 14), (WHITE, 0.6, 11)):
        radii = canvas.rng.uniform(0.85, 1.1, 2 * spikes) * np.tile([1, 0.58], spikes) * size
        turns = np.linspace(-math.pi, math.pi, 2 * spikes + 1)
        outline = 1 / np.interp(np.linspace(-math.pi, math.pi, 2048), turns, 1 / np.append(radii, radii[0]))
        inside = outline.astype(np.float32)[((angle + math.pi) * (2047 / math.tau)).astype(int)] - far
        canvas.paint(black, inside, blur=0.015)
        canvas.paint(ink, inside - 0.05, blur=0.015)
    lean, unit = canvas.between(-0.06, 0.06), canvas.unit
    canvas.line(black, [(lean, 0.2 * unit), (-0.3 * lean, -0.07 * unit)], 0.07 * unit, 0.028 * unit)
    canvas.dot(black, -0.8 * lean, -0.2 * unit, 0.05 * unit)


ART = {
    "shapes": _shapes, "skyline": _skyline, "fields": _fields, "rainbow": _rainbow, "sunburst": _sunburst,
    "brushstroke": _brushstroke, "grid": _grid, "squiggles": _squiggles, "monochrome": _monochrome,
    "arches": _arches, "pop": _pop,
}  # fmt: skip
