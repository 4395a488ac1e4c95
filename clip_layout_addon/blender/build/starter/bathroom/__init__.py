"""What stands and hangs in bathrooms and halls."""

from functools import partial

from ..builder import Builder
from . import basins, bathing, hall, laundry, linen, toilets, walls

BUILDERS: dict[str, Builder] = {
    "toilet cistern": toilets.close_coupled,
    "toilet hung": toilets.wall_hung,
    "basin vanity": basins.vanity,
    "basin double": partial(basins.vanity, bowls=2),
    "basin pedestal": basins.pedestal,
    "basin hand": basins.hand_basin,
    "bathtub": bathing.bath,
    "bathtub screen left": partial(bathing.shower_bath, side=-1),
    "bathtub screen right": partial(bathing.shower_bath, side=1),
    "bathtub freestanding": bathing.freestanding,
    "shower corner left": partial(bathing.shower, side=-1),
    "shower corner right": partial(bathing.shower, side=1),
    "shower alcove": partial(bathing.shower, side=0),
    "washing_machine": laundry.washing_machine,
    "towel_rail ladder": linen.ladder,
    "towel_rail bar": linen.bar,
    "wall_lamp sconce": walls.sconce,
    "wall_lamp bar": walls.light_bar,
    "mirror cabinet": walls.mirror_cabinet,
    "mirror basin": walls.mirror,
    "coat_rack": hall.coat_rack,
    "sideboard console": hall.console,
    "sideboard shoe": hall.shoe_cupboard,
    "stool shoe bench": hall.shoe_bench,
    "decor toiletries": linen.toiletries,
    "decor towels": linen.folded,
}
