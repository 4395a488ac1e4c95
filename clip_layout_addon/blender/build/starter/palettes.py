"""A palette gives each role in a piece of furniture its finish."""

from dataclasses import dataclass

from ..materials import Finish


def _cloth(colour: str) -> Finish:
    return Finish(colour, roughness=0.92, pattern="weave")


def _striped(colour: str) -> Finish:
    return Finish("f1ede4", roughness=0.92, pattern="stripes", inks=(colour,))


def _leather(colour: str) -> Finish:
    return Finish(colour, roughness=0.48, pattern="hide")


def _wood(colour: str) -> Finish:
    return Finish(colour, roughness=0.42, pattern="grain")


def _paint(colour: str) -> Finish:
    return Finish(colour, roughness=0.5)


def _metal(colour: str) -> Finish:
    return Finish(colour, roughness=0.3, metallic=1)


_PAPER = "f1ebdf"
_COMMON = {
    "linen": _cloth("f0ede6"),
    "paper": _paint(_PAPER),
    "ink": _paint("2b2d30"),
    "steel": Finish("232426", roughness=0.45, metallic=0.5),
    "screen": Finish("0b0c0f", roughness=0.16),
    "mirror": Finish("eef1f2", roughness=0.02, metallic=1),
    "leaf": Finish("3f6b35", roughness=0.4, pattern="veins"),
    "sprig": Finish("6f8d58", roughness=0.6),
    "bark": _paint("57432f"),
    "soil": Finish("2f251c", roughness=1),
    "fruit": Finish("e39a2b", roughness=0.4),
    "wicker": Finish("c6a372", roughness=0.7, pattern="wicker"),
    "shade": Finish("f8ecd4", roughness=0.9, glow=0.3),
}
_BRASS, _NICKEL, _COPPER, _IRON = _metal("d6b06a"), _metal("cfd0d2"), _metal("d79a7c"), _paint("262626")
_WHITE = _paint("efede8")


@dataclass(frozen=True)
class Palette:
    body: Finish  # a cabinet's carcass
    front: Finish
    top: Finish
    frame: Finish  # legs and rails
    metal: Finish
    fabric: Finish
    inks: tuple[str, str, str, str]  # dark, main, accent, pale: for cushions, books, pictures and rugs
    rug: str
    cover: Finish | None = None  # for a bed, where the upholstery is leather

    def finish(self, role: str) -> Finish:
        """A role such as `picture hills 1.5 0` names a motif, its aspect and its variant."""
        dark, main, accent, pale = self.inks
        role, *motif = role.split()
        if motif:
            ground = self.rug if role == "rug" else _PAPER
            return Finish(ground, 0.95, pattern=motif[0], inks=self.inks, aspect=float(motif[1]), variant=int(motif[2]))
        own = {name: getattr(self, name) for name in ("body", "front", "top", "frame", "metal", "fabric")}
        cloths = {"cover": self.cover or self.fabric, "accent": _cloth(accent), "pale": _cloth(pale)}
        glazes = {"glaze": Finish(main, 0.3), "bright": _paint(accent), "dark": _paint(dark), "clay": _paint(pale)}
        return (_COMMON | own | cloths | glazes)[role]


_OAK, _WALNUT, _TEAK, _CHERRY = _wood("cfab7c"), _wood("573826"), _wood("a3693a"), _wood("7f3222")
_EBONY, _DRIFTWOOD = _wood("28272a"), _wood("938e87")
_BLUE, _GREEN, _PINK, _YELLOW = _paint("2a4796"), _paint("44644b"), _paint("e5adad"), _paint("dcab32")
_GREY, _TEAL, _BLACK = _paint("7d8287"), _paint("2a7f86"), _paint("1f1f21")

# fmt: off
PALETTES = {
    "oak": Palette(_OAK, _OAK, _OAK, _OAK, _IRON, _cloth("cbbca2"), ("4c463c", "b39a72", "8a9c80", "ddd2bd"), "ebe5d8"),
    "walnut": Palette(
        _WALNUT, _WALNUT, _WALNUT, _WALNUT, _BRASS, _leather("85492a"), ("35261c", "8a5636", "47604d", "cfbfa5"),
        "ddd1bc", _cloth("7d5238"),
    ),
    "royal": Palette(
        _WHITE, _BLUE, _WHITE, _BLUE, _BRASS, _cloth("2748a8"), ("1b2748", "34529f", "d5aa52", "c5cfe0"), "e6e5e2",
    ),
    "chalk": Palette(
        _WHITE, _WHITE, _WHITE, _WHITE, _NICKEL, _cloth("f1eee8"), ("77726a", "cfc9be", "c2a988", "e3ded5"), "d9d1c3",
    ),
    "onyx": Palette(
        _EBONY, _EBONY, _EBONY, _EBONY, _BRASS, _leather("222124"), ("1d1d1f", "45454a", "b0773f", "bdb8b0"), "d4d0c9",
        _cloth("2c2c30"),
    ),
    "forest": Palette(
        _GREEN, _GREEN, _wood("b58c5c"), _GREEN, _BRASS, _cloth("33603f"), ("22362a", "4c7355", "c99a55", "c6cdb8"),
        "e4dfd0",
    ),
    "blush": Palette(
        _WHITE, _PINK, _paint("f1dad5"), _PINK, _COPPER, _cloth("e3a3a8"), ("6e3b45", "dd9fa2", "a65c66", "ecd6d0"),
        "f0e9e2",
    ),
    "mustard": Palette(
        _TEAK, _YELLOW, _TEAK, _TEAK, _IRON, _cloth("d6a125"), ("45372a", "d3a034", "3d6870", "e2d3ae"), "e9e1cf",
    ),
    "slate": Palette(
        _GREY, _GREY, _DRIFTWOOD, _GREY, _NICKEL, _cloth("85888d"), ("36393d", "7e8389", "bd7351", "c9cacb"), "dfdedb",
    ),
    "teal": Palette(
        _wood("dcc7a2"), _TEAL, _wood("dcc7a2"), _TEAL, _BRASS, _cloth("217c85"),
        ("1b3d42", "33858b", "de8f70", "c1d6d3"), "e8e5dc",
    ),
    "cherry": Palette(
        _CHERRY, _paint("a82f2a"), _CHERRY, _CHERRY, _BRASS, _striped("b72f2c"),
        ("4d201b", "ad3b33", "8f2b29", "e2cfbc"), "e9e0d0",
    ),
    "domino": Palette(
        _BLACK, _WHITE, _WHITE, _BLACK, _IRON, _striped("222225"), ("1c1c1e", "3a3a3d", "2a2a2d", "cfcdc9"), "eeece7",
    ),
}
# fmt: on
