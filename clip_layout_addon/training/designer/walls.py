"""What stands along walls and in corners: storage, desks, reading corners, a second sofa and plants."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...domain.asset import Asset
from ...domain.room import Piece, Point
from ...domain.rule import HARD, Names, Rule
from ...rules.stretches import Stretch
from .dining import chair_at
from .draft import DOORS, FURNITURE, WINDOWS, Draft, Options
from .lounge import coffee_table
from .poses import QUARTER, SIDE_GAP, WALL_GAP, against, beside, clear, ends, in_a_corner, relative

TALL, WIDEST_OF_A_PAIR = 1.3, 1.25
NO_ROW = Rule("", "beside", ("bookcase",), 0.7, HARD, never=True)
OFFICE_CHAIRS = {"library": 0.7, "bedroom": 0.4, "kids_room": 0.35}  # their share at desks
OUT_OF_THE_VIEW = Rule("", "before", ("tv_stand",), 2.0, HARD, never=True)


def _apart(reach: float) -> Rule:
    return Rule("", "beside", FURNITURE, reach, HARD, never=True)


def _pull(piece: Piece, towards: Point | None) -> float:
    return -math.dist(piece.center[:2], towards) if towards else 0.0


def storage(draft: Draft, assets: list[Asset], rules: Sequence[Rule] = ()) -> Piece | None:
    """Tall pieces look best in an alcove or corner, low ones in the middle of a free wall."""
    tall = any(asset.size[2] > TALL for asset in assets[:1])

    def options(asset: Asset, stretch: Stretch) -> Options:
        spare = stretch.length - asset.size[0]
        if spare < 0.25:
            yield 0.6, against(asset, stretch.wall, stretch.middle)
        else:
            yield 0.2 if tall else 1.3, against(asset, stretch.wall, stretch.middle)
            snug = 0.4 if tall and spare < 0.7 else 0.0
            yield from ((snug, against(asset, stretch.wall, x)) for x in ends(stretch, asset))

    return draft.add_at_wall(assets, options, [in_a_corner(1.8 if tall else 0.4), *rules], {FURNITURE: 1.0})


def built_in(draft: Draft) -> Piece | None:
    """A wardrobe from wall to wall, where there is an alcove. It is cut as it is mounted."""
    scored = (
        (-abs(stretch.length - 0.7 - draft.area / 10), against(asset, stretch.wall, stretch.middle))
        for asset in draft.any("wardrobe", shapes=("built-in",))[:1]
        for stretch in draft.stretches(asset)
        if stretch.length > 1
    )
    return draft.add_best(scored, [clear(0.7)])


def bookcases(draft: Draft, count: int) -> None:
    """Two narrow ones may stand side by side, but no more."""
    tall, widest = draft.chance(0.75), draft.rng.uniform(0.8, 1.3) + draft.area / 45
    assets = sorted(draft.up_to("bookcase", widest), key=lambda asset: (asset.size[2] > TALL) != tall)
    while count > 0 and (last := storage(draft, assets, [NO_ROW])):
        count -= 1
        if count and last.size[0] < WIDEST_OF_A_PAIR:
            twins = (beside(draft.assets[str(last.asset)], last, side, 0.03) for side in (-1, 1))
            count -= bool(draft.add_first(twins))


def desk(
    draft: Draft, noise: float = 0.2, towards: Point | None = None, widest: float = 0.0, shapes: Names = ()
) -> Piece | None:
    """By a window if it can be."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        for bonus, x in ((0.9, stretch.middle), *((0.0, x) for x in ends(stretch, asset))):
            piece = against(asset, stretch.wall, x)
            yield bonus + _pull(piece, towards), piece

    chairs = [draft.assets[str(chair.asset)] for chair in draft.pieces("chair")] or draft.any("chair")
    if not shapes and not draft.pieces("chair") and draft.chance(OFFICE_CHAIRS.get(str(draft.site.room.room_type), 0)):
        chairs = draft.any("chair", shapes=("office",)) or chairs
    desks = draft.up_to("desk", widest or 0.85 + draft.area / (20 if draft.layout.placed else 15), shapes=shapes)
    if not draft.layout.placed and draft.area > 11 and draft.chance(0.25):
        desks = [*draft.any("desk", shapes=("office",)), *desks]
    rules = clear(0.9, share=0.45), in_a_corner(0.9), OUT_OF_THE_VIEW
    placed = draft.add_at_wall(desks, options, rules, {FURNITURE: 1.0, WINDOWS: -0.5}, noise)
    if placed and not draft.add_first([chair_at(chairs[0], placed)]):
        draft.undo()
        return None
    return placed


