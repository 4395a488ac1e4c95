"""Weaves, cloths and hides."""

import math

import numpy as np
from texture_sheet import MM, Sheet, Surface, ramp


def _strand(place: np.ndarray, pitch: float, width: float) -> np.ndarray:
    """The round section of parallel strands: 1 on their crowns, and 0 between them."""
    return np.sqrt((1 - ((place % pitch - pitch / 2) / (width / 2)) ** 2).clip(0))


def cane(sheet: Sheet, pitch: float = 0.016) -> Surface:
    """Pairs of strands each way and one on each diagonal, which leave eight-sided holes."""
    u, v = (place + 0.2 * MM * sheet.noise(0.04) for place in (sheet.u, sheet.v))
    places = [(u + side * 1.7 * MM, 3.3, 0) for side in (-1, 1)] + [(v + side * 1.7 * MM, 3.3, 1) for side in (-1, 1)]
    places += [(u + side * v, 3.4, 2) for side in (-1, 1)]
    height, shade = np.zeros(sheet.shape), np.full(sheet.shape, -1.9)
    for place, width, layer in places:
        section = _strand(place, pitch, width * MM)
        ids = (place // pitch).astype(int) % round(sheet.size[0] / pitch)
        cover = ramp(section, 0, 0.5)
        shade += cover * (0.07 * sheet.each(ids) + 0.08 * layer + 0.3 * (section - 1) - shade)
        height += cover * ((0.3 * layer + 0.6 * section) * MM - height)
    return Surface(shade, height, 0.3 * (shade < -1))


def _wickerwork(sheet: Sheet, stake: float, strand: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Strands along u that pass over and under stakes. Each one's row, its section, and how far it stands out."""
    v = (sheet.v + 0.1 * strand * sheet.noise(4 * stake, 4 * strand)) % sheet.size[1]
    row = (v // strand).astype(int)
    return row, _strand(v, strand, 1.04 * strand), 0.5 + 0.5 * np.cos(math.pi * (sheet.u / stake + row))


def rattan(sheet: Sheet) -> Surface:
    row, section, out = _wickerwork(sheet, 0.024, 0.006)
    shade = 0.6 * section + 0.85 * np.sqrt(out) + 0.1 * sheet.each(row) + 0.06 * sheet.noise(0.06, 0.004)
    return Surface(shade, (1.3 * section + 3.5 * out) * MM, -0.12 * out * section)


def jute(sheet: Sheet) -> Surface:
    row, section, out = _wickerwork(sheet, 0.01, 0.0075)
    fibres = sheet.at(sheet.noise(0.008, 0.8 * MM), sheet.u, sheet.v + sheet.u)  # on the slant, as the yarn is twisted
    shade = 0.5 * section * (0.4 + out) + 0.07 * sheet.each(row) + 0.1 * sheet.noise(0.07, 0.006) + 0.09 * fibres
    return Surface(shade, (1.8 * section * (0.3 + out) + 0.12 * fibres) * MM, 0.02 * fibres)


def _threads(sheet: Sheet, length: float, thickness: float) -> np.ndarray:
    """Warp and weft, with slubs of that length."""
    warp, weft = sheet.noise(thickness, length), sheet.noise(length, thickness)
    return 0.6 * (warp + weft) + 0.5 * ((warp - 1.2).clip(0) + (weft - 1.2).clip(0))


def cotton(sheet: Sheet) -> Surface:
    threads = _threads(sheet, 0.007, 0.8 * MM)
    return Surface(0.05 * threads, (0.06 * threads + 0.15 * sheet.noise(0.04, fall=4)) * MM, 0.015 * threads)


def linen(sheet: Sheet) -> Surface:
    threads = _threads(sheet, 0.025, 1.1 * MM)
    creases = np.abs(sheet.noise(0.06, 0.16, 4)) + np.abs(sheet.noise(0.16, 0.07, 4))
    return Surface(0.1 * threads, (0.1 * threads - 0.55 * creases) * MM, 0.015 * threads)


def nap(sheet: Sheet) -> Surface:
    """A short pile, which is lighter where a hand has brushed it the other way."""
    lie = sheet.at(sheet.noise(0.07, 0.13, 2.2), sheet.u + 0.015 * sheet.noise(0.1), sheet.v)
    shade = 0.1 * lie + 0.025 * sheet.noise(0.003)
    return Surface(shade, 1.1 * MM * sheet.noise(0.08, fall=4), -0.03 * lie)


def boucle(sheet: Sheet) -> Surface:
    height = np.zeros(sheet.shape)
    for size in (0.007, 0.009):
        ids, middle, _ = sheet.cells(size, size, *(0.9 * MM * sheet.noise(0.005) for _ in "uv"))
        height = np.maximum(height, np.exp(-(((middle - 0.24) / 0.24) ** 2)) * (0.75 + 0.25 * sheet.each(ids)))
    return Surface(0.42 * height, 1.7 * MM * height, -0.05 * height)


def wool(sheet: Sheet) -> Surface:
    """A twill of heathered yarn."""
    twill = np.sin(math.tau * (sheet.u + sheet.v + 0.5 * MM * sheet.noise(0.006)) / 0.006)
    heather = sheet.noise(0.005, 0.0015, 2) + sheet.noise(0.0015, 0.005, 2)
    return Surface(0.08 * heather + 0.06 * twill, (0.2 * twill + 0.1 * heather) * MM, 0.01 * heather)


def pile(sheet: Sheet) -> Surface:
    """Tufts that lean together in clumps, and lie this way and that where they have been walked on."""
    ids, middle, _ = sheet.cells(0.012, 0.012, *(1.5 * MM * sheet.noise(0.008) for _ in "uv"))
    tufts, clumps = np.exp(-((middle / 0.45) ** 2)) * (0.8 + 0.2 * sheet.each(ids)), sheet.noise(0.03)
    return Surface(0.25 * tufts + 0.05 * clumps, (3 * tufts + 1.6 * clumps) * MM, -0.02 * tufts)


def corduroy(sheet: Sheet) -> Surface:
    wale, pile = _strand(sheet.u + 0.15 * MM * sheet.noise(0.05), 0.008, 0.0074), sheet.noise(0.002)
    shade = 0.65 * wale + 0.04 * pile + 0.035 * sheet.noise(0.012, 0.05)
    return Surface(shade, (1.4 * wale + 0.04 * pile) * MM, -0.06 * wale)


def sheepskin(sheet: Sheet) -> Surface:
    """Hairs are noise that is combed along the lie of each lock."""
    _, middle, _ = sheet.cells(0.028, 0.036, *(0.005 * sheet.noise(0.03) for _ in "uv"))
    heading, roots = 1.2 + 1.0 * sheet.noise(0.045, fall=4), sheet.noise(0.002) + 1.6 * (0.4 - middle)
    u, v, hairs = sheet.u, sheet.v, np.zeros(sheet.shape)
    for _ in range(22):
        angle = sheet.at(heading, u, v)
        u, v = u + MM * np.cos(angle), v + MM * np.sin(angle)
        hairs += sheet.at(roots, u, v)
    hairs /= hairs.std()
    locks = sheet.blurred(hairs, 0.003)
    return Surface(0.08 * hairs + 0.07 * locks.clip(max=0.5), (0.3 * hairs + 1.5 * locks) * MM, -0.02 * hairs)


def silk(sheet: Sheet) -> Surface:
    slubs = sheet.noise(0.07, 1 * MM, 2)
    return Surface(0.04 * slubs, (0.02 * slubs + 0.6 * sheet.noise(0.06, 0.14, 5)) * MM, 0.035 * slubs)


def leather(sheet: Sheet) -> Surface:
    pebbles = ramp(sheet.cells(0.0035, 0.0035)[2], 0, 0.3)
    creases = sum(np.exp(-((sheet.noise(*size, 4) / 0.1) ** 2)) for size in ((0.12, 0.035), (0.04, 0.1)))
    creases, wear = creases * ramp(sheet.noise(0.12), -0.4, 1.5), sheet.noise(0.12, fall=1.9)
    height = (0.09 * pebbles - 0.14 * creases + 0.45 * sheet.noise(0.07, fall=5)) * MM
    return Surface(0.08 * wear + 0.05 * pebbles - 0.09 * creases, height, 0.06 * creases - 0.03 * wear)
