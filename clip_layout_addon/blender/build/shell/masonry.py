"""Walls with their skirting, wainscot, boarding and tiles."""

import math
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from .decoration import Decoration
from .mouldings import Cornice, Panels
from .services import Services
from .solids import Solid
from .surroundings import Surroundings
from .walls import THICKNESS, Span, Wall, within

SKIRTING, TALL_SKIRTING, DADO = 0.11, 0.16, 0.88
BEAD = 0.022  # the thinner top of the skirting
STILE, BAY, SUNK = 0.07, 0.5, 0.014  # of a wainscot, and the depth of its panels
LINING = (-0.001, 0.0015)  # from within a wall that stands there already
UNDER_A_SILL = 0.002  # or the two would share a face
NO_CORNICE = {"bare ceiling", "beams", "slats"}
HEADER = 0.02  # closes the grooves below the ceiling
BESIDE, SLIVER = 0.55, 0.35  # slats reach so far past the focal piece, and on to a corner that is this close


@dataclass(frozen=True)
class Boarding:
    """Its grooves are sunk into the wall, so it takes no room from what stands or hangs there."""

    pitch: float
    groove: float
    depth: float
    upright: bool

    def boards(self, low: float, high: float) -> list[Span]:
        rows = range(math.floor(low / self.pitch), math.ceil(high / self.pitch))
        return within([(n * self.pitch, (n + 1) * self.pitch - self.groove) for n in rows], (low, high))


SHIPLAP, SLATS = Boarding(0.17, 0.006, 0.012, upright=False), Boarding(0.07, 0.024, 0.022, upright=True)


