"""Further sofas, chairs and lamps, each in its family's manner."""

from functools import partial

from ..builder import Builder
from . import armchairs, chairs, lamps, sofas

BUILDERS: dict[str, Builder] = {
    "sofa corner left": partial(sofas.corner, hand=-1),
    "sofa corner right": partial(sofas.corner, hand=1),
    "sofa low": sofas.low,
    "sofa shelter": sofas.shelter,
    "armchair wing": armchairs.wing,
    "armchair tub": armchairs.tub,
    "armchair bean bag": armchairs.bean_bag,
    "chair padded": chairs.padded,
    "chair carver": chairs.carver,
    "chair office": chairs.office,
    "floor_lamp reading": lamps.reading,
    "floor_lamp column": lamps.column,
    "table_lamp task": lamps.task,
    "table_lamp vase": lamps.vase,
}
