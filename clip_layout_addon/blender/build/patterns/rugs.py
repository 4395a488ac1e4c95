"""Rugs."""

import numpy as np

from .canvas import ACCENT, DARK, GROUND, MAIN, PALE, Canvas, fold, least, noise


def _diamonds(canvas: Canvas) -> None:
    x, y = canvas.cells(0.4)
    canvas.paint(1, 0.008 - np.abs(np.abs(x) + np.abs(y) - 0.2 + 0.003 * canvas.noise(20)), 0.6, 0.012)
    canvas.paint(1, 0.06 - np.abs(x) - np.abs(y), 0.7)
    canvas.paint(1, 0.07 - canvas.from_edge, 0.8)


def _medallion(canvas: Canvas) -> None:
    x, y = canvas.cells(0.1)
    rosette = 0.026 + 0.012 * np.cos(4 * np.arctan2(y, x)) - np.hypot(x, y)
    canvas.paint(1, rosette, 0.22)
    petals = np.hypot(canvas.x / canvas.aspect, canvas.y) * (1 + 0.08 * np.cos(12 * np.arctan2(canvas.y, canvas.x)))
    for ink, radius in ((1, 0.42), (3, 0.34), (2, 0.22), (0, 0.09)):
        canvas.paint(ink, radius - petals, 0.55)
    canvas.paint(1, 0.09 - np.abs(canvas.from_edge - 0.15), 0.7)
    canvas.paint(3, np.minimum(rosette, 0.06 - np.abs(canvas.from_edge - 0.15)), 0.9)
    canvas.paint(2, 0.012 - np.abs(np.abs(canvas.from_edge - 0.15) - 0.115), 0.8)
    canvas.paint(3, canvas.noise(40), 0.25, blur=2)


def _arcs(canvas: Canvas) -> None:
    x, y = canvas.cells(0.5)
    disc = np.minimum(0.21 - np.hypot(x, y), canvas.from_edge - 0.06)
    canvas.paint(1, 0.04 - canvas.from_edge, 0.8)
    canvas.paint(3, np.minimum(disc, y - 0.01))
    canvas.paint(1, np.minimum(np.minimum(disc, -y - 0.01), x - 0.01), 0.6)
    canvas.paint(2, np.minimum(np.minimum(disc, -y - 0.01), -x - 0.01), 0.35)


def _worn(canvas: Canvas) -> None:
    canvas.paint(3, noise(canvas.size, 3, 60), 0.9, blur=2)
    canvas.paint(1, noise(canvas.size, 60, 4, seed=1) + 0.5 * canvas.noise(3) - 0.6, 0.4, blur=2)
    canvas.paint(1, 0.05 - canvas.from_edge, 0.8)


def _lines(canvas: Canvas) -> None:
    canvas.paint(1, 0.008 - np.abs(canvas.cells(0.05)[1]), 0.4, 0.012)
    canvas.paint(1, 0.07 - canvas.from_edge, 0.8)


def _dots(canvas: Canvas) -> None:
    x, y = canvas.cells(0.34)
    canvas.paint(1, np.minimum(0.06 - np.hypot(x, y), canvas.from_edge - 0.1), 0.7)
    canvas.paint(2, np.minimum(0.04 - np.hypot(np.abs(x) - 0.17, np.abs(y) - 0.17), canvas.from_edge - 0.1), 0.8)
    canvas.paint(1, 0.06 - canvas.from_edge, 0.7)


def _kilim(canvas: Canvas) -> None:
    """Bands of stepped diamonds across the rug, with a toothed stripe between them."""
    along, across = (canvas.x, canvas.y) if canvas.aspect >= 1 else (canvas.y, canvas.x)
    half = max(canvas.aspect, 1)
    pitch = 2 * half / (2 * round(1.6 * half / canvas.unit) + 1)
    band, off = np.rint(along / pitch) + canvas.variant, np.abs(fold(along, pitch)) / pitch
    beside = np.abs(fold(across, 2 * canvas.unit / 5)) / (2 * canvas.unit / 5)
    diamond = (np.floor(off / 0.045) + np.floor(beside / 0.0625)) / 8
    for parity, (field, outer, inner) in enumerate(((MAIN, PALE, DARK), (GROUND, ACCENT, MAIN))):
        own = 0.5 - np.abs(band % 2 - parity)
        canvas.paint(field, least(own, 0.37 - off), 0.9)
        for ink, size in ((outer, 0.9), (inner, 0.55), (outer, 0.2)):
            canvas.paint(ink, least(own, size - diamond), 0.9)
    canvas.paint(DARK, off - 0.4, 0.85, blur=0.015)
    canvas.paint(PALE, off - 0.43 - 0.07 * np.abs(fold(across, 0.08)) / 0.04, blur=0.015)
    streaks = noise(canvas.size, 60, 4, seed=1)
    canvas.paint(GROUND, streaks if canvas.aspect >= 1 else streaks.T, 0.18, blur=3)


def _blocks(canvas: Canvas) -> None:
    """Fields of colour that overlap like dyes."""
    columns, rows = min(5, max(2, round(2.2 * canvas.aspect))), 3
    xs, ys = (np.linspace(-half, half, count + 1).tolist() for half, count in ((canvas.aspect, columns), (1, rows)))
    inks = (MAIN, PALE, GROUND, ACCENT, PALE, DARK, GROUND)
    for n in canvas.rng.permutation(columns * rows).tolist():
        column, row = divmod(n, rows)
        x, y = (
            (ends[m] - canvas.between(0.01, 0.18), ends[m + 1] + canvas.between(0.01, 0.18))
            for ends, m in ((xs, column), (ys, row))
        )
        canvas.box(inks[(n + canvas.variant) % len(inks)], x, y, 0.8)


def _border(canvas: Canvas) -> None:
    unit, (band, line) = canvas.unit, ((MAIN, DARK), (DARK, ACCENT))[canvas.variant % 2]
    canvas.paint(PALE, noise(canvas.size, 3, 60), 0.35, blur=3)
    canvas.paint(band, 0.06 * unit - np.abs(canvas.from_edge - 0.13 * unit), 0.9)
    canvas.paint(line, 0.009 * unit - np.abs(canvas.from_edge - 0.25 * unit), 0.9)


RUGS = {
    "diamonds": _diamonds, "medallion": _medallion, "arcs": _arcs, "worn": _worn, "lines": _lines, "dots": _dots,
    "kilim": _kilim, "blocks": _blocks, "border": _border,
}  # fmt: skip
