"""The sofa group: at a wall, or floating before the wall that has the TV."""

import math
from collections.abc import Iterator

import shapely

from ...domain.asset import Asset
from ...domain.room import Piece
from ...domain.rule import HARD, Rule
from ...library.starter import CHAISE_AT
from ...rules.stretches import Stretch
from .draft import DOORS, WINDOWS, Draft, Options
from .poses import QUARTER, SIDE_GAP, against, beside, clear, ends, nearest, relative

LEGROOM = 0.42
VIEWING = (2.3, 4.6)  # from the middle of the sofa to the wall behind the TV
FLOATING = 2.5  # from the front of a floating sofa to that wall
OFF_AXIS = 0.6
SMALLER_SOFA = 2.5  # off the score for each size down: less than a TV is worth
CORNER_SOFAS, CORNER_FROM = 0.42, 16.0  # their share, from so many m² for the sitting area
SOFA_RULES = (
    clear(1.4, 3.0, share=0.6),
    Rule("", "faces", ("keep_clear",), 1.1, 2.0, never=True, share=0.5),
    Rule("", "clear", (), 0.8, HARD, side="back", unless=Rule("", "backs_onto", ("wall",), 0.25, share=0.7)),
)


def lounge(draft: Draft, leave_room: bool = False) -> Piece | None:
    """A sofa with its table, facing a TV stand where it can. With `leave_room` it keeps to one end."""
    centre, stand = draft.site.floor.centroid.coords[0], draft.usable["tv_stand"][0]
    screens = [stretch for stretch in draft.stretches(stand) if stretch.length > stand.size[0] + 2 * SIDE_GAP]
    widest = (1.55 + draft.area / 36 if leave_room else 1.4 + draft.area / 19) * draft.rng.uniform(0.97, 1.08)
    sofas = draft.up_to("sofa", widest * draft.scale)
    stretches, corners = draft.stretches(sofas[0]), []
    if draft.area - 11 * leave_room > CORNER_FROM and draft.scale == 1 and draft.chance(CORNER_SOFAS):
        fitting = draft.up_to("sofa", widest + 0.1, shapes=("corner left", "corner right"))
        corners = list({chaise_side(asset): asset for asset in reversed(fitting)}.values())
        corners = corners if len(corners) != 1 else [*corners, *_other_hand(draft, corners[0])]

    def places(asset: Asset) -> Options:
        for stretch in (stretch for stretch in stretches if stretch.length > asset.size[0] + 2 * SIDE_GAP):
            spare = stretch.length - asset.size[0]
            xs = [(0.0 if leave_room else 0.5, stretch.middle)]
            xs += [(0.0, x) for x in ends(stretch, asset, 0.6) if spare > 1.4]
            if side := chaise_side(asset):
                xs.append((0.9, ends(stretch, asset)[side > 0]))
            for screen in (screen for screen in screens if _are_opposite(screen.wall, stretch.wall)):
                xs.append((-0.2, nearest(stretch, asset, stretch.wall.local(screen.wall.point(screen.middle, 0))[0])))
            yield from ((s + 0.4 * min(spare, 1.2), draft.before_curtains(asset, stretch.wall, x)) for s, x in xs)
        for screen in screens:
            for x in (screen.middle, *(ends(screen, asset, 0.6) if screen.length > asset.size[0] + 1.4 else ())):
                yield (
                    0.0,
                    relative(asset, screen.wall, x, -FLOATING - asset.size[1] / 2 + chaise_length(asset) / 2, math.pi),
                )

    def options() -> Options:
        for n, asset in [*((0, corner) for corner in corners), *enumerate(sofas[:3], bool(corners))]:
            for score, piece in places(asset):
                if off_axis := [abs(shift) for _, _, shift in _tv_places(screens, stand, piece)]:
                    score += 4.5 - min(off_axis)
                if leave_room:
                    score += 0.7 * min(math.dist(centre, piece.point(0, -1.2)), 2.0)
                if side := chaise_side(asset):  # the chaise is on the side where nobody walks
                    beyond = [shapely.Point(piece.point(way * asset.size[0] / 2, -0.5)) for way in (side, -side)]
                    near, far = draft.site.floor.boundary.distance(beyond)
                    score += 0.8 * (near < far) + chaise_length(asset)
                yield score - SMALLER_SOFA * n, piece

    if sofa := draft.add_best(options(), SOFA_RULES, {DOORS: 0.2, WINDOWS: -0.15 if leave_room else 0}, noise=0.65):
        coffee_table(draft, sofa)
        draft.add_best(_tv_stands(draft, screens, sofa), noise=0)
    return sofa


def chaise_side(sofa: Asset) -> int:
    """Along its X, or 0 for a straight sofa."""
    return next((CHAISE_AT[name] for tag in sofa.tags if (name := f"{sofa.kind} {tag}") in CHAISE_AT), 0)


