"""What a description or a revision asks for."""

from collections import Counter
from dataclasses import dataclass, field

from ..domain.kinds import CARRIED, KINDS, OTHER, TABLES, kinds_with, spoken
from ..domain.names import NAMES_A_KIND
from ..domain.room import Piece
from ..domain.room_types import ORNAMENTS
from .lexicon import Token
from .looks import Binding
from .measures import ANY_LENGTH, Range

UNCOUNTED = kinds_with("uncounted", "unit", "fitted")
SELECTED = "selected"  # among the cues of the item for the selection
ANYTHING = "anything"  # the noun of the item for "nothing" and "everything"
CATCH_ALL = frozenset(kinds_with("catch_all"))


@dataclass(eq=False)
class Item:
    """Some pieces of one kind and look."""

    kinds: tuple[str, ...]  # what its noun can mean, until the context settles that. None for an unknown noun
    count: int = 1
    exact: bool = False  # the count was spelt out
    noun: str = ""
    named: bool = True  # else the room or another item needs it
    tokens: list[Token] = field(default_factory=list)  # its nouns, its number and its adjectives
    bindings: list[Binding] = field(default_factory=list)
    implied: list[Token] = field(default_factory=list)  # words that choose a shape, and were not typed
    widths: Range = ANY_LENGTH
    size: int = 0  # -1 for small, 1 for large
    area_for_each: float = 0.0  # m². With this, its count follows from the room
    cues: set[str] = field(default_factory=set)  # its articles' roles, and the verbs of a revision: "the", "add"
    negation: tuple[Token, ...] = ()  # the words that rule it out, with which its tokens begin
    is_an_exception: bool = False  # to what is ruled out: "no lamps except a floor lamp"
    replaces: "Item | None" = None
    stands_in_for: str = ""  # a noun that no asset has

    @property
    def kind(self) -> str:
        return self.kinds[0] if self.kinds else OTHER

    @property
    def is_counted(self) -> bool:
        """Whether more of it would go against the words."""
        is_one = self.count == 1 and (self.kind not in UNCOUNTED or self.kind in ORNAMENTS)
        return "least" not in self.cues and (self.exact or is_one)

    @property
    def is_small(self) -> bool:
        return bool(self.kinds) and CARRIED.issuperset(self.kinds)

    @property
    def may_be_small(self) -> bool:
        return not self.kinds or any(kind in CARRIED or KINDS[kind].on_furniture for kind in self.kinds)

    @property
    def is_an_odd_table(self) -> bool:
        return self.kind == OTHER and self.noun.endswith("table")

    @property
    def names_its_kind(self) -> bool:
        """A chair does, and a mug or a piano does not."""
        return self.kind not in CATCH_ALL or self.noun in NAMES_A_KIND

    @property
    def nouns(self) -> list[Token]:
        return [token for token in self.tokens if token.role == "noun"]

    @property
    def words(self) -> list[Token]:
        """All that may choose its shape."""
        return [*self.tokens, *self.implied]

    @property
    def name(self) -> str:
        return spoken(self.kind) if self.kinds and self.names_its_kind and self.noun != ANYTHING else self.noun


def selection_of(piece: Piece, count: int) -> Item:
    noun = spoken(piece.kind)
    return Item((piece.kind,), count, noun=noun, tokens=[Token("noun", noun, (piece.kind,))], cues={SELECTED, "the"})


@dataclass(frozen=True, eq=False)
class Relation:
    subject: Item
    words: str
    other: Item | str  # a part of the room is a string
    negated: bool = False
    tokens: tuple[Token, ...] = ()  # the words that ask for it. One without any only follows from others
    which: int | None = None  # of the subject's pieces, if not all
    whose: int | None = None  # of the other's, if not any

    @property
    def other_kind(self) -> str:
        return self.other if isinstance(self.other, str) else self.other.kind

    def __str__(self) -> str:
        other = self.other if isinstance(self.other, str) else self.other.name
        return f"{self.subject.name} {'not ' if self.negated else ''}{self.words} the {other}"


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
    unwanted: list[Item] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    kept: dict[Item, list[Token]] = field(default_factory=dict)  # what is to stay, with the words that say so
    nothing_else: bool = False
    granted: list[Token] = field(default_factory=list)  # what asks for nothing more, such as "or a table"
    taste: list[Token] = field(default_factory=list)  # such as "elegant"
    # These are about the room as a whole.
    rooms: list[Token] = field(default_factory=list)  # its names
    styles: list[tuple[str, Token]] = field(default_factory=list)
    bindings: list[Binding] = field(default_factory=list)
    moods: list[Token] = field(default_factory=list)
    manner: list[Token] = field(default_factory=list)  # words for a style that no list has
    # These follow from the rest.
    excluded: set[str] = field(default_factory=set)
    waived: set[str] = field(default_factory=set)  # kinds that the room need not have, whatever its type
    is_foreign: bool = False  # it is to be something that its type is not, such as a gym
    quotes: dict[Item, str] = field(default_factory=dict)  # for verdicts, in place of the text

    @property
    def asks_something(self) -> bool:
        return bool(self.items or self.unwanted or self.nothing_else)

    @property
    def room_type(self) -> str | None:
        """The first that it names."""
        return next((token.value[0] for token in self.rooms if token.role == "room"), None)

    def counts(self) -> Counter[str]:
        counts = Counter[str]()
        for item in (item for item in self.items if item.kinds):
            counts[item.kind] += item.count
        return counts

    def closed(self) -> set[str]:
        """The kinds that the model may not add. A bare plural leaves the number open."""
        if self.nothing_else:
            return set(KINDS)
        counted = [item for item in self.items if item.kinds and item.is_counted and item.names_its_kind]
        closed = self.excluded | {item.kind for item in counted}
        return closed | TABLES if closed.intersection(kinds_with("table_seat")) else closed
