"""Pictures of land, sea and plants."""

import math

import numpy as np

from ....domain.room import Point
from .canvas import ACCENT, DARK, MAIN, PALE, Canvas, least, length, noise
from .figures import BLACK, WHITE, floret, leaf, rose, seal, step

# Pairs of leaves, their length and width, their teeth, and how far they spread: a fern, an olive and a eucalyptus.
SPECIMENS = ((15, 0.46, 0.24, 8, 1.25), (7, 0.42, 0.24, 0, 0.65), (6, 0.34, 0.72, 0, 1.0))


def _hills(canvas: Canvas) -> None:
    canvas.paint(2, canvas.disc(canvas.rng.uniform(-0.5, 0.5) * canvas.aspect, 0.48, 0.22))
    for ink, height, opacity in ((3, 0.1, 1), (2, -0.15, 0.7), (1, -0.42, 1), (0, -0.72, 0.9)):
        canvas.paint(ink, canvas.ridge(height, 0.2), opacity)


def _landscape(canvas: Canvas) -> None:
    canvas.paint(3, canvas.y + 0.25 * canvas.noise(3), 0.9, blur=1.2)
    for ink, height, opacity in ((1, 0.0, 0.35), (2, -0.25, 0.5), (1, -0.45, 0.7), (0, -0.72, 0.8)):
        canvas.paint(ink, canvas.ridge(height, 0.14) + 0.04 * canvas.noise(22), opacity, blur=0.05)


def _botanical(canvas: Canvas) -> None:
    count = min(3, max(1, round(1.35 * canvas.aspect)))
    room = canvas.aspect / count
    for n in range(count):
        pairs, size, width, teeth, spread = SPECIMENS[(canvas.variant + n) % len(SPECIMENS)]
        x, sway = (2 * n + 1) * room - canvas.aspect, canvas.between(0.25, 0.5) * canvas.side()
        size *= min(1, room / 0.6)
        stem = [(x, -0.76)]
        for m in range(pairs + 1):
            turn = math.pi / 2 + sway * (1.6 * m / pairs - 0.7)
            stem.append(base := step(stem[-1], turn, 1.2 / pairs if m else 0.2))
            taper = math.sin(math.pi * (0.25 + 0.7 * m / pairs)) if teeth else 1 - 0.4 * m / pairs
            for side in (-1, 1) if m < pairs else (0,):
                ink = canvas.mix(MAIN, DARK, canvas.between(0, 0.55))
                heading = turn + side * (spread - 0.25 * m / pairs) + canvas.between(-0.7, 0.7) / pairs
                leaf(canvas, ink, base, heading, size * taper, width, -0.05 * side, teeth)
        canvas.line(DARK, stem[:: 2 if teeth else 1], 0.009, 0.003)
        canvas.box(DARK, (x - 0.16, x + 0.16), (-0.85, -0.842), 0.5)
    canvas.paint(DARK, 0.002 - np.abs(canvas.from_edge - 0.06), 0.5)


def _seascape(canvas: Canvas) -> None:
    aspect, side, horizon = canvas.aspect, canvas.side(), canvas.between(-0.3, -0.1)
    canvas.paint(canvas.mix(PALE, MAIN, 0.3), canvas.y - 0.5, blur=1.5)
    canvas.paint(WHITE, noise(canvas.size, 2, 7)[::side] - 0.7, 0.8, blur=1.4)
    canvas.dot(ACCENT, -side * 0.5 * aspect, horizon + canvas.between(0.15, 0.7), 0.11, 0.6)
    canvas.box(canvas.mix(MAIN, PALE, 0.3), (-aspect - 0.1, aspect + 0.1), (-1.1, horizon))
    (_lighthouse if canvas.variant % 2 else _sailing_boat)(canvas, side * 0.35 * aspect, horizon - 0.12)
    for n in range(5):
        level, height = horizon - 0.13 - 0.07 * n - 0.02 * n * n, 0.008 + 0.007 * n
        sea = canvas.window((-aspect, aspect), (level - 0.35, level + 2 * height))
        swell = np.sin(sea.x * (22 - 3.6 * n) + canvas.between(0, 6)) + 0.6 * np.sin(sea.x * 5 + canvas.between(0, 6))
        sea.paint(canvas.mix(canvas.mix(MAIN, PALE, 0.2), DARK, 0.15 * n), level + height * swell - sea.y)
        sea.paint(WHITE, 0.4 * height * swell - np.abs(level + height * swell - sea.y), 0.7)
    for _ in range(3):
        x, y = -side * canvas.between(0, 0.6) * aspect, canvas.between(0.4, 0.8)
        canvas.line(DARK, [(x - 0.045, y + 0.018), (x, y), (x + 0.04, y + 0.025)], 0.004)


def _sailing_boat(canvas: Canvas, x: float, y: float) -> None:
    def drawn(*points: Point) -> list[Point]:
        return [(x + across * canvas.unit, y + up * canvas.unit) for across, up in points]

    canvas.polygon(WHITE, drawn((-0.01, 0.14), (-0.38, 0.15), (-0.24, 0.55), (-0.01, 0.98)))
    canvas.polygon(ACCENT, drawn((0.025, 0.12), (0.36, 0.12), (0.23, 0.48), (0.025, 0.86)))
    canvas.line(DARK, drawn((-0.39, 0.14), (0, 0.13), (0, 1.02)), 0.006)
    canvas.polygon(DARK, drawn((-0.4, 0.075), (0.44, 0.095), (0.3, -0.05), (-0.34, -0.05)))


