"""Line drawings, cut paper, maps and posters with lettering. No two variants look alike."""

import math

import numpy as np

from ....domain.room import Point
from .canvas import ACCENT, DARK, GROUND, MAIN, PALE, Canvas, Ink, fold, least, length
from .figures import WHITE, floret, leaf, scattered, step

# The strokes of each letter, as points on a grid that is 4 wide and 6 high.
LETTERS = {
    "A": "00 26 40, 12 32", "E": "46 06 00 40, 03 33", "F": "46 06 00, 03 33", "I": "20 26", "L": "06 00 40",
    "J": "36 31 20 10 01", "M": "00 06 22 46 40", "N": "00 06 40 46", "O": "10 01 05 16 36 45 41 30 10",
    "R": "00 06 36 45 44 33 03, 23 40", "S": "01 10 30 41 42 04 05 16 36 45", "T": "06 46, 20 26", "V": "06 20 46",
    "Z": "06 46 00 40",
}  # fmt: skip
TITLES = ("JAZZ", "FORM", "FLORA", "SOL", "MARE", "FILM", "ARTE", "SALON", "RIVIERA", "TERRA", "FIESTA", "ATELIER")
# A face in profile, from the brow to the nape.
PROFILE = (
    (0.3, 0.72), (0, 0.76), (-0.24, 0.56), (-0.3, 0.32), (-0.27, 0.22), (-0.46, -0.02), (-0.4, -0.08), (-0.29, -0.09),
    (-0.36, -0.2), (-0.24, -0.23), (-0.34, -0.28), (-0.25, -0.35), (-0.3, -0.48), (-0.12, -0.52), (0.1, -0.4),
    (0.1, -0.66), (-0.1, -0.84),
)  # fmt: skip


def _smoothed(points: np.ndarray) -> list[Point]:
    """With its corners cut."""
    cut = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
    return [(x, y) for x, y in np.concatenate([points[:1], cut.reshape(-1, 2), points[-1:]]).tolist()]


def _face(canvas: Canvas, pen: float) -> None:
    scale = np.array([canvas.side() * canvas.between(0.9, 1.15), 1]) * min(1, 1.4 * canvas.aspect)
    canvas.line(DARK, _smoothed((np.array(PROFILE) + canvas.rng.normal(0, 0.01, (len(PROFILE), 2))) * scale), pen)
    for feature in (((-0.2, 0.2), (-0.1, 0.13), (0.02, 0.2)), ((-0.23, 0.32), (-0.1, 0.37), (0.06, 0.3))):
        canvas.line(DARK, _smoothed(np.array(feature) * scale), pen)
    for n in range(int(canvas.rng.integers(4, 9))):  # leaves for hair
        x, y = (np.array(step((0.1, 0.25), 1.7 - 0.4 * n, 0.3)) * scale).tolist()
        turn = math.pi / 2 - np.sign(scale[0]) * (0.42 * n + canvas.between(-0.2, 0.2))
        leaf(canvas, canvas.mix(DARK, MAIN, canvas.between(0, 1)), (x, y), turn, 0.36 * scale[1], 0.35, 0.06)


def _vases(canvas: Canvas, pen: float) -> None:
    count = max(1, min(4, round(2.4 * canvas.aspect)))
    room = 0.8 * canvas.aspect / count
    for n in range(count):
        x, heights = (2 * n + 1 - count) * room, np.linspace(-0.72, canvas.between(-0.3, 0.1), 5)
        radii = min(room, 0.35) * canvas.rng.uniform((0.3, 0.7, 0.5, 0.1, 0.2), (0.6, 1.1, 1, 0.35, 0.5))
        left, right = (_smoothed(np.column_stack([x + side * radii, heights])) for side in (-1, 1))
        canvas.line(DARK, [*left, *right[::-1], left[0]], pen)
        for _ in range(2):
            turn, mouth = math.pi / 2 + canvas.between(-0.4, 0.4), (x, float(heights[-1]))
            tip = step(mouth, turn, canvas.between(0.35, 0.7))
            canvas.line(DARK, [mouth, tip], 0.6 * pen)
            leaf(canvas, DARK, step(mouth, turn, 0.16), turn + 0.7 * canvas.side(), 0.2, 0.3)
            floret(canvas, ACCENT, DARK, *tip, 0.09)


