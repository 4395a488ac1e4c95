"""What a description asks for."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile

from ..domain.kinds import KINDS, TABLES, kinds_with, spoken
from .calling import QUALITIES
from .lexicon import Token

UNCOUNTED = kinds_with("uncounted", "unit", "fitted")


@dataclass(eq=False)
class Item:
    """Some pieces of one kind and look."""

    kinds: tuple[str, ...]  # what its noun can mean, until the context settles that
    count: int = 1
    exact: bool = False  # the count was spelt out
    look: str = ""
    widths: tuple[float, float] = (0, math.inf)
    size: int = 0  # -1 for small, 1 for large
    noun: str = ""
    named: bool = True  # else the room or another item needs it
    tokens: list[Token] = field(default_factory=list)  # its nouns, its number and its adjectives
    area_for_each: float = 0.0  # m². With this, its count follows from the room

    @property
    def kind(self) -> str:
        return self.kinds[0]

    @property
    def is_counted(self) -> bool:
        """Whether more of its kind would go against the words."""
        return self.exact or (self.count == 1 and self.kind not in UNCOUNTED)

    @property
    def nouns(self) -> list[Token]:
        return [token for token in self.tokens if token.role == "noun"]


@dataclass(frozen=True)
class Relation:
    subject: Item
    words: str
    other: Item | str  # a window, door, corner, wall or the middle is a string
    negated: bool = False
    tokens: tuple[Token, ...] = ()  # the words that ask for it

    @property
    def other_kind(self) -> str:
        return self.other if isinstance(self.other, str) else self.other.kind

    def __str__(self) -> str:
        return f"{spoken(self.subject.kind)} {'not ' * self.negated}{self.words} the {spoken(self.other_kind)}"


@dataclass(frozen=True)
class Share:
    """So many of an item at each piece of another, as in "a lamp on each nightstand" and "a table for six"."""

    item: Item
    host: Item
    count: int
    tokens: tuple[Token, ...]


@dataclass
class Request:
    text: str
    tokens: list[Token]
    items: list[Item] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    excluded: set[str] = field(default_factory=set)
    nothing_else: bool = False
    shares: list[Share] = field(default_factory=list)
    exclusions: list[tuple[tuple[str, ...], list[Token]]] = field(default_factory=list)  # kinds, and the words for that
    granted: list[Token] = field(default_factory=list)  # what asks for nothing more, such as "or a table"
    implied: dict[Item, list[Token]] = field(default_factory=dict)  # words that choose a shape, and were not typed

    @property
    def asks_something(self) -> bool:
        return bool(self.items or self.relations or self.excluded)

    def words_on(self, item: Item) -> list[Token]:
        """Its own, and the adjectives before its nouns that the parser passes over."""
        earlier = ([token for token in self.tokens if token.end <= noun.start][::-1] for noun in item.nouns)
        adjectives = (token for run in earlier for token in takewhile(lambda token: token.role in QUALITIES, run))
        return [*item.tokens, *adjectives, *self.implied.get(item, ())]

    def counts(self) -> Counter[str]:
        return sum((Counter({item.kind: item.count}) for item in self.items), Counter())

    def closed(self) -> set[str]:
        """The kinds that the model may not add. A bare plural leaves the number open."""
        if self.nothing_else:
            return set(KINDS)
        counted = {item.kind for item in self.items if item.is_counted}
        closed = self.excluded | counted
        return closed | TABLES if closed.intersection(kinds_with("table_seat")) else closed
