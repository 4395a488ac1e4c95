"""Each piece draws its own finishes from its room's scheme."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from random import Random

from ..domain.finish import Finish, Finishes, Scheme
from ..domain.kinds import kinds_with
from ..domain.room import Piece, Room
from .palettes import inked
from .schemes import DARK_INK, changed, ink_of
from .styles import PRINTS_OF, STYLES

_USUAL = {
    "upholstery": "second_textile", "cover": "pale", "body": "wood", "front": "wood", "top": "wood", "frame": "wood",
    "metal": "metal", "accent": "accent", "pale": "pale", "rug": "rug", "picture": "art",
    "glaze": "glaze", "bright": "bright", "dark": "dark", "clay": "clay", "worktop": "worktop", "tiles": "tiles",
    "printed": "printed",
}  # fmt: skip
_ALL_HARD = "body front top frame"
_FITTED = "body front = units; top frame = wood"
# By trait, the ways in which a piece may depart from that, as "roles = slot". It takes one of each of its rows.
_WAYS = {
    "carrier": ("", "front = fronts", "front = fronts", "body front frame = fronts", f"{_ALL_HARD} = second_wood"),
    "built_in": (f"{_ALL_HARD} = wood; front = fronts", f"{_ALL_HARD} = fronts"),
    "table": (f"{_ALL_HARD} = wood", f"{_ALL_HARD} = wood; top = tops", "top = wood; frame = second_wood"),
    "low_table": (f"{_ALL_HARD} = wood; top = tops", f"{_ALL_HARD} = second_wood; top = tops", "top = tops"),
    "table_seat": ("", "frame = second_wood", "upholstery = pale"),
    "guest": ("", "", "frame = second_wood"),
    "unit": (_FITTED,),
    "fitted": (_FITTED,),
    "sanitary": (_FITTED,),
    "focal": ("upholstery = textile",),
    "slept_in": ("cover = pale", "cover = textile", "cover = second_accent; pale = textile"),
}
ODD_ONE = "odd one"  # the tag of a small thing that is not of a set
_WAYS_BY_TAG = {
    "island": ("", "", "body front = wood", "body front = second_wood"),
    "pair": ("", "", "pale = textile; cover = textile", "cover = second_accent"),
    "blind": ("pale = printed; cover = printed", "pale = textile; cover = textile", "cover = second_accent"),
    ODD_ONE: (
        "", "glaze = clay; clay = glaze", "glaze = bright; bright = glaze; accent = second_accent",
        "glaze = clay; clay = bright; bright = glaze; accent = second_accent",
    ),
}  # fmt: skip
_NO_BEDDING, _ONLY_PANELS = ("leather", "suede"), ("cane", "rattan", "mirror")


@cache
def _ways(kind: str, tags: tuple[str, ...]) -> list[list[dict[str, str]]]:
    def read(way: str) -> dict[str, str]:
        steps = (step.split("=") for step in way.split(";") if step)
        return {role: slot.strip() for roles, slot in steps for role in roles.split()}

    rows = [ways for trait, ways in _WAYS.items() if kind in kinds_with(trait)]
    return [list(map(read, ways)) for ways in (*rows, *(_WAYS_BY_TAG[tag] for tag in tags))]


def sources(scheme: Scheme) -> Finishes:
    """Its slots, and what is coloured by them."""
    slots = scheme.finishes
    if not {"second_accent", "accent", "pale"} <= slots.keys():
        return slots
    main, accent, pale = (ink_of(slots[slot]) for slot in ("second_accent", "accent", "pale"))
    pattern = PRINTS_OF[STYLES[scheme.style].family] if scheme.style in STYLES else "stripes"
    printed = Finish("cotton", pale, pattern, (main,))
    return slots | inked((DARK_INK, main, accent, pale)) | {"printed": printed}


def dealt(kind: str, roles: Collection[str], finishes: Finishes, rng: Random, tags: Collection[str] = ()) -> Finishes:
    """`finishes` are a whole scheme's `sources`."""
    slots = dict(_USUAL)
    for ways in _ways(kind, tuple(tag for tag in tags if tag in _WAYS_BY_TAG)):
        slots |= rng.choice(ways)
    return {role: _fit(role, finishes[slots[role]], finishes) for role in roles if role in slots}


def _fit(role: str, finish: Finish, finishes: Finishes) -> Finish:
    if role in ("cover", "pale") and finish.material in _NO_BEDDING:
        return finishes["pale"]
    return finishes["wood"] if role != "front" and finish.material in _ONLY_PANELS else finish


def main_slot(kind: str) -> str:
    """The slot that a piece of the kind mostly shows."""
    if kind in kinds_with("upholstered") and kind not in kinds_with("table_seat"):
        return "textile" if kind in kinds_with("focal") else "second_textile"
    if kind in kinds_with("unit", "fitted"):
        return "units"
    return "pale" if kind in kinds_with("accessory") else "wood"


def following(piece: Piece, before: Scheme, after: Scheme) -> Piece:
    """The piece, with what it drew from the one scheme drawn from the other."""
    old, new = sources(before), sources(after)
    successors = {old[name]: new[name] for name in old.keys() & new.keys() if old[name] != new[name]}
    if not piece.finishes or piece.locked:
        return piece
    finishes = {role: successors.get(finish, finish) for role, finish in piece.finishes.items()}
    own, art = finishes.get("picture"), old.get("art")
    if own and art and art in successors and replace(own, pattern=art.pattern, variant=None, images=None) == art:
        pattern = new["art"].pattern if own.pattern == art.pattern else own.pattern  # it stays the same picture
        finishes["picture"] = replace(new["art"], pattern=pattern, variant=own.variant, images=own.images)
    return replace(piece, finishes=finishes)


def with_slot(room: Room, slot: str, finish: Finish) -> Room:
    """As the user sets it. The pieces that drew from it follow."""
    before = room.scheme or Scheme()
    after = replace(changed(before, {slot: finish}), kept=tuple(dict.fromkeys((*(before.kept or ()), slot))))
    return replace(room, scheme=after, objects=[following(piece, before, after) for piece in room.objects])
