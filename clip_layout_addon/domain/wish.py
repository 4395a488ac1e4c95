"""A wish in the form that a program hands in, and the verdict on each wish that comes back."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from .errors import ClipLayoutError

MOST_WISHES, MOST_OF_A_KIND, MOST_PLACES, LONGEST = 100, 20, 8, 200
RELATION_NAMES = (
    "next to", "near", "far from", "left of", "right of", "in front of", "behind", "on", "above", "under", "facing",
    "opposite", "across from", "around", "flanking",
)  # fmt: skip
SITES = ("window", "door", "wall", "corner", "middle", "floor", "ceiling")
MET, IN_PART, NOT_MET = "met", "in part", "not met"


def _expect(holds: bool, name: str, wanted: str, value: Any) -> None:
    if not holds:
        raise ClipLayoutError(f"A wish's {name} must be {wanted}, not {reprlib.repr(value)}")


def _from_json(record: Any, value: Any, needs: Sequence[str]) -> Any:
    if isinstance(value, record):
        return value
    name = record.__name__.lower()
    if isinstance(value, Mapping):  # a language model writes null for what it leaves out
        value = {key: item for key, item in value.items() if item is not None}
    if not isinstance(value, Mapping) or not all(need in value for need in needs):
        raise ClipLayoutError(f"A {name} is a JSON object with {' and '.join(needs)}, not {reprlib.repr(value)}")
    if unknown := value.keys() - {field.name for field in fields(record)}:
        raise ClipLayoutError(f"A {name} has no field {min(unknown)!r}")
    return record(**value)


@dataclass(frozen=True)
class Place:
    relation: str
    to: str  # the id of another wish, or one of the SITES
    avoid: bool = False

    def __post_init__(self) -> None:
        relation = " ".join(str(self.relation).lower().replace("_", " ").split())
        _expect(relation in RELATION_NAMES, "relation", f"one of {', '.join(RELATION_NAMES)}", self.relation)
        _expect(isinstance(self.to, str), "to", "text", self.to)
        _expect(isinstance(self.avoid, bool), "avoid", "true or false", self.avoid)
        object.__setattr__(self, "relation", relation)


@dataclass(frozen=True)
class Wish:
    what: str  # an English noun, with any adjectives: "blue bunk bed"
    count: int = 1  # in the whole room. 0 rules it out
    at_least: bool = False
    where: tuple[Place, ...] = ()
    id: str = ""  # by which others refer to it, if not by `what`
    said: str = ""  # the user's own words in any language, which the verdict quotes

    def __post_init__(self) -> None:
        for name in ("what", "id", "said"):
            text = getattr(self, name)
            _expect(isinstance(text, str) and len(text) <= LONGEST, name, f"text of up to {LONGEST} characters", text)
        _expect(any(map(str.isalpha, self.what)), "what", "a noun", self.what)
        is_a_count = type(self.count) in (int, float) and self.count in range(MOST_OF_A_KIND + 1)
        _expect(is_a_count, "count", f"a whole number from 0 to {MOST_OF_A_KIND}", self.count)
        object.__setattr__(self, "count", int(self.count))
        _expect(isinstance(self.at_least, bool), "at_least", "true or false", self.at_least)
        is_a_list = isinstance(self.where, list | tuple) and len(self.where) <= MOST_PLACES
        _expect(is_a_list, "where", f"a list of up to {MOST_PLACES} places", self.where)
        object.__setattr__(self, "where", tuple(_from_json(Place, each, ("relation", "to")) for each in self.where))

    @property
    def name(self) -> str:
        return (self.id or self.what).strip().casefold()


def wishes_from(values: Any) -> tuple[Wish, ...]:
    """Each is a `Wish` or its JSON form."""
    if not isinstance(values, list | tuple) or len(values) > MOST_WISHES:
        raise ClipLayoutError(f"The wishes are a list of up to {MOST_WISHES}, not {reprlib.repr(values)}")
    wishes = tuple(_from_json(Wish, value, ("what",)) for value in values)
    names = [wish.name for wish in wishes]
    for to in (place.to for wish in wishes for place in wish.where):
        is_known = to.strip().casefold() in SITES or names.count(to.strip().casefold()) == 1
        _expect(is_known, "to", f"the id of one other wish, or one of {', '.join(SITES)}", to)
    return wishes


@dataclass(frozen=True)
class Verdict:
    words: str  # as the user wrote them
    state: str  # MET, IN_PART or NOT_MET
    why: str = ""
