"""What people call kinds of furniture, types of room and the fields of a room file."""

import re
import unicodedata
from functools import lru_cache

# Besides its own name. Spaces, letter case and plurals do not matter.
_KIND_NAMES = {
    "bed": "bedstead, bed frame, bunk, bunk bed, day bed",
    "nightstand": "night table, bedside, bedside table, bedside cabinet, bedside chest, bedside drawers, bedside unit",
    "wardrobe": "closet, armoire",
    "dresser": "chest of drawers, drawer chest, drawers, commode, tallboy, dressing table",
    "sofa": "couch, settee, loveseat, sectional, divan, chesterfield, futon, sofa bed, couch bed",
    "armchair": "lounge chair, easy chair, club chair, reading chair, accent chair, wing chair, wingback, recliner, "
    "rocking chair",
    "coffee_table": "low table, tea table, cocktail table",
    "side_table": "end table, corner table, lamp table, occasional table",
    "tv_stand": "tv unit, tv cabinet, tv bench, tv table, tv console, television stand, television cabinet, lowboard, "
    "media console, media unit, media cabinet, entertainment unit, entertainment center, entertainment centre",
    "tv": "television, tv set, television set, telly, flat screen",
    "dining_table": "dinner table, kitchen table, dining room table",
    "chair": "dining chair, desk chair, office chair, kitchen chair, swivel chair",
    "desk": "writing table, work table, computer table, study table, workstation",
    "bookcase": "bookshelf, bookshelves, shelves, shelving, shelving unit, shelf unit",
    "sideboard": "buffet, credenza, console table",
    "stool": "footstool, footrest, ottoman, pouf, pouffe, bar stool",
    "rug": "carpet",
    "floor_lamp": "standing lamp, standard lamp, arc lamp, uplighter, floor light",
    "table_lamp": "desk lamp, bedside lamp, desk light, bedside light",
    "ceiling_lamp": "ceiling light, pendant, pendant lamp, pendant light, hanging lamp, hanging light, chandelier",
    "plant": "houseplant, pot plant",
    "wall_art": "painting, picture, poster, artwork, art",
    "mirror": "looking glass",
    "curtain": "drape, drapery",
    "decor": "decoration, ornament, vase, bowl, candle, book, figurine",
    "other": "",
}
VAGUE_KINDS = ("table", "lamp", "light")  # their size tells which
# Words that leave a kind as it is, before or after its name.
_QUALIFIERS = (
    "a the my old new existing main left right small large big little low tall long wide narrow round square oval "
    "rectangular corner l u shape shaped single double twin full queen king super size sized two three four seat "
    "seater x cm mm m kid child children guest master built in fitted wall mounted floor potted indoor area office "
    "computer writing dining lounge living bedroom room wood wooden oak leather fabric glass metal upholstered "
    "modern black white grey gray brown red green blue"
)
_UNLIKE = "dog cat pet doll toy flower garden sun high wheel water baby"  # a dog bed is no bed

# Patterns over `words`. Where nothing else decides, the first that matches counts.
ROOM_NAMES = {
    "bathroom": r"(?:master|guest)?bath(?: ?room)?|w ?c|toilet\w*|shower(?:room)?|en ?suite|rest ?room|wash ?room|"
    r"powder ?room|water closet|lavatory|bad(?:ezimmer)?|bain|bano|bagno",
    "living_dining": r"(?:living|lounge).*(?:dining\w*|diner)|dining.*(?:living\w*|lounge)|studio (?:flat|apartment)",
    "living_room": r"living\w*|lounge|sitting(?:room)?|family(?:room)?|(?:drawing|great|tv|reception) ?room|parlou?r|"
    r"salon|sejour|wohn(?:zimmer|en)|soggiorno|estar",
    "kitchen": r"kitchen\w*|cuisine|kuche|cocina|cucina",
    "dining_room": r"dining hall|dining\w*|breakfast (?:room|nook)|manger|esszimmer|comedor|pranzo",
    "bedroom": r"\w*bed ?room|guest(?:room)?|nursery|kid(?:s?room)?|child(?:ren)?|master suite|spare room|"
    r"chambre|schlaf(?:zimmer|en)|kinderzimmer|dormitorio|letto",
    "library": r"study(?:room)?|(?:home)?office|library|work ?room|reading room|bureau|buro|arbeitszimmer",
    "corridor": r"corridor|hallway|passage|landing|couloir|flur|pasillo|corridoio",
    "hall": r"hall|foyer|entr(?:y|yway|ance|ee)|lobby|vestibule|diele",
    "other": r"utility|laundry|storage|store ?room|closet|pantry|garage|balcon[ye]?|terra(?:ce|sse)|porch|patio|"
    r"stair\w*|roof|shaft",
}
# These name a room only as the whole of a room type. In a scene, "Bed" is a bed.
_BARE_ROOM_NAMES = {"bed": "bedroom", "master": "bedroom", "master bed": "bedroom", "other": "other"}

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


_KIND_OF = {"".join(words(name)): kind for kind, names in _KIND_NAMES.items() for name in (kind, *names.split(", "))}
_KIND_OF = {name: kind for name, kind in _KIND_OF.items() if name}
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
    said = " ".join(words(text))
    found = {name: re.search(rf"\b(?:{pattern})\b", said) for name, pattern in ROOM_NAMES.items()}
    return {name: match for name, match in found.items() if match}


@lru_cache(maxsize=1024)
def room_types_named(text: str) -> tuple[str, ...]:
    """The best reading first. A "bedroom closet" is a closet, while "bedroom/office" is both."""
    if len(said := _subject(text)) > _MOST_WORDS:
        return ()
    if bare := _BARE_ROOM_NAMES.get(" ".join(said)):
        return (bare,)
    found = room_types_in(" ".join(said))
    if "living_dining" in found:
        return ("living_dining",)
    if len(found) < 2:
        return tuple(found)
    if "kitchen" in found and found.keys() & {"living_room", "dining_room"} and "family" not in said:
        return (*(name for name in found if name != "kitchen"), "kitchen")
    if re.search(r"(?i)[/&+,]|(?<![a-z])(and|or|cum)(?![a-z])", text):
        return tuple(sorted(found, key=lambda name: found[name].start()))
    return (max(found, key=lambda name: (found[name].end(), -found[name].start())),)


def unit_named(text: str) -> float | None:
    """In metres."""
    return next((unit for unit, names in UNIT_NAMES.items() if words(text) in map(words, names.split(", "))), None)


def unit_name(unit: float) -> str:
    return UNIT_NAMES[unit].partition(",")[0]
