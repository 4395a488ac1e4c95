"""Woods, as a plane that is cut through a trunk's rings, and the floors that are laid from them."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage
from texture_sheet import MM, Sheet, Surface, ramp


@dataclass(frozen=True)
class Species:
    ring: float  # a year's growth
    rings: float  # how strongly each of these shows, in shade
    pores: float
    streaks: float
    boards: float
    width: float = 0.15  # of a board
    quartered: float = 0.35  # the share of boards with straight grain
    wander: float = 1.0
    ripple: float = 0.0
    knots: int = 0


SPECIES = {
    "oak": Species(5 * MM, 0.085, 0.085, 0.04, 0.05),
    "ash": Species(8 * MM, 0.11, 0.045, 0.03, 0.035, width=0.2, quartered=0.15),
    "birch": Species(6 * MM, 0.045, 0.015, 0.035, 0.025, width=0.3, quartered=0, wander=2, ripple=0.008),
    "pine": Species(9 * MM, 0.15, 0.02, 0.04, 0.06, width=0.12, knots=26),
    "teak": Species(7 * MM, 0.08, 0.08, 0.12, 0.07, width=0.12, quartered=0.6),
    "walnut": Species(7 * MM, 0.13, 0.07, 0.17, 0.09, width=0.2, quartered=0.2, wander=1.8, ripple=0.02),
    "cherrywood": Species(6 * MM, 0.095, 0.03, 0.07, 0.06, width=0.2, quartered=0.1, wander=1.4),
    "mahogany": Species(14 * MM, 0.08, 0.1, 0.19, 0.04, width=0.3, quartered=1, ripple=0.025),
    "ebony": Species(4 * MM, 0.17, 0.13, 0.2, 0.05, quartered=0.8),
}
FLOOR_OAK = replace(SPECIES["oak"], ring=7 * MM, pores=0.05, streaks=0.05, boards=0, width=0.14)
LONGEST_RADIUS = 1.0


def _rings(sheet: Sheet, radius: np.ndarray, width: float) -> np.ndarray:
    """Unit darkness, which rises through a year and drops at its end."""
    step = 0.1 * MM
    ends = (width * sheet.rng.lognormal(0, 0.4, round(2 * LONGEST_RADIUS / width))).cumsum()
    years = np.interp(np.arange(0, LONGEST_RADIUS, step), ends, np.arange(len(ends)))
    late = (years % 1) ** 2.5 * sheet.rng.uniform(0.5, 1.3, len(ends))[years.astype(int)]
    late = ndimage.gaussian_filter1d(late, 0.3 * sheet.pitch[1] / step)
    return ((late - late.mean()) / late.std())[(radius / step).astype(int) % len(late)]


def wood(sheet: Sheet, species: Species) -> Surface:
    board = (sheet.v / species.width).astype(int)
    beside = sheet.v % species.width - species.width / 2 + 0.035 * sheet.each(board)
    beside += 0.16 * (sheet.each(board) < 2 * species.quartered - 1)

    def drifting(length: float, breadth: float) -> np.ndarray:
        """Noise that breaks off at each board's edge."""
        return sheet.at(sheet.noise(length, breadth, 4), sheet.u + 9 * sheet.each(board), sheet.v)

    depth = 0.075 + 0.022 * np.sin(math.tau * sheet.u / sheet.size[0] + 9 * sheet.each(board))
    radius = np.hypot(beside + 0.004 * species.wander * drifting(0.6, 0.3), depth) + 0.2 + 0.15 * sheet.each(board)
    radius += species.wander * (1.1 * MM * drifting(0.3, 0.05) + 0.22 * MM * sheet.noise(0.03, 0.004))
    knots = np.zeros(sheet.shape)
    for u, v, size in sheet.rng.uniform((0, 0, 0.005), (*sheet.size, 0.013), (species.knots, 3)):
        along, across = (
            (x + span / 2) % span - span / 2 for x, span in zip((sheet.u - u, sheet.v - v), sheet.size, strict=True)
        )
        radius += 1.3 * size * np.exp(-np.hypot(along / 3, across) / (1.6 * size))
        knots += ramp(np.hypot(along / 1.35, across), 1.25 * size, 0.7 * size)
    late = _rings(sheet, radius, species.ring)
    pores = (sheet.noise(0.016, 0.6 * MM) + 0.45 * late - 0.2).clip(0) * 1.5
    streaks = 0.75 * _rings(sheet, radius, 5 * species.ring) + 0.7 * drifting(0.7, 0.025)
    shade = species.boards * sheet.each(board) - species.rings * late - species.pores * pores - 1.1 * knots
    shade += species.ripple * sheet.noise(0.014, 0.08) - species.streaks * streaks
    return Surface(
        shade,
        -(0.8 * species.pores * pores + 0.2 * species.rings * late) * MM,
        0.03 * pores + 0.012 * late,
        warmth=0.25 * (knots > 0.4),
    )


