"""Kitchen units."""

from functools import partial

from ..builder import Builder
from . import appliances, cupboards, joinery, loose

BUILDERS: dict[str, Builder] = {
    "kitchen_run": cupboards.run,
    "counter doors": cupboards.with_doors,
    "counter drawers": cupboards.with_drawers,
    "counter filler": cupboards.filler(joinery.base_unit),
    "counter corner left": partial(cupboards.corner, blind=0),
    "counter corner right": partial(cupboards.corner, blind=1),
    "counter island": cupboards.island,
    "sink": appliances.sink,
    "stove": appliances.stove,
    "stove hob": appliances.hob,
    "dishwasher": appliances.dishwasher,
    "fridge fitted": appliances.fitted_fridge,
    "fridge freestanding": appliances.free_fridge,
    "fridge low": appliances.low_fridge,
    "tall_cabinet larder": cupboards.larder,
    "tall_cabinet oven": appliances.oven_housing,
    "tall_cabinet filler": cupboards.filler(joinery.tall_unit),
    "wall_cabinet doors": cupboards.wall_cabinet,
    "wall_cabinet filler": cupboards.filler(joinery.wall_unit),
    "hood": appliances.hood,
    "other splashback": cupboards.splashback,
    "stool bar": loose.bar_stool,
    "decor kettle": loose.kettle,
    "decor utensils": loose.utensils,
}
