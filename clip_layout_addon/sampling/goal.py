"""What the sampler is asked for: one piece, under constraints."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ..domain.asset import Asset
from ..domain.rule import POINT
from ..rules.layouts import Proposals

if TYPE_CHECKING:
    from .things.orders import Order

CONTENT = 0.8 * POINT  # no further effort is spent on a piece that costs less

Pose = tuple[float, float, float, float]  # x, y, yaw and the height of the underside, in the site's frame
Cost = Callable[[Proposals], np.ndarray]


@dataclass(frozen=True)
class Effort:
    """One step's draws for a piece."""

    lines: int  # for each asset
    assets: int  # the drawn one, and smaller ones like it
    temperatures: tuple[float, float, float] = (1.0, 1.0, 0.5)  # see `drawing.Lines`


GUESSES = Effort(0, 6)
FIRST_DRAW = Effort(1, 1, (0.5, 0.5, 0.25))
USUAL = Effort(2, 1, (1.2, 0.8, 0.4))
WIDER = Effort(3, 3, (1.8, 1.0, 0.7))
SURVEY = Effort(10, 1, (1.9, 1.0, 0.4)), Effort(24, 1, (3.0, 1.3, 0.8))  # for the places of a main piece
WIDEST = Effort(16, 3, (3.0, 1.3, 1.0))
EVERYWHERE = Effort(40, 2, (4.0, 2.5, 1.6))


@dataclass(frozen=True)
class Goal:
    kind: str
    efforts: Sequence[Effort] = (USUAL, WIDER)  # in turn, until a piece is good enough
    tolerance: float = CONTENT  # the best of them is placed if it costs less
    assets: Sequence[Asset] = ()  # else the network draws one
    bias: np.ndarray | float = 0.0  # on its logits for the assets of the kind
    however_odd: bool = False  # in size and in place
    costs: Sequence[Cost] = ()  # beside those of the rules
    leanings: Sequence[Cost] = ()  # these only rank
    guesses: Callable[[Asset], Sequence[Pose]] | None = None  # for an effort without lines, the best first
    also: Callable[[Asset, np.ndarray], np.ndarray] | None = None  # more poses, [4, n], from the drawn ones
    turn: int | None = None  # which of the good and distinct places to take, in place of the best
    unchecked: bool = False  # the first draw is taken, as it is
    imaginary: bool = False  # only the network is to see it


T = TypeVar("T")
# It yields goals, and is sent what was placed for each. None asks only that the network read the room again.
# For small things it yields a list of orders, and is sent the outcome of each.
Plan = Generator["Goal | list[Order] | None", Any, T]
