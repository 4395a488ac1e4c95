"""Descriptions of rooms, made by the rules in SceneFormer's appendix."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ..domain.room import Piece
from ..rules.relations import RELATIONS, related

OPENERS = (
    "The room has", "In the room there are", "The room contains", "This room has", "There are", "In the room we see",
)  # fmt: skip
NUMBERS, ORDINALS = ("two", "three"), ("second", "third", "fourth")
NAMES = {"tv": "television", "tv_stand": "TV stand", "wall_art": "picture", "decor": "ornament", "other": "basket"}
PHRASES = {"left of": "to the left of", "right of": "to the right of"}
FARTHEST, DESCRIBED_SHARE, SENTENCES = 2.5, 0.7, 3


@dataclass(frozen=True)
class Description:
    text: str
    counts: dict[str, int]  # 0 for a kind that must not be there
    relations: list[tuple[str, str, str]]  # a kind, a relation and the other kind


def _name(kind: str) -> str:
    return NAMES.get(kind, kind.replace("_", " "))


def _one(name: str) -> str:
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _several(kind: str, count: int) -> str:
    return _one(_name(kind)) if count == 1 else f"{NUMBERS[count - 2]} {_name(kind)}s"


def _relations(piece: Piece, other: Piece) -> list[str]:
    if piece.kind == other.kind or math.dist(piece.center, other.center) > FARTHEST:
        return []
    found = [relation for relation in RELATIONS if related(relation, piece, other)]
    return ["inside" if relation == "on" and piece.top < other.top else relation for relation in found]


def describe(pieces: Sequence[Piece], rng: Random) -> Description:
    """The first two or three pieces, then others by their relation to one that has been named."""
    named = list(pieces[: rng.choice((2, 3))])
    *most, last = (_several(kind, count) for kind, count in Counter(piece.kind for piece in named).items())
    sentences = [f"{rng.choice(OPENERS)} {', '.join(most)}{' and ' * bool(most)}{last}."]
    relations = []

    def ordinal(piece: Piece) -> str:
        nth = [other for other in named if other.kind == piece.kind].index(piece)
        return f"{ORDINALS[nth - 1]} {_name(piece.kind)}" if nth else _name(piece.kind)

    for piece in pieces[len(named) :]:
        if len(sentences) == SENTENCES:
            break
        if rng.random() > DESCRIBED_SHARE or sum(other.kind == piece.kind for other in named) > len(ORDINALS):
            continue
        if options := [(relation, other) for other in named for relation in _relations(piece, other)]:
            relation, other = rng.choice(options)
            named.append(piece)
            sentences.append(f"There is {_one(ordinal(piece))} {PHRASES.get(relation, relation)} the {ordinal(other)}.")
            relations.append((piece.kind, "on" if relation == "inside" else relation, other.kind))
    return Description(" ".join(sentences), dict(Counter(piece.kind for piece in named)), relations)