class WallBuilder:
    def __init__(self, around: Surroundings, decoration: Decoration, lining: bool = False) -> None:
        self.core = LINING if lining else (-THICKNESS, 0.0)
        self.around, self.details, self.tiled_to = around, (details := decoration.details), decoration.tiled_to
        self.splashed = around.splashed() if self.tiled_to else {}
        behind, middle, width = around.focus()
        feature = set(around.walls if "all walls" in details else behind)
        self.tinted = feature if {"feature wall", "shiplap", "all walls"} & set(details) else set()
        self.bays = {wall: _bay(wall, wall.along(middle), width) for wall in behind if "slats" in details}
        self.shiplap = feature if "shiplap" in details else set()
        # Tiles and kitchen units want a flat wall, and wallpaper does not last behind a sink.
        self.flat = set(around.walls) if self.tiled_to else around.fitted
        self.tinted -= around.fitted if decoration.finishes["Tint"].pattern else set()
        self.shiplap -= around.fitted
        self.bays = {wall: bay for wall, bay in self.bays.items() if wall not in self.flat}
        self.panels = Panels(around) if "mouldings" in details else None
        corniced = self.panels or not (self.tiled_to or NO_CORNICE.intersection(details))
        self.cornice = Cornice(around, grand=bool(self.panels)) if corniced else None
        self.skirting = TALL_SKIRTING if self.panels else SKIRTING
        self.services = Services(around, self.skirting, wet=bool(self.tiled_to), radiators=not lining)

    def build(self, solid: Solid, wall: Wall, z: Span) -> None:
        bay, splashed = self.bays.get(wall, (0.0, 0.0)), self.splashed.get(wall, [])
        holes = [
            (span, (opening.bottom - (UNDER_A_SILL if opening.kind == "window" else 0), opening.top))
            for opening, span in self.around.openings_in(wall)
        ]
        holes += self.services.niches(wall)
        edges = {0.0, wall.length, *bay, *chain(*splashed), *(edge for span, _ in holes for edge in span)}
        for left, right in pairwise(sorted(edges)):
            boarding = SLATS if bay[0] <= left < bay[1] else SHIPLAP if wall in self.shiplap else None
            gaps = sorted(heights for span, heights in holes if span[0] <= left and right <= span[1])
            wet = any(low <= left < high for low, high in splashed)
            bottom, tiled_to = z[0], self.around.room.ceiling_height if wet else self.tiled_to
            for gap_bottom, gap_top in [*gaps, (z[1], z[1])]:
                if bottom < (top := min(gap_bottom, z[1])):
                    self._block(solid, wall, (left, right), (bottom, top), boarding, tiled_to)
                bottom = max(bottom, gap_top)
        self.services.build(solid, wall, z)
        if self.cornice:
            self.cornice.build(solid, wall, z)
        if self.panels:
            for plain in () if wall in self.shiplap or wall in self.flat else ((0.0, bay[0]), (bay[1], wall.length)):
                self.panels.build(solid, wall, plain, z)

    def _block(
        self, solid: Solid, wall: Wall, along: Span, z: Span, boarding: Boarding | None, tiled_to: float
    ) -> None:
        finish, bead = "Tint" if wall in self.tinted else "Wall", self.skirting - BEAD
        core, solid_at = wall.mitred(along, (-THICKNESS, -boarding.depth) if boarding else self.core), [z]
        skirting = [("Trim", 0.011, (0.0, bead)), ("Trim", 0.005, (bead, self.skirting))]
        linings = [("Tiles", 0.002, (0.0, tiled_to))] if tiled_to else skirting
        if boarding:
            self._board(solid, wall, along, z, boarding)
        elif "wainscot" in self.details and wall not in self.flat:
            rails = [(self.skirting, DADO - 0.03)]
            if not self.panels and along[1] - along[0] > 3 * STILE:
                field = (self.skirting + STILE, DADO - 0.03 - STILE)
                self._sunk_panels(solid, wall, along, within([field], z), section=z[1])
                solid_at = within([(z[0], field[0]), (field[1], z[1])], z)
                rails = [(self.skirting, field[0]), (field[1], DADO - 0.03)]
            linings += [*(("Tint", 0.002, rail) for rail in rails), ("Trim", 0.005, (DADO - 0.03, DADO))]
        solid.prisms(finish, wall, core, solid_at, section=z[1])
        for finish, proud, heights in linings:
            solid.prisms(finish, wall, wall.rectangle(along, (-0.001, proud)), within([heights], z))

    def _sunk_panels(self, solid: Solid, wall: Wall, along: Span, heights: list[Span], section: float) -> None:
        solid.prisms("Tint", wall, wall.mitred(along, (-THICKNESS, -SUNK)), heights, section=section)
        bays = max(1, round((along[1] - along[0]) / BAY))
        for left in np.linspace(along[0], along[1] - STILE, bays + 1).tolist():
            solid.prisms("Tint", wall, wall.rectangle((left, left + STILE), (-SUNK, 0.002)), heights, True, section)

    def _board(self, solid: Solid, wall: Wall, along: Span, z: Span, boarding: Boarding) -> None:
        depth, low, high = (-boarding.depth, 0.0), self.skirting - 0.002, self.around.room.ceiling_height - HEADER
        across, field = [(-math.inf, low), (high, math.inf)], within([(low, high)], z)
        if boarding.upright:
            for left, right in boarding.boards(wall.before + along[0], wall.before + along[1]):
                slat = wall.rectangle((left - wall.before, right - wall.before), depth)
                solid.prisms("Tint", wall, slat, field, upright=True)
        else:
            across += boarding.boards(low, high)
        solid.prisms("Tint", wall, wall.mitred(along, depth), within(across, z), section=z[1])
        solid.prisms("Felt", wall, wall.mitred(along, (depth[0], depth[0] + 0.001)), field)


def _bay(wall: Wall, middle: float, width: float) -> Span:
    left, right = (min(max(middle + side * (width / 2 + BESIDE), 0.0), wall.length) for side in (-1, 1))
    if left == right:
        return 0.0, 0.0
    return 0.0 if left < SLIVER else left, wall.length if right > wall.length - SLIVER else right