def _lighthouse(canvas: Canvas, x: float, y: float) -> None:
    for n in range(5):
        low, high, foot, head = y + 0.16 + 0.13 * n, y + 0.292 + 0.13 * n, 0.11 - 0.009 * n, 0.101 - 0.009 * n
        canvas.polygon(
            ACCENT if n % 2 else WHITE, [(x - foot, low), (x + foot, low), (x + head, high), (x - head, high)]
        )
    canvas.polygon(DARK, [(x + 0.05, y + 0.16), (x + 0.11, y + 0.16), (x + 0.065, y + 0.81), (x + 0.03, y + 0.81)], 0.2)
    canvas.box(DARK, (x - 0.09, x + 0.09), (y + 0.81, y + 0.835))
    canvas.box(DARK, (x - 0.052, x + 0.052), (y + 0.83, y + 0.92))
    canvas.box(WHITE, (x - 0.036, x + 0.036), (y + 0.85, y + 0.91))
    canvas.polygon(DARK, [(x - 0.075, y + 0.92), (x + 0.075, y + 0.92), (x, y + 1)])
    rock = canvas.around(x, y, (0.7, 0.25))
    rock.paint(DARK, 0.2 - 0.9 * rock.x**2 + 0.015 * np.sin(23 * rock.x) + 0.008 * np.sin(51 * rock.x) - rock.y)


def _still_life(canvas: Canvas) -> None:
    unit, night = min(1.0, 1.2 * canvas.aspect), canvas.mix(DARK, BLACK, 0.8)
    green = canvas.mix(np.array([0.25, 0.31, 0.16]), MAIN, 0.15)
    canvas.fill(night)
    canvas.paint(canvas.mix(DARK, ACCENT, 0.2), 0.5 - length(canvas.x + 0.3, canvas.y - 0.2), 0.45, blur=1.5)
    for top, share in ((-0.68, 0.3), (-0.82, 0.12)):
        canvas.box(canvas.mix(night, ACCENT, share), (-canvas.aspect - 0.1, canvas.aspect + 0.1), (-1.1, top))
    vase = canvas.around(0, -0.48, 0.3)
    body = 0.14 + 0.085 * np.sin(9.5 * vase.y + 2.2) - np.abs(vase.x)
    vase.paint(canvas.mix(night, MAIN, 0.5), least(body, vase.y + 0.29))
    vase.paint(night, least(body, vase.y + 0.29), (0.35 + 3 * vase.x).clip(0, 0.9))
    vase.paint(PALE, 0.025 - length(vase.x + 0.1, (vase.y + 0.03) / 2), 0.7, blur=0.05)
    for turn in np.linspace(-0.5, math.pi + 0.5, 15).tolist():
        base = step((0, 0.12), turn, canvas.between(0.3, 0.48) * unit)
        leaf(canvas, green * canvas.between(0.5, 1.15), base, turn + canvas.between(-0.5, 0.5), 0.33 * unit, 0.42, 0.08)
    for n in range(19, -1, -1):  # from the dim edge of the bunch to its lit heart
        x, y = step((0, 0), 2.4 * n + canvas.variant, 0.135 * math.sqrt(n + 0.3))
        ink = canvas.mix((canvas.mix(PALE, WHITE, 0.5), ACCENT, MAIN)[(n + n // 4) % 3], night, 0.02 * n)
        if n > 11:
            floret(canvas, ink, night, x * unit, 0.17 + 1.05 * y, 0.085 * unit)
        else:
            rose(canvas, ink, canvas.mix(ink, night, 0.6), x * unit, 0.15 + y, canvas.between(0.15, 0.21) * unit)
    x = canvas.side() * 0.5 * unit
    leaf(canvas, green, (x, -0.75), math.pi * (x < 0), 0.26, 0.35)
    rose(canvas, ACCENT, canvas.mix(ACCENT, night, 0.6), x, -0.69, 0.1)


def _blossom(canvas: Canvas) -> None:
    aspect, side = canvas.aspect, canvas.side()
    canvas.dot(PALE, -side * 0.25 * aspect, 0.3, 0.5 * canvas.unit)
    start, buds = (side * aspect, canvas.between(-0.75, -0.4)), []
    end = (-side * 0.7 * aspect, canvas.between(0.3, 0.6))
    heading = math.atan2(end[1] - start[1], end[0] - start[0])

    def branch(point: Point, turn: float, size: float, radius: float, joints: int) -> list[Point]:
        points = [point]
        for n in range(joints):
            points.append(step(points[-1], turn + (-1) ** n * canvas.between(0.1, 0.45), size / joints))
        canvas.line(canvas.mix(DARK, BLACK, 0.4), points, radius, 0.004)
        return points

    for n, joint in enumerate(branch(start, heading, math.dist(start, end), 0.04, 7)[1:]):
        turn = heading + (-1) ** n * canvas.between(0.6, 1.0)
        buds += [joint, *branch(joint, turn, canvas.between(0.45, 0.7) - 0.05 * n, 0.017 - 0.0015 * n, 3)[1:]]
    for bud in buds[1:]:
        petals = canvas.mix(ACCENT, WHITE, canvas.between(0.1, 0.6))
        floret(canvas, petals, ACCENT, *step(bud, canvas.between(0, 6), 0.03), canvas.between(0.045, 0.075))
        canvas.dot(ACCENT, *step(bud, canvas.between(0, 6), 0.1), canvas.between(0.012, 0.022))
    seal(canvas, -side * (aspect - 0.2), -0.8)


SCENES = {
    "hills": _hills, "landscape": _landscape, "botanical": _botanical, "seascape": _seascape,
    "still life": _still_life, "blossom": _blossom,
}  # fmt: skip
