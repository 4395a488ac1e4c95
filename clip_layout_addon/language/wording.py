"""What a replacement prompt asks for. The kind is settled by words, because CLIP confuses kinds."""

import re
from dataclasses import dataclass

from ..domain.kinds import KINDS, spoken

# Any piece of the kind answers to these.
_SYNONYMS: dict[tuple[str, ...], str] = {
    ("bed",): "bedstead",
    ("nightstand",): "night stand, night table, bedside table, bed side table, bedside cabinet, bedside chest, "
    "bedside drawers, bedside unit",
    ("wardrobe",): "closet, armoire",
    ("dresser",): "chest of drawers, commode, bureau",
    ("sofa",): "couch, settee, seater",
    ("armchair",): "arm chair, lounge chair, easy chair, club chair, reading chair, accent chair, comfy chair",
    ("coffee_table",): "low table, tea table, cocktail table",
    ("side_table",): "end table, corner table, lamp table, occasional table",
    ("tv_stand",): "tv unit, tv cabinet, tv bench, tv table, tv console, television stand, media console, media unit, "
    "media cabinet, entertainment unit, lowboard",
    ("tv",): "television, telly, flat screen",
    ("dining_table",): "dinner table, kitchen table",
    ("chair",): "dining chair, desk chair, kitchen chair",
    ("desk",): "writing table, work table, computer table, study table, workstation",
    ("bookcase",): "book case, bookshelf, book shelf, bookshelves, shelves, shelving",
    ("sideboard",): "buffet, credenza",
    ("rug",): "carpet, area rug",
    ("floor_lamp",): "standing lamp, standard lamp, tall lamp, reading lamp, floor light",
    ("table_lamp",): "desk lamp, bedside lamp, desk light, bedside light",
    ("ceiling_lamp",): "ceiling light, overhead light, overhead lamp, light fixture, light fitting, ceiling fixture",
    ("plant",): "houseplant, greenery",
    ("wall_art",): "painting, picture, poster, print, artwork, art",
    ("curtain",): "drape",
    ("decor",): "ornament, decoration, knick knack, knickknack, trinket, centrepiece, centerpiece",
    # Words that leave the choice open:
    ("chair", "armchair"): "chair",
    ("chair", "armchair", "sofa", "stool"): "seat, seating",
    ("dining_table", "coffee_table", "side_table", "desk", "nightstand"): "table",
    ("floor_lamp", "ceiling_lamp", "table_lamp"): "lamp",
    ("sideboard", "wardrobe", "dresser", "nightstand", "tv_stand"): "cabinet, cupboard",
}
# For these the kind is only the nearest, so the asset itself has to be one.
_SORTS: dict[tuple[str, ...], str] = {
    ("bed",): "daybed, bunk, cot, crib, mattress",
    ("dresser",): "chest, drawers, tallboy, dressing table, vanity",
    ("sofa",): "loveseat, love seat, sectional, futon, divan, chesterfield, chaise",
    ("armchair",): "recliner, wingback, wing chair",
    ("coffee_table",): "sofa table",
    ("tv_stand",): "entertainment center, entertainment centre",
    ("chair",): "office chair",
    ("bookcase",): "shelf",
    ("sideboard",): "console, console table, hutch",
    ("stool",): "footstool, footrest, ottoman, pouf, pouffe, bench",
    ("rug",): "mat",
    ("floor_lamp",): "arc lamp, uplighter",
    ("table_lamp",): "night light",
    ("ceiling_lamp",): "pendant, pendant lamp, pendant light, hanging lamp, hanging light, chandelier",
    ("plant",): "tree, fern, palm, ficus, monstera, cactus",
    ("wall_art",): "canvas, triptych",
    ("curtain",): "blind",
    ("decor",): "vase, bowl, candle, candlestick, book, tray, teapot, flower, bouquet, photo, photo frame, sculpture, "
    "figurine",
    ("other",): "basket",
    ("sideboard", "wardrobe", "dresser", "nightstand", "tv_stand"): "storage",
}
KIND_NOUNS = {spoken(kind): (kind,) for kind in KINDS if kind != "other"} | {
    name: kinds for kinds, names in _SYNONYMS.items() for name in names.split(", ")
}
NOUNS = KIND_NOUNS | {name: kinds for kinds, names in _SORTS.items() for name in names.split(", ")}
_NOUN = re.compile(rf"\b({'|'.join(sorted(NOUNS, key=len, reverse=True))})(?:e?s)?\b")
COMMAND = re.compile(r"(?i)^(?:please )?(?:replace|swap|change|turn|exchange) (.*?)\b(?:with|for|into|to|by) ")
_AFTERTHOUGHT = re.compile(
    r"\b(?:with|for|of|to|that|which|like|instead|not|in|by|beside|near|next|under|as|matching)\b"
)
_SIZES = {
    -1: re.compile(r"\b(?:small(?:er)?|little|tiny|compact|narrow(?:er)?|single|twin|(?:two|2) seater|love ?seat)\b"),
    1: re.compile(r"\b(?:large|larger|big|bigger|huge|wide|wider|long|longer|king|double|(?:three|3) seater)\b"),
}


@dataclass(frozen=True)
class Wish:
    text: str
    noun: str | None
    kinds: tuple[str, ...]  # what the noun can mean; empty without one
    size: int  # -1 for small, 1 for large, else 0

    def caption(self, noun: str) -> str:
        """The wish, said of another noun."""
        return self.text.replace(self.noun, noun) if self.noun else f"a {self.text} {noun}"

    @property
    def describes_a_look(self) -> bool:
        rest = _NOUN.sub("", self.text)
        for words in _SIZES.values():
            rest = words.sub("", rest)
        return bool(set(re.findall(r"[^\s.,!]+", rest)) - {"a", "an", "the", "some"})


def read_wish(prompt: str) -> Wish:
    text = COMMAND.sub("", re.sub(r"[\s_-]+", " ", prompt.lower()).strip())
    nouns = list(_NOUN.finditer(text))
    size = next((sign for sign, words in _SIZES.items() if words.search(text)), 0)
    if not nouns:
        return Wish(text, None, (), size)
    # The head noun is the last before any afterthought: "a sofa bed" is a bed, "a chair for the desk" a chair.
    afterthought = _AFTERTHOUGHT.search(text, nouns[0].end())
    noun = [match[1] for match in nouns if not afterthought or match.start() < afterthought.start()][-1]
    return Wish(text, noun, NOUNS[noun], size)