def _contours(canvas: Canvas, pen: float) -> None:
    """Like the rings of a tree."""
    far, angle = canvas.polar()
    wobble = sum(np.sin(n * angle + canvas.between(0, 7)) * canvas.between(0.05, 0.2) / n for n in (1, 2, 3, 5))
    rings, pitch = far * (1 + wobble * (0.4 + far)), canvas.between(0.06, 0.1)
    canvas.paint(
        DARK, least(0.8 * pen - np.abs(fold(rings, pitch)), pitch * (0.75 * canvas.unit // pitch + 0.5) - rings)
    )


def _line_drawing(canvas: Canvas) -> None:
    for ink in canvas.rng.permutation([MAIN, ACCENT, PALE])[: canvas.rng.integers(1, 3)].tolist():
        x, y = canvas.between(-0.35, 0.35) * canvas.aspect, canvas.between(-0.4, 0.4)
        canvas.dot(ink, x, y, canvas.between(0.25, 0.45) * canvas.unit, 0.55)
    (_face, _vases, _contours)[canvas.variant % 3](canvas, 0.013)


def _cut_paper(canvas: Canvas) -> None:
    """Fronds on patches of colour."""
    columns, rows = max(1, round(canvas.aspect * (rows := int(canvas.rng.integers(1, 4))))), rows
    wide, high = (canvas.aspect - 0.06) / columns, 0.94 / rows
    for n in range(columns * rows):
        x, y = (2 * (n % columns) + 1 - columns) * wide, (2 * (n // columns) + 1 - rows) * high
        back, front = canvas.rng.permutation([(MAIN, ACCENT, DARK)[(n + canvas.variant) % 3], (GROUND, PALE)[n % 2]])
        canvas.box(int(back), (x - wide + 0.02, x + wide - 0.02), (y - high + 0.02, y + high - 0.02))
        patch = canvas.around(x, y, (wide, high))
        u, v = patch.x / wide, patch.y / high
        u = u + canvas.between(-0.2, 0.2) * np.sin(2.5 * v)
        fingers = np.sin((v - 0.7 * np.abs(u)) * canvas.between(11, 18) + 1.5 * np.sign(u))
        frond = least(0.82 - length(u, v) + 0.05 * fingers, np.maximum(0.09 - np.abs(u), 0.08 * (fingers + 0.25)))
        patch.paint(int(front), frond * min(wide, high))


def _lettering(canvas: Canvas, ink: Ink) -> None:
    """A title and two lines of small print, on a band along the foot."""
    title = TITLES[canvas.rng.integers(len(TITLES))]
    canvas.paint(GROUND, np.maximum(-0.5 - canvas.y, 0.09 - canvas.from_edge))
    unit = min(0.034, 1.6 * canvas.aspect / (6 * len(title)))
    for n, letter in enumerate(title):
        left = (6 * n + 1 - 3 * len(title)) * unit
        for stroke in LETTERS[letter].split(","):
            canvas.line(ink, [(left + int(p[0]) * unit, -0.79 + int(p[1]) * unit) for p in stroke.split()], 0.5 * unit)
    for y, half in ((-0.865, 0.55), (-0.91, 0.35)):
        words = canvas.window((-half * canvas.unit, half * canvas.unit), (y, y))
        gaps = 0.02 * (np.sin(47 * words.x + y * 99) + np.sin(29 * words.x) + 1.1)
        words.paint(ink, least(0.009 - np.abs(words.y - y), gaps), 0.7)


def _tiles(canvas: Canvas) -> None:
    """Quarter circles and triangles on a grid."""
    columns = max(2, round(canvas.aspect * canvas.between(3, 5)))
    side = (2 * canvas.aspect - 0.18) / columns
    for n in range(columns * math.ceil(1.5 / side)):
        x, y = (n % columns + 0.5) * side - canvas.aspect + 0.09, (n // columns + 0.5) * side - 0.5
        back, front = canvas.rng.permutation(5)[:2].tolist()
        patch = canvas.around(x, y, side / 2, int(canvas.rng.integers(4)) * math.pi / 2)
        patch.paint(back, square := side / 2 - np.maximum(np.abs(patch.x), np.abs(patch.y)))
        quarter = side - length(patch.x + side / 2, patch.y + side / 2)
        patch.paint(front, least(square, quarter if canvas.rng.random() < 0.7 else patch.x + patch.y))


def _flowers(canvas: Canvas) -> None:
    back, petals, heart = canvas.rng.permutation([MAIN, GROUND, ACCENT]).tolist()
    canvas.fill(back)
    for x, y in scattered(canvas, max(1, round(2.6 * canvas.aspect)), 3, 0.15):
        canvas.line(DARK, [(x + canvas.between(-0.1, 0.1), -0.6), (x, 0.7 * y + 0.22)], 0.008)
        floret(canvas, petals, heart, x, 0.7 * y + 0.22, canvas.between(0.15, 0.26))


def _poster(canvas: Canvas) -> None:
    (_tiles, _flowers)[canvas.variant % 2](canvas)
    _lettering(canvas, DARK)


def _map(canvas: Canvas) -> None:
    """A town on a river, with its streets at another angle on each bank."""
    land, street = ((canvas.mix(PALE, DARK, 0.3), WHITE), (GROUND, DARK), (DARK, PALE))[canvas.variant % 3]
    canvas.fill(land)
    bank = canvas.ridge(canvas.between(-0.4, 0.4), 0.3) + canvas.between(-0.7, 0.7) * canvas.x
    for side in (-1, 1):
        turn, pitch = canvas.between(0, 1.5), canvas.between(0.1, 0.16)
        u, v = (math.cos(a) * canvas.x + math.sin(a) * canvas.y for a in (turn, turn + math.pi / 2))
        u, v = u + 0.03 * np.sin(9 * u + 2 * v), v + 0.04 * np.sin(7 * v + 3 * u)
        lanes = 0.005 - np.minimum(np.abs(fold(u, pitch)), np.abs(fold(v, 1.4 * pitch)))
        canvas.paint(street, least(np.maximum(lanes, 0.014 - np.abs(fold(u + 0.6 * v, 0.9))), side * bank))
    for x, y in scattered(canvas, 2, 2, 0.3):
        canvas.box(ACCENT, (x, x + canvas.between(0.08, 0.22)), (y, y + canvas.between(0.08, 0.2)), 0.75)
    canvas.paint(MAIN, 0.075 - np.abs(bank))
    canvas.paint(GROUND, 0.06 - canvas.from_edge)


POSTERS = {"line drawing": _line_drawing, "cut paper": _cut_paper, "poster": _poster, "map": _map}
