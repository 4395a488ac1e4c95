"""How the designer does one type of room."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ...domain.room import Piece, Room
from .draft import Draft


@dataclass(frozen=True)
class Recipe:
    share: float  # of the generated rooms
    areas: tuple[float, float, float]  # least, most common, most
    core: Callable[[Draft], object]  # it is tried several times, as all else depends on it
    rest: Callable[[Draft], list[Piece]]  # returns the pieces that get a rug
    finish: Callable[[Draft, list[Piece]], None] | None = None  # in place of a living room's dressing
    plan: Callable[[Random, float], Room] | None = None  # an empty room of an area, in place of the usual ones
