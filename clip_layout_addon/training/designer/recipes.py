"""The designer makes the training layouts by searching over design rules. It never runs when furnishing."""

from dataclasses import dataclass, replace
from random import Random

from ...domain.asset import Asset
from ...domain.room import Piece, Room
from ...domain.room_types import USUAL_FULLNESS
from ...domain.rule import POINT
from ...rules.design import faults_of_the_whole, needs_of, shortfall, void_in
from ...rules.site import Site
from . import bathroom, beds, dressing, kitchen, walls
from .collection import PLAIN, Collection, sample_collection
from .dining import dining
from .draft import Draft
from .lounge import extra_seats, lounge
from .plans import usual_plan
from .recipe import Recipe

WALKWAY = 0.56
SCALES = (1.0, 1.0, 0.85, 0.85)  # of the main pieces, at each attempt
WITH_THE_CORE = ("nightstand", "wardrobe", "tv_stand")  # an attempt that lacks one is followed by another


@dataclass(frozen=True)
class Designed:
    room: Room
    collection: Collection
    fullness: float


def _bedroom_core(draft: Draft) -> bool:
    if not ((draft.area > 12 and draft.chance(0.1) and beds.twin_beds(draft)) or beds.bed(draft)):
        return False
    if not walls.storage(draft, draft.up_to("wardrobe", 0.7 + draft.area / 10)):
        walls.storage(draft, draft.up_to("dresser", draft.area / 10))
    elif draft.lacks("wardrobe"):
        walls.storage(draft, draft.up_to("wardrobe", 1.0))
    return True


def _bedroom(draft: Draft) -> list[Piece]:
    bed, *twin = draft.pieces("bed")
    if draft.wants((draft.area - 7) / 14 + (bed.size[0] < beds.WIDEST_SINGLE)):
        walls.desk(draft)
    if not draft.pieces("dresser") and draft.wants((draft.area - 2) / 8):
        walls.storage(draft, draft.up_to("dresser", draft.area / 10))
    if draft.wants((draft.area - 10) / 10):
        beds.bench(draft, bed)
    if draft.area > 19 and draft.wants(draft.area / 100):
        walls.storage(draft, draft.up_to("sofa", draft.area / 15))
    elif draft.wants((draft.area - 11) / 9):
        walls.reading_corner(draft)
    if draft.wants(draft.area / 35):
        walls.bookcases(draft, 1)
    return [bed] if not twin and draft.wants(1.1) else []


def _living_room(draft: Draft) -> list[Piece]:
    sofa, tables = draft.pieces("sofa")[0], draft.pieces("dining_table")
    spare = draft.area - 10 * len(tables)
    extra_seats(draft, sofa, max(int(draft.lacks("seat")), min(3, draft.count(spare / 13))))
    while draft.lacks("seat") and walls.reading_corner(draft):
        pass
    for _ in range(min(2, draft.count(0.75 + spare / 50 if tables else (spare - 7) / 14))):
        walls.storage(draft, draft.up_to("sideboard", 0.6 + spare / 17))
    if draft.wants((spare - 26) / 25):
        walls.desk(draft)
    walls.bookcases(draft, min(4, draft.count(0.2 + spare / 15)))
    if draft.wants((spare - 22) / 15):
        walls.reading_corner(draft, apart=0.8)
    return ([sofa] if draft.wants(1.2) else []) + (tables if draft.wants((spare - 18) / 25) else [])


def _dining_room(draft: Draft) -> list[Piece]:
    for _ in range(min(2, draft.count(0.9 + draft.area / 60))):
        walls.storage(draft, draft.up_to("sideboard", 0.4 + draft.area / 10))
    walls.bookcases(draft, min(2, draft.count((draft.area - 6) / 12)))
    if draft.wants((draft.area - 16) / 12):
        walls.reading_corner(draft)
    return draft.pieces("dining_table") if draft.wants(0.75) else []


def _library(draft: Draft) -> list[Piece]:
    sofa = lounge(draft, leave_room=True) if draft.wants((draft.area - 13) / 10) else None
    if sofa and not draft.pieces("coffee_table"):
        extra_seats(draft, sofa, 0)
    walls.bookcases(draft, min(5, 1 + draft.count(draft.area / 8)))
    if not sofa and draft.wants((draft.area - 5) / 6):
        walls.reading_corner(draft)
    if draft.wants(draft.area / 22):
        walls.storage(draft, draft.up_to("sideboard", draft.area / 10))
    return [sofa or draft.pieces("desk")[0]] if draft.wants(0.9) else []


