"""A double bed, twin beds, or a single bed, bunk, daybed or cot in a corner."""

from ...domain.asset import Asset
from ...domain.room import Piece
from ...domain.rule import HARD, Rule
from ...rules.stretches import Stretch
from .draft import DOORS, WINDOWS, Draft, Options
from .poses import SIDE_GAP, against, beside, clear, ends, in_a_corner, relative

WIDEST_SINGLE = 1.35
BEDSIDE = 0.68
AWAY_FROM_WINDOWS = Rule("", "before", WINDOWS, 0.25, 0.9, never=True)
ROOM_AT_THE_FOOT = (clear(0.65, 1.5), Rule("", "clear", (), 0.5, HARD, from_width=1.6))


def bed(draft: Draft, for_a_child: bool = False) -> Piece | None:
    def options(asset: Asset, stretch: Stretch) -> Options:
        single, spare = asset.size[0] < WIDEST_SINGLE, (stretch.length - asset.size[0]) / 2
        places = [(0.0 if single else 1.6 + min(spare, 0.8), stretch.middle)] if spare > 0.42 else []
        if spare > 0.8 and not single:
            places += [(1.7, x) for x in ends(stretch, asset, BEDSIDE)]
        if asset.size[0] < 1.6 and spare > 0.18:
            places += [(1.5 if single else -0.5, x) for x in ends(stretch, asset)]
        for wall, _, left, right in draft.site.window_spans:
            if wall is stretch.wall and abs((left + right) / 2 - stretch.middle) < spare - 0.42 and not single:
                places.append((1.7, (left + right) / 2))
        return ((score, against(asset, stretch.wall, x)) for score, x in places)

    single = for_a_child or draft.chance(0.6 if draft.area < 9 else 0.1 if draft.area < 14 else 0.03)
    widest = max(1.55, 0.95 + draft.area * draft.rng.uniform(0.05, 0.075)) * draft.scale
    beds = draft.up_to("bed", (1.0 if for_a_child else draft.rng.choice((1.0, 1.3))) if single else widest)
    placed = draft.add_at_wall(beds, options, (*ROOM_AT_THE_FOOT, AWAY_FROM_WINDOWS), {DOORS: 0.2}, noise=0.85)
    for asset in draft.up_to("nightstand", max(0.37, 0.33 + draft.area / 70)):
        if placed and draft.add_each([beside(asset, placed, side) for side in draft.sides()]):
            break
    return placed


def along_a_wall(draft: Draft, assets: list[Asset]) -> Piece | None:
    """A bed that is got into from its front."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        if asset.size[0] > asset.size[1]:
            yield 0.0, against(asset, stretch.wall, stretch.middle)
        yield from ((0.0, against(asset, stretch.wall, x)) for x in ends(stretch, asset))

    rules = clear(0.7), in_a_corner(2.5), AWAY_FROM_WINDOWS
    return draft.add_at_wall(assets, options, rules, {DOORS: 0.3}, noise=0.6)


def twin_beds(draft: Draft) -> Piece | None:
    """With one nightstand between them, and room to reach it."""
    asset, nightstand = draft.up_to("bed", 1.0)[0], draft.up_to("nightstand", 0.5)[0]
    pitch = asset.size[0] + max(nightstand.size[0] + 2 * SIDE_GAP, 0.64)

    def options(asset: Asset, stretch: Stretch) -> Options:
        if stretch.length > pitch + asset.size[0] + 2 * SIDE_GAP and asset.size[0] < WIDEST_SINGLE:
            yield 0.0, against(asset, stretch.wall, stretch.middle - pitch / 2)

    if first := draft.add_at_wall([asset], options, (clear(0.7), AWAY_FROM_WINDOWS), {DOORS: 0.3}):
        between = relative(nightstand, first, pitch / 2, (asset.size[1] - nightstand.size[1]) / 2)
        if draft.add_first([relative(asset, first, pitch, 0)]) and draft.add_first([between]):
            return first
    draft.layout.keep_first(0)
    return None


def bench(draft: Draft, bed: Piece) -> None:
    benches = draft.any("stool", lambda asset: 0.8 < asset.size[0] < bed.size[0] - 0.2)
    draft.add_first((relative(a, bed, 0, -(bed.size[1] + a.size[1]) / 2 - SIDE_GAP) for a in benches), [clear(0.7)])
