"""What the tests in the table of kinds mean. Each says, for every proposal, whether it holds."""

from collections.abc import Callable

import numpy as np

from ..domain.rule import Rule
from .boxes import Boxes, Pair
from .layouts import Layouts, Proposals, zones
from .roles import CONTACT, FIXTURE, ROLES, TOUCH, barred_by, roles_of

Predicate = Callable[[Layouts, Proposals, Rule], np.ndarray]
PREDICATES: dict[str, Predicate] = {}
NEAREST_TV, TV_PLACE = 1.3, (0.62, 0.68)  # metres from a seat; half the width, and the depth, that a TV needs free
TV_SHIFTS = (0.0, -0.45, 0.45)


def holds(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Whether each proposal keeps to a rule."""
    kept = PREDICATES[rule.test](layouts, proposals, rule) != rule.never
    if rule.unless and not kept.all():
        kept |= holds(layouts, proposals, rule.unless)
    if rule.given:
        kept |= ~roles_of(rule.given)[layouts.roles_in(proposals.rooms)].any(axis=1)
    if rule.from_width or rule.from_area:
        kept |= (2 * proposals.boxes.half_x < rule.from_width) | (layouts.areas[proposals.rooms] < rule.from_area)
    if rule.to_area:
        kept |= layouts.areas[proposals.rooms] > rule.to_area
    return kept


def touching(
    layouts: Layouts, rooms: np.ndarray, boxes: Boxes, among: np.ndarray, slack: float = 0.0
) -> tuple[np.ndarray, np.ndarray, Pair]:
    """Each box and slot that overlap, of those that `among`, [boxes, slots], allows."""
    n, slots = among.nonzero()
    x, y, _, _, half_x, half_y, _, bottom, top = layouts.boxes[:, rooms[n], slots]
    reach = np.hypot(boxes.half_x, boxes.half_y)[n] + half_x + half_y
    near = (np.minimum(top, boxes.top[n]) - np.maximum(bottom, boxes.bottom[n]) > TOUCH + slack) & (
        (x - boxes.x[n]) ** 2 + (y - boxes.y[n]) ** 2 < reach * reach
    )
    n, slots = n[near], slots[near]
    pair = Pair(boxes.take(n), layouts.at(rooms[n], slots))
    hit = pair.gap < -CONTACT[layouts.roles[rooms[n], slots]] - slack
    return n[hit], slots[hit], Pair(pair.a.take(hit), pair.b.take(hit))


def inside(layouts: Layouts, rooms: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    from_x, from_y, to_x, to_y = layouts.edges[:, rooms]
    side = (to_x - from_x) * (y[:, None] - from_y) - (to_y - from_y) * (x[:, None] - from_x)
    rises = to_y > y[:, None]
    return (((from_y > y[:, None]) != rises) & ((side > 0) == rises)).sum(axis=1) % 2 == 1


def _predicate(function: Predicate) -> Predicate:
    PREDICATES[function.__name__] = function
    return function


def _others(layouts: Layouts, proposals: Proposals, rule: Rule) -> tuple[np.ndarray, Boxes, Boxes]:
    """Each proposal once for each box of the rule's kinds in its room: its number, its box and that box."""
    n, slots = roles_of(rule.of)[layouts.roles_in(proposals.rooms)].nonzero()
    return n, proposals.boxes.take(n), layouts.at(proposals.rooms[n], slots)


def _any(proposals: Proposals, n: np.ndarray, true: np.ndarray | slice = slice(None)) -> np.ndarray:
    found = np.zeros(len(proposals.rooms), bool)
    found[n[true]] = True
    return found


@_predicate
def clear(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Nothing but the kinds `of` is within `reach` of one side."""
    among = barred_by(rule)[layouts.roles_in(proposals.rooms)]
    if rule.above is not None:
        among &= layouts.owners[proposals.rooms, : among.shape[1]] != proposals.carriers[:, None]
    hits = [touching(layouts, proposals.rooms, zone, among)[0] for zone in zones(proposals.boxes, rule)]
    return ~_any(proposals, np.concatenate(hits))


@_predicate
def reachable(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """A walkway leads to one side. That costs far more than the rest, so `Layout.placing` tries it last."""
    return np.ones(len(proposals.rooms), bool)


@_predicate
def backs_onto(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Both ends of the middle `share` of its back are within `reach` of one of these."""
    n, own, other = _others(layouts, proposals, rule)
    left, right = (
        _is_near(other, *own.point(way * rule.share * own.half_x, own.half_y), rule.reach) for way in (-1, 1)
    )
    return _any(proposals, n, left) & _any(proposals, n, right)


@_predicate
def ends_at(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Its left or right side is within `reach` of one of these."""
    n, own, other = _others(layouts, proposals, rule)
    left, right = (_is_near(other, *own.point(way * own.half_x, 0.0), rule.reach) for way in (-1, 1))
    return _any(proposals, n, left | right)


@_predicate
def in_a_corner(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """A corner of its back is within `reach` of two walls, one behind it and one across."""
    n, slots = (layouts.roles_in(proposals.rooms) == FIXTURE["wall"]).nonzero()
    own, wall = proposals.boxes.take(n), layouts.at(proposals.rooms[n], slots)
    cos, found = Pair(own, wall).cos, np.zeros(len(proposals.rooms), bool)
    for way in (-1, 1):
        near = _is_near(wall, *own.point(way * own.half_x, own.half_y), rule.reach)
        found |= _any(proposals, n, near & (cos > 0.9)) & _any(proposals, n, near & (np.abs(cos) < 0.5))
    return found


def _is_near(box: Boxes, x: np.ndarray, y: np.ndarray, reach: float) -> np.ndarray:
    across, along = box.local(x, y)
    return np.hypot(np.maximum(np.abs(across) - box.half_x, 0), np.maximum(np.abs(along) - box.half_y, 0)) < reach


@_predicate
def beside(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """With `above`, only those count whose top is higher than that."""
    n, own, other = _others(layouts, proposals, rule)
    pair = Pair(own, other)
    return _any(proposals, n, (pair.gap < rule.reach) & pair.is_turned(rule.turn) & (other.top > (rule.above or -1)))


@_predicate
def faces(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """One of these is in the strip before it."""
    n, own, other = _others(layouts, proposals, rule)
    pair = Pair(own.ahead(rule.reach, rule.share), other)
    return _any(proposals, n, (pair.gap < 0) & pair.is_turned(rule.turn))


@_predicate
def before(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """It is in the strip before one of these."""
    n, own, other = _others(layouts, proposals, rule)
    hit = Pair(own, other.ahead(rule.reach, rule.share)).gap < 0
    return _any(proposals, n, hit if rule.above is None else hit & (own.top > other.bottom + rule.above))


@_predicate
def centred_on(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Its back is at one of these, and within `reach` of the middle."""
    n, own, other = _others(layouts, proposals, rule)
    across, along = other.local(*own.point(0.0, own.half_y))
    return _any(proposals, n, (np.abs(across) < rule.reach) & (np.abs(along) < 0.3))


@_predicate
def over(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Well within the top of one of these, and `above` that."""
    n, own, other = _others(layouts, proposals, rule)
    return _any(proposals, n, Pair(own, other).a_is_over_b(own.half_x / 2) & (own.bottom > other.top + rule.above))


@_predicate
def hangs_over(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """On the wall behind one of these, and within `reach` of its middle."""
    n, own, other = _others(layouts, proposals, rule)
    pair = Pair(own, other)
    return _any(proposals, n, (np.abs(pair.a_x) < rule.reach) & (pair.gap < 0.08) & pair.is_turned(0))


@_predicate
def under(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """The middle of one of these is over it."""
    n, own, other = _others(layouts, proposals, rule)
    return _any(proposals, n, Pair(other, own).a_is_over_b(-0.02))


@_predicate
def narrower_than(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Its middle is under one of these, and it is not `reach` wider."""
    n, own, other = _others(layouts, proposals, rule)
    return _any(proposals, n, Pair(own, other).a_is_over_b() & (2 * (own.half_x - other.half_x) < rule.reach))


@_predicate
def straddled_by(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """One of these is within `reach` of it, and not wholly on it."""
    n, own, other = _others(layouts, proposals, rule)
    pair = Pair(own, other)
    return _any(proposals, n, (pair.gap < rule.reach) & ~pair.b_is_within_a())


@_predicate
def on(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    rooms, carriers = proposals.rooms, proposals.carriers
    carried = (carriers >= 0) & roles_of(rule.of)[layouts.roles[rooms, carriers]]
    return carried & Pair(proposals.boxes, layouts.at(rooms, carriers)).is_turned(rule.turn)


@_predicate
def shares_its_carrier(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    alike = roles_of(rule.of)[layouts.roles_in(proposals.rooms)]
    return (alike & (layouts.carriers[proposals.rooms, : alike.shape[1]] == proposals.carriers[:, None])).any(axis=1)


@_predicate
def overhead(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    return proposals.boxes.bottom >= rule.above


@_predicate
def top_between(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """Its top is within `reach` of the height `above`."""
    return np.abs(proposals.boxes.top - rule.above) < rule.reach


@_predicate
def shallower_than(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    return 2 * proposals.boxes.half_y < rule.reach


@_predicate
def in_a_compact_room(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    return np.array([layout.site.ways.compact for layout in layouts.rooms])[proposals.rooms]


@_predicate
def looks_onto(layouts: Layouts, proposals: Proposals, rule: Rule) -> np.ndarray:
    """A wall within `reach` is square to its view, and has a place there that no door, window or corner spoils."""
    n, own, wall = _others(layouts, proposals, rule)
    pair = Pair(own, wall)
    distance = -pair.a_y - own.half_y
    facing = (pair.cos < -0.97) & (distance > NEAREST_TV) & (distance < rule.reach)
    n, own, wall, along = n[facing], own.take(facing), wall.take(facing), pair.a_x[facing]
    shifts = np.tile(TV_SHIFTS, len(n))
    each = np.repeat(np.arange(len(n)), len(TV_SHIFTS))
    n, wall, along, distance = n[each], wall.take(each), along[each] + shifts, distance[facing][each]
    place = wall.part(along, -TV_PLACE[1] / 2 + 0.02, TV_PLACE[0], TV_PLACE[1] / 2)
    view = wall.part(along, -(distance + 0.05) / 2, 0.05, (distance - 0.05) / 2)
    roles, rooms = layouts.roles_in(proposals.rooms[n]), proposals.rooms[n]
    spoilt = np.abs(along) + TV_PLACE[0] > wall.half_x
    spoilt[touching(layouts, rooms, place, _SPOILS_A_WALL[roles])[0]] = True
    spoilt[touching(layouts, rooms, view, roles == FIXTURE["wall"])[0]] = True
    return _any(proposals, n, ~spoilt)


_SPOILS_A_WALL = roles_of(("window", "keep_clear", "fitting")) | (np.arange(ROLES) < FIXTURE["nothing"])
