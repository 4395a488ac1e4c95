"""The table of kinds. Code asks it for a trait, and names no kind."""

import re
from collections.abc import Sequence
from functools import cache

from . import bathroom, kitchen, living
from .living import FILE_NOUNS, LOOSE_NOUNS, SENTENCE_NOUNS
from .row import MOUNTS, SEAT_WIDTH, Fit, Kind

__all__ = ["FILE_NOUNS", "LOOSE_NOUNS", "MOUNTS", "SEAT_WIDTH", "SENTENCE_NOUNS", "Fit", "Kind"]

TRAITS = living.TRAITS | kitchen.TRAITS | bathroom.TRAITS
# Files store a kind's number, so a new row goes at the end.
KINDS = living.KINDS | kitchen.KINDS | bathroom.KINDS
KIND_NUMBERS = {name: n for n, name in enumerate(KINDS)}
OTHER = "other"  # stands for every kind that the table lacks


def kind_of(name: str) -> Kind:
    return KINDS.get(name) or KINDS[OTHER]


def fit_of(kind: str, tags: Sequence[str]) -> Fit | None:
    """Of an asset with these tags."""
    fits = kind_of(kind).fits
    return next((fits[tag] for tag in (*tags, "") if tag in fits), None) if fits else None


@cache
def kinds_with(*names: str) -> tuple[str, ...]:
    """The kinds that have any of these traits, or are named themselves."""
    if unknown := set(names) - KINDS.keys() - TRAITS.keys():
        raise KeyError(f"{min(unknown)} is no kind and no trait")
    return tuple(name for name, kind in KINDS.items() if {name, *kind.traits.split()} & set(names))


@cache
def mounted(*mounts: str) -> tuple[str, ...]:
    return tuple(name for name, kind in KINDS.items() if kind.mount in mounts)


SHOWN_KINDS = tuple(name for name in KINDS if name not in kinds_with("run"))  # those of room files and menus
TABLES, CARRIERS = frozenset(kinds_with("table")), frozenset(kinds_with("carrier"))
ACCESSORIES, LAMPS = frozenset(kinds_with("accessory")), kinds_with("lamp")
CARRIED, HUNG = frozenset(mounted("surface")), frozenset(mounted("wall"))
MAY_HANG = HUNG | {name for name, kind in KINDS.items() if any(fit.heights for fit in kind.fits.values())}
DRESSING = frozenset(mounted("surface", "wall", "opening"))


def identifier(typed: str) -> str:
    """'Living Room' and 'living-room' are both living_room."""
    return re.sub(r"[\s_-]+", "_", typed.strip().lower())


def spoken(name: str) -> str:
    return name.replace("_", " ")


def kind_by_size(noun: str, center: Sequence[float], size: Sequence[float], room_type: str | None) -> str:
    """Of what is only called a table, a lamp or a light."""
    if noun != "table":
        bottom = center[2] - size[2] / 2
        return "floor_lamp" if bottom < 0.2 and size[2] > 0.9 else "ceiling_lamp" if bottom > 1.4 else "table_lamp"
    if max(size[:2]) < 0.7:
        return "side_table"
    if size[2] < 0.6:
        return "coffee_table"
    return "desk" if room_type in ("bedroom", "library") else "dining_table"
