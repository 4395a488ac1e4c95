"""Made beds."""

import numpy as np

from .cloth import Relief, Support, creases, rounding, smoothstep, stations, throw
from .cushions import pillow
from .families import Family
from .shapes import Assembly, Span, divide, inset, middle, pose

MATTRESS = 0.52
ROLL = 0.065  # the radius by which cloth rounds the mattress's edge
DUVET, TURNED_DOWN = 0.04, 0.036  # thicknesses
LEVEL_PATCH = (0.54, 0.44)  # where things are set down


def _duvet(support: Support, length: Span, level: Span, quilting: Span) -> Relief:
    """Its height over the mattress. It is level round the point `level`."""
    (left, right), seed = support.x, round(100 * support.x[1])
    count = round(15 * (right - left + 0.4) * (length[1] - length[0]))
    wrinkles = creases((left - 0.2, right + 0.2), length, count, 0.027, seed, 0.5)

    def relief(u: np.ndarray, v: np.ndarray) -> np.ndarray:
        billows = np.sin(6 * u + 4 * v + 2 * np.sin(4 * v)) + 0.6 * np.sin(9 * v - 10 * u + 3 * np.sin(5 * u))
        height = 0.006 * billows + (0.022 if any(quilting) else 0.036) * wrinkles(u, v) - 0.004
        for at, pitch in zip((u, v), quilting, strict=True):
            if pitch:
                height -= 0.018 * np.exp(-((np.sin(np.pi * at / pitch) * pitch / 0.09) ** 2)) - 0.004
        outside = np.maximum(np.abs(u - level[0]) - LEVEL_PATCH[0] / 2, np.abs(v - level[1]) - LEVEL_PATCH[1] / 2)
        return DUVET + np.maximum(height, -0.03) * smoothstep(outside, 0.005, 0.08)

    return relief


def bedding(parts: Assembly, family: Family, support: Support, hang: float) -> None:
    """A duvet that is turned down before the pillows, and a throw across its foot. `hang` is the cloth to each side."""
    foot, head = support.y
    across, length = inset(support.x, -hang), (foot - hang, head - 0.54)
    duvet = _duvet(support, length, (middle(support.x), foot + 0.75), family.quilting)
    u, v = np.meshgrid(stations(across), stations(length))
    lift = duvet(u, v) * rounding(v, length, 0.02) * rounding(u, across, 0.02)
    parts.surface("cover", support.draped(u, v, lift), uvs=np.stack([u, v], axis=-1))

    across, fold = inset(across, 0.02), (head - 0.79, head - 0.5)
    u, t = np.meshgrid(stations(across), stations(fold, 0.02))
    v = t + (0.012 * np.sin(4 * u + 1) + 0.006 * np.sin(11 * u) - 0.012 * u) * (fold[1] - t) / 0.2
    puff = TURNED_DOWN + 0.02 * creases(across, fold, 9, 0.025, 3, 0.3)(u, v) + 0.004 * np.sin(9 * u + 14 * v)
    under = (duvet(u, v) + 0.002) * rounding(t, (foot, fold[1]), 0.035)
    lift = under + puff * rounding(t, fold, 0.035) * rounding(u, across, 0.02)
    parts.surface("linen", support.draped(u, v, lift), uvs=np.stack([u, v], axis=-1))

    ends = (across[1] - 0.01, foot + 0.2), (across[0] + 0.01, foot + 0.27)
    throw(parts, support, duvet, ends, 0.44, seed=round(100 * support.x[1]))


def bed(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.bed_frame(parts, x, y, height)
    x, top = inset(x, family.bed_ledge), MATTRESS - family.mattress_drop
    flat, foot, head = inset(x, 0.125), y[0] + 0.17 + family.bed_ledge, y[1] - 0.08
    parts.box("linen", inset(flat, -0.06), (foot - 0.06, head), (0.3 - family.mattress_drop, top - 0.005), radius=0.06)
    bedding(parts, family, Support(flat, (foot, head), top, ROLL, drop=0.14, flare=0.07), hang=0.29)
    for n, span in enumerate(divide(inset(x, 0.09), 1 if x[1] - x[0] < 1.2 else 2, gap=0.02)):
        at, width, askew = middle(span), min(0.72, span[1] - span[0]), 0.05 - 0.11 * n
        pillow(parts, "linen", (width, 0.18, 0.46), pose((at, head - 0.12, top + 0.18), lean=0.45))
        pillow(parts, "cover", (width - 0.06, 0.17, 0.42), pose((at, head - 0.28, top + 0.15), 0.7, askew), "linen")
        front = pose((at * 0.85, head - 0.43, top + 0.17), 0.65, -2 * askew)
        pillow(parts, "printed", (0.44, 0.14, 0.32), front, piping="accent")
