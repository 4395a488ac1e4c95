"""Stone, masonry and metal."""

import numpy as np
from texture_sheet import MM, Sheet, Surface, ramp


def marble(sheet: Sheet) -> Surface:
    veins = np.zeros(sheet.shape)
    u, v = (0.04 * sheet.noise(0.4, fall=2.25) for _ in "uv")
    for spacing, width, strength in ((0.55, 4 * MM, 0.9), (0.2, 2 * MM, 0.45)):
        # Long cells that are sheared by a whole sheet run on the slant and still wrap round.
        ids, _, _ = sheet.cells(spacing, 2.6 * spacing, u - sheet.v, v)
        borders = ((ids != np.roll(ids, 1, 0)) | (ids != np.roll(ids, 1, 1))).astype(float)
        fine, broad, haze = (
            sheet.blurred(borders, by) * by / sheet.pitch[0] for by in np.array([0.45, 1.6, 6]) * width
        )
        swell = ramp(sheet.noise(0.2, fall=2), -0.3, 1.6)
        vein = 1.3 * fine + swell * ramp(broad, 0.1, 0.5) * 0.7 + 0.14 * haze * swell
        veins = np.maximum(veins, strength * vein.clip(max=1) * ramp(sheet.noise(0.5), -1, 1))
    clouds = sheet.at(sheet.noise(0.12, 0.3, 1.9), sheet.u + u - sheet.v, sheet.v + v)
    return Surface(0.028 * clouds, np.zeros(sheet.shape), 0.1 * veins, veins)


def travertine(sheet: Sheet) -> Surface:
    u, v = sheet.u, sheet.v + 0.005 * sheet.noise(0.4, 0.2)
    beds = sheet.at(sheet.noise(1.5, 0.04, 1.7), u, v)
    pits = ramp(sheet.at(sheet.noise(0.014, 0.003, 2.5), u, v) - 0.5 * beds, 1.8, 2.7)
    shade = 0.075 * beds + 0.022 * sheet.noise(0.04, 0.01, 2) - 0.5 * pits
    return Surface(shade, -0.7 * MM * pits, 0.3 * pits - 0.02 * beds)


def terrazzo(sheet: Sheet) -> Surface:
    shade, chips, warmth = np.zeros((3, *sheet.shape))
    for size, gap in ((0.01, 0.26), (0.034, 0.21)):
        ids, _, edge = sheet.cells(size, size)
        chip = ramp((edge - gap - 0.13 * sheet.each(ids)) * size, -0.5 * MM, 0.5 * MM)
        stones = np.array([(-1.7, 0), (-0.7, 0), (0.7, 0), (0.7, 0), (-0.45, 0.5), (0.1, 0.22), (0, 0)])
        tone, hue = stones[sheet.rng.integers(len(stones), size=ids.max() + 1)].T
        shade, warmth = shade + chip * (tone[ids] - shade), np.where(chip > 0.5, hue[ids], warmth)
        chips = np.maximum(chips, chip)
    return Surface(shade, 0.015 * MM * chips, -0.1 * chips, chips > 0.5, warmth)


def granite(sheet: Sheet) -> Surface:
    ids, _, _ = sheet.cells(0.005, 0.005, *(1.2 * MM * sheet.noise(0.005) for _ in "uv"))
    mineral = np.digitize(sheet.each(ids) + 0.25 * sheet.noise(0.02), (-0.65, 0, 0.7))
    shade = sheet.blurred(np.array([-1.2, -0.25, 0.15, 0.65])[mineral], 0.5 * MM)
    return Surface(shade, 0.015 * MM * shade, -0.05 * shade)


def concrete(sheet: Sheet) -> Surface:
    clouds, sand = sheet.noise(0.4, fall=1.7), sheet.noise(0.004)
    holes = ramp(sheet.noise(0.009, fall=4) + 0.35 * sheet.noise(0.25), 2.7, 3.4)
    shade = 0.085 * clouds + 0.013 * sheet.noise(0.04, 0.6, 2) + 0.02 * sand - 0.8 * holes
    return Surface(shade, (0.06 * sand - 1.5 * holes + 0.2 * clouds) * MM, -0.05 * clouds)


def plaster(sheet: Sheet) -> Surface:
    """Overlapping strokes of a trowel."""
    strokes = np.zeros(sheet.shape)
    for size in ((0.3, 0.14), (0.12, 0.2)):
        ids, _, edge = sheet.cells(*size, *(0.035 * sheet.noise(0.2, fall=2.6) for _ in "uv"))
        strokes += sheet.each(ids) * ramp(edge, -0.1, 0.25)
    clouds = sheet.noise(0.25, fall=1.9)
    height = (0.5 * strokes + 0.3 * sheet.noise(0.05, fall=2.4)) * MM
    return Surface(0.03 * strokes + 0.025 * clouds, height, -0.04 * strokes)


