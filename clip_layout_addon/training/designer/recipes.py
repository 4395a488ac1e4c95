"""The designer makes the training layouts by searching over design rules. It never runs when furnishing."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from ...domain.asset import Asset
from ...domain.room import Room
from ...domain.room_types import USUAL_FULLNESS
from ...domain.rule import POINT
from ...rules.design import faults_of_the_whole, needs_of, shortfall
from ...rules.site import Site
from . import bathroom, children, homes, kitchen, walls, workplace
from .bulky import bulky_piece
from .cafe import dining_plan
from .collection import BULKY_SHARE, PLAIN, Collection, sample_collection, with_bulky
from .dining import dining
from .draft import Draft
from .lounge import lounge
from .plans import usual_plan
from .recipe import Recipe
from .variants import with_variants

WALKWAY = 0.56
SCALES = (1.0, 1.0, 0.85, 0.85)  # of the main pieces, at each attempt
WITH_THE_CORE = ("nightstand", "wardrobe", "tv_stand")  # an attempt that lacks one is followed by another


@dataclass(frozen=True)
class Designed:
    room: Room
    collection: Collection
    fullness: float


RECIPES = {
    "bedroom": Recipe(30, (6, 13, 27), homes.bedroom_core, homes.bedroom),
    "living_room": Recipe(17, (8, 15, 36), lounge, homes.living_room),
    "dining_room": Recipe(14, (6, 13, 32), homes.dining_core, homes.dining_room, plan=dining_plan),
    "living_dining": Recipe(29, (16, 30, 72), lambda d: lounge(d, leave_room=True) and dining(d), homes.living_room),
    "library": Recipe(12, (5, 12, 26), lambda draft: walls.desk(draft, noise=0.65), homes.library),
    "kids_room": Recipe(11, (6, 11, 22), children.core, children.rest, partial(homes.finish, greenery=0.2)),
    "workplace": Recipe(11, (10, 24, 75), workplace.core, workplace.rest),
    **kitchen.RECIPES,
    **bathroom.RECIPES,
}


def random_plan(rng: Random, room_type: str | None = None) -> Room:
    room_type = room_type or rng.choices(list(RECIPES), [recipe.share for recipe in RECIPES.values()])[0]
    least, usual, most = RECIPES[room_type].areas
    area = rng.triangular(least, most, usual) if rng.random() < 0.975 else rng.uniform(most, 2 * most)
    return replace((RECIPES[room_type].plan or usual_plan)(rng, area), room_type=room_type)


def design(room: Room, rng: Random, collection: Collection = PLAIN, fullness: float = USUAL_FULLNESS) -> Room | None:
    """None where it finds no well designed layout."""
    site, recipe = Site(room, WALKWAY), RECIPES[str(room.room_type)]
    needs = [need for need in needs_of(room.room_type) if need.of[0] in WITH_THE_CORE]
    drafts = []
    for scale in SCALES:
        if recipe.core(draft := with_variants(Draft(site, collection, fullness, rng, scale))):
            drafts.append((missing := sum(need.weight for need in needs if shortfall(draft.layout, need)), draft))
            if not missing:
                break
    for missing, draft in sorted(drafts, key=lambda entry: entry[0])[:2]:
        if missing >= POINT:
            break
        if not site.ways.compact:
            bulky_piece(draft)
        (recipe.finish or homes.finish)(draft, recipe.rest(draft))
        if all(rule.weight < POINT for rule in faults_of_the_whole(draft.layout)):
            return draft.layout.room()
    return None


def generated_room(seed: int, varied: bool = False, foreign: list[Asset] | None = None) -> Designed:
    rng = Random(seed)
    collection = sample_collection(rng, varied, foreign or [])
    collection = with_bulky(collection, rng) if rng.random() < BULKY_SHARE else collection
    fullness = rng.choice((rng.random(), rng.triangular(0.4, 1, USUAL_FULLNESS)))
    while (room := design(random_plan(rng), rng, collection, fullness)) is None:
        collection = collection if rng.random() < 0.8 else PLAIN  # an odd collection may fit nowhere
    return Designed(replace(kitchen.as_taught(room, collection), id=f"generated-{seed}"), collection, fullness)