def reading_corner(
    draft: Draft,
    apart: float = 0.3,
    towards: Point | None = None,
    shapes: Names = (),
    along_with: Names = ("floor_lamp", "side_table"),
) -> Piece | None:
    """An armchair at a wall, or across a corner, with a lamp and a table."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        square = [stretch.middle, *ends(stretch, asset, 0.58)] if stretch.length > 2 else [stretch.middle]
        pieces = [(0.0, draft.before_curtains(asset, stretch.wall, x)) for x in square]
        diagonal = (asset.size[0] + asset.size[1]) / math.sqrt(8) + SIDE_GAP
        for end, side in ((stretch.left, 1), (stretch.right, -1)):
            if stretch.length > 2 * diagonal and abs(end) > stretch.wall.size[0] / 2 - 0.1:
                pieces.append(
                    (0.4, relative(asset, stretch.wall, end + side * diagonal, -diagonal, side * math.pi / 4))
                )
        return ((bonus + _pull(piece, towards), piece) for bonus, piece in pieces)

    armchairs = draft.up_to("armchair", 0.6 + draft.area / 80, shapes=shapes)[:2]
    rules = clear(0.7), _apart(apart), OUT_OF_THE_VIEW
    if armchair := draft.add_at_wall(armchairs, options, rules, {FURNITURE: 2.0, WINDOWS: -0.4}):
        for kind in along_with:
            draft.add_first(beside(asset, armchair, side) for asset in draft.any(kind)[:1] for side in draft.sides())
    return armchair


def second_group(draft: Draft, towards: Point | None = None) -> Piece | None:
    """A small sofa at a wall, with its table."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        piece = draft.before_curtains(asset, stretch.wall, stretch.middle)
        yield _pull(piece, towards), piece

    rules = clear(1.8), _apart(0.6), Rule("", "beside", ("dining_table",), 1.9, HARD, never=True), OUT_OF_THE_VIEW
    if sofa := draft.add_at_wall(draft.up_to("sofa", 2.0), options, rules):
        coffee_table(draft, sofa)
    return sofa


def bar(draft: Draft) -> Piece | None:
    """A high table with a side or an end at a wall, and its stools."""
    stools, end_on = draft.any("stool", shapes=("bar",)), draft.chance(0.4)

    def options(asset: Asset, stretch: Stretch) -> Options:
        if not end_on:
            yield 0.0, draft.before_curtains(asset, stretch.wall, stretch.middle)
        elif stretch.length > 2.4:
            yield 0.0, relative(asset, stretch.wall, stretch.middle, -asset.size[0] / 2 - WALL_GAP, QUARTER)

    tables, before = draft.any("dining_table", shapes=("bar",)) if stools else [], len(draft.layout.placed)
    rules = [clear(1.0), _apart(0.5), *[replace(clear(1.0), side="back")] * end_on]
    if table := draft.add_at_wall(tables, options, rules, {FURNITURE: 1.0, WINDOWS: -0.4}):
        out = (table.size[1] + stools[0].size[1]) / 2 + 0.03
        seats = [
            relative(stools[0], table, side * table.size[0] / 4, way * out, math.pi * (way < 0))
            for way in ((-1, 1) if end_on else (-1,))
            for side in (-1, 1)
        ]
        if len(draft.add_each(seats)) == len(seats):
            return table
    draft.layout.keep_first(before)
    return None


def corner_piece(draft: Draft, assets: list[Asset]) -> Piece | None:
    """In a corner, or else beside a cabinet or desk."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        for x in ends(stretch, asset, 0.1) if stretch.length > asset.size[0] + 0.2 else ():
            yield 0.0, relative(asset, stretch.wall, x, -asset.size[1] / 2 - 0.1)

    rules = in_a_corner(1.5), Rule("", "beside", ("storage", "desk"), 0.15, HARD, unless=in_a_corner(0))
    return draft.add_at_wall(assets[:2], options, rules, {FURNITURE: 0.5, WINDOWS: -0.3, DOORS: 0.1})
