"""The starter catalogue: every model in every family and palette. `blender/build/starter` builds the meshes.

Room files store these ids, so an id that was released keeps its kind and size.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from typing import Any

from ..domain.asset import A_THING, THING_FAMILY, Asset
from ..domain.kinds import CARRIERS
from ..domain.room import Vector
from ..finishes.palettes import PALETTES, PLAIN
from .models import TABLES
from .shapes import Shape, shape_of
from .things import THINGS
from .things.row import Thing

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
HANGS = "hangs"  # the tag of a thing that does
HIGHEST_SURFACE = 1.3
CHAISE_WIDTH, SOFA_DEPTH = 0.9, 0.92  # of a corner sofa
CHAISE_AT = {"sofa corner left": -1, "sofa corner right": 1}  # along X
_CIRCLE = [(math.cos(n * math.tau / 16), math.sin(n * math.tau / 16)) for n in range(16)]


@dataclass(frozen=True)
class Design:
    family: str
    palette: str
    shape: str
    asset: Asset
    plain: str  # the id of its shape as such
    thing: Thing | None = None  # then `shape` is its name
    variant: int = 0

    @cached_property
    def about(self) -> Shape:
        if self.thing:
            return Shape(self.shape, self.thing.names.replace(",", ""), rooms=())
        return shape_of(self.asset.kind, self.shape, self.plain.rpartition("/")[2])


def _outline(kind: str, shape: str, name: str, size: Vector) -> list[list[float]]:
    half_x, half_y = size[0] / 2, size[1] / 2
    ring = [(x * half_x, y * half_y) for x, y in _CIRCLE] if name in ("round", "cafe") else []
    if side := CHAISE_AT.get(f"{kind} {shape}"):
        inner, front = half_x - CHAISE_WIDTH, half_y - SOFA_DEPTH
        right_hand = (-half_x, front), (inner, front), (inner, -half_y), (half_x, -half_y), (half_x, half_y)
        ring = [(side * x, y) for x, y in (*right_hand, (-half_x, half_y))][::side]
    return [[round(x, 4), round(y, 4)] for x, y in ring]


def _surfaces(kind: str, shape: str, size: Vector) -> list[dict[str, Any]]:
    """Roughly, for the designer, which knows no family. A library's are measured on each mesh."""
    about = shape_of(kind, shape)
    if about.tops is None:
        is_round = "round" in (shape, *about.words.split())
        x, y = (round(length / 2 * 0.7 if is_round else length / 2 - 0.02, 3) for length in size[:2])
        levels = [(size[2], [-x, -y, x, y])] * (kind in CARRIERS and size[2] < HIGHEST_SURFACE)
    else:
        levels = [(z, [round(share * size[n % 2], 3) for n, share in enumerate(box)]) for z, box in about.tops]
    return [{"height": height, "box": box, "headroom": None} for height, box in levels]


def _model(kind: str, shape: str, name: str, size: Vector) -> Asset:
    outline, surfaces = _outline(kind, shape, name, size), _surfaces(kind, shape, size)
    return Asset(f"{kind}-{name}", kind, size, outline, surfaces, on_request=shape_of(kind, shape).on_request)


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
    label = shape and shape_of(model.kind, shape).label
    words = dict.fromkeys((family, *TAGS.get(family, ()), palette, *TAGS.get(palette, ()), shape, label))
    tags = [tag for tag in words if tag]
    asset = Asset(
        f"starter/{family}/{palette}/{model.id}",
        model.kind,
        model.size,
        model.outline,
        model.surfaces,
        on_request=model.on_request,
        tags=tags,
    )
    return Design(family, palette, shape, asset, f"starter/{family}/{PLAIN}/{model.id}")


def _thing(name: str, thing: Thing, variant: int) -> Design:
    model = "-".join([thing.kind, *name.lower().split(), *([str(variant + 1)] if variant else [])])
    height, width, depth = thing.top or (0, 0, 0)
    top = {"height": height, "box": [-width / 2, -depth / 2, width / 2, depth / 2], "headroom": None}
    surfaces, tags = [top] if thing.top else [], [name, HANGS] if thing.hangs else [name]
    asset = Asset(f"{A_THING}{PLAIN}/{model}", thing.kind, thing.size, [], surfaces, tags=tags)
    return Design(THING_FAMILY, PLAIN, name, asset, asset.id, thing, variant)


# By name, the variants of each thing.
THING_DESIGNS = {name: [_thing(name, row, n) for n in range(row.variants)] for name, row in THINGS.items()}
_MODELS_BY_ID = {model.id: model for model in MODELS}


class _Designs(Mapping[str, Design]):
    """By id. There are tens of thousands, so each is made when it is first asked for."""

    def __init__(self) -> None:
        self._things = {design.asset.id: design for variants in THING_DESIGNS.values() for design in variants}
        self._made = dict(self._things)

    def __getitem__(self, name: str | None) -> Design:
        if name is None or name not in self:
            raise KeyError(name)
        if name not in self._made:
            _, family, palette, model = name.split("/")
            self._made[name] = _design(family, palette, _MODELS_BY_ID[model])
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        if name in self._made:
            return True
        match name.split("/") if isinstance(name, str) else None:
            case [source, family, palette, model]:
                return source == STARTER and family in FAMILIES and palette in PALETTES and model in _MODELS_BY_ID
        return False

    def __iter__(self) -> Iterator[str]:
        return chain(*map(self.in_palette, PALETTES), self._things)

    def __len__(self) -> int:
        return len(FAMILIES) * len(PALETTES) * len(MODELS) + len(self._things)

    def in_palette(self, palette: str) -> Iterator[str]:
        """The ids of the furniture."""
        return (f"{STARTER}/{family}/{palette}/{model}" for family, model in product(FAMILIES, _MODELS_BY_ID))


DESIGNS = _Designs()
LABELS = frozenset({*THINGS, *(shape_of(model.kind, shape).label for model, shape in MODELS.items())})


def label_of(asset: str | None) -> str | None:
    """The everyday noun for a starter asset."""
    return DESIGNS[asset].about.label if asset in DESIGNS else None


def belongs(asset: str, room_type: str | None, carrier: str | None = None) -> bool:
    """Whether such a room gets it unasked, and on a piece of that kind. Other libraries say so by `on_request`."""
    return asset not in DESIGNS or DESIGNS[asset].about.belongs(room_type, carrier)
