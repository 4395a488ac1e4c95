"""Settles what is left open by words such as "table", "lamp" and "at"."""

from dataclasses import replace

from ..domain.kinds import CARRIED, CARRIERS, HUNG, TABLES
from ..rules.relations import OPENINGS, PLACES
from .request import Item, Relation, Request

USUAL = {
    "bedroom": ("wardrobe", "side_table", "floor_lamp", "chair"),
    "living_room": ("coffee_table", "sideboard", "floor_lamp", "armchair"),
    "dining_room": ("dining_table", "sideboard", "ceiling_lamp", "chair"),
    "living_dining": ("dining_table", "sideboard", "floor_lamp", "chair"),
    "library": ("desk", "sideboard", "floor_lamp", "chair"),
}
BY_RELATION = {
    ("next to", "sofa"): ("side_table", "armchair", "floor_lamp"),
    ("next to", "armchair"): ("side_table", "floor_lamp"),
    ("next to", "bed"): ("nightstand", "floor_lamp"),
    ("in front of", "sofa"): ("coffee_table",),
    ("under", "tv"): ("tv_stand",),
}


def settle(request: Request, room_type: str) -> None:
    for relation in request.relations:
        if relation.subject.kinds == ("plant",) and relation.words == "on" and relation.other_kind in CARRIERS:
            relation.subject.kinds, relation.subject.noun = ("decor",), "herb"  # a small plant is an ornament
    for item in request.items:
        item.kinds = (_kind(item, request, room_type),)
    relations: list[Relation] = []
    for relation in request.relations:
        subjects = [relation.subject]
        if len(relation.subject.kinds) > 1:  # only what is ruled out is still open
            subjects = [replace(relation.subject, kinds=(kind,)) for kind in relation.subject.kinds]
        for subject in subjects:
            if meant := _meant(replace(relation, subject=subject)):
                relations.append(meant)
            elif _hangs_there(subject.kind, relation):
                request.granted += relation.tokens
    request.relations = relations


def _kind(item: Item, request: Request, room_type: str) -> str:
    hints: list[str] = []
    for relation in request.relations:
        others = (relation.other,) if isinstance(relation.other, str) else relation.other.kinds
        words = "next to" if relation.words in ("left of", "right of") else relation.words
        if relation.subject is item:
            hints += {
                "on": ["table_lamp", "decor"] * (others[0] in CARRIERS),
                "above": ["ceiling_lamp", "wall_art"],
            }.get(words, [])
            hints += [kind for other in others for kind in BY_RELATION.get((words, other), ())]
            hints += ["chair"] * bool(TABLES.intersection(others)) + ["wall_art"] * (others == ("wall",))
        elif relation.other is item and "tv" in relation.subject.kinds:
            hints.append("tv_stand")
    position = request.items.index(item)
    before = request.items[position - 1].kinds if position else ()
    hints += ["chair"] * bool(TABLES.intersection(before)) + ["table_lamp"] * (
        before[:1] in (("desk",), ("nightstand",))
    )
    if any(other.kinds[0] == "chair" and other.count > 1 for other in request.items[position + 1 : position + 2]):
        hints.append("dining_table")
    hints += ["ceiling_lamp"] * (item.kind == "ceiling_lamp")
    hints += ["chair"] * any(TABLES.intersection(other.kinds[:1]) for other in request.items)
    preferred = (*hints, *USUAL[room_type], *item.kinds)
    return next((kind for kind in preferred if kind in item.kinds and kind not in request.excluded), item.kind)


def _hangs_there(kind: str, relation: Relation) -> bool:
    """Every picture is on a wall, and every curtain at a window."""
    place = "window" if kind == "curtain" else "wall" if kind in HUNG else None
    return relation.other == place and relation.words in ("on", "next to", "above") and not relation.negated


def _meant(relation: Relation) -> Relation | None:
    """None for a place that cannot be chosen."""
    kind, words, other = relation.subject.kind, relation.words, relation.other_kind
    if other in PLACES:
        hangs = other == "wall" and kind in {*HUNG, "curtain", *CARRIED}
        return None if hangs else replace(relation, words="at" if other == "wall" else "in")
    if other in OPENINGS:
        if kind == "curtain":
            return None
        if other == "window" and (words == "on" or (words, kind) == ("opposite", "desk")):
            return replace(relation, words="under")
    elif words == "on" and other != "rug" and kind not in CARRIED:
        return replace(relation, words="above") if kind in HUNG else relation
    elif kind in ("chair", "stool") and other in TABLES and words in ("under", "opposite", "behind"):
        return replace(relation, words="next to")
    elif words == "under" and kind in CARRIERS and other in CARRIED and isinstance(relation.other, Item):
        return replace(relation, subject=relation.other, words="on", other=relation.subject)
    elif (kind, words) == ("tv", "above") and other in CARRIERS:
        return replace(relation, words="on")
    return relation
