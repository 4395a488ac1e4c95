"""The starter catalogue: every model in every family and palette. `blender/build/starter` builds the meshes.

Room files store these ids, so an id that was released keeps its kind and size.
"""

import math
from dataclasses import dataclass
from itertools import product

from ..domain.asset import Asset
from ..domain.kinds import CARRIERS
from ..domain.room import Vector
from ..finishes.palettes import PALETTES, PLAIN

STARTER = "starter"
STARTER_DRESSING = "starter-dressing"
FAMILIES = (
    "nordic", "classic", "midcentury", "industrial", "minimal", "children",
    "deco", "farmhouse", "japandi", "rattan", "brutalist", "postmodern",
)  # fmt: skip
# Kind, shape, model. The models of one shape differ only in size, and CLIP is shown the first.
SHAPES: dict[str, dict[str, dict[str, Vector]]] = {
    "bed": {
        "single": {"90": (0.98, 2.08, 0.95), "120": (1.28, 2.08, 1.0)},
        "double": {"160": (1.68, 2.1, 1.05), "140": (1.48, 2.1, 1.05), "180": (1.88, 2.1, 1.1)},
    },
    "nightstand": {"": {"48": (0.48, 0.4, 0.52), "36": (0.36, 0.34, 0.5), "28": (0.28, 0.32, 0.5)}},
    "wardrobe": {"": {
        "120": (1.2, 0.58, 2.0), "80": (0.8, 0.56, 1.95), "160": (1.6, 0.6, 2.1), "200": (2.0, 0.6, 2.1),
        "240": (2.4, 0.6, 2.15),
    }},
    "dresser": {"": {"120": (1.2, 0.46, 0.82), "80": (0.8, 0.44, 0.9), "150": (1.5, 0.48, 0.82)}},
    "sofa": {"": {
        "190": (1.9, 0.9, 0.84), "145": (1.45, 0.84, 0.82), "230": (2.3, 0.92, 0.84), "270": (2.7, 0.98, 0.84),
    }},
    "armchair": {"": {"80": (0.8, 0.8, 0.84), "70": (0.7, 0.72, 0.82)}},
    "coffee_table": {
        "": {"115": (1.15, 0.6, 0.42), "80": (0.8, 0.5, 0.42), "135": (1.35, 0.7, 0.4)},
        "round": {"round": (0.8, 0.8, 0.4)},
    },
    "side_table": {"round": {"42": (0.42, 0.42, 0.52)}},
    "tv_stand": {"": {"170": (1.7, 0.4, 0.5), "120": (1.2, 0.38, 0.5), "210": (2.1, 0.42, 0.5)}},
    "tv": {"": {"55": (1.24, 0.22, 0.78), "43": (0.97, 0.2, 0.62)}},
    "dining_table": {
        "": {"160": (1.6, 0.9, 0.75), "80": (0.8, 0.8, 0.75), "130": (1.3, 0.8, 0.75), "210": (2.1, 0.95, 0.75)},
        "round": {"round": (1.1, 1.1, 0.75)},
    },
    "chair": {"": {"45": (0.45, 0.5, 0.86)}},
    "desk": {"": {"140": (1.4, 0.68, 0.75), "100": (1.0, 0.55, 0.75), "170": (1.7, 0.75, 0.75)}},
    "bookcase": {"": {"120": (1.2, 0.34, 1.95), "70": (0.7, 0.32, 1.85)}, "low": {"low": (1.0, 0.32, 0.86)}},
    "sideboard": {"": {"170": (1.7, 0.45, 0.8), "120": (1.2, 0.42, 0.8), "210": (2.1, 0.46, 0.8)}},
    "stool": {"": {"45": (0.45, 0.45, 0.42)}, "bench": {"bench": (1.15, 0.4, 0.45)}},
    "rug": {"": {
        "240": (2.4, 1.7, 0.012), "180": (1.8, 1.2, 0.012), "300": (3.0, 2.2, 0.012), "350": (3.5, 2.5, 0.012),
    }},
    "floor_lamp": {"": {"40": (0.4, 0.4, 1.55)}},
    "table_lamp": {"": {"32": (0.32, 0.32, 0.5), "24": (0.24, 0.24, 0.4)}},
    "ceiling_lamp": {
        "flush": {"flush": (0.42, 0.42, 0.14)},
        "": {"short": (0.46, 0.46, 0.45), "long": (0.46, 0.46, 0.95)},
    },
    "plant": {
        "blades": {"45": (0.45, 0.45, 0.95)}, "fig": {"62": (0.62, 0.62, 1.45)}, "palm": {"80": (0.8, 0.8, 1.6)},
    },
    "wall_art": {
        "upright": {"50": (0.5, 0.035, 0.7), "70": (0.7, 0.035, 0.95)},
        "wide": {"120": (1.2, 0.035, 0.8), "90": (0.9, 0.035, 0.62)},
        "series": {"160": (1.6, 0.035, 0.66)},
    },
    "mirror": {"round": {"70": (0.7, 0.035, 0.7)}, "tall": {"50": (0.5, 0.035, 1.5)}},
    "curtain": {"pair": {"pair": (2.0, 0.11, 2.35)}, "blind": {"blind": (1.4, 0.06, 0.5)}},
    "decor": {
        "branches": {"branches": (0.32, 0.3, 0.56)}, "flowers": {"flowers": (0.24, 0.24, 0.34)},
        "books": {"books": (0.25, 0.19, 0.13)}, "bowl": {"bowl": (0.3, 0.3, 0.12)},
        "candles": {"candles": (0.2, 0.11, 0.32)}, "herb": {"herb": (0.2, 0.2, 0.24)},
        "photo": {"photo": (0.15, 0.08, 0.2)}, "tray": {"tray": (0.38, 0.26, 0.14)},
    },
    "other": {"basket": {"basket": (0.38, 0.38, 0.44)}},
}  # fmt: skip
TAGS = {
    "nordic": ["scandinavian"], "classic": ["traditional", "antique"], "midcentury": ["mid-century", "retro"],
    "industrial": ["loft", "steel"], "minimal": ["minimalist", "modern"], "children": ["kids", "nursery", "playful"],
    "deco": ["art deco"], "farmhouse": ["rustic"], "japandi": ["japanese"], "rattan": ["boho"],
    "postmodern": ["memphis"], "cherry": ["striped", "stripes"], "domino": ["striped", "stripes"],
}  # fmt: skip
HIGHEST_SURFACE = 1.3
_CIRCLE = [(math.cos(n * math.tau / 16), math.sin(n * math.tau / 16)) for n in range(16)]


