"""The lexicon: what people call kinds of furniture, types of room and the fields of a room file."""

import re
import unicodedata
from functools import lru_cache

from .errors import ClipLayoutError
from .kinds import FILE_NOUNS, KINDS, LOOSE_NOUNS, OTHER, SENTENCE_NOUNS, SHOWN_KINDS, spoken
from .room_types import ALL_ROOM_TYPES, BARE_NAMES, ROOM_TYPES, UNFURNISHED_TYPES
from .room_types.languages import in_english

VAGUE_KINDS = ("table", "lamp", "light")  # their size tells which
# Words that leave a kind as it is, before or after its name.
_QUALIFIERS = (
    "a the my old new existing main left right small large big little low tall long wide narrow round square oval "
    "rectangular corner l u shape shaped single double twin full queen king super size sized two three four seat "
    "seater x cm mm m kid child children guest master built in fitted wall mounted floor potted indoor area office "
    "computer writing dining lounge living bedroom room wood wooden oak leather fabric glass metal upholstered "
    "modern black white grey gray brown red green blue kitchen bathroom hung freestanding integrated gas electric "
    "induction"
)
_UNLIKE = "dog cat pet doll toy flower garden sun high wheel water baby"  # a dog bed is no bed

# Where nothing else decides, the first that matches counts.
ROOM_NAMES = {name: row.names for name, row in sorted(ALL_ROOM_TYPES.items(), key=lambda item: item[1].precedence)}

# By the field that they stand for. Spaces, letter case and a unit at the end do not matter.
FIELD_NAMES = {
    "room_type": "type, room kind, kind, category",
    "ceiling_height": "ceiling, height, room height, wall height",
    "floor": "floor polygon, floor outline, floor plan, outline, polygon, boundary, footprint",
    "holes": "floor holes",
    "objects": "furniture, items, pieces, furnishings, existing furniture, existing objects",
    "fittings": "fixtures",
    "keep_clear": "keep clear zones, keep clear areas, keep out, keep out zones, keep free, clear zones, clear areas, "
    "no go zones, exclusion zones",
    "ceiling_zones": "low ceilings",
    "walkway": "walkway width, min walkway",
    "units": "unit, length unit",
    "kind": "type, category, class",
    "a": "start, from, p1",
    "b": "end, to, p2",
    "bottom": "sill, sill height",
    "top": "head, head height, lintel, lintel height",
    "open": "is open",
    "interior": "is interior",
    "center": "centre",
    "colour": "color",
    "size": "dimensions, dims",
    "yaw": "rotation, angle, rotation z, rot, yaw rad, yaw radians",
    "yaw_degrees": "yaw deg, rotation deg, rotation degrees, angle deg, angle degrees",
    "locked": "is locked, lock",
    "mirrored": "is mirrored, flipped",
    "polygon": "outline, points",
    "height": "ceiling height, max height",
}
UNIT_NAMES = {
    1.0: "metres, meters, m",
    0.01: "centimetres, centimeters, cm",
    0.001: "millimetres, millimeters, mm",
    0.0254: "inches, in",
    0.3048: "feet, foot, ft",
}


