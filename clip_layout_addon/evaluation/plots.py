"""The pictures that go with the table."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from ..domain.files import atomic
from ..domain.kinds import KIND_NUMBERS, KINDS, mounted, spoken
from ..domain.room import Room
from ..networks.tokens import Sketch
from .completion import GIVEN
from .distributions import PAIRS, offsets
from .table import Figures

REACH = 4.0


def _grid(rows: int, columns: int, width: float = 2.2, height: float = 2.2) -> tuple[Any, Any]:
    figure = Figure((width * columns + 0.4, height * rows + 0.3), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False)


def _save(figure: Any, path: Path) -> None:
    with atomic(path) as partial:
        figure.savefig(partial, dpi=90)


def _label(axes: Any, name: str) -> None:
    axes.set_ylabel(name, parse_math=False)


def _legend(axes: Any, names: Iterable[str], handles: list[Any]) -> None:
    axes.legend(handles, [name.replace("$", r"\$") for name in names])


def plot_completion(results: Mapping[str, Figures], path: Path) -> None:
    results = {name: figures for name, figures in results.items() if "One step: recall" in figures}
    figure, (both,) = _grid(1, 2, 4.5, 3.2)
    for axes, what in zip(both, ("precision", "recall"), strict=True):
        curves = ([100 * mean(f.get(f"{count} given: {what}", [np.nan])) for count in GIVEN] for f in results.values())
        lines = [axes.plot(GIVEN, curve, marker="o")[0] for curve in curves]
        axes.set(xlabel="Given pieces", ylabel=f"Instance {what} (%)", xticks=GIVEN, ylim=(0, None))
    _legend(both[0], results, lines)
    _save(figure, path)


def plot_categories(shares: Mapping[str, dict[str, float]], path: Path) -> None:
    figure, ((axes,),) = _grid(1, 1, 11, 3.6)
    names, width = list(dict.fromkeys(name for each in shares.values() for name in each)), 0.85 / len(shares)
    places = np.arange(len(names))
    bars = [
        axes.bar(places + n * width, [100 * s.get(c, 0) for c in names], width) for n, s in enumerate(shares.values())
    ]
    axes.set_xticks(places + 0.4, map(spoken, names), rotation=60, ha="right")
    axes.set_ylabel("Share of pieces (%)")
    _legend(axes, shares, bars)
    _save(figure, path)


def plot_pairs(layouts: Mapping[str, list[Room]], path: Path) -> None:
    """The first kind is at the centre and faces down."""
    figure, grid = _grid(len(layouts), len(PAIRS), 1.9, 1.9)
    for row, (name, rooms) in zip(grid, layouts.items(), strict=True):
        _label(row[0], name)
        for axes, pair in zip(row, PAIRS, strict=True):
            counts, _ = np.histogramdd(offsets(rooms, *pair), bins=33, range=[(-REACH, REACH)] * 2)
            axes.imshow(np.sqrt(counts.T), origin="lower", extent=(-REACH, REACH) * 2, cmap="magma", vmin=0)
            axes.plot(0, 0, "c+")
    for axes, (first, second) in zip(grid[0], PAIRS, strict=True):
        axes.set_title(f"{spoken(second)} from {spoken(first)}", fontsize=9)
    _save(figure, path)


def plot_plans(rows: Mapping[str, list[Sketch]], path: Path) -> None:
    figure, grid = _grid(len(rows), max(map(len, rows.values())))
    colours = colormaps["tab20"]
    for row, (name, sketches) in zip(grid, rows.items(), strict=True):
        _label(row[0], name)
        for axes, sketch in zip(row, sketches, strict=False):
            axes.set(aspect="equal", xticks=[], yticks=[], frame_on=False)
            for ring in np.unique(sketch.corners[:, 2]):
                axes.fill(*sketch.corners[sketch.corners[:, 2] == ring, :2].T, fill=False, linewidth=1.5)
            for piece in sketch.pieces(list(KINDS)):
                solid = piece.kind in mounted("floor")
                colour = colours(KIND_NUMBERS[piece.kind] % colours.N)
                axes.fill(*np.transpose(piece.corners()), color=colour, fill=solid, alpha=0.8, linewidth=0.7)
    _save(figure, path)
