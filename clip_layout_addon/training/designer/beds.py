"""A double bed, a single bed in a corner, or twin beds."""

from ...domain.asset import Asset
from ...domain.room import Piece
from ...rules.stretches import Stretch
from .draft import Draft, Options, ends

WIDEST_SINGLE = 1.35
BEDSIDE = 0.62


def bed(draft: Draft) -> Piece | None:
    def options(asset: Asset, stretch: Stretch) -> Options:
        single, spare = asset.size[0] < WIDEST_SINGLE, (stretch.length - asset.size[0]) / 2
        places = [(0.0 if single else 1.6 + min(spare, 0.8), stretch.middle)] if spare > 0.42 else []
        places += [(1.7, x) for x in ends(stretch, asset, BEDSIDE)] if spare > 0.8 and not single else []
        if asset.size[0] < 1.6 and spare > 0.18:
            places += [(1.5 if single else -0.5, x) for x in ends(stretch, asset)]
        for score, x in places:
            piece = draft.against(asset, stretch.wall, x)
            foot_is_free = draft.has_floor_ahead(piece, 0.6)
            if foot_is_free or asset.size[0] < 1.6:
                under_window = draft.window_distance(piece) < asset.size[0] / 2
                yield score + 1.5 * foot_is_free - 0.9 * under_window + 0.2 * draft.door_distance(piece), piece

    single = draft.chance(0.6 if draft.area < 9 else 0.14 if draft.area < 14 else 0.03)
    widest = draft.rng.choice((1.0, 1.3)) if single else max(1.5, 0.95 + draft.area * draft.rng.uniform(0.045, 0.07))
    placed = draft.add_at_wall(draft.up_to("bed", widest), options, noise=0.55)
    for asset in draft.up_to("nightstand", max(0.37, 0.33 + draft.area / 70)) if placed else ():
        if placed and [side for side in draft.sides() if draft.add_first([draft.beside(asset, placed, side)])]:
            break
    return placed


def twin_beds(draft: Draft) -> Piece | None:
    """With one nightstand between them."""
    asset, nightstand = draft.up_to("bed", 1.0)[0], draft.up_to("nightstand", 0.5)[0]
    pitch = asset.size[0] + nightstand.size[0] + 0.16

    def options(asset: Asset, stretch: Stretch) -> Options:
        if stretch.length > pitch + asset.size[0] + 0.1:
            piece = draft.against(asset, stretch.wall, stretch.middle - pitch / 2)
            if draft.has_floor_ahead(piece, 0.7):
                yield 0.3 * draft.door_distance(piece) + min(draft.window_distance(piece), 1), piece

    before = draft.site
    if asset.size[0] < WIDEST_SINGLE and (first := draft.add_at_wall([asset], options)):
        between = draft.relative(nightstand, first, pitch / 2, (asset.size[1] - nightstand.size[1]) / 2)
        if draft.add_first([draft.relative(asset, first, pitch, 0)]) and draft.add_first([between]):
            return first
    draft.site = before
    return None


def bench(draft: Draft, bed: Piece) -> None:
    benches = draft.any("stool", lambda asset: 0.8 < asset.size[0] < bed.size[0] - 0.2)
    pieces = (draft.relative(asset, bed, 0, -(bed.size[1] + asset.size[1]) / 2 - 0.04) for asset in benches)
    draft.add_first(piece for piece in pieces if draft.has_floor_ahead(piece, 0.8))
