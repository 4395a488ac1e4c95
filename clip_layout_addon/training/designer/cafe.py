"""Small tables in lines, each with its chairs."""

from random import Random

from ...domain.room import Room
from .dining import chair_at
from .draft import Draft
from .plans import usual_plan
from .poses import QUARTER, pose

SHARE, AREAS = 0.25, (26, 65, 32)  # of the dining rooms are of a café's size; the least, most and usual area
SEATED, BETWEEN = 1.45, 0.8  # added to a table's size for its pitch: on the sides that have chairs, and on the others
MOST_TABLES = 10


def dining_plan(rng: Random, area: float) -> Room:
    return usual_plan(rng, rng.triangular(*AREAS) if rng.random() < SHARE else area)


def cafe(draft: Draft) -> bool:
    round_ones = draft.any("dining_table", shapes=("cafe",))
    table = (round_ones if draft.chance(0.75) and round_ones else draft.usable["dining_table"])[0]
    chair, turned = draft.any("chair")[0], draft.chance(0.5)
    for_four = not table.outline and draft.area > 35 and draft.chance(0.5)
    pitches = table.size[0] + (SEATED if for_four else BETWEEN), table.size[1] + SEATED
    left, near, right, far = draft.site.floor.bounds
    xs, ys = map(_spread, (left, near), (right, far), pitches[::-1] if turned else pitches)
    for x, y in ((x, y) for x in xs for y in ys if draft.layout.counts["dining_table"] < MOST_TABLES):
        before = len(draft.layout.placed)
        if placed := draft.add_first([pose(table, x, y, QUARTER * turned)]):
            seats = [chair_at(chair, placed, 0.0, quarters) for quarters in range(0, 4, 1 if for_four else 2)]
            if not all(draft.add_first([seat]) for seat in seats):
                draft.layout.keep_first(before)
    if draft.layout.counts["dining_table"] < max(3, min(7, draft.area / 9)):
        draft.layout.keep_first(0)
    return bool(draft.layout.placed)


def _spread(start: float, end: float, pitch: float) -> list[float]:
    count = max(1, int((end - start - 0.3) // pitch))
    return [start + (n + 0.5) * (end - start) / count for n in range(count)]
