"""Which of the sofas, armchairs, chairs and lamps that serve alike a room is given."""

import math

from .draft import Draft

# The chance of each shape. It takes the place of the plain ones of about its width.
VARIANTS = {
    "sofa": {"low": 0.25, "shelter": 0.25},
    "armchair": {"wing": 0.25, "tub": 0.3},
    "chair": {"padded": 0.33, "carver": 0.22},
    "floor_lamp": {"reading": 0.3, "column": 0.25},
    "table_lamp": {"vase": 0.45},
}
ABOUT_AS_WIDE = {"sofa": 0.12, "table_lamp": 0.12}


def with_variants(draft: Draft) -> Draft:
    for kind, chances in VARIANTS.items():
        (shape,) = draft.rng.choices([*chances, None], [*chances.values(), 1 - sum(chances.values())])
        if shape and (variants := draft.shaped(kind, shape)):
            reach = ABOUT_AS_WIDE.get(kind, math.inf)
            plain = [
                asset
                for asset in draft.usable[kind]
                if all(abs(math.log(asset.size[0] / variant.size[0])) > reach for variant in variants)
            ]
            draft.usable[kind] = sorted([*plain, *variants], key=lambda asset: asset.size[0])
    return draft
