"""What every network's configuration has."""

from dataclasses import dataclass, field

from ..domain.kinds import KINDS, OTHER
from ..domain.room_types import ROOM_TYPES


@dataclass(frozen=True)
class Customs:
    """Where the user's rooms of one type depart from what the sampler takes for granted. Each is a list of kinds."""

    placed_freely: tuple[str, ...] = ()  # the vetoes of habit leave these alone
    optional: tuple[str, ...] = ()  # the sampler does not insist on these
    repeated: tuple[str, ...] = ()  # there may be several of these


@dataclass(frozen=True)
class Config:
    """A network numbers kinds and room types by its own lists, which need not be those of the tables."""

    preset: str = "default"
    kinds: tuple[str, ...] = tuple(KINDS)
    room_types: tuple[str, ...] = tuple(ROOM_TYPES)
    customs: dict[str, Customs] = field(default_factory=dict)  # for each room type that the user's rooms have taught

    @property
    def stop(self) -> int:
        """The index of "no more pieces" among the kind logits."""
        return len(self.kinds)

    def kind_id(self, kind: str) -> int:
        return self.kinds.index(kind if kind in self.kinds else OTHER)
