"""How the two tables say where a piece may stand and what a room needs. `rules/` carries it out."""

from dataclasses import dataclass

# What breaking a rule costs. A room is sound below HARD, and well designed if it breaks nothing from POINT up.
HARD, HABIT, POINT, LEANING = 1000.0, 10.0, 1.0, 0.3
Names = tuple[str, ...]  # of kinds, of traits, or "wall", "open_side", "door" and "window"


@dataclass(frozen=True)
class Rule:
    """`test` names a predicate of `rules/predicates.py`, which says what it makes of `of`, `reach` and the rest."""

    fault: str  # what is wrong when it is broken
    test: str
    of: Names = ()
    reach: float = 0.0  # metres
    weight: float = HABIT
    never: bool = False  # it is broken when the test holds
    unless: "Rule | None" = None
    side: str = "front"  # or "back" or "sides"; for a way to a piece also "around"
    share: float = 1.0  # of that side's length
    turn: float | None = None  # the other piece is turned by about this many radians
    above: float | None = None  # metres over the other's underside, from which it counts
    # It applies only to a piece this wide, in a room of this area, where one of these stands.
    from_width: float = 0.0
    from_area: float = 0.0
    to_area: float | None = None
    given: Names = ()

    def __hash__(self) -> int:
        return hash((self.fault, self.test, self.reach))  # it is looked up for every piece


@dataclass(frozen=True, eq=False)
class Need:
    """So much of any of these kinds."""

    of: Names
    amount: float = 1
    weight: float = HARD
    measure: str = "pieces"  # or "metres" of width, "seats", or "windows" for one at each, up to the amount
    from_area: float = 0.0
    given: Names = ()  # it applies only where one of these stands, and is this wide
    from_width: float = 0.0
    prefer: tuple[Rule, ...] = ()  # for choosing a place with an eye on what follows
    unless: Rule | None = None  # a `given` piece that keeps this rule does without


DOOR_TO_DOOR = Rule("narrows the way from door to door", "reachable", reach=0.76, weight=POINT)


@dataclass(frozen=True)
class Ways:
    """How one gets about in a type of room."""

    # A door keeps only its real swing clear, one may stand beyond an open side, and centimetres count.
    compact: bool = False
    through: tuple[Rule, ...] = (DOOR_TO_DOOR,)  # each `reach` is a width that stays, where the empty room has it


COMPACT = Ways(compact=True)