def chaise_length(sofa: Asset) -> float:
    """How far it reaches beyond the seats."""
    return sorted({y for _, y in sofa.outline})[1] + sofa.size[1] / 2 if chaise_side(sofa) else 0.0


def _other_hand(draft: Draft, sofa: Asset) -> list[Asset]:
    return draft.shaped("sofa", "corner left" if chaise_side(sofa) > 0 else "corner right")[:1]


def coffee_table(draft: Draft, sofa: Piece) -> None:
    """Before the middle of the seats, which for a corner sofa is in its L."""
    asset = draft.assets[str(sofa.asset)]
    side, front = chaise_side(asset), chaise_length(asset) - sofa.size[1] / 2
    inner = min(abs(x) for x, _ in asset.outline) if side else 0.0  # from the middle to the chaise
    widest = sofa.size[0] / 2 + inner - 0.4 if side else sofa.size[0] * 0.62
    tables, round_first = draft.up_to("coffee_table", widest), draft.chance(0.3 if draft.scale == 1 else 0)
    tables.sort(key=lambda table: bool(table.outline) != round_first)
    draft.add_first(
        relative(table, sofa, side * (inner - LEGROOM - table.size[0] / 2), front - LEGROOM - table.size[1] / 2)
        for table in tables
    )


def _are_opposite(a: Piece, b: Piece) -> bool:
    return math.cos(a.yaw - b.yaw) < -0.97


def _tv_places(screens: list[Stretch], stand: Asset, sofa: Piece) -> Iterator[tuple[Piece, float, float]]:
    """Each wall that the sofa faces, the place along it, and how far that is off the sofa's axis."""
    for screen in screens:
        if _are_opposite(screen.wall, sofa) and screen.length > stand.size[0] + 2 * SIDE_GAP:
            x, y = screen.wall.local(sofa.center)
            place = nearest(screen, stand, x)
            if VIEWING[0] < -y < VIEWING[1] and abs(place - x) < OFF_AXIS:
                yield screen.wall, place, place - x


def _tv_stands(draft: Draft, screens: list[Stretch], sofa: Piece) -> Options:
    for n, asset in enumerate(draft.up_to("tv_stand", sofa.size[0] * 0.9)):
        for wall, x, shift in _tv_places(screens, asset, sofa):
            stand = against(asset, wall, x)
            if draft.site.floor.covers(shapely.LineString([sofa.center[:2], stand.center[:2]])):
                yield -0.3 * n - abs(shift), stand


def extra_seats(draft: Draft, sofa: Piece, count: int) -> None:
    """At the ends of the coffee table, or across it where there is no TV."""
    tables, has_tv = draft.pieces("coffee_table"), bool(draft.pieces("tv_stand"))
    ahead = sofa.local(tables[0].center)[1] if tables else -sofa.size[1] / 2 - 0.7

    own = draft.assets[str(sofa.asset)]
    open_sides = [side for side in draft.sides() if side != chaise_side(own)]

    def flanking(asset: Asset) -> Iterator[Piece]:
        across = max(sofa.size[0] / 2 + 0.1, 0.9 + asset.size[1] / 2) + 0.15
        across += 0.45 * bool(chaise_side(own))
        y = min(ahead, chaise_length(own) - sofa.size[1] / 2 - asset.size[0] / 2 - 0.38)
        return (relative(asset, sofa, side * across, y, -side * QUARTER) for side in open_sides)

    if count > 2 and draft.add_first(piece for asset in draft.up_to("sofa", 1.5) for piece in flanking(asset)):
        count -= 2
    armchairs = draft.up_to("armchair", 0.58 + draft.area / 80)[:2]
    for _ in range(min(count, 2)):
        facing = [relative(armchairs[0], sofa, side * 0.55, 2 * ahead, math.pi) for side in draft.sides() if not has_tv]
        if not (placed := draft.add_first([*facing, *(piece for asset in armchairs for piece in flanking(asset))])):
            break
        armchairs = [draft.assets[str(placed.asset)]]
    for kind in ("side_table", "floor_lamp"):
        if draft.wants(0.85) or (kind == "side_table" and not tables):
            draft.add_first(beside(asset, sofa, side) for asset in draft.any(kind)[:1] for side in draft.sides())
    # Where there are bar stools, the network would take the one for the other.
    if draft.wants(0.35) and not draft.pieces("counter"):
        stools = draft.any("stool", lambda asset: asset.size[0] < 0.8)[:1]
        across = tables[0].size[0] / 2 + 0.5 if tables else 0.8
        draft.add_first(relative(stool, sofa, side * across, ahead) for stool in stools for side in open_sides)
