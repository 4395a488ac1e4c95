"""One attempt at a room: its layout, what the network is to read of it, and its own random stream."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType

import numpy as np

from ..domain.asset import is_small
from ..domain.finish import Scheme
from ..domain.kinds import kinds_with
from ..domain.room import Piece
from ..domain.room_types import ORNAMENTS, USUAL_FULLNESS
from ..domain.schema import MAX_OBJECTS
from ..library.index import Library
from ..networks.config import Config, Customs
from ..networks.tokens import MAX_PIECES
from ..rules.layouts import Layout, Placed, Proposals
from ..rules.runs import as_runs

MAX_NEW_PIECES, MAX_IN_A_HALL = 70, 120  # but for small things. Between the two, a room may get one for each m²
SPARE_OBJECTS = 100  # small things leave the user so many before the limit
MESSES = (0.0, 0.4, 0.62)  # at the least fullness, the usual and the greatest
NO_FAVOURS: Mapping[str, float] = MappingProxyType({})


def random_stream(*key: object) -> np.random.Generator:
    return np.random.default_rng(int.from_bytes(hashlib.sha256(ascii(key).encode()).digest()[:16]))


@dataclass(eq=False)
class Candidate:
    layout: Layout
    config: Config
    library: Library
    rng: np.random.Generator
    fullness: float = USUAL_FULLNESS
    mess: float = field(init=False)  # from 0, tidy, to 1
    style: Sequence[Piece] = ()  # pieces to match, in place of those that the room came with
    is_led: bool = False  # by a prompt or the like, so that the room's own objects do not set its style
    guests: Mapping[str, Sequence[Piece]] = field(default_factory=dict)  # kinds that match other pieces
    scheme: Scheme | None = None  # which a library's assets are to suit
    accents: Collection[str] = ()  # kinds whose look the user has set, and which the others need not match
    waived: Collection[str] = ()  # kinds that only the hard rules bind
    bans: Sequence[Callable[[str, Proposals], np.ndarray]] = ()  # costs on every piece, given its kind
    tokens: list[Piece] = field(default_factory=list)  # the pieces that the network sees, imagined ones too, and runs
    read: int | None = None  # how many of them it has read. None until it has read the shell
    kind_logits: np.ndarray = field(default_factory=lambda: np.empty(0))  # the last is for stopping
    nucleus: float = 1.0
    refused: Piece | None = None  # the likeliest draw for the last goal that was missed
    spent: int = 0  # lines drawn

    def __post_init__(self) -> None:
        self.room_type = str(self.layout.site.room.room_type)
        self.customs = self.config.customs.get(self.room_type, Customs())
        self.is_taught = self.room_type in self.config.customs  # then the network's order and places are the user's
        self.mess = float(np.interp(self.fullness, (0, USUAL_FULLNESS, 1), MESSES))
        self.waived = set(self.customs.placed_freely)

    def start_from(self, pieces: Iterable[Piece]) -> None:
        """In the room's coordinates."""
        self.layout.keep_first(0)
        self.layout.add_given(pieces)
        self.keep_new(0)

    def keep_new(self, count: int) -> None:
        """Take back all later pieces."""
        layout = self.layout
        layout.keep_first(layout.given + count)
        given = as_runs([placed.piece for placed in layout.placed[: layout.given] if not is_small(placed.piece)])
        given.sort(key=lambda piece: (-piece.size[0] * piece.size[1], piece.center))
        new = as_runs([placed.piece for placed in layout.new if not is_small(placed.piece)])
        self.tokens, self.read = [*given[:MAX_PIECES], *new], None

    def restore(self, new: Sequence[Placed]) -> None:
        if self.layout.new != list(new):
            self.keep_new(0)
            for placed in new:
                self.layout.add(placed)
            self.keep_new(len(new))

    def add(self, placed: Placed) -> None:
        self.layout.add(placed)
        self.tokens.append(placed.piece)

    @property
    def has_room_for_more(self) -> bool:
        free = sum(self.layout.counts[kind] for kind in kinds_with("unit", "fitted", *ORNAMENTS))
        most = min(max(MAX_NEW_PIECES, self.layout.site.area), MAX_IN_A_HALL)
        return len(self.layout.placed) < min(self.layout.given + free + most, MAX_OBJECTS)

    def has_room_for(self, things: int) -> bool:
        return len(self.layout.placed) + things <= MAX_OBJECTS - SPARE_OBJECTS

    def draw_kind(
        self, among: Collection[str], may_stop: bool = False, favours: Mapping[str, float] = NO_FAVOURS
    ) -> str | None:
        """None is to stop, or that the network knows none of these. `favours` are in nats."""
        names = [*self.config.kinds, None]
        options = [
            (logit + favours.get(name or "", 0), n)
            for n, (name, logit) in enumerate(zip(names, self.kind_logits.tolist(), strict=True))
            if (name in among if name else may_stop)
        ]
        if not options:
            return None
        logits, numbers = zip(*sorted(options, reverse=True), strict=True)
        return names[numbers[self.draw_from(np.array(logits), self.nucleus)]]

    def draw_from(self, logits: np.ndarray, nucleus: float = 1.0) -> int:
        """With a `nucleus` they are in falling order, and those past that share of the probability are left out."""
        totals = np.exp(logits - logits.max()).cumsum()
        totals = totals[: totals.searchsorted(nucleus * totals[-1], side="right") + 1]
        return int(totals.searchsorted(self.rng.random() * totals[-1]))
