"""Plain furniture of random build, as low-polygon packs have it. It teaches the recogniser kinds, fronts and up.

CLIP takes such models for cardboard boxes and park benches, and real catalogues hold too few to learn from.
"""

import colorsys
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np
import trimesh

from clip_layout_addon.library.recognition.things import THINGS

T = TypeVar("T")
Span = Sequence[float]
_WOODS = [(0.8, 0.66, 0.47), (0.62, 0.42, 0.24), (0.36, 0.22, 0.13), (0.55, 0.27, 0.15), (0.87, 0.78, 0.62)]
_PLAIN = [(0.95, 0.95, 0.94), (0.8, 0.8, 0.8), (0.14, 0.14, 0.15), (0.5, 0.5, 0.52)]


class Mockup:
    """Stands on z = 0 with its front at y = 0 and its left side at x = 0."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        caption = list(_BUILDERS)[seed % len(_BUILDERS)]
        self.thing = next(thing for thing in THINGS if thing.captions[0] == caption)
        self.w, self.d, self.h = (self.between(*span) for span in self.thing.lengths)
        self.parts: list[tuple[trimesh.Trimesh, str]] = []
        bright = colorsys.hsv_to_rgb(self.rng.random(), self.between(0.1, 0.7), self.between(0.3, 0.9))
        body = self.pick([*_WOODS, *_WOODS, *_PLAIN, _PLAIN[0], bright])
        other = self.pick([*_WOODS, *_PLAIN])
        self.colours = {"body": body, "front": self.pick([body, body, body, other]), "legs": self.pick([body, other])}
        self.colours |= {"cloth": self.pick([bright, bright, *_PLAIN]), "metal": self.pick(_PLAIN), "linen": _PLAIN[0]}
        _BUILDERS[caption](self)

    def between(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.rng.integers(len(options))]

    def box(self, role: str, x: Span, y: Span, z: Span) -> None:
        self.parts.append((trimesh.creation.box(bounds=np.sort([x, y, z], axis=1).T), role))

    def disc(self, role: str, at: Span, radii: Span, z: Span) -> None:
        """A cone from the first radius at the bottom to the second at the top."""
        profile = [(0, z[0]), (radii[0], z[0]), (radii[1], z[1]), (0, z[1])]
        self.parts.append((trimesh.creation.revolve(profile, sections=20).apply_translation((*at, 0)), role))

    def legs(self, top: float, inset: float = 0.0) -> None:
        half, turned = self.between(0.012, 0.035), self.chance(0.35)
        for x in (inset + half, self.w - inset - half):
            for y in (inset + half, self.d - inset - half):
                if turned:
                    self.disc("legs", (x, y), (half * 0.7, half), (0, top))
                else:
                    self.box("legs", (x - half, x + half), (y - half, y + half), (0, top))

    def write(self, path: Path) -> None:
        """As an OBJ file with Z up."""
        lines, count = [f"mtllib {path.stem}.mtl", "s off"], 1
        for mesh, role in self.parts:
            lines += [f"usemtl {role}", *("v {:.4f} {:.4f} {:.4f}".format(*vertex) for vertex in mesh.vertices)]
            lines += ["f {} {} {}".format(*face) for face in mesh.faces + count]
            count += len(mesh.vertices)
        path.write_text("\n".join(lines) + "\n")
        linear = {role: " ".join(str(value**2.2) for value in colour) for role, colour in self.colours.items()}
        path.with_suffix(".mtl").write_text("".join(f"newmtl {role}\nKd {kd}\n" for role, kd in linear.items()))


def _cabinet(m: Mockup, x: Span, z: Span, bays: Sequence[str], rows: int) -> None:
    """Each bay has a "door", "drawers", or "shelves"; or, as in "drawers/door", a top row above the rest."""
    board, gap, knobs = 0.02, m.between(0.002, 0.008), m.pick([0, 0.012, 0.015, 0.05, 0.07])
    edges = np.linspace(x[0] + board / 2, x[1] - board / 2, len(bays) + 1)
    for edge in edges:
        m.box("body", (edge - board / 2, edge + board / 2), (0.02, m.d), z)
    for level in (z[0], z[1] - board):
        m.box("body", (x[0] + 0.001, x[1] - 0.001), (0.021, m.d - 0.001), (level - 0.001, level + board + 0.001))
    if set(bays) != {"shelves"} or m.chance(0.7):
        m.box("body", (x[0] + 0.002, x[1] - 0.002), (m.d - 0.01, m.d - 0.002), z)
    levels = np.linspace(z[0] + board, z[1] - board, rows + 1)
    for (left, right), bay in zip(pairwise(edges), bays, strict=True):
        upper, _, lower = bay.partition("/")
        cut = 2 if upper == "shelves" and rows > 3 else rows - 1
        for style, heights in [(upper, levels[cut:]), (lower, levels[: cut + 1])] if lower else [(upper, levels)]:
            for low, high in pairwise(heights[[0, -1]] if style == "door" else heights):
                m.box("body", (left, right), (0.03, m.d - 0.01), (low - board, low))
                if style == "shelves" or high <= low:
                    continue
                m.box("front", (left + gap, right - gap), (0.002, 0.02), (low + gap, high - gap))
                door_side = right - 0.05 if left + right < x[0] + x[1] else left + 0.05
                at, half = (door_side, (0.01, knobs)) if style == "door" else ((left + right) / 2, (knobs, 0.01))
                if knobs:
                    middle = (low + high) / 2
                    m.box("metal", (at - half[0], at + half[0]), (-0.02, 0.002), (middle - half[1], middle + half[1]))


def _storage(styles: str, bay: Span, row: Span, legs: float) -> Callable[[Mockup], None]:
    def build(m: Mockup) -> None:
        lift, raised = m.between(0.05, legs), m.chance(0.5) and legs > 0.1
        if raised:
            m.legs(lift, m.between(0, 0.04))
        else:
            m.box("body", (0.001, m.w - 0.001), (m.pick([0.021, 0.06]), m.d), (0, lift := m.between(0.02, 0.09)))
        count, options = max(1, round(m.w / m.between(*bay))), styles.split()
        outer, inner = m.pick(options), m.pick(options)
        bays = [inner if 0 < n < count - 1 else outer for n in range(count)]
        _cabinet(m, (0, m.w), (lift, m.h - 0.02), bays, max(1, round((m.h - lift) / m.between(*row))))
        lip = m.pick([0, 0, 0.015, 0.025])
        m.box("body", (-lip, m.w + lip), (-lip, m.d + lip * m.chance(0.4)), (m.h - 0.02, m.h))

    return build


def _kitchen_unit(m: Mockup) -> None:
    m.box("metal", (0, m.w), (0.08, m.d), (0, 0.12))
    bays = [m.pick(["door", "drawers", "drawers/door"])] * max(1, round(m.w / 0.55))
    _cabinet(m, (0, m.w), (0.12, m.h - 0.04), bays, 4)
    m.box("metal", (0, m.w), (-0.02, m.d), (m.h - 0.04, m.h))


def _table(m: Mockup) -> None:
    under, inset = m.h - m.between(0.015, 0.055), m.pick([0, m.between(0.02, 0.09)])
    if m.w < 1.3 * m.d and m.chance(0.5):
        m.w = m.d
        centre = (m.w / 2, m.d / 2)
        m.disc("body", centre, centre, (under, m.h))
        if m.chance(0.5):
            return m.legs(under, 0.18 * m.w)
        m.disc("legs", centre, (0.04, 0.035), (0, under))
        return m.disc("legs", centre, (m.w * 0.27, m.w * 0.2), (0, 0.03))
    m.box("body", (0, m.w), (0, m.d), (under, m.h))
    if m.chance(0.15):
        for x in (inset, m.w - inset - 0.04):
            m.box("legs", (x, x + 0.04), (inset, m.d - inset), (0, under))
    else:
        m.legs(under, inset)
        if m.chance(0.55):
            m.box("legs", (inset + 0.01, m.w - inset - 0.01), (inset + 0.01, m.d - inset - 0.01), (under - 0.07, under))
    if m.thing.kind != "dining_table" and m.chance(0.35):
        m.box("body", (inset + 0.01, m.w - inset - 0.01), (inset + 0.01, m.d - inset - 0.01), (0.12, 0.14))


def _desk(m: Mockup) -> None:
    under, unit = m.h - 0.03, m.between(0.32, 0.45)
    m.box("body", (0, m.w), (0, m.d), (under, m.h))
    panels, ends = m.chance(0.6), [(0, unit), (m.w - unit, m.w)]
    drawers = m.pick([ends[:1], ends[1:], ends if m.w > 1.35 else ends[1:], []])
    if panels:
        for x in (0.002, m.w - 0.027):
            m.box("body", (x, x + 0.025), (0.022, m.d - 0.002), (0, under))
    else:
        m.legs(under)
    if panels or m.chance(0.4):
        m.box("body", (0.02, m.w - 0.02), (m.d - 0.08, m.d - 0.06), (m.between(0.1, 0.5), under))
    bottom = m.pick([0.03, 0.03, 0.4]) if panels else m.between(0.2, 0.45)
    for end in drawers:
        _cabinet(
            m, end, (bottom, under), [m.pick(["drawers", "drawers", "drawers/door"])], round((under - bottom) / 0.2)
        )
    if not drawers and not (panels and m.chance(0.5)):
        _cabinet(m, (0.03, m.w - 0.03), (under - 0.13, under), ["drawers"] * m.pick([1, 2, 3]), 1)


def _bed(m: Mockup) -> None:
    frame, top = m.between(0.2, 0.34), min(m.h - 0.05, m.between(0.42, 0.56))
    m.legs(frame)
    m.box("body", (0.002, m.w - 0.002), (0.002, m.d), (m.pick([0, 0.12]), frame))
    m.box("body", (0, m.w), (m.d - 0.06, m.d + 0.002), (0.1, m.h))
    if m.chance(0.4):
        m.box("body", (0, m.w), (-0.002, 0.04), (0.1, m.between(top - 0.05, max(top, 0.75 * m.h))))
    m.box("linen", (0.04, m.w - 0.04), (0.05, m.d - 0.06), (frame, top))
    if m.chance(0.7):
        m.box("cloth", (0.02, m.w - 0.02), (0.04, m.d - 0.55), (frame, top + 0.03))
    for left, right in pairwise(np.linspace(0.05, m.w - 0.05, 2 + (m.w > 1.3))):
        m.box("linen", (left + 0.07, right - 0.07), (m.d - 0.48, m.d - 0.1), (top, top + m.between(0.01, 0.1)))


def _sofa(m: Mockup) -> None:
    lift, seat, arm = m.between(0.02, 0.15), m.between(0.38, 0.46), m.between(0.07, 0.2) * m.chance(0.9)
    front, arm_top = (m.d - 0.9) * (m.d > 1.3), m.between(0.55, max(0.56, m.h - 0.1))
    m.box("legs", (0.06, m.w - 0.06), (front + 0.06, m.d - 0.06), (0, lift)) if front else m.legs(lift, 0.03)
    m.box("cloth", (0.002, m.w - 0.002), (front + 0.02, m.d - 0.002), (lift, seat - 0.12))
    m.box("cloth", (0.004, m.w - 0.004), (m.d - 0.14, m.d), (lift + 0.002, m.h - 0.05))
    for x in (0, m.w - arm) if arm else ():
        m.box("cloth", (x, x + arm), (front + 0.01, m.d - 0.004), (lift - 0.002, arm_top))
    seats = list(pairwise(np.linspace(arm, m.w - arm, 1 + max(1, round((m.w - 2 * arm) / 0.7)))))
    chaise = m.pick([seats[0], seats[-1]])
    for left, right in seats:
        long = front and (left, right) == chaise
        m.box(
            "cloth", (left + 0.008, right - 0.008), (0 if long else front, m.d - 0.14), (lift if long else 0.25, seat)
        )
        m.box("cloth", (left + 0.008, right - 0.008), (m.d - 0.28, m.d - 0.12), (seat, m.h))


def _chair(m: Mockup) -> None:
    m.legs(0.42)
    m.box(m.pick(["body", "cloth"]), (-0.002, m.w + 0.002), (-0.01, m.d - 0.002), (0.41, m.between(0.44, 0.48)))
    for x in (0, m.w - 0.035):
        m.box("legs", (x, x + 0.035), (m.d - 0.035, m.d), (0.42, m.h))
    m.box("body", (0.01, m.w - 0.01), (m.d - 0.03, m.d - 0.005), (m.h - m.between(0.06, 0.3), m.h - 0.002))
    for x in np.linspace(0, m.w, m.pick([2, 4, 5, 6]))[1:-1]:
        m.box("body", (x - 0.015, x + 0.015), (m.d - 0.025, m.d - 0.01), (0.44, m.h - 0.01))


def _lamp(m: Mockup) -> None:
    radius, shade, hangs = m.w / 2, min(m.w * m.between(0.55, 0.9), m.h * 0.55), m.thing.kind == "ceiling_lamp"
    stem = m.between(0.005, 0.018) if m.thing.kind != "table_lamp" else m.between(0.01, radius * 0.5)
    foot = 0.06 if hangs else max(stem, radius * m.between(0.5, 0.85))
    m.disc("legs", (0, 0), (foot, foot * 0.8), (m.h - 0.03, m.h) if hangs else (0, 0.025))
    m.disc("legs", (0, 0), (stem, min(stem, 0.02)), (shade / 2, m.h - 0.01) if hangs else (0.01, m.h - shade / 2))
    low = 0 if hangs else m.h - shade
    profile = [(radius, low), (radius * m.between(0.1 if hangs else 0.45, 1), low + shade)]
    m.parts.append((trimesh.creation.revolve(profile, sections=20), m.pick(["linen", "cloth"])))


def _picture(m: Mockup) -> None:
    rim = m.between(0.015, 0.07)
    m.box("cloth", (rim, m.w - rim), (m.d / 2, m.d), (rim, m.h - rim))
    for x in ((0, rim), (m.w - rim, m.w)):
        m.box("body", x, (0, m.d), (0, m.h))
    for z in ((0, rim), (m.h - rim, m.h)):
        m.box("body", (rim, m.w - rim), (0, m.d), z)


_BUILDERS: dict[str, Callable[[Mockup], None]] = {
    "nightstand": _storage("drawers drawers drawers/door drawers/shelves", (1, 1), (0.15, 0.24), 0.25),
    "wardrobe": _storage("door", (0.4, 0.7), (0.3, 0.4), 0.12),
    "chest of drawers": _storage("drawers", (0.55, 1.1), (0.17, 0.26), 0.16),
    "sideboard": _storage("door door drawers/door", (0.38, 0.6), (0.15, 0.2), 0.25),
    "TV stand": _storage("door drawers shelves shelves shelves/drawers", (0.45, 0.7), (0.18, 0.3), 0.18),
    "bookcase": _storage("shelves shelves shelves shelves/door", (0.4, 0.95), (0.3, 0.42), 0.08),
    "low open shelves": _storage("shelves", (0.36, 0.9), (0.3, 0.4), 0.08),
    "kitchen base cabinet with a worktop": _kitchen_unit,
    "dining table": _table,
    "round dining table": _table,
    "coffee table": _table,
    "side table": _table,
    "office desk": _desk,
    "double bed": _bed,
    "single bed": _bed,
    "sofa": _sofa,
    "corner sofa": _sofa,
    "armchair": _sofa,
    "dining chair": _chair,
    "floor lamp": _lamp,
    "table lamp with a shade": _lamp,
    "pendant lamp": _lamp,
    "framed picture": _picture,
}
