"""The fixed finishes that a starter id names. Room files store these ids, so a palette keeps its look."""

from ..domain.finish import Finish, Finishes

PLAIN = "plain"  # a shape as such, which takes its room's scheme
PAPER = "#f1ebdf"

_COMMON = {
    "linen": Finish("cotton", "#f0ede6"),
    "sheer": Finish("voile", "#f6f4ef"),
    "paper": Finish("paint", PAPER),
    "ink": Finish("paint", "#2b2d30"),
    "steel": Finish("iron", "#232426"),
    "screen": Finish("lacquer", "#0b0c0f"),
    "mirror": Finish("mirror", "#eef1f2"),
    "leaf": Finish("leaf", "#4d6d36"),
    "sprig": Finish("leaf", "#6f8d58"),
    "bark": Finish("paint", "#57432f"),
    "soil": Finish("emulsion", "#2f251c"),
    "fruit": Finish("paint", "#e39a2b"),
    "wicker": Finish("rattan", "#c6a372"),
    "worktop": Finish("marble", "#e2e0db"),
    "tiles": Finish("tiles", "#e9e8e3"),
    "sanitary": Finish("ceramic", "#f3f3f1"),
    "glass": Finish("window glass", "#dfeaf0"),
    "appliance": Finish("steel", "#c4c6c8"),
    "shade": Finish("parchment", "#f8ecd4"),
    "plastic": Finish("paint", "#ecebe7"),
    "chrome": Finish("chrome", "#e4e6e8"),
    "brass": Finish("brass", "#cdb482"),
    "board": Finish("birch", "#cfae80"),
    "card": Finish("emulsion", "#b08d62"),
    "terracotta": Finish("emulsion", "#b06a48"),
    "leather": Finish("leather", "#6f4128"),
    "plush": Finish("boucle", "#a97c50"),
    "crust": Finish("emulsion", "#b9772f"),
    "red": Finish("paint", "#a92f28"),
    "yellow": Finish("paint", "#e3bc3a"),
    "green": Finish("paint", "#35684a"),
    "blue": Finish("paint", "#33567f"),
    "pink": Finish("paint", "#dda0a4"),
    "grey": Finish("paint", "#85888b"),
    "bottle": Finish("lacquer", "#16261a"),
    "amber": Finish("lacquer", "#6b3410"),
    "clear": Finish("glass", "#dfeaf0"),
}


def inked(inks: tuple[str, ...]) -> Finishes:
    """What takes its colour from the four inks: books, vases and the like."""
    dark, main, accent, pale = inks
    paints = {"bright": accent, "dark": dark, "clay": pale}
    return {"glaze": Finish("ceramic", main)} | {role: Finish("paint", colour) for role, colour in paints.items()}


def _palette(
    hard: tuple[Finish, ...], metal: Finish, upholstery: Finish, colours: str, cover: Finish | None = None
) -> Finishes:
    """`hard` is body, front, top and frame. `colours` are the four inks and the rug's ground."""
    *inks, ground = (f"#{colour}" for colour in colours.split())
    return {
        **_COMMON,
        **dict(zip(("body", "front", "top", "frame"), hard, strict=True)),
        **inked(tuple(inks)),
        "metal": metal,
        "upholstery": upholstery,
        "cover": cover or upholstery,
        "accent": Finish("cotton", inks[2]),
        "pale": Finish("cotton", inks[3]),
        "printed": Finish("cotton", inks[3], "stripes", (inks[1],)),
        "rug": Finish("wool", ground, inks=tuple(inks)),
        "picture": Finish("emulsion", PAPER, inks=tuple(inks)),
    }


def _cloth(colour: str) -> Finish:
    return Finish("cotton", f"#{colour}")


def _striped(colour: str) -> Finish:
    return Finish("cotton", "#f1ede4", "stripes", (f"#{colour}",))


def _paint(colour: str) -> Finish:
    return Finish("paint", f"#{colour}")


_BRASS, _NICKEL, _COPPER = Finish("brass", "#cdb482"), Finish("steel", "#cfd0d2"), Finish("copper", "#d79a7c")
_OAK, _WALNUT, _TEAK = Finish("oak", "#cfab7c"), Finish("walnut", "#573826"), Finish("teak", "#a3693a")
_CHERRY, _EBONY, _BIRCH = Finish("cherrywood", "#7f3222"), Finish("ebony", "#28272a"), Finish("birch", "#dcc7a2")
_BLUE, _GREEN, _PINK, _YELLOW = _paint("2a4796"), _paint("44644b"), _paint("e5adad"), _paint("dcab32")
_GREY, _TEAL, _BLACK = _paint("7d8287"), _paint("2a7f86"), _paint("1f1f21")
_WHITE, _IRON = _paint("efede8"), _paint("262626")

# fmt: off
PALETTES = {
    PLAIN: _palette((Finish("oak", "#b99c78"),) * 4, _IRON, _cloth("b8b2a7"), "4a4742 a39a8c 8d887e ddd7cb e4dfd4"),
    "oak": _palette((_OAK,) * 4, _IRON, _cloth("cbbca2"), "4c463c b39a72 8a9c80 ddd2bd ebe5d8"),
    "walnut": _palette(
        (_WALNUT,) * 4, _BRASS, Finish("leather", "#85492a"), "35261c 8a5636 47604d cfbfa5 ddd1bc", _cloth("7d5238")
    ),
    "royal": _palette((_WHITE, _BLUE, _WHITE, _BLUE), _BRASS, _cloth("2748a8"), "1b2748 34529f d5aa52 c5cfe0 e6e5e2"),
    "chalk": _palette((_WHITE,) * 4, _NICKEL, _cloth("f1eee8"), "77726a cfc9be c2a988 e3ded5 d9d1c3"),
    "onyx": _palette(
        (_EBONY,) * 4, _BRASS, Finish("leather", "#222124"), "1d1d1f 45454a b0773f bdb8b0 d4d0c9", _cloth("2c2c30")
    ),
    "forest": _palette(
        (_GREEN, _GREEN, Finish("oak", "#b58c5c"), _GREEN), _BRASS, _cloth("33603f"),
        "22362a 4c7355 c99a55 c6cdb8 e4dfd0",
    ),
    "blush": _palette(
        (_WHITE, _PINK, _paint("f1dad5"), _PINK), _COPPER, _cloth("e3a3a8"), "6e3b45 dd9fa2 a65c66 ecd6d0 f0e9e2"
    ),
    "mustard": _palette((_TEAK, _YELLOW, _TEAK, _TEAK), _IRON, _cloth("d6a125"), "45372a d3a034 3d6870 e2d3ae e9e1cf"),
    "slate": _palette(
        (_GREY, _GREY, Finish("ash", "#938e87"), _GREY), _NICKEL, _cloth("85888d"), "36393d 7e8389 bd7351 c9cacb dfdedb"
    ),
    "teal": _palette((_BIRCH, _TEAL, _BIRCH, _TEAL), _BRASS, _cloth("217c85"), "1b3d42 33858b de8f70 c1d6d3 e8e5dc"),
    "cherry": _palette(
        (_CHERRY, _paint("a82f2a"), _CHERRY, _CHERRY), _BRASS, _striped("b72f2c"), "4d201b ad3b33 8f2b29 e2cfbc e9e0d0"
    ),
    "domino": _palette(
        (_BLACK, _WHITE, _WHITE, _BLACK), _IRON, _striped("222225"), "1c1c1e 3a3a3d 2a2a2d cfcdc9 eeece7"
    ),
}
# fmt: on
