"""The table of what a model can be: sorts of furniture, and much else that it could be mistaken for."""

from dataclasses import dataclass

import numpy as np

from ...domain.files import DATA
from ...domain.kinds import kinds_with, mounted

TOGETHER = 0.25  # how far a thing's three lengths rise and fall as one
TAILS = 5  # Student's degrees of freedom: odd sizes are rare, not impossible
LEAST_SPREAD = 0.06
# How far beyond its usual range a length may be: as a share of that range, and at least in logarithms. A height has
# to suit the body, so it has less.
SLACK, LEAST_SLACK = np.array([0.6, 0.6, 0.5]), np.array([0.22, 0.22, 0.12])
THIN = 0.03  # of the longest side. Below it thickness tells nothing, and stylised rugs are thick


@dataclass(frozen=True)
class Thing:
    kind: str  # empty for what is no furniture
    on_request: bool
    fixture: bool
    part: bool  # of a fixture, as a hob is
    lengths: np.ndarray  # [3, 2]: the usual least and most width, depth and height, in metres
    captions: tuple[str, ...]
    names: tuple[str, ...]


def _read(line: str) -> Thing:
    kind, lengths, captions, names = (cell.strip() for cell in line.split("|"))
    metres = np.array([span.split("-") for span in lengths.split()], dtype=float) / 100
    shown, more = tuple(captions.split(", ")), tuple(filter(None, names.split(", ")))
    return Thing(kind.strip("-!+?"), "!" in kind, "+" in kind or "?" in kind, "?" in kind, metres, shown, shown + more)


_LINES = (DATA / "recognition" / "things.txt").read_text(encoding="utf-8").splitlines()
THINGS = tuple(_read(line) for line in _LINES if "|" in line and not line.startswith("#"))
KIND_OF = np.array([thing.kind for thing in THINGS])
LEARNT_AS = np.array(["" if thing.fixture else thing.kind for thing in THINGS])
SORT_OF = np.array([thing.kind or thing.captions[0] for thing in THINGS])  # each thing of no kind stands alone
FIXTURES = frozenset(thing.kind for thing in THINGS if thing.fixture)
_WHOLE = np.array([thing.fixture and not thing.part for thing in THINGS])
# Where a thing can be, for each of THINGS.
OVERHEAD = np.isin(KIND_OF, mounted("ceiling"))
ON_THE_FLOOR = ~OVERHEAD & ~np.isin(KIND_OF, ["table_lamp", "wall_art", "wall_cabinet", "hood", "wall_lamp"])
OFF_THE_FLOOR = np.isin(LEARNT_AS, ["", "plant", *mounted("surface", "wall", "opening", "ceiling")])
# In a catalogue that gives elevations.
LISTED_AS_RAISED = (
    OFF_THE_FLOOR & ~np.isin(KIND_OF, ["plant", "table_lamp"]) & ~(_WHOLE & np.isin(KIND_OF, mounted("floor")))
)
ON_A_WALL = np.isin(KIND_OF, ["tv", "bookcase", *mounted("wall", "opening")])
OUTSIDE_LIVING_ROOMS = np.isin(LEARNT_AS, ["", "chair", "dining_table", "decor"])
_KITCHEN, _SANITARY = ("counter", "sink", "stove", "dishwasher", "fridge"), ("toilet", "basin", "bathtub", "shower")
# What is filed under such a heading. The first that a model has counts.
FILED_UNDER = {
    "kitchen": (OUTSIDE_LIVING_ROOMS | (KIND_OF == "stool")) & ~np.isin(KIND_OF, _SANITARY),
    "bathroom": OUTSIDE_LIVING_ROOMS & ~np.isin(KIND_OF, _KITCHEN),
    **dict.fromkeys(("vehicle", "character", "staircase", "door", "exterior"), OUTSIDE_LIVING_ROOMS),
}
# What a piece is taken for in a room with one of the first kinds and none of the second.
IN_COMPANY = (
    (("toilet", "bathtub", "shower"), ("stove", "fridge"), {"sink": "basin", "dishwasher": "washing_machine"}),
    (("stove", "fridge"), ("toilet", "bathtub", "shower", "sink"), {"basin": "sink"}),
    (("bed",), ("stove", "sink", "fridge"), {"tall_cabinet": "wardrobe"}),
)
# Beside one of these kinds, what was taken for nothing is likelier to be one of those things, by so many nats.
SUGGESTED_BY = {_SANITARY: 1.5 * np.isin(KIND_OF, [*_SANITARY, "counter", "wall_cabinet", "towel_rail"])}
ONE_IN_A_ROOM = ("toilet", "bathtub", "washing_machine", "dishwasher", "stove", "fridge")
# In doubt a box is one of these, as a second one in the room would be worse than none.
VITAL = np.isin(KIND_OF, ["stove", "fridge"])
HUNG_HIGH = dict.fromkeys(("sideboard", "dresser", "counter"), "wall_cabinet")  # what a cupboard is above head height
WORKTOP, BOWL, HOB, COLUMN = "counter", "sink", "stove", "fridge"  # the parts of a kitchen that is one thing
# What a small piece of a kind is, when it stands at the head of a bed.
AT_A_BED = dict.fromkeys(kinds_with("low_table", "dresser", "stool"), "nightstand")
# Kinds that show their front in the same way, in the order of the weights. The others have none.
FACES = (
    kinds_with("seat", "table_seat", "toilet"),
    kinds_with("slept_in"),
    kinds_with("storage", "nightstand", "unit", "basin", "washing_machine"),
    ("desk",),
    (*kinds_with("screen"), *mounted("wall")),
)