def _inside(along: np.ndarray, across: np.ndarray, length: float, height: float) -> np.ndarray:
    """How far a pixel of a block is from the middle of the nearest joint."""
    return np.minimum(length / 2 - np.abs(along), height / 2 - np.abs(across))


def brick(sheet: Sheet) -> Surface:
    ids, along, across = sheet.courses(0.225, 0.075, 0.5)
    inside = _inside(along, across, 0.225, 0.075) + (0.8 * sheet.noise(0.02, fall=2) + sheet.each(ids)) * MM
    face, grit = ramp(inside, 3 * MM, 6 * MM), sheet.noise(0.012, 0.008, 2)
    shade = face * (0.24 * sheet.each(ids) + 0.14 * sheet.each(ids) + 0.09 * sheet.noise(0.06, 0.04)) + 0.06 * grit
    shade -= 0.9 * face * (1 - face)
    height = ramp(inside, 2 * MM, 9 * MM) * (3.5 + sheet.each(ids)) * MM + 0.28 * MM * grit
    return Surface(shade, height, 0.06 - 0.08 * face, face < 0.4, 0.1 * sheet.each(ids) * face)


def stonework(sheet: Sheet) -> Surface:
    u, v = (0.006 * sheet.noise(0.12, fall=2.6) for _ in "uv")
    ids, _, edge = sheet.cells(0.33, 0.17, u, v, power=4, jitter=0.36)
    edge = sheet.blurred(edge, 0.005)
    face, cleft = ramp(edge, 0.025, 0.05), sheet.at(sheet.noise(0.09, 0.05, 2), sheet.u + sheet.each(ids), sheet.v)
    shade = face * (0.3 * sheet.each(ids) + 0.11 * cleft) - 0.55 * np.exp(-(((edge - 0.03) / 0.022) ** 2))
    height = ramp(edge, 0.01, 0.14) * (10 + 1.7 * cleft) * MM
    return Surface(shade, height, 0.05 - 0.07 * face, face < 0.4, 0.1 * sheet.each(ids) * face)


def tiles(sheet: Sheet) -> Surface:
    """Glazed by hand, so that each catches the light in its own way."""
    ids, along, across = sheet.courses(0.1, 0.1, 0)
    inside = _inside(along, across, 0.1, 0.1)
    face = inside > 2 * MM
    shade = face * (0.1 * sheet.each(ids) + 0.025 * sheet.noise(0.05, fall=4))
    tilt = 0.016 * (along * sheet.each(ids) + across * sheet.each(ids)) + 0.14 * MM * sheet.noise(0.045, fall=5)
    return Surface(shade, ramp(inside, 0, 5 * MM) * (1.2 * MM + tilt), 0.6 * ~face, ~face)


def clay_tiles(sheet: Sheet) -> Surface:
    ids, along, across = sheet.courses(0.2, 0.2, 0)
    inside = _inside(along, across, 0.2, 0.2) + 0.6 * MM * sheet.noise(0.06)
    face = ramp(inside, 2.5 * MM, 5 * MM)
    firing = sheet.at(sheet.noise(0.12, fall=1.9), sheet.u + sheet.each(ids), sheet.v)
    shade = face * (0.19 * sheet.each(ids) + 0.08 * firing - 0.1 * np.exp(-inside / 0.02))
    height = ramp(inside, 1 * MM, 9 * MM) * (2 + 0.2 * firing) * MM
    return Surface(shade, height, 0.25 * (1 - face) + 0.04 * firing, 1 - face, 0.07 * sheet.each(ids) * face)


def brushed(sheet: Sheet) -> Surface:
    lines = sheet.noise(0.12, 1 * MM, 2)
    return Surface(0.03 * lines, 0.012 * MM * lines, 0.04 * lines + 0.015 * sheet.noise(0.3, 0.02))


def patina(sheet: Sheet) -> Surface:
    tarnish = sheet.noise(0.06, fall=1.7)
    spots = ramp(sheet.noise(0.005) + 0.6 * tarnish, 1.6, 3)
    return Surface(-0.14 * tarnish - 0.35 * spots, 0.08 * MM * sheet.noise(0.02), 0.06 * tarnish + 0.15 * spots)


def cast(sheet: Sheet) -> Surface:
    sand, scale = sheet.noise(0.003), sheet.noise(0.05, fall=2)
    return Surface(0.07 * scale + 0.04 * sand, (0.03 * sand + 0.06 * sheet.noise(0.02)) * MM, 0.035 * scale)


def rust(sheet: Sheet) -> Surface:
    bloom, flakes = sheet.noise(0.12, fall=1.5) + 0.5 * sheet.noise(0.04, 0.4), sheet.noise(0.005, fall=2)
    rusty = ramp(bloom, -1.8, 0.8)
    shade = 0.55 * rusty + 0.08 * bloom + 0.09 * flakes
    return Surface(shade, (0.3 * rusty + 0.12 * flakes * rusty) * MM, 0.25 * rusty, warmth=0.42 * rusty)
