"""Panel frames and a cornice."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from .solids import Solid
from .surroundings import Surroundings
from .walls import Span, Wall, within

CORNICE = ((0.075, 0.0, 0.02), (0.055, 0.02, 0.045), (0.032, 0.045, 0.075), (0.012, 0.075, 0.115))  # proud, from, to
COVE = ((0.045, 0.0, 0.022), (0.026, 0.022, 0.05), (0.01, 0.05, 0.072))
BEADS = ((0.0, 0.018, 0.011), (0.018, 0.04, 0.005))  # from, to, proud: no prouder than the skirting
PANEL, NARROWEST, MARGIN = 0.95, 0.4, 0.07  # widths, of which each panel leaves the margin on both sides
AROUND_A_PICTURE = 0.2
LOWER, UPPER, BELOW_THE_CEILING = (0.27, 0.77), 0.96, 0.25


class Cornice:
    def __init__(self, around: Surroundings, grand: bool) -> None:
        self.height, self.profile = around.room.ceiling_height, CORNICE if grand else COVE
        # Each step stops only for what reaches up to it.
        self.steps = [around.free_at((self.height - drop, math.inf), proud) for proud, _, drop in self.profile]

    def build(self, solid: Solid, wall: Wall, z: Span) -> None:
        for (proud, start, drop), free in zip(self.profile, self.steps, strict=True):
            for left, right in free[wall]:
                if right - left > min(2 * proud, wall.length / 2):
                    heights = within([(self.height - drop, self.height - start)], z)
                    solid.prisms("Trim", wall, wall.mitred((left, right), (0.0, proud)), heights)


class Panels:
    def __init__(self, around: Surroundings) -> None:
        self.height, self.blank, self.bare = around.room.ceiling_height, around.blank(), around.free_of(around.tall)

    def build(self, solid: Solid, wall: Wall, plain: Span, z: Span) -> None:
        rows = [row for row in (LOWER, (UPPER, self.height - BELOW_THE_CEILING)) if row[1] - row[0] > NARROWEST]
        for stretch in within(self.blank[wall], plain):
            for left, right in self._bays(wall, stretch):
                for row in rows:
                    _frame(solid, wall, (left + MARGIN, right - MARGIN), row, z)

    def _bays(self, wall: Wall, stretch: Span) -> Iterator[Span]:
        """Even panels, and one of its own around each picture."""
        first, last = stretch[0] + MARGIN, stretch[1] - MARGIN
        edges = [first]
        for left, right in within(self.bare[wall], stretch):
            left, right = (
                max(first, left + AROUND_A_PICTURE * (left > stretch[0])),
                min(last, right - AROUND_A_PICTURE * (right < stretch[1])),
            )
            if right - left >= NARROWEST:
                edges += np.linspace(left, right, max(1, round((right - left) / PANEL)) + 1).tolist()
        return ((left, right) for left, right in pairwise([*edges, last]) if right - left >= NARROWEST - 1e-6)


def _frame(solid: Solid, wall: Wall, along: Span, row: Span, z: Span) -> None:
    (left, right), (bottom, top) = along, row
    for outer, inner, proud in BEADS:
        rails = within([(bottom + outer, bottom + inner), (top - inner, top - outer)], z)
        solid.prisms("Trim", wall, wall.rectangle((left + outer, right - outer), (0.0, proud)), rails)
        for stile in ((left + outer, left + inner), (right - inner, right - outer)):
            heights = within([(bottom + inner, top - inner)], z)
            solid.prisms("Trim", wall, wall.rectangle(stile, (0.0, proud)), heights, upright=True)
