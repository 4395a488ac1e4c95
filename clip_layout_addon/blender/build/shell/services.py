"""Radiators, switches and sockets. They take no room from what stands or hangs at a wall."""

from collections.abc import Iterator

from ..starter.shapes import around, divide, inset, middle
from .joinery import is_hinged_right
from .solids import Solid
from .surroundings import Surroundings
from .walls import THICKNESS, Span, Wall, within

NICHE = THICKNESS - 0.012  # the depth of the one that a radiator stands in
LOWEST, ABOVE_THE_SKIRTING, BELOW_THE_SILL = 0.3, 0.02, 0.07  # of a niche
NARROWEST, WIDEST = 0.5, 1.7
COLUMN = 0.05  # from one of a radiator's to the next
PLATE, PROUD = 0.084, 0.0102
SWITCH, SOCKET = around(1.12, PLATE), around(0.22, PLATE)


class Services:
    def __init__(self, around: Surroundings, skirting: float, wet: bool, radiators: bool = True) -> None:
        """A wet room has only its switch, and no radiator is behind kitchen units."""
        self.around, self.wet, self.skirting = around, wet, skirting
        self._heated = radiators and not wet
        self._by_hand, self._by_foot = around.free_at(SWITCH, 0.05), around.free_at((SOCKET[0], 1.0), 0.15)

    def niches(self, wall: Wall) -> Iterator[tuple[Span, Span]]:
        """Along the wall and up it, under each window that has the room."""
        for opening, span in () if not self._heated or wall in self.around.fitted else self.around.openings_in(wall):
            width, low = min(span[1] - span[0] - 0.1, WIDEST), self.skirting + ABOVE_THE_SKIRTING
            along, z = around(middle(span), width), (low, min(opening.bottom - BELOW_THE_SILL, 0.85))
            others = (at for other, at in self.around.openings_in(wall) if other is not opening)
            outer = opening.kind == "window" and not opening.extra.get("interior")
            if outer and width > NARROWEST and z[1] - z[0] > LOWEST and not within(list(others), along):
                yield along, z

    def build(self, solid: Solid, wall: Wall, z: Span) -> None:
        def board(finish: str, along: Span, depth: Span, *heights: Span) -> None:
            solid.prisms(finish, wall, wall.rectangle(along, depth), within(list(heights), z), section=z[1])

        for along, up in self.niches(wall):
            board("Wall", along, (-THICKNESS, -NICHE), up)
            body, high = (along[0] + 0.05, along[1] - 0.11), (up[0] + 0.05, up[1] - 0.05)
            for column in divide(body, round((body[1] - body[0]) / COLUMN), 0.4 * COLUMN):
                board("Fittings", column, (-0.072, -0.006), high)
            board("Fittings", inset(body, 0.005), (-0.055, -0.025), *(around(at, 0.035) for at in inset(high, 0.035)))
            board("Handle", around(body[1] + 0.04, 0.014), around(-0.04, 0.014), (up[0], high[1] - 0.05))
            board("Fittings", (body[1], body[1] + 0.085), around(-0.04, 0.04), around(high[1] - 0.035, 0.04))
        for at in self._switches(wall):
            board("Fittings", around(at, PLATE), (-0.001, PROUD), SWITCH)
            board("Felt", around(at, 0.044), (0.0, PROUD + 0.0003), inset(SWITCH, 0.016))
            board("Fittings", around(at, 0.039), (0.0, PROUD + 0.0007), inset(SWITCH, 0.0185))
        for at in self._sockets(wall):
            board("Fittings", around(at, 2 * PLATE), (-0.001, PROUD), SOCKET)
            for pin in (-0.052, -0.032, 0.032, 0.052):
                board("Felt", around(at + pin, 0.007), (0.0, PROUD + 0.0003), around(middle(SOCKET), 0.016))

    def _switches(self, wall: Wall) -> Iterator[float]:
        """At the side of each door's handle, or else at its other."""
        for opening, span in self.around.openings_in(wall):
            sides = inset(span, -0.085)[:: 1 if is_hinged_right(wall, opening) else -1]
            free = [at for at in sides if any(a + PLATE / 2 < at < b - PLATE / 2 for a, b in self._by_hand[wall])]
            if opening.kind == "door":
                yield from free[:1]

    def _sockets(self, wall: Wall) -> Iterator[float]:
        for left, right in () if self.wet else self._by_foot[wall]:
            if right - left > 0.6:
                yield left + 0.3
