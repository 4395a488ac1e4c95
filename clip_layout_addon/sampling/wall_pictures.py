"""The user's own images in the new frames, and no picture twice in a flat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError
from ..domain.finish import Finish
from ..domain.room import Piece, Room
from ..finishes.pictures import next_picture, shown_in
from ..library.art import ArtFolder, art_folder
from ..library.frames import frames_of, holds_a_snapshot
from ..library.starter import DESIGNS
from .result import Result

Outcome = TypeVar("Outcome", Result, Result | ClipLayoutError)


def with_art(given: Sequence[Room], outcomes: Sequence[Outcome], brief: Brief) -> list[Outcome]:
    """`given` are the rooms as they were. Unless they are of one flat, none depends on the others."""
    if not brief.art and brief.hung is None:
        return list(outcomes)
    folder, in_the_flat = art_folder(brief.art) if brief.art else None, Counter(brief.hung)
    return [
        _framed(before, outcome, folder, Counter() if brief.hung is None else in_the_flat)
        if isinstance(outcome, Result)
        else outcome
        for before, outcome in zip(given, outcomes, strict=True)
    ]


def _picture(piece: Piece) -> Finish | None:
    return (piece.finishes or {}).get("picture")


def _framed(before: Room, result: Result, folder: ArtFolder | None, shown: Counter[str]) -> Result:
    room, objects = result.room, list(result.room.objects)
    art = room.scheme.finishes.get("art") if room.scheme else None
    if not art or not room.scheme:
        return result
    old = {picture.variant for picture in map(_picture, before.objects) if picture} | {None}
    # One whose colours were asked for is left as it is.
    new = {
        n: (picture, DESIGNS[str(piece.asset)])
        for n, piece in enumerate(objects)
        if (picture := _picture(piece)) and picture.variant not in old and picture.pattern and picture.inks == art.inks
    }
    shown.update(shown_in(piece for n, piece in enumerate(objects) if n not in new))
    seed = ascii([picture.variant for picture, _ in new.values()])
    rng = Random(seed)
    for n in sorted(new, key=lambda n: -objects[n].size[0] * objects[n].size[2]):
        picture, design = new[n]
        if folder:
            images = tuple(filter(None, (folder.take(aspect, shown, seed) for aspect in frames_of(design))))
            picture = replace(picture, images=images or None)
        else:
            picture = next_picture(art, room.scheme.style, holds_a_snapshot(design), len(frames_of(design)), shown, rng)
        objects[n] = replace(objects[n], finishes=(objects[n].finishes or {}) | {"picture": picture})
    notes = list(result.notes)
    if folder and folder.faults:
        notes.append(
            f"Left out of the frames, as damaged or too large: {', '.join(sorted(p.name for p in folder.faults)[:5])}"
        )
    return replace(result, room=replace(room, objects=objects), notes=notes)
