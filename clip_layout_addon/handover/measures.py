"""Lengths, areas, scales and paper, metric or in feet."""

from dataclasses import dataclass

from ..domain.drawing import UNITS

FOOT = UNITS["ft"]


@dataclass(frozen=True)
class Measures:
    feet: bool
    papers: dict[str, tuple[float, float]]  # in millimetres, the smaller first
    scales: tuple[int, ...]
    legible: int  # the smallest scale for which the smaller paper is kept

    @property
    def unit(self) -> float:
        return FOOT if self.feet else 1.0

    @property
    def symbol(self) -> str:
        return "ft" if self.feet else "m"

    def length(self, metres: float) -> str:
        feet, inches = divmod(round(12 * metres / FOOT), 12)
        return f"{feet}'{inches}\"" if self.feet else f"{metres:.2f} m"

    def sides(self, width: float, depth: float) -> str:
        return f"{self.length(width).removesuffix(' m')} × {self.length(depth)}"

    def area(self, square_metres: float) -> str:
        return f"{square_metres / FOOT**2:,.0f} sq ft" if self.feet else f"{square_metres:,.1f} m²"


METRIC = Measures(
    False, {"A4": (297, 210), "A3": (420, 297)}, (20, 25, 40, 50, 75, 100, 125, 200, 250, 500, 750, 1000), 75
)
IMPERIAL = Measures(
    True, {"Letter": (279.4, 215.9), "Tabloid": (431.8, 279.4)}, (24, 32, 48, 64, 96, 128, 192, 384, 768), 64
)