@dataclass(frozen=True)
class Design:
    family: str
    palette: str
    shape: str
    asset: Asset
    plain: str  # the id of its shape as such


def _model(kind: str, shape: str, name: str, size: Vector) -> Asset:
    half_x, half_y = size[0] / 2, size[1] / 2
    outline = []
    if name == "round":
        outline = [[round(x * half_x, 4), round(y * half_y, 4)] for x, y in _CIRCLE]
    x, y = (round(half * 0.7 if shape == "round" else half - 0.02, 3) for half in (half_x, half_y))
    carries = kind in CARRIERS and size[2] < HIGHEST_SURFACE
    surfaces = [{"height": size[2], "box": [-x, -y, x, y], "headroom": None}] * carries
    return Asset(f"{kind}-{name}", kind, size, outline, surfaces)


# One of each model, in no style, with its shape.
MODELS = {
    _model(kind, shape, name, size): shape
    for kind, shapes in SHAPES.items()
    for shape, models in shapes.items()
    for name, size in models.items()
}


def _design(family: str, palette: str, model: Asset) -> Design:
    shape = MODELS[model]
    tags = [tag for tag in (family, *TAGS.get(family, ()), palette, *TAGS.get(palette, ()), shape) if tag]
    asset = Asset(
        f"starter/{family}/{palette}/{model.id}", model.kind, model.size, model.outline, model.surfaces, tags=tags
    )
    return Design(family, palette, shape, asset, f"starter/{family}/{PLAIN}/{model.id}")


DESIGNS = {(design := _design(*choice)).asset.id: design for choice in product(FAMILIES, PALETTES, MODELS)}
