"""The order in which a flat's rooms are furnished, and what each hands on. It needs no torch, for Blender's sake."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..domain.brief import Brief
from ..domain.finish import Scheme
from ..domain.kinds import ACCESSORIES, kinds_with
from ..domain.room import Piece, Room, signed_area
from ..domain.room_types import ROOM_TYPES, TYPE_OF_ROLE
from ..domain.room_types.meanings import FOR_TWO, LEAST_FOR_TWO
from ..finishes.pictures import shown_in
from ..language.intent import as_a_look, look_in, sorted_out
from ..language.looks import read_look

STYLE_SETTERS = 8  # the pieces that a flat's later rooms go by
AT_ONCE = 32  # rooms in one turn
OF_ONE_ROOM = "Only the look was taken from the description. Pieces are asked for in each room's own"


class Flat:
    """One room sets the scheme and the style, and the others follow together. Rooms go by their numbers."""

    def __init__(self, rooms: Sequence[Room], dwellings: Sequence[int], brief: Brief) -> None:
        self._rooms = rooms = list(map(_with_its_look, rooms))
        self._brief = as_a_look(brief)
        self.notes = [OF_ONE_ROOM] if sorted_out(brief.prompt, brief.description)[1] or brief.wishes else []
        typed = (n for n, room in enumerate(rooms) if room.room_type in ROOM_TYPES)
        self.wanted = sorted(typed, key=lambda n: _turn(rooms[n]))
        self._for_two = {n for n in _for_two(rooms, dwellings) if not rooms[n].description}
        self.done: dict[int, Room] = {}
        self.refused: dict[int, str] = {}

    @property
    def style(self) -> tuple[str, ...]:
        pieces = (piece for room in self.done.values() for piece in room.objects)
        return tuple(piece.asset for piece in pieces if piece.asset and _shows_a_style(piece))[:STYLE_SETTERS]

    def turns(self) -> Iterator[tuple[dict[int, Room], Brief]]:
        """The rooms to furnish next. Each is to be given to `note` before the next turn."""
        while left := [n for n in self.wanted if n not in self.done and n not in self.refused]:
            turn = {n: self._rooms[n] for n in left[: AT_ONCE if self.done else 1]}
            turn |= {n: replace(room, description=FOR_TWO) for n, room in turn.items() if n in self._for_two}
            scheme = next((room.scheme for room in self.done.values()), None)
            hung = tuple(name for room in self.done.values() for name in shown_in(room.objects))
            brief = replace(self._brief, style=self.style, wishes=(), hung=hung)
            yield {n: _in_a_flat(room, scheme) for n, room in turn.items()}, brief

    def note(self, number: int, outcome: Room | str) -> None:
        """The furnished room, or why it was not."""
        if isinstance(outcome, Room):
            self.done[number] = outcome
        elif number in self._for_two:  # a bed for one is better than none
            self._for_two.remove(number)
        else:
            self.refused[number] = outcome


def _with_its_look(room: Room) -> Room:
    """A style in its own description wins over the flat's."""
    look = "" if room.prompt else look_in(room.description or "")
    return replace(room, prompt=look) if read_look(look).styles else room


def _area(room: Room) -> float:
    return abs(signed_area(room.floor))


def _shows_a_style(piece: Piece) -> bool:
    return piece.kind not in ACCESSORIES and piece.kind not in kinds_with("unit", "sanitary")


def _turn(room: Room) -> tuple[bool, int, float]:
    """The room with most of the user's furniture leads, or else the largest. Not a type with a style of its own."""
    telling = sum(bool(piece.clip_look or piece.asset) and _shows_a_style(piece) for piece in room.objects)
    return bool(ROOM_TYPES[str(room.room_type)].style or room.prompt), -telling, -_area(room)


def _for_two(rooms: Sequence[Room], dwellings: Sequence[int]) -> Iterator[int]:
    """The largest bedroom of each home, unless it has its bed."""
    bedrooms = [n for n, room in enumerate(rooms) if room.room_type == TYPE_OF_ROLE["private"]]
    for n in {dwellings[n]: n for n in sorted(bedrooms, key=lambda n: _area(rooms[n]))}.values():
        if _area(rooms[n]) > LEAST_FOR_TWO and all(p.kind not in kinds_with("slept_in") for p in rooms[n].objects):
            yield n


def _in_a_flat(room: Room, shared: Scheme | None) -> Room:
    """With the flat's scheme, but for the slots that the user has set in this room."""
    if not shared:
        return room
    own = room.scheme or Scheme()
    kept = {slot: finish for slot, finish in own.finishes.items() if slot in (own.kept or ())}
    return replace(room, scheme=replace(shared, finishes=shared.finishes | kept, kept=tuple(kept) or None))