def burl(sheet: Sheet) -> Surface:
    u, v = (0.006 * sheet.noise(0.03) for _ in "uv")
    ids, middle, _ = sheet.cells(0.022, 0.022, u, v)
    eyes = ramp(middle, 0.22, 0.06) * (sheet.each(ids) + 0.7 * sheet.noise(0.12) > 0.1)
    swirl = _rings(sheet, 0.3 + 0.011 * sheet.noise(0.07, fall=3.6) + 0.004 * middle, 5 * MM)
    shade = 0.21 * sheet.noise(0.05, fall=2) - 0.12 * swirl - 0.95 * eyes
    return Surface(shade, -0.02 * MM * eyes, 0.06 * eyes)


def reclaimed(sheet: Sheet) -> Surface:
    surface = wood(sheet, Species(7 * MM, 0.13, 0.12, 0.12, 0.22, knots=14, wander=1.4))
    ids, _, across = sheet.courses(sheet.size[0], 0.15, 0)
    cracks = np.maximum(ramp(sheet.noise(0.3, 0.003), 2.3, 3), ramp(np.abs(across), 0.072, 0.0745))
    shade = surface.shade - 1.1 * cracks + 0.09 * sheet.noise(0.2, 0.06, 2)
    height = 2.5 * surface.height - 1.2 * MM * cracks
    return Surface(shade, height, 2 * surface.roughness, warmth=0.09 * sheet.each(ids))


def bamboo(sheet: Sheet) -> Surface:
    strip, length = (sheet.v / 0.02).astype(int), 0.3
    from_node = np.abs((sheet.u + sheet.each(strip) + 1.5 * MM * sheet.noise(0.1, 0.004)) % length - length / 2)
    fibres, node = sheet.noise(0.15, 0.8 * MM), np.exp(-((from_node / 0.005) ** 2))
    shade = 0.11 * sheet.each(strip) + 0.045 * fibres - 0.3 * node + 0.07 * np.exp(-from_node / 0.03)
    return Surface(shade, 0.03 * MM * fibres, 0.06 * node + 0.015 * fibres)


def _laid(sheet: Sheet, ids: np.ndarray, along: np.ndarray, across: np.ndarray, joint: np.ndarray) -> Surface:
    """Boards, each cut from another place of a stock of oak."""
    stock = Sheet((2.8, 20 * FLOOR_OAK.width), (700, 1200), seed=1)
    oak = wood(stock, FLOOR_OAK)
    place = along + 9 * sheet.each(ids), across + FLOOR_OAK.width * np.floor(10 * sheet.each(ids))
    shade = stock.at(oak.shade, *place) + 0.21 * sheet.each(ids) - 1.3 * joint
    height = 0.5 * stock.at(oak.height, *place) - 0.6 * MM * joint
    return Surface(shade, height, 0.035 * sheet.each(ids) + 0.2 * joint)


def floorboards(sheet: Sheet) -> Surface:
    width, length = FLOOR_OAK.width, sheet.size[0] / 3
    row = (sheet.v / width).astype(int)
    ids, along, across = sheet.courses(length, width, 0.382 + 0.13 * sheet.each(row) / row.clip(1))
    joint = np.maximum(across < sheet.pitch[1] - width / 2, 0.75 * (along < sheet.pitch[0] - length / 2))
    return _laid(sheet, ids, along, across + width / 2, joint)


def parquet(sheet: Sheet, cells: int = 36, length: int = 6) -> Surface:
    """Herringbone along the axes, of blocks that are `length` cells long."""
    cell = sheet.size[0] / cells
    row, column, u, v = (sheet.v // cell).astype(int), (sheet.u // cell).astype(int), sheet.u % cell, sheet.v % cell
    step = (column - row) % (2 * length)
    level = step < length
    ids = np.where(level, row * cells + (column - step) % cells, (row + step + 1 - 2 * length) % cells * cells + column)
    along = np.where(level, step * cell + u, (2 * length - 1 - step) * cell + v)
    across = np.where(level, v, u)
    return _laid(sheet, ids, along, across + 0.02, 0.85 * (np.minimum(along, across) < sheet.pitch[0]))
