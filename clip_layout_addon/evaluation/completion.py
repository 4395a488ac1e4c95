"""CLIP-Layout's test: does a model put back the very assets that were taken out of a room?"""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from ..domain.brief import Brief
from ..domain.kinds import DRESSING
from ..domain.room import Piece, Room
from ..sampling.engine import Engine

GIVEN = (1, 2, 3, 4, 5)
REMOVALS = 5  # for each room and seed


@dataclass
class Tally:
    hits: int = 0
    placed: int = 0
    removed: int = 0

    def add(self, placed: list[Piece], removed: list[Piece]) -> None:
        self.hits += (Counter(piece.asset for piece in placed) & Counter(piece.asset for piece in removed)).total()
        self.placed, self.removed = self.placed + len(placed), self.removed + len(removed)

    def figures(self, name: str) -> dict[str, float]:
        if not self.removed:
            return {}
        return {f"{name}: precision": self.hits / max(1, self.placed), f"{name}: recall": self.hits / self.removed}


def _furniture(room: Room) -> list[Piece]:
    return [piece for piece in room.objects if piece.kind not in DRESSING]


def one_step(engine: Engine, rooms: list[Room], seed: int) -> dict[str, float]:
    """One piece of furniture goes, with what stands on it. The model adds one piece, or stops."""
    tally = Tally()
    for room in rooms:
        furniture = _furniture(room)
        for n, gone in enumerate(Random(f"{seed} {room.id}").sample(furniture, min(REMOVALS, len(furniture)))):
            rest = [piece for piece in room.objects if piece is not gone and not piece.rests_on(gone)]
            completed = engine.furnish(replace(room, objects=rest), Brief(seed=seed, raw=True, most=1), variant=n).room
            tally.add(completed.objects[len(rest) :], [gone])
    return tally.figures("One step")


def from_a_few(engine: Engine, rooms: list[Room], seed: int) -> tuple[dict[str, float], list[Room]]:
    """The figures and the completed rooms. In five seeds each room has every number of given pieces once."""
    tallies, completed = {count: Tally() for count in GIVEN}, []
    for n, room in enumerate(rooms):
        count, furniture = GIVEN[(n + seed) % len(GIVEN)], _furniture(room)
        given = Random(f"{seed} {room.id}").sample(furniture, min(count, len(furniture)))
        completed.append(engine.furnish(replace(room, objects=given), Brief(seed=seed, raw=True)).room)
        if len(given) == count:
            tallies[count].add(completed[-1].objects[count:], [piece for piece in room.objects if piece not in given])
    return {k: v for count, tally in tallies.items() for k, v in tally.figures(f"{count} given").items()}, completed
