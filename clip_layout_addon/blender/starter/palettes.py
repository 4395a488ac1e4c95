"""A palette gives each role in a piece of furniture its finish."""

from ..materials import Finish


def _cloth(colour: str) -> Finish:
    return Finish(colour, roughness=0.9)


def _wood(colour: str) -> dict[str, Finish]:
    return dict.fromkeys(("body", "front", "frame", "top"), Finish(colour, roughness=0.45, pattern="grain"))


_COMMON = {
    "linen": _cloth("efece4"),
    "paper": _cloth("cdbf9f"),
    "ink": _cloth("33383d"),
    "leaf": Finish("3c6b35", roughness=0.4),
    "soil": _cloth("3a2c20"),
    "shade": Finish("f6ead2", roughness=0.9, glow=0.35),
}
_BRASS = Finish("d2ab62", roughness=0.3, metallic=1)
_ROYAL_PAINT = Finish("24439a")
_WHITE_PAINT = Finish("eeeeea")

PALETTES: dict[str, dict[str, Finish]] = {
    "oak": {
        **_COMMON,
        **_wood("cfab7c"),
        "fabric": _cloth("cfc6b4"),
        "accent": _cloth("7f9478"),
        "rug": _cloth("e9e4d8"),
        "pot": Finish("d9c9ae"),
        "metal": Finish("262626", roughness=0.4),
    },
    "walnut": {
        **_COMMON,
        **_wood("4e3122"),
        "fabric": Finish("7d4626", roughness=0.6),
        "accent": _cloth("2c473b"),
        "rug": _cloth("b7a184"),
        "pot": Finish("45302a"),
        "metal": _BRASS,
    },
    "royal": {
        **_COMMON,
        "body": _WHITE_PAINT,
        "top": _WHITE_PAINT,
        "front": _ROYAL_PAINT,
        "frame": _ROYAL_PAINT,
        "fabric": _cloth("2146b5"),
        "accent": _cloth("dcae4a"),
        "rug": _cloth("c3ccdf"),
        "pot": _ROYAL_PAINT,
        "metal": _BRASS,
    },
}
