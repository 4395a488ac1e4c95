"""What the rooms of one home are for, where neither names nor contents tell. It deals in the table's roles."""

import math
from dataclasses import dataclass

import numpy as np

from ..domain.room_types import LEAST_HABITABLE, LEAST_WITH_DINING

MAIN, PRIVATE = ("main", "large_main", "whole_main"), ("private", "small_private", "spare")
LEAST_LIVING, LEAST_KITCHEN, LARGEST_CELL, CLOSET = 11.0, 4.0, 10.0, 2.0  # m²
SMALL_PRIVATE, LEAST_PRIVATE = 13.0, 7.0
# The median area in m², the spread of its logarithm, and the share with a window, as in Swiss flats.
KITCHENS, BATHROOMS, BEDROOMS = (9.0, 0.45, 0.7), (4.2, 0.43, 0.28), (13.5, 0.28, 0.99)


@dataclass
class Home:
    """The arrays are over all rooms of the scene."""

    members: list[int]
    roles: list[str]  # empty for a room that can be lived in and has none yet
    evident: list[bool]  # its name or contents have given it its role
    areas: np.ndarray
    lit: np.ndarray
    has_a_way_out: np.ndarray  # a door that leads to no room
    narrow: np.ndarray  # too much so for a double bed
    links: np.ndarray
    open_plan: np.ndarray

    def having(self, *roles: str) -> list[int]:
        return [n for n in self.members if self.roles[n] in roles]

    def guessed(self, *roles: str) -> list[int]:
        return [n for n in self.having(*roles) if not self.evident[n]]

    def ways_on(self, n: int) -> int:
        """A room's own bathroom or cupboard is none."""
        return sum(self.roles[m] not in ("cell", "unusable") for m in np.flatnonzero(self.links[n]))


def assign(home: Home, upstairs: bool, sleeps_upstairs: bool) -> None:
    if not upstairs:
        _find_living_room_and_kitchen(home, beds_needed=0 if sleeps_upstairs or home.having(*PRIVATE) else 1)
    _find_bathrooms(home)
    rest = sorted(home.having(""), key=lambda n: (home.ways_on(n) + 2 * home.open_plan[n].any(), -home.areas[n]))
    for n in rest:
        leads_on = home.ways_on(n) > 2 or home.open_plan[n].any()
        dines = leads_on and not upstairs and (sleeps_upstairs or home.having(*PRIVATE)) and not home.having("through")
        home.roles[n] = "through" if dines else "private"
    for n in home.guessed("large_main") if home.having("through") else ():
        home.roles[n] = "main"
    _share_out_private_rooms(home)


def _likelihood(home: Home, n: int, usual: tuple[float, float, float]) -> float:
    median, spread, lit = usual
    daylight = 1.0 if not home.lit[home.members].any() else lit if home.lit[n] else 1 - lit
    return daylight * math.exp(-0.5 * (math.log(home.areas[n] / median) / spread) ** 2) / spread + 1e-12


def _kitchen_odds(home: Home, n: int, main: int) -> float:
    """In nats, against a bedroom or a bathroom. Those two have a door to shut, and mostly open off a hall."""
    otherwise = _likelihood(home, n, BATHROOMS) + _likelihood(home, n, BEDROOMS) * (0.3 if home.narrow[n] else 1)
    own_bathroom = any(home.links[m].sum() == 1 for m in home.having("cell") if home.links[n, m])
    place = 1.0 * home.links[n, main] + 3.0 * home.open_plan[n].any() - 2.0 * own_bathroom
    only_from_a_bedroom = not any(home.links[n, m] for m in (main, *home.having("junction", "passage", "through")))
    return math.log(_likelihood(home, n, KITCHENS) / otherwise) + place - 1.0 * only_from_a_bedroom


def _find_living_room_and_kitchen(home: Home, beds_needed: int) -> None:
    """One walks through a living room, not through a bedroom."""
    free, areas = home.having(""), home.areas
    if not (mains := home.having(*MAIN)):
        if max(areas[free], default=0) < LEAST_LIVING:
            return
        mains = [max(free, key=lambda n: areas[n] * (1 + 0.25 * min(home.ways_on(n), 3)))]
        free.remove(mains[0])
        home.roles[mains[0]] = "large_main" if areas[mains[0]] > LEAST_WITH_DINING else "main"
    main = mains[0]
    if not home.having("off_main", "whole_main"):
        cells = [n for n in home.guessed("cell") if areas[n] > LEAST_KITCHEN and len(home.having("cell")) > 1]
        odds = {n: _kitchen_odds(home, n, main) for n in (*free, *cells)}
        for n in free if len(free) <= beds_needed else ():  # it would be the last bedroom
            odds[n] -= 2
        # The smaller the living room, the less likely that one cooks in it.
        against = -math.inf if home.evident[main] and len(odds) > 2 else float(np.clip((areas[main] - 36) / 7, -3, 0))
        if odds and odds[kitchen := max(odds, key=odds.__getitem__)] > against:
            home.roles[kitchen] = "off_main"
        elif not home.evident[main]:
            home.roles[main] = "whole_main"
    if beds_needed and not home.having("") and main in home.guessed("main"):  # a bedsit
        home.roles[main] = "private"


def _find_bathrooms(home: Home) -> None:
    """Any small room without daylight, or else the one that is most like a bathroom. What opens off one is a store."""
    small = [n for n in home.having("") if home.areas[n] < LARGEST_CELL and home.ways_on(n) < 2]
    for n in small:
        if _likelihood(home, n, BATHROOMS) > _likelihood(home, n, BEDROOMS) and not home.lit[n]:
            home.roles[n] = "cell"
    if small and not home.having("cell") and len(home.having("", *PRIVATE)) > 1:
        home.roles[min(small, key=lambda n: home.areas[n])] = "cell"
    for n in home.guessed("junction", "passage"):
        doors = [m for m in np.flatnonzero(home.links[n]) if home.areas[m] > CLOSET or home.roles[m] != "cell"]
        closets = [m for m in np.flatnonzero(home.links[n]) if m not in doors]
        off_a_hall = len(doors) == 1 and home.roles[doors[0]] in ("junction", "passage")
        if closets and off_a_hall and home.areas[n] < LEAST_HABITABLE and not home.has_a_way_out[n]:
            home.roles[n] = "cell"
    for n in home.guessed("cell"):
        beyond = [home.roles[m] for m in np.flatnonzero(home.links[n])]
        if home.areas[n] < CLOSET and beyond == ["cell"]:
            home.roles[n] = "unusable"


def _share_out_private_rooms(home: Home) -> None:
    """The two largest are bedrooms. A small third is a child's, and a small fourth a study."""
    rooms = sorted(home.having(*PRIVATE), key=lambda n: -round(home.areas[n], 1))
    for n in (n for n in rooms[1:] if not home.evident[n]):
        if home.areas[n] < LEAST_PRIVATE:
            home.roles[n] = "spare"
        elif n in rooms[2:4] and home.areas[n] < SMALL_PRIVATE:
            home.roles[n] = "spare" if home.having("small_private") else "small_private"