def chances(log_odds: np.ndarray) -> np.ndarray:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _log_lengths(size: np.ndarray) -> np.ndarray:
    return np.log(np.hypot(size, THIN * size.max(axis=-1, keepdims=True)))


_LOW, _HIGH = (_log_lengths(np.array([thing.lengths[:, end] for thing in THINGS])) for end in (0, 1))
_MEAN, _SPREAD = (_LOW + _HIGH) / 2, np.maximum((_HIGH - _LOW) / 3.5, LEAST_SPREAD)
_COVARIANCE = _SPREAD[:, :, None] * _SPREAD[:, None] * (TOGETHER + (1 - TOGETHER) * np.eye(3))
_PRECISION, _LOG_VOLUME = np.linalg.inv(_COVARIANCE), np.linalg.slogdet(_COVARIANCE)[1] / 2


def oddness(size: np.ndarray, log_scales: np.ndarray) -> np.ndarray:
    """[scales, things]: the squared distance, in standard deviations, of a size times each scale."""
    away = _log_lengths(size) - _MEAN
    pulled = np.einsum("tij,tj->ti", _PRECISION, away)
    shift = log_scales[:, None]
    return (away * pulled).sum(-1) + 2 * shift * pulled.sum(-1) + shift**2 * _PRECISION.sum(axis=(1, 2))


def is_possible(size: np.ndarray, log_scales: np.ndarray) -> np.ndarray:
    """[scales, things]: whether each length is near its usual range. One that is not, such as a table's height, is
    lost among the others in `oddness`."""
    lengths, slack = _log_lengths(size) + log_scales[:, None, None], np.maximum(LEAST_SLACK, SLACK * (_HIGH - _LOW))
    return ((lengths > _LOW - slack) & (lengths < _HIGH + slack)).all(axis=-1)


def size_likelihood(size: np.ndarray, log_scales: np.ndarray) -> np.ndarray:
    """[scales, things]: the density of a width, depth and height times each scale."""
    return np.exp(-_LOG_VOLUME) * (1 + oddness(size, log_scales) / TAILS) ** (-(TAILS + 3) / 2)
