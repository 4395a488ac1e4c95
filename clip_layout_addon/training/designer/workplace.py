"""Several desks in islands or rows, each with its chair, and a meeting table where there is space."""

import math
from collections.abc import Iterator

import shapely

from ...domain.asset import Asset
from ...domain.room import Piece
from ...domain.rule import HARD, Rule
from ...rules.outline import plan, strip_ahead
from . import walls
from .dining import chair_at, dining
from .draft import CURTAIN_GAP, Draft
from .poses import QUARTER, against, beside, clear, relative

JOINT = 0.025  # between two desks
BEHIND_A_CHAIR, BACK_TO_BACK = 1.05, 1.75  # from a desk's front to a wall or the next row, and to the next island
AISLE = Rule("", "beside", ("wall",), 0.85, HARD, never=True)
AREA_FOR_A_DESK, AREA_FOR_A_MEETING, MEETS_FROM, MOST_DESKS = 4.3, 11.0, 30.0, 12

Group = list[Piece]  # desks that stand or fall together


def core(draft: Draft) -> bool:
    spare = draft.area - AREA_FOR_A_MEETING * (draft.area > MEETS_FROM)
    wanted = min(MOST_DESKS, max(2, round(spare / AREA_FOR_A_DESK * (0.8 + 0.2 * draft.appetite))))
    large = draft.any("desk", shapes=("office",)) if draft.area > 18 and draft.scale == 1 and draft.chance(0.6) else []
    desk = (large or draft.up_to("desk", 1.5 * draft.scale))[0]
    chair = (draft.any("chair", shapes=("office",)) or draft.any("chair"))[0]
    # With an end at the window wall, the light comes from the side.
    lit = [wall for wall, *_ in draft.site.window_spans]
    sides = [wall for wall in draft.site.walls if wall.size[0] > 2.4]
    sides.sort(key=lambda wall: -wall.size[0] * draft.rng.uniform(0.7, 1.3) * (1.6 if wall in lit else 1))
    (arrange,) = draft.rng.choices((_islands, _rows, _along), (6, 2, 3 if draft.area < 25 else 0.5))
    for way in (arrange, _along):
        for wall in sides[:5]:
            first = draft.pieces("desk")[:1] if way is not _along else []
            if any(abs(math.cos(placed.yaw - wall.yaw)) > 0.2 for placed in first):  # all lie one way
                continue
            for group in way(draft, desk, wall):
                if draft.layout.counts["desk"] >= wanted:
                    return True
                _seat(draft, group, chair)
        if draft.layout.counts["desk"] >= max(2, 0.6 * wanted):
            return True
    return False


def _seat(draft: Draft, desks: Group, chair: Asset) -> None:
    before, others = len(draft.layout.placed), draft.pieces("desk")
    for desk in desks:
        at_a_wall = plan(desk).distance(draft.site.floor.exterior) < CURTAIN_GAP + 0.05
        rules = [clear(BEHIND_A_CHAIR - 0.1, share=0.5), *[AISLE] * (not at_a_wall)]
        gaps = [(plan(desk).distance(plan(other)), other) for other in others]
        joins = any(gap < 2 * JOINT for gap, _ in gaps)
        crowds = not joins and any(gap < 0.9 for gap, _ in gaps)
        if crowds or not (joins or at_a_wall) or not draft.add_first([desk], rules):
            return draft.layout.keep_first(before)
        if not draft.add_first([chair_at(chair, desk)]):
            return draft.layout.keep_first(before)
    return None


def _columns(draft: Draft, desk: Asset, wall: Piece) -> list[float]:
    """How far from the wall the desks of one island are."""
    gap = CURTAIN_GAP if any(lit is wall for lit, *_ in draft.site.window_spans) else 2 * JOINT
    return [-gap - desk.size[0] / 2 - n * (desk.size[0] + JOINT) for n in range(3 if draft.area > 45 else 2)]


def _islands(draft: Draft, desk: Asset, wall: Piece) -> Iterator[Group]:
    """Face to face."""
    half, side = desk.size[1] + JOINT / 2, draft.sides()[0]
    pitch, free = 2 * half + BACK_TO_BACK, wall.size[0] - 2 * (half + BEHIND_A_CHAIR)
    for n in range(int(free // pitch) + 1):
        x = side * (n * pitch - free / 2 + min(free % pitch / 2, 0.35))
        for y in _columns(draft, desk, wall):
            yield [relative(desk, wall, x + way * (half - desk.size[1] / 2), y, way * QUARTER) for way in (-1, 1)]


def _rows(draft: Draft, desk: Asset, wall: Piece) -> Iterator[Group]:
    """One behind another."""
    pitch, side = desk.size[1] + BEHIND_A_CHAIR + 0.1, draft.sides()[0]
    for n in range(int(wall.size[0] // pitch)):
        x = side * (n * pitch + BEHIND_A_CHAIR + desk.size[1] / 2 - wall.size[0] / 2)
        for y in _columns(draft, desk, wall):
            yield [relative(desk, wall, x, y, -side * QUARTER)]


def _along(draft: Draft, desk: Asset, wall: Piece) -> Iterator[Group]:
    """Side by side, facing the wall."""
    pitch = desk.size[0] + JOINT
    for stretch in (stretch for stretch in draft.stretches(desk) if stretch.wall is wall):
        count = int((stretch.length - 2 * JOINT) // pitch)
        for n in range(count):
            yield [against(desk, wall, stretch.middle + (n - (count - 1) / 2) * pitch)]


def rest(draft: Draft) -> list[Piece]:
    if draft.area > MEETS_FROM - 4:
        chair = draft.assets[str(draft.pieces("chair")[0].asset)]
        desks = [area for desk in draft.pieces("desk") for area in (plan(desk), strip_ahead(desk, 0.75))]
        large = draft.any("dining_table", shapes=("meeting",))
        dining(draft, shapely.union_all(desks), chair, large)
    cabinets = draft.any("dresser", shapes=("filing",))
    last = walls.storage(draft, cabinets) if draft.wants(1.2) else None
    for _ in range(min(3, draft.count(draft.layout.counts["desk"] / 2.5))):
        last = last and draft.add_first([beside(draft.assets[str(last.asset)], last, side, JOINT) for side in (-1, 1)])
    walls.bookcases(draft, min(3, draft.count(0.9 + draft.area / 30)))
    if draft.wants((draft.area - 32) / 30):
        walls.second_group(draft)
    if draft.wants((draft.area - 14) / 22):
        walls.reading_corner(draft, apart=0.6)
    for _ in range(min(2, draft.count(0.2 + draft.area / 40))):
        walls.storage(draft, draft.up_to("sideboard", 1.8))
    if not draft.pieces("dining_table") and draft.wants((draft.area - 16) / 25):
        walls.bar(draft)
    return []