RECIPES = {
    "bedroom": Recipe(30, (6, 13, 27), _bedroom_core, _bedroom),
    "living_room": Recipe(17, (8, 15, 36), lounge, _living_room),
    "dining_room": Recipe(12, (6, 12, 28), dining, _dining_room),
    "living_dining": Recipe(29, (16, 30, 72), lambda d: lounge(d, leave_room=True) and dining(d), _living_room),
    "library": Recipe(12, (5, 12, 26), lambda draft: walls.desk(draft, noise=0.65), _library),
    **kitchen.RECIPES,
    **bathroom.RECIPES,
}


def random_plan(rng: Random, room_type: str | None = None) -> Room:
    room_type = room_type or rng.choices(list(RECIPES), [recipe.share for recipe in RECIPES.values()])[0]
    least, usual, most = RECIPES[room_type].areas
    area = rng.triangular(least, most, usual) if rng.random() < 0.975 else rng.uniform(most, 2 * most)
    return replace((RECIPES[room_type].plan or usual_plan)(rng, area), room_type=room_type)


def _fill_voids(draft: Draft) -> None:
    """A bare part of a large room gets a use of its own."""
    for _ in range(min(3, int(draft.area / 18))):
        if not (void := void_in(draft.layout)):
            return
        if draft.area > 42 and len(draft.pieces("sofa")) == 1 and walls.second_group(draft, void):
            continue
        if not draft.pieces("desk") and draft.chance(0.5) and walls.desk(draft, towards=void):
            continue
        if len(draft.pieces("armchair")) < 4:
            walls.reading_corner(draft, apart=0.6, towards=void)


def _finish(draft: Draft, on_rugs: list[Piece]) -> None:
    _fill_voids(draft)
    dressing.curtains(draft)
    for _ in range(min(4, draft.count(1.1 + draft.area / 28))):
        if not walls.corner_piece(draft, draft.unused_first(draft.up_to("plant", 0.42 + draft.area / 65))):
            break
    if not draft.pieces("floor_lamp") and draft.wants(0.6):
        walls.corner_piece(draft, draft.any("floor_lamp"))
    if draft.wants(0.2 * draft.appetite):
        walls.corner_piece(draft, draft.any("other"))
    for host in on_rugs:
        dressing.rug(draft, host)
    while (void := void_in(draft.layout)) and dressing.loose_rug(draft, void):
        pass
    dressing.ceiling_lamps(draft)
    dressing.televisions(draft)
    dressing.table_lamps(draft)
    dressing.pictures(draft)
    dressing.ornaments(draft)


def design(room: Room, rng: Random, collection: Collection = PLAIN, fullness: float = USUAL_FULLNESS) -> Room | None:
    """None where it finds no well designed layout."""
    site, recipe = Site(room, WALKWAY), RECIPES[str(room.room_type)]
    needs = [need for need in needs_of(room.room_type) if need.of[0] in WITH_THE_CORE]
    drafts = []
    for scale in SCALES:
        if recipe.core(draft := Draft(site, collection, fullness, rng, scale)):
            drafts.append((missing := sum(need.weight for need in needs if shortfall(draft.layout, need)), draft))
            if not missing:
                break
    for missing, draft in sorted(drafts, key=lambda entry: entry[0])[:2]:
        if missing >= POINT:
            break
        (recipe.finish or _finish)(draft, recipe.rest(draft))
        if all(rule.weight < POINT for rule in faults_of_the_whole(draft.layout)):
            return draft.layout.room()
    return None


def generated_room(seed: int, varied: bool = False, foreign: list[Asset] | None = None) -> Designed:
    rng = Random(seed)
    collection = sample_collection(rng, varied, foreign or [])
    fullness = rng.choice((rng.random(), rng.triangular(0.4, 1, USUAL_FULLNESS)))
    while (room := design(random_plan(rng), rng, collection, fullness)) is None:
        collection = collection if rng.random() < 0.8 else PLAIN  # an odd collection may fit nowhere
    return Designed(replace(room, id=f"generated-{seed}"), collection, fullness)
