"""What stands along walls and in corners: storage, desks, reading corners and plants."""

import math

from ...domain.asset import Asset
from ...domain.room import Piece
from ...rules.stretches import Stretch
from .dining import chair_at
from .draft import Draft, Options, ends

TALL = 1.3


def storage(draft: Draft, assets: list[Asset]) -> Piece | None:
    """Tall pieces look best in a corner, low ones in the middle of a free wall."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        tall, spare = asset.size[2] > TALL, stretch.length - asset.size[0]
        if spare > 0.3:
            piece = draft.against(asset, stretch.wall, stretch.middle)
            yield (0.2 if tall else 1.3) + draft.elbow_room(piece), piece
        for x in ends(stretch, asset):
            piece = draft.against(asset, stretch.wall, x)
            yield (1.5 if tall else 0.4) * draft.in_corner(piece) + draft.elbow_room(piece), piece

    return draft.add_at_wall(assets, options)


def bookcases(draft: Draft, count: int) -> None:
    """Side by side where they can be."""
    row: list[Piece] = []
    tall = draft.chance(0.8)
    for _ in range(count):
        twins = [asset for asset in draft.collection["bookcase"] if row and asset.id == row[-1].asset]
        piece = draft.add_first(draft.beside(asset, row[-1], side) for asset in twins for side in (-1, 1))
        assets = sorted(draft.up_to("bookcase", 1.25), key=lambda asset: (asset.size[2] > TALL) != tall)
        if not (piece := piece or storage(draft, assets)):
            return
        row.append(piece)


def desk(draft: Draft, noise: float = 0.25) -> Piece | None:
    """By a window if it can be."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        for x in (stretch.middle, *ends(stretch, asset)):
            piece = draft.against(asset, stretch.wall, x)
            chair = chair_at(draft, chairs[0], piece, 0.0, quarters=0)
            if draft.has_floor_ahead(piece, 0.9) and draft.elbow_room(chair) > 0.3:
                tidy = x == stretch.middle or draft.in_corner(piece)
                yield tidy + draft.elbow_room(piece) - 0.5 * draft.window_distance(piece), piece

    before, seated = draft.site, {placed.piece.asset for placed in draft.site.of_kind("chair")}
    chairs = draft.any("chair", lambda asset: not seated or asset.id in seated)
    placed = draft.add_at_wall(draft.up_to("desk", 0.85 + draft.area / (20 if before.placed else 15)), options, noise)
    if placed and draft.add_first([chair_at(draft, chairs[0], placed, 0.0, quarters=0)]):
        return placed
    draft.site = before
    return None


def reading_corner(draft: Draft, apart: float = 0.3) -> None:
    """An armchair across a corner or along a wall, with a lamp and a table."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        diagonal = (asset.size[0] + asset.size[1]) / math.sqrt(8) + 0.03
        square = [stretch.middle, *ends(stretch, asset, 0.5)] if stretch.length > 1.8 else [stretch.middle]
        pieces = [(0.0, draft.before_curtains(asset, stretch.wall, x)) for x in square]
        for x, side in zip(ends(stretch, asset), (1, -1), strict=True):
            if stretch.length > 2 * diagonal and draft.in_corner(draft.against(asset, stretch.wall, x)):
                at = (stretch.left if side > 0 else stretch.right) + side * diagonal
                pieces.append((0.7, draft.relative(asset, stretch.wall, at, -diagonal, side * math.pi / 4)))
        for bonus, piece in pieces:
            if (elbow_room := draft.elbow_room(piece)) > apart and draft.has_floor_ahead(piece, 0.8):
                yield bonus + 2 * elbow_room - 0.4 * draft.window_distance(piece), piece

    if armchair := draft.add_at_wall(draft.up_to("armchair", 0.6 + draft.area / 80)[:2], options):
        for kind in ("floor_lamp", "side_table"):
            draft.add_first(
                draft.beside(asset, armchair, side) for asset in draft.any(kind)[:1] for side in draft.sides()
            )


def corner_piece(draft: Draft, assets: list[Asset]) -> None:
    """In a corner, or else beside low furniture."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        for x in ends(stretch, asset, 0.08) if stretch.length > asset.size[0] + 0.16 else ():
            piece = draft.against(asset, stretch.wall, x)
            in_corner, elbow_room = draft.in_corner(piece), draft.elbow_room(piece)
            if in_corner or (elbow_room < 0.1 and draft.door_distance(piece) > 1):
                yield 1.5 * in_corner + 0.5 * elbow_room - 0.3 * draft.window_distance(piece), piece

    draft.add_at_wall(assets[:2], options)
