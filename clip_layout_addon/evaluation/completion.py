"""CLIP-Layout's test: does a model put back the very assets that were taken out of a room?"""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError, RoomRefused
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


def furnished(engine: Engine, rooms_and_variants: list[tuple[Room, int]], brief: Brief) -> list[Room]:
    """A room that is refused stays as it was, and so counts against the model."""
    rooms = []
    for (room, _), outcome in zip(rooms_and_variants, engine.furnish_many(rooms_and_variants, brief), strict=True):
        if isinstance(outcome, ClipLayoutError) and not isinstance(outcome, RoomRefused):
            raise outcome
        rooms.append(room if isinstance(outcome, RoomRefused) else outcome.room)
    return rooms


def one_step(engine: Engine, rooms: list[Room], seed: int) -> dict[str, float]:
    """One piece of furniture goes, with what stands on it. The model adds one piece, or stops."""
    tasks, missing = [], []
    for room in rooms:
        furniture = _furniture(room)
        for n, gone in enumerate(Random(f"{seed} {room.id}").sample(furniture, min(REMOVALS, len(furniture)))):
            rest = [piece for piece in room.objects if piece is not gone and not piece.rests_on(gone)]
            tasks.append((replace(room, objects=rest), n))
            missing.append(gone)
    tally, right_kinds = Tally(), 0
    completed = furnished(engine, tasks, Brief(seed=seed, raw=True, most=1))
    for (before, _), after, gone in zip(tasks, completed, missing, strict=True):
        tally.add(added := after.objects[len(before.objects) :], [gone])
        right_kinds += any(piece.kind == gone.kind for piece in added)
    of_kinds = {"One step: precision of the kind": right_kinds / max(1, tally.placed)} if missing else {}
    return tally.figures("One step") | of_kinds


def from_a_few(engine: Engine, rooms: list[Room], seed: int) -> tuple[dict[str, float], list[Room]]:
    """The figures and the completed rooms. In five seeds each room has every number of given pieces once."""
    counts, begun = [GIVEN[(n + seed) % len(GIVEN)] for n in range(len(rooms))], []
    for room, count in zip(rooms, counts, strict=True):
        furniture = _furniture(room)
        begun.append(replace(room, objects=Random(f"{seed} {room.id}").sample(furniture, min(count, len(furniture)))))
    completed = furnished(engine, [(room, 0) for room in begun], Brief(seed=seed, raw=True))
    tallies = {count: Tally() for count in GIVEN}
    for room, count, before, after in zip(rooms, counts, begun, completed, strict=True):
        if len(before.objects) == count:
            tallies[count].add(after.objects[count:], [piece for piece in room.objects if piece not in before.objects])
    return {k: v for count, tally in tallies.items() for k, v in tally.figures(f"{count} given").items()}, completed
