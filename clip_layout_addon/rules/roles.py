"""The table of kinds as numbers: the role of each box in a layout, and which roles keep out of which."""

from functools import cache

import numpy as np

from ..domain.kinds import KIND_NUMBERS, KINDS, OTHER, kinds_with, mounted
from ..domain.rule import HARD, Names, Rule

OUTSIDE, COLLIDES, BLOCKS_A_DOOR, TOO_TALL, FLOATS = (
    Rule(fault, "", weight=HARD) for fault in ("outside", "collides", "blocks a door", "too tall", "floats")
)
TOUCH = 0.004  # less overlap than this is contact
RULES = tuple(
    dict.fromkeys([OUTSIDE, COLLIDES, BLOCKS_A_DOOR, TOO_TALL, FLOATS, *(r for k in KINDS.values() for r in k.rules)])
)
RULE_NUMBERS = {rule: n for n, rule in enumerate(RULES)}
WEIGHTS = np.array([rule.weight for rule in RULES])
APPLIES = np.array([[rule in kind.rules for rule in RULES] for kind in KINDS.values()])  # [kinds, rules]

# The roles are the kinds; the kinds again, for the user's own objects; these; and what each rule keeps clear.
FIXTURES = (
    "nothing", "wall", "door", "window", "keep_clear", "low_ceiling", "fitting", "surface", "open_side", "no_kneehole",
)  # fmt: skip
OWN = len(KINDS)
FIXTURE = {name: 2 * len(KINDS) + n for n, name in enumerate(FIXTURES)}
ZONE = {rule: 2 * len(KINDS) + len(FIXTURES) + n for n, rule in enumerate(r for r in RULES if r.test == "clear")}
ROLES = 2 * len(KINDS) + len(FIXTURES) + len(ZONE)
NOTHING = FIXTURE["nothing"]


def kind_number(name: str) -> int:
    return KIND_NUMBERS.get(name, KIND_NUMBERS[OTHER])


@cache
def roles_of(names: Names) -> np.ndarray:
    """Whether each role is one of these kinds, traits or fixtures."""
    found = np.zeros(ROLES, bool)
    found[[FIXTURE[name] for name in names if name in FIXTURE]] = True
    for kind in kinds_with(*(name for name in names if name not in FIXTURE)):
        found[[KIND_NUMBERS[kind], OWN + KIND_NUMBERS[kind]]] = True
    return found


@cache
def barred_by(rule: Rule) -> np.ndarray:
    """The roles that must keep out of what a rule keeps clear: on the floor what is in the way, else what hides."""
    if rule.above is None:
        beyond = ("open_side",) if rule.side == "back" else ()  # one stands in the next room, but puts no chair there
        return roles_of(("wall", *beyond, *mounted("floor"))) & ~roles_of(rule.of)
    return roles_of(mounted("floor", "surface", "wall", "opening")) & ~roles_of(rule.of)


def _clashes() -> np.ndarray:
    table = np.full((len(KINDS), ROLES), -1)
    covers = roles_of(mounted("under"))[: len(KINDS)]
    table[:, :OWN][covers[:, None] == covers] = RULE_NUMBERS[COLLIDES]
    # The user's own object cannot be lifted onto a rug, while their rug can be stood on.
    table[:, OWN : 2 * OWN][covers[:, None] | ~covers] = RULE_NUMBERS[COLLIDES]
    for name, rule in (
        ("wall", OUTSIDE),
        ("open_side", OUTSIDE),
        ("keep_clear", BLOCKS_A_DOOR),
        ("low_ceiling", TOO_TALL),
        ("fitting", COLLIDES),
    ):
        table[:, FIXTURE[name]] = RULE_NUMBERS[rule]
    for rule, role in ZONE.items():
        table[barred_by(rule)[: len(KINDS)], role] = RULE_NUMBERS[rule]
    return table


CLASHES = _clashes()  # [kinds, roles]: the rule that is broken if they overlap, or -1
TUCKS = np.array([roles_of(kind.tucks_under) & (np.arange(ROLES) < OWN) for kind in KINDS.values()])  # [kinds, roles]
# How far a piece may overlap each role. Nothing is known of the legs and handles of the user's objects.
CONTACT = np.where(np.arange(ROLES) < OWN, TOUCH, 1e-4)
CONTACT[OWN : 2 * OWN] = CONTACT[FIXTURE["fitting"]] = -2e-4
