"""Shapes and texts on a sheet of paper, by matplotlib. Places are in the building's metres."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from warnings import catch_warnings, filterwarnings

import matplotlib
import shapely
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from shapely import Geometry, Polygon

POINT = 25.4 / 72  # millimetres
FONT = "DejaVu Sans"  # matplotlib's own, so it is the same everywhere
INK, GREY = "#23272b", "#5f666d"


@dataclass(frozen=True)
class Tone:
    fill: str = "none"
    line: str = "none"
    width: float = 0.13  # millimetres
    dashed: bool = False


TONES = {
    "floor": Tone("#f7f3ec"),
    "wet": Tone("#e9f0f2"),
    "outdoors": Tone("#edf1e6"),
    "wall": Tone(INK),
    "ink": Tone(GREY, GREY),
    "piece": Tone("#ffffff", GREY),
    "soft": Tone("#ebe8e2", GREY),
    "water": Tone("#dcebf2", GREY),
    "leaf": Tone("#d3e0c8", "#6f8563"),
    "rug": Tone("#eee8dc", "#cdc5b6"),
    "overhead": Tone(line="#9aa0a6", width=0.1, dashed=True),
    "frame": Tone("#ffffff", INK, 0.15),
    "thin": Tone(line=GREY, width=0.1),
    "line": Tone(line=INK, width=0.15),
    "backing": Tone("#ffffffd9"),
}


@contextmanager
def house_style() -> Iterator[None]:
    """Whatever the user's matplotlibrc says. Texts stay texts, to be searched and edited."""
    with matplotlib.rc_context(), catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": FONT})
        filterwarnings("ignore", "Glyph .* missing")
        yield


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    """At a size of 1."""
    font = FontProperties(family=FONT, size=10, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / 10


class Pen:
    def __init__(self, paper: tuple[float, float], scale: float, corner: tuple[float, float]) -> None:
        """`corner` is the place at the paper's lower left."""
        self.mm, self.paper, self.corner = scale / 1000, paper, corner
        self._figure = Figure((paper[0] / 25.4, paper[1] / 25.4))
        self._axes = self._figure.add_axes((0, 0, 1, 1))
        self._axes.set_axis_off()
        self._axes.set(xlim=(corner[0], self.at(*paper)[0]), ylim=(corner[1], self.at(*paper)[1]))
        self._paths: list[tuple[Path, Tone]] = []

    def at(self, x: float, y: float) -> tuple[float, float]:
        """The place at so many millimetres from the paper's lower left."""
        return self.corner[0] + x * self.mm, self.corner[1] + y * self.mm

    def draw(self, shape: Geometry, tone: str) -> None:
        for part in shapely.get_parts(shapely.get_parts(shape)):
            if part.area:
                rings = shapely.get_rings(shapely.orient_polygons(part))
                outlines = (Path(shapely.get_coordinates(ring), closed=True) for ring in rings)
                self._paths.append((Path.make_compound_path(*outlines), TONES[tone]))
            elif part.length:
                line = Tone(line=TONES[tone].line, width=TONES[tone].width, dashed=TONES[tone].dashed)
                self._paths.append((Path(shapely.get_coordinates(part)), line))

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """In metres, of a text whose size is in points."""
        return _width(text, bold) * size * POINT * self.mm

    def fitted(self, text: str, size: float, room: float, bold: bool = False) -> str:
        """Cut short to a width."""
        text = text[:200]
        while len(text) > 2 and self.width(text, size, bold) > room:
            text = text[:-2].rstrip() + "…"
        return text

    def write(
        self, text: str, at: tuple[float, float], size: float, bold: bool = False, turn: int = 0, align: str = "center"
    ) -> None:
        style: dict[str, Any] = {
            "family": FONT,
            "weight": "bold" if bold else "normal",
            "color": INK if bold else "#3d4349",
        }
        style |= {"rotation": turn, "rotation_mode": "anchor", "ha": align, "va": "center_baseline"}
        self._axes.text(at[0], at[1], text, size=size, parse_math=False, **style)

    def finish(self) -> Figure:
        paths, tones = zip(*self._paths, strict=True)
        shapes = PathCollection(
            paths,
            facecolors=[tone.fill for tone in tones],
            edgecolors=[tone.line for tone in tones],
            linewidths=[tone.width / POINT for tone in tones],
            linestyles=[(0, (7, 5)) if tone.dashed else "solid" for tone in tones],
            joinstyle="miter",
            snap=False,
        )
        self._axes.add_collection(shapes, autolim=False)
        return self._figure


def rounded(box: Polygon, radius: float) -> Polygon:
    left, front, right, back = box.bounds
    radius = min(radius, 0.49 * min(right - left, back - front))
    return box.buffer(-radius, join_style="mitre").buffer(radius, quad_segs=5) if radius > 0.012 else box
