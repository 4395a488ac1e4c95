"""The designer makes the training layouts by searching over design rules. It never runs when furnishing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from ...domain.asset import Asset
from ...domain.room import Piece, Room
from ...domain.room_types import ROOM_TYPES, USUAL_FULLNESS
from ...rules.site import Site
from . import beds, dressing, walls
from .collection import PLAIN, Collection, sample_collection
from .dining import dining
from .draft import Draft, Ground
from .lounge import extra_seats, lounge
from .plans import random_plan

WALKWAY = 0.56
ATTEMPTS = 3


@dataclass(frozen=True)
class Designed:
    room: Room
    collection: Collection
    fullness: float


def _bedroom_core(draft: Draft) -> bool:
    if not ((draft.area > 12 and draft.chance(0.1) and beds.twin_beds(draft)) or beds.bed(draft)):
        return False
    if not walls.storage(draft, draft.up_to("wardrobe", 0.55 + draft.area / 10.5)):
        walls.storage(draft, draft.up_to("dresser", draft.area / 10))
    return True


def _bedroom(draft: Draft) -> list[Piece]:
    bed, *twin = (placed.piece for placed in draft.site.of_kind("bed"))
    if draft.wants((draft.area - 8) / 16 + (bed.size[0] < beds.WIDEST_SINGLE)):
        walls.desk(draft)
    if not draft.site.of_kind("dresser") and draft.wants((draft.area - 3) / 9):
        walls.storage(draft, draft.up_to("dresser", draft.area / 11))
    if draft.wants((draft.area - 11) / 12):
        beds.bench(draft, bed)
    if draft.area > 19 and draft.wants(draft.area / 100):
        walls.storage(draft, draft.up_to("sofa", draft.area / 15))
    elif draft.wants((draft.area - 11) / 9):
        walls.reading_corner(draft)
    if draft.wants(draft.area / 45):
        walls.bookcases(draft, 1)
    return [bed] if not twin and draft.wants(1.1) else []


def _living_room(draft: Draft) -> list[Piece]:
    sofa, tables = draft.site.of_kind("sofa")[0].piece, [placed.piece for placed in draft.site.of_kind("dining_table")]
    spare = draft.area - 10 * len(tables)
    extra_seats(draft, sofa, min(3, draft.count(spare / 13)))
    for _ in range(min(2, draft.count(0.75 + spare / 50 if tables else (spare - 7) / 14))):
        walls.storage(draft, draft.up_to("sideboard", 0.6 + spare / 17))
    if draft.wants((spare - 26) / 25):
        walls.desk(draft)
    walls.bookcases(draft, min(4, draft.count(0.2 + spare / 15)))
    if draft.wants((spare - 22) / 15):
        walls.reading_corner(draft, apart=0.8)
    return [sofa] * draft.wants(1.2) + tables * draft.wants((spare - 18) / 25)


def _dining_room(draft: Draft) -> list[Piece]:
    for _ in range(min(2, draft.count(0.9 + draft.area / 60))):
        walls.storage(draft, draft.up_to("sideboard", 0.4 + draft.area / 10))
    walls.bookcases(draft, min(2, draft.count((draft.area - 6) / 12)))
    if draft.wants((draft.area - 16) / 12):
        walls.reading_corner(draft)
    return [draft.site.of_kind("dining_table")[0].piece] * draft.wants(0.75)


def _library(draft: Draft) -> list[Piece]:
    sofa = lounge(draft, leave_room=True) if draft.wants((draft.area - 13) / 10) else None
    if sofa and not draft.site.of_kind("coffee_table"):
        extra_seats(draft, sofa, 0)
    walls.bookcases(draft, min(5, 1 + draft.count(draft.area / 8)))
    if not sofa and draft.wants((draft.area - 5) / 6):
        walls.reading_corner(draft)
    if draft.wants(draft.area / 22):
        walls.storage(draft, draft.up_to("sideboard", draft.area / 10))
    return [sofa or draft.site.of_kind("desk")[0].piece] * draft.wants(0.9)


# What is tried several times, as all else depends on it; then the rest, which returns the pieces that get a rug.
_RECIPES: dict[str | None, tuple[Callable[[Draft], object], Callable[[Draft], list[Piece]]]] = {
    "bedroom": (_bedroom_core, _bedroom),
    "living_room": (lounge, _living_room),
    "living_dining": (lambda draft: lounge(draft, leave_room=True) and dining(draft), _living_room),
    "dining_room": (dining, _dining_room),
    "library": (lambda draft: walls.desk(draft, noise=0.5), _library),
}


def _finish(draft: Draft, on_rugs: list[Piece]) -> None:
    dressing.curtains(draft)
    for _ in range(min(4, draft.count(0.75 + draft.area / 24))):
        used = {piece.asset for piece in draft.site.pieces}
        plants = draft.up_to("plant", 0.42 + draft.area / 65)
        walls.corner_piece(draft, sorted(plants, key=lambda asset: asset.id in used))
    if not draft.site.of_kind("floor_lamp") and draft.wants(0.45):
        walls.corner_piece(draft, draft.any("floor_lamp"))
    if draft.wants(0.2 * draft.appetite):
        walls.corner_piece(draft, draft.any("other"))
    for host in on_rugs:
        dressing.rug(draft, host)
    dressing.ceiling_lamps(draft)
    dressing.televisions(draft)
    dressing.table_lamps(draft)
    dressing.pictures(draft)
    dressing.ornaments(draft)


def design(room: Room, rng: Random, collection: Collection = PLAIN, fullness: float = USUAL_FULLNESS) -> Room | None:
    """None where the essentials do not fit."""
    ground, (core, rest) = Ground(Site(room, collection.assets, WALKWAY)), _RECIPES[room.room_type]
    expected = ROOM_TYPES[str(room.room_type)].expected
    best, fewest_missing = None, len(expected) + 1
    for _ in range(ATTEMPTS):
        if core(draft := Draft(ground, collection, fullness, rng)):
            if (missing := sum(not draft.site.of_kind(*kinds) for kinds in expected)) < fewest_missing:
                best, fewest_missing = draft, missing
            if not missing:
                break
    if best is None:
        return None
    _finish(best, rest(best))
    return replace(room, objects=best.site.pieces)


def generated_room(seed: int, varied: bool = False, foreign: list[Asset] | None = None) -> Designed:
    rng = Random(seed)
    collection = sample_collection(rng, varied, foreign or [])
    fullness = rng.choice((rng.random(), rng.triangular(0.4, 1, USUAL_FULLNESS)))
    while (room := design(random_plan(rng), rng, collection, fullness)) is None:
        collection = collection if rng.random() < 0.8 else PLAIN  # an odd collection may fit nowhere
    return Designed(replace(room, id=f"generated-{seed}"), collection, fullness)
