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
from .models import TABLES

STARTER = "starter"
STARTER_DRESSING = "starter-dressing"
FAMILIES = (
    "nordic", "classic", "midcentury", "industrial", "minimal", "children",
    "deco", "farmhouse", "japandi", "rattan", "brutalist", "postmodern",
)  # fmt: skip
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
    for table in TABLES
    for kind, shapes in table.items()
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