def words(text: str) -> list[str]:
    """ "SM_BedDouble02" is sm, bed, double. Plurals and accents are dropped."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    found = (word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", plain))
    return [re.sub(r"(?:(?<=[cs]h)e|(?<=x)e|(?<=\w[^s]))s$", "", word) for word in found]


def _subject(text: str) -> list[str]:
    """A "desk with a lamp" is a desk. "TVs" would be split like "TVStand"."""
    said = words(re.sub(r"(?<=[A-Z]{2})s\b|['\u2019]s\b", "", text))
    return next((said[:n] for n, word in enumerate(said) if n and word in ("with", "for")), said)


def _nouns(*columns: str) -> dict[str, str]:
    """Each noun in these columns of the table, with its kind."""
    cells = ((kind, getattr(row, column)) for kind, row in KINDS.items() for column in columns)
    return {noun: kind for kind, cell in cells if cell for noun in cell.split(", ")}


def _room_phrases() -> dict[str, tuple[str, ...]]:
    return {
        phrase: (name, *(whole for whole, other in ROOM_TYPES.items() if name in other.combines))
        for name, row in ROOM_TYPES.items()
        for phrase in (row.phrases or spoken(name)).split(", ")
    }


SYNONYMS = {spoken(kind): kind for kind in SHOWN_KINDS if kind != OTHER} | _nouns("names")
_NARROWER = _nouns("sorts", "nearest")
# Every noun of a wish, with the kinds that it can mean.
NOUNS: dict[str, tuple[str, ...]] = {noun: (kind,) for noun, kind in (_NARROWER | SYNONYMS).items()}
NOUNS |= {noun: kinds for nouns, kinds in LOOSE_NOUNS.items() for noun in nouns.split(", ")}
NOUNS_IN_A_SENTENCE = NOUNS | SENTENCE_NOUNS
# Any piece of the kind answers to these. For the others, the asset itself has to be one.
NAMES_A_KIND = {noun: kinds for noun, kinds in (SENTENCE_NOUNS | NOUNS).items() if noun not in _NARROWER}
ROOM_PHRASES = _room_phrases()  # with the types of which each is true

_IN_A_FILE = SYNONYMS | _nouns("sorts") | FILE_NOUNS | {OTHER: OTHER}
_KIND_OF = {"".join(words(noun)): kind for noun, kind in _IN_A_FILE.items()}
_TYPE_OF = {" ".join(words(name)): name for name in ALL_ROOM_TYPES} | BARE_NAMES
_PLAIN = frozenset(words(_QUALIFIERS))
_MOST_WORDS = 8


@lru_cache(maxsize=1024)
def kind_named(text: str) -> tuple[str | None, bool]:
    """The kind, or one of VAGUE_KINDS, and whether every word was understood."""
    said = _subject(text)
    if len(said) > _MOST_WORDS or set(said) & set(_UNLIKE.split()):
        return None, False
    for length in range(len(said), 0, -1):
        for start in range(len(said) - length, -1, -1):
            name, before, after = "".join(said[start : start + length]), said[:start], said[start + length :]
            # The last noun says what a thing is: a "sofa cushion" is no sofa.
            if (name in _KIND_OF or name in VAGUE_KINDS) and _PLAIN.issuperset(after):
                if name in VAGUE_KINDS and (turned := _KIND_OF.get("".join(after[:1]) + name)):  # as in "lamp_floor"
                    return turned, True
                return _KIND_OF.get(name, name), _PLAIN.issuperset(before)
    qualified = (kind for name, kind in _KIND_OF.items() for word in _PLAIN if "".join(said) == word + name)
    return next(qualified, None) if len(said) == 1 else None, True  # as in "doublebed"


def room_types_in(text: str) -> dict[str, re.Match[str]]:
    """Each type that the text mentions, in the order of ROOM_NAMES."""
    said = " ".join(words(in_english(text)))
    found = {name: re.search(rf"\b(?:{pattern})\b", said) for name, pattern in ROOM_NAMES.items()}
    return {name: match for name, match in found.items() if match}


@lru_cache(maxsize=1024)
def room_types_named(text: str) -> tuple[str, ...]:
    """The best reading first. A "bedroom closet" is a closet, while "bedroom/office" is both."""
    text = in_english(text)
    if len(said := _subject(text)) > _MOST_WORDS:
        return ()
    if bare := _TYPE_OF.get(" ".join(said)):
        return (bare,)
    found = room_types_in(" ".join(said))
    if combined := [name for name in found if ALL_ROOM_TYPES[name].combines]:
        return (combined[0],)
    if len(found) < 2:
        return tuple(found)
    lesser = [name for name in found if found.keys() & ALL_ROOM_TYPES[name].open_to]
    if lesser and "family" not in said:  # a "family kitchen" is no family room
        return tuple(sorted(found, key=lambda name: name in lesser))
    if re.search(r"(?i)[/&+,]|(?<![a-z])(and|or|cum)(?![a-z])", text):
        return tuple(sorted(found, key=lambda name: found[name].start()))
    return (max(found, key=lambda name: (found[name].end(), -found[name].start())),)


def parse_room_type(typed: str) -> str:
    if not (named := room_types_named(typed)):
        raise ClipLayoutError(
            f"Unknown room type {typed!r}. Valid types: {', '.join(ROOM_TYPES)}; "
            f"read but left unfurnished: {', '.join(UNFURNISHED_TYPES)}"
        )
    return named[0]


def unit_named(text: str) -> float | None:
    """In metres."""
    return next((unit for unit, names in UNIT_NAMES.items() if words(text) in map(words, names.split(", "))), None)


def unit_name(unit: float) -> str:
    return UNIT_NAMES[unit].partition(",")[0]
