"""What a plan asks of the step for small things, and what it gets back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...rules.layouts import Placed
from ...rules.ledges import Ledge
from ..candidate import Candidate
from ..goal import Cost
from .groups import Menu, Option
from .settings import Setting


class Supply(ABC):
    """What orders draw on."""

    menu: Menu

    @abstractmethod
    def settings(self, option: Option, ledge: Ledge) -> Iterable[Setting]:
        """Those to try, in turn."""

    def has(self, option: Option, setting: Setting) -> bool:
        return True

    def take(self, option: Option, setting: Setting) -> None:  # noqa: B027
        """It has been set down."""


@dataclass(frozen=True, eq=False)
class Order:
    """One group or thing, for one of these ledges. Unless it is `asked`, the network may leave the ledge as it is."""

    ledges: Sequence[Ledge]
    supply: Supply
    allowed: np.ndarray  # the numbers of options in its menu
    asked: bool = False
    costs: Sequence[Cost] = ()

    @property
    def menu(self) -> Menu:
        return self.supply.menu


class Delivered(NamedTuple):
    option: Option
    setting: Setting
    placed: list[Placed]


class Row(NamedTuple):
    candidate: Candidate
    order: Order
    ledge: Ledge


class Try(NamedTuple):
    row: int
    option: int  # in its order's menu
    setting: Setting
    extent: tuple[float, float, float]  # as its ledge's
    score: float
