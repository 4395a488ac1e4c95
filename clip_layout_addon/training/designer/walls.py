"""What stands along walls and in corners: storage, desks, reading corners, a second sofa and plants."""

import math

from ...domain.asset import Asset
from ...domain.room import Piece, Point
from ...domain.rule import HARD, Rule
from ...rules.stretches import Stretch
from .dining import chair_at
from .draft import DOORS, FURNITURE, WINDOWS, Draft, Options
from .lounge import coffee_table
from .poses import SIDE_GAP, against, beside, clear, ends, in_a_corner, relative

TALL = 1.3
OUT_OF_THE_VIEW = Rule("", "before", ("tv_stand",), 2.0, HARD, never=True)


def _apart(reach: float) -> Rule:
    return Rule("", "beside", FURNITURE, reach, HARD, never=True)


def _pull(piece: Piece, towards: Point | None) -> float:
    return -math.dist(piece.center[:2], towards) if towards else 0.0


def storage(draft: Draft, assets: list[Asset]) -> Piece | None:
    """Tall pieces look best in an alcove or corner, low ones in the middle of a free wall."""
    tall = assets[0].size[2] > TALL

    def options(asset: Asset, stretch: Stretch) -> Options:
        spare = stretch.length - asset.size[0]
        if spare < 0.25:
            yield 0.6, against(asset, stretch.wall, stretch.middle)
        else:
            yield 0.2 if tall else 1.3, against(asset, stretch.wall, stretch.middle)
            snug = 0.4 if tall and spare < 0.7 else 0.0
            yield from ((snug, against(asset, stretch.wall, x)) for x in ends(stretch, asset))

    return draft.add_at_wall(assets, options, [in_a_corner(1.8 if tall else 0.4)], {FURNITURE: 1.0})


def bookcases(draft: Draft, count: int) -> None:
    """Side by side where they can be."""
    tall, last = draft.chance(0.8), None
    assets = sorted(draft.up_to("bookcase", 1.25), key=lambda asset: (asset.size[2] > TALL) != tall)
    for _ in range(count):
        twin = last and draft.add_first([beside(draft.assets[str(last.asset)], last, side) for side in (-1, 1)])
        if not (last := twin or storage(draft, assets)):
            return


def desk(draft: Draft, noise: float = 0.2, towards: Point | None = None) -> Piece | None:
    """By a window if it can be."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        for bonus, x in ((0.9, stretch.middle), *((0.0, x) for x in ends(stretch, asset))):
            piece = against(asset, stretch.wall, x)
            yield bonus + _pull(piece, towards), piece

    chairs = [draft.assets[str(chair.asset)] for chair in draft.pieces("chair")] or draft.any("chair")
    desks = draft.up_to("desk", 0.85 + draft.area / (20 if draft.layout.placed else 15))
    rules = clear(0.9, share=0.45), in_a_corner(0.9), OUT_OF_THE_VIEW
    placed = draft.add_at_wall(desks, options, rules, {FURNITURE: 1.0, WINDOWS: -0.5}, noise)
    if placed and not draft.add_first([chair_at(chairs[0], placed)]):
        draft.undo()
        return None
    return placed


def reading_corner(draft: Draft, apart: float = 0.3, towards: Point | None = None) -> Piece | None:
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

    armchairs, rules = draft.up_to("armchair", 0.6 + draft.area / 80)[:2], (clear(0.7), _apart(apart), OUT_OF_THE_VIEW)
    if armchair := draft.add_at_wall(armchairs, options, rules, {FURNITURE: 2.0, WINDOWS: -0.4}):
        for kind in ("floor_lamp", "side_table"):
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


def corner_piece(draft: Draft, assets: list[Asset]) -> Piece | None:
    """In a corner, or else beside a cabinet or desk."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        for x in ends(stretch, asset, 0.1) if stretch.length > asset.size[0] + 0.2 else ():
            yield 0.0, relative(asset, stretch.wall, x, -asset.size[1] / 2 - 0.1)

    rules = in_a_corner(1.5), Rule("", "beside", ("storage", "desk"), 0.15, HARD, unless=in_a_corner(0))
    return draft.add_at_wall(assets[:2], options, rules, {FURNITURE: 0.5, WINDOWS: -0.3, DOORS: 0.1})
