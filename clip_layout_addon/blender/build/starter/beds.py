"""Made beds."""

import math

import numpy as np

from .families import Family
from .shapes import Assembly, Span, divide, inset, middle, pose

MATTRESS = 0.52
ROLL = 0.065  # the radius by which cloth rounds the mattress's edge


def _drape(parts: Assembly, finish: str, x: Span, foot: float, top: float, y: Span, drop: float, lift: float) -> None:
    """Cloth over the stretch `y` of a mattress, hanging over its sides and foot. Layers share their creases."""
    across = np.concatenate(
        [np.linspace(x[0] - drop, x[0], 9)[:-1], np.linspace(*x, 25), np.linspace(x[1], x[1] + drop, 9)[1:]]
    )
    along = np.concatenate([[y[0]], np.linspace(y[0] + 0.008, y[1] - 0.008, round((y[1] - y[0]) / 0.035) + 2), [y[1]]])
    u, v = np.meshgrid(across, along)
    on_x, on_y = u.clip(*x), v.clip(min=foot)
    beyond = np.hypot(u - on_x, v - on_y)
    angle, hanging = np.minimum(beyond / ROLL, math.pi / 2), np.maximum(beyond - ROLL * math.pi / 2, 0)
    creases = np.sin(7 * u + 5 * v + 2 * np.sin(4 * v)) + 0.6 * np.sin(11 * v - 13 * u + 3 * np.sin(5 * u))
    folds = np.sin(21 * (on_y + np.abs(on_x)) + 2 * np.sin(6 * on_y) + 4 * np.arctan2(v - on_y, np.abs(u - on_x)))
    offset = ROLL + lift + 0.006 * creases * np.cos(angle) + 0.055 * hanging * (1 + folds)
    offset[[0, -1]] -= 0.012  # a hem, so that the cloth has a thickness
    outward = offset * np.sin(angle) / beyond.clip(min=1e-6)
    z = top - ROLL + offset * np.cos(angle) - np.minimum(hanging, drop - 0.06)
    points = np.stack([on_x + (u - on_x) * outward, on_y + (v - on_y) * outward, z], axis=-1)
    parts.surface(finish, points, uvs=np.stack([u, v], axis=-1))


def bed(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.bed_frame(parts, x, y, height)
    x, top = inset(x, family.bed_ledge), MATTRESS - family.mattress_drop
    flat, foot, head = inset(x, 0.115), y[0] + 0.17 + family.bed_ledge, y[1] - 0.08
    parts.box("linen", inset(flat, -0.06), (foot - 0.06, head), (0.3 - family.mattress_drop, top - 0.005), radius=0.06)
    _drape(parts, "cover", flat, foot, top, (foot - 0.27, head - 0.55), drop=0.29, lift=0.028)
    _drape(parts, "linen", flat, foot, top, (head - 0.8, head - 0.5), drop=0.24, lift=0.048)
    _drape(parts, "accent", flat, foot, top, (foot + 0.1, foot + 0.5), drop=0.33, lift=0.041)
    for n, span in enumerate(divide(inset(x, 0.09), 1 if x[1] - x[0] < 1.2 else 2, gap=0.02)):
        at, width, askew = middle(span), min(0.72, span[1] - span[0]), 0.05 - 0.11 * n
        parts.pillow("linen", (width, 0.18, 0.46), pose((at, head - 0.12, top + 0.18), lean=0.45))
        parts.pillow("cover", (width - 0.06, 0.17, 0.42), pose((at, head - 0.28, top + 0.15), 0.7, askew))
        parts.pillow("pale", (0.42, 0.14, 0.3), pose((at * 0.85, head - 0.44, top + 0.15), 0.7, -2 * askew))
