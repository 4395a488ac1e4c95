"""A child's room: all stands along the walls, and the middle is left to play in."""

from collections.abc import Callable

import shapely

from ...domain.kinds import mounted
from ...domain.room import Piece, Point
from ...rules.outline import plan, strip_ahead
from . import beds, dressing, walls
from .draft import Draft

BEDS = {"cot": 0.24, "bunk": 0.26, "daybed": 0.1, "single": 0.4}
PLAY_SPACE, PLAYED_IN_FROM = 0.65, 8.5  # its radius; m²
AT_THE_LADDER = 0.55


def core(draft: Draft) -> bool:
    (shape,) = draft.rng.choices(list(BEDS), list(BEDS.values()))
    if not (
        (shape != "single" and beds.along_a_wall(draft, draft.any("bed", shapes=(shape,))))
        or (draft.area > 13 and draft.chance(0.35) and beds.twin_beds(draft))
        or beds.bed(draft, for_a_child=True)
    ):
        return False
    wardrobes, dressers = draft.up_to("wardrobe", 0.3 + draft.area / 13), draft.up_to("dresser", draft.area / 10)
    return any(walls.storage(draft, assets) for assets in (wardrobes, dressers))


def rest(draft: Draft) -> list[Piece]:
    for_a_baby = "cot" in draft.assets[str(draft.pieces("bed")[0].asset)].tags
    toys = draft.any("bookcase", shapes=("toy",)) or draft.any("bookcase", lambda asset: asset.size[2] < walls.TALL)
    _leaving_space(draft, lambda: walls.storage(draft, toys))
    if not for_a_baby and draft.wants(0.5 + draft.area / 25):
        _leaving_space(draft, lambda: walls.desk(draft, widest=0.6 + draft.area / 22))
    if not draft.pieces("dresser") and draft.wants(1.0 if for_a_baby else (draft.area - 8) / 14):
        _leaving_space(draft, lambda: walls.storage(draft, draft.up_to("dresser", draft.area / 10)))
    if for_a_baby and draft.wants(0.9):
        _leaving_space(draft, lambda: walls.reading_corner(draft))
    elif draft.wants((draft.area - 3) / 10):
        _leaving_space(draft, lambda: walls.reading_corner(draft, 0.1, shapes=("bean bag",), along_with=()))
    if draft.wants((draft.area - 7) / 14):
        _leaving_space(draft, lambda: walls.bookcases(draft, 1))
    if draft.wants(1.2):
        dressing.loose_rug(draft, _play_space(draft)[0], widest=1.3 + draft.area / 14)
    return []


def _play_space(draft: Draft) -> tuple[Point, float]:
    """The middle and the radius of the largest free circle."""
    free = draft.site.floor.difference(shapely.union_all([plan(piece) for piece in draft.pieces(*mounted("floor"))]))
    radius = shapely.maximum_inscribed_circle(free, 0.05)
    return radius.coords[0], radius.length


def _leaving_space(draft: Draft, add: Callable[[], object]) -> None:
    """Takes back what leaves no floor to play on, or stands before a bunk's ladder."""
    before = len(draft.layout.placed)
    add()
    ladders = [strip_ahead(bed, AT_THE_LADDER) for bed in draft.pieces("bed") if bed.top > walls.TALL]
    in_the_way = any(plan(new.piece).intersects(ladders).any() for new in draft.layout.placed[before:] if ladders)
    if in_the_way or (draft.area > PLAYED_IN_FROM and _play_space(draft)[1] < PLAY_SPACE):
        draft.layout.keep_first(before)
