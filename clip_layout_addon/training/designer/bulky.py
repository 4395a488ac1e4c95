"""A large piece of no known kind, so that the network learns where a treadmill or a pool table goes."""

from ...domain.asset import Asset
from ...domain.rule import HARD, Rule
from ...rules.stretches import Stretch
from .collection import AT_A_WALL, IN_THE_OPEN
from .draft import DOORS, FURNITURE, Draft, Options
from .poses import QUARTER, against, clear, ends, in_a_corner, pose
from .walls import OUT_OF_THE_VIEW

# Where one is on offer: the least area of the room, and the chance.
CHANCES = {AT_A_WALL: (13.0, 0.14), IN_THE_OPEN: (24.0, 0.3)}
ROOM_TO_PLAY = 0.75


def bulky_piece(draft: Draft) -> None:
    for shape, add in ((IN_THE_OPEN, _in_the_open), (AT_A_WALL, _at_a_wall)):
        least_area, chance = CHANCES[shape]
        for asset in draft.shaped("other", shape) if draft.area > least_area and draft.chance(chance) else ():
            if add(draft, asset):
                return


def _at_a_wall(draft: Draft, asset: Asset) -> object:
    def options(asset: Asset, stretch: Stretch) -> Options:
        return ((0.0, against(asset, stretch.wall, x)) for x in (stretch.middle, *ends(stretch, asset, 0.1)))

    rules = (
        clear(0.7), in_a_corner(1.0), OUT_OF_THE_VIEW, Rule("", "beside", FURNITURE, 0.25, HARD, never=True),
        Rule("", "before", ("window",), 0.45, HARD, never=True, above=0.35),
    )  # fmt: skip
    return draft.add_at_wall([asset], options, rules, {FURNITURE: 1.0, DOORS: 0.3})


def _in_the_open(draft: Draft, asset: Asset) -> object:
    (xs, ys), every = draft.site.samples, max(1, len(draft.site.samples[0]) // 150)
    options = (
        (0.0, pose(asset, x, y, turn)) for x, y in zip(xs[::every], ys[::every], strict=True) for turn in (0, QUARTER)
    )
    rules = Rule("", "beside", ("wall", *FURNITURE), ROOM_TO_PLAY, HARD, never=True), OUT_OF_THE_VIEW
    return draft.add_best(options, rules, {FURNITURE: 2.0, ("wall",): 2.0}, noise=0.05)
