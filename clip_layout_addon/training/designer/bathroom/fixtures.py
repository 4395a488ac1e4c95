"""A bathroom's fixtures: the bath or shower at the far end, then the toilet and the basin, along one wall if it can."""

from ....domain.asset import Asset
from ....domain.room import Piece
from ....domain.rule import HARD, POINT, Rule
from ....rules.stretches import Stretch
from ..draft import DOORS, Draft, Options
from ..poses import against, clear, ends, in_a_corner

BATH_FROM = 3.3  # m²
AXIS, LEAST_AXIS = 0.42, 0.335  # from the middle of a toilet to what is beside it
WITH_A_BASIN = 1.3  # metres of wall that take both
FULL_BASIN = 0.5  # a narrower one is for hands only
SQUEEZED, AT_EASE, IN_LINE = range(3)  # the basin: anyhow; full-sized with elbow room; also on the toilet's wall
OUT_OF_THE_WAY = Rule("", "before", ("sanitary",), 0.7, HARD, never=True)
ELBOWS = Rule("", "clear", (), 0.06, HARD, side="sides", share=0.5)


def sanitary(draft: Draft) -> bool:
    """A room too small to need a shower does without where that would cost it the toilet or the basin."""
    is_needed = draft.lacks("bathing", POINT)
    prefers_a_bath = draft.area > BATH_FROM and draft.chance(0.65 + draft.area / 40)
    choices = [[_bath], [_shower]] if prefers_a_bath else [[_shower], [_bath]]
    if prefers_a_bath and draft.area > 6.8:
        choices.insert(0, [_bath, _shower])
    choices = choices if draft.lacks("bathing") else []
    tries = [(steps, IN_LINE) for steps in choices[:1]] + [(steps, AT_EASE) for steps in choices]
    tries += [(steps, SQUEEZED) for steps in choices[-2:]]
    for steps, wish in tries + ([] if is_needed else [([], SQUEEZED)]):
        if all(step(draft, len(steps) == 1) for step in steps) and _toilet_and_basin(draft, wish):
            return True
        draft.undo(len(draft.layout.placed))
    return False


def _in_corners(draft: Draft, liked: dict[str, float], kind: str, widest: float) -> Piece | None:
    """`liked` scores the shapes. Best is from wall to wall, far from the door."""
    assets = [(score, asset) for shape, score in liked.items() for asset in draft.up_to(kind, widest, shapes=(shape,))]
    assets = assets or [(0.0, asset) for asset in draft.up_to(kind, widest)]
    stretches = draft.stretches(min((asset for _, asset in assets), key=lambda asset: asset.size[1]))

    def options() -> Options:
        for stretch in stretches:
            half = stretch.wall.size[0] / 2
            at_corners = stretch.left < 0.15 - half, stretch.right > half - 0.15
            for score, asset in assets:
                spare, gap = stretch.length - asset.size[0], 0.05 * ("freestanding" in asset.tags)
                score += asset.size[0] + 1.5 * (all(at_corners) and spare < 0.35)
                score -= 0.8 * min(stretch.wall.size[0], 3) * (kind == "bathtub")  # the long wall is the basin's
                places = zip(ends(stretch, asset, gap) if spare > 0 else [stretch.middle] * 2, at_corners, strict=True)
                if spare > (-0.7 if "alcove" in asset.tags else -0.3):
                    yield from ((score, against(asset, stretch.wall, x)) for x, at_corner in places if at_corner)

    return draft.add_best(options(), [clear(0.75, 1.0, share=0.4)], {DOORS: 1.5}, 0.25 + 4 * (1 - draft.scale))


def _bath(draft: Draft, alone: bool) -> Piece | None:
    """Where there is no shower, one mostly showers in it."""
    screen = 1.0 if alone and draft.chance(0.7) else -1.0
    liked = {"": 0.0, "screen left": screen, "screen right": screen}
    return _in_corners(draft, liked | ({"freestanding": 1.5} if draft.area > 8 else {}), "bathtub", 1.8)


def _shower(draft: Draft, alone: bool) -> Piece | None:
    widest = (0.55 + draft.area / 7) * draft.scale if alone else draft.area / 8
    return _in_corners(draft, {"corner left": 0.0, "corner right": 0.0, "alcove": 0.3}, "shower", widest)


def _toilet_and_basin(draft: Draft, wish: int) -> bool:
    shape, refused = "hung" if draft.chance(0.55) else "cistern", list[Piece]()
    shallowest = min(draft.usable["toilet"], key=lambda asset: asset.size[1])
    for asset in [
        *(draft.any("toilet", shapes=(shape,)) or [shallowest])[:1],
        *[shallowest] * (1 if wish == AT_EASE else 2),
    ]:
        if toilet := _toilet(draft, asset, refused):
            if _basin(draft, toilet, wish):
                return True
            refused.append(toilet)
            draft.undo()
    return False


def _toilet(draft: Draft, asset: Asset, refused: list[Piece]) -> Piece | None:
    def places(stretch: Stretch) -> list[float]:
        if stretch.length < 2.5 * AXIS:
            return [stretch.middle]
        axis = min(AXIS, max(LEAST_AXIS, stretch.length - 1.05)) if stretch.length > 1.1 else AXIS
        return [stretch.left + axis, stretch.right - axis]

    options = (
        (1.5 * (stretch.length > WITH_A_BASIN) + 0.3 * min(stretch.length, 2), against(asset, stretch.wall, x))
        for stretch in draft.stretches(asset)
        if stretch.length > asset.size[0]
        for x in places(stretch)
    )
    fresh = ((score, p) for score, p in options if not any(p.asset == r.asset and _is_at(p, r) for r in refused))
    rules = clear(0.7, 1.5), Rule("", "faces", DOORS, 1.0, 0.3, never=True, share=0.5)
    return draft.add_best(fresh, rules, {DOORS: 0.5}, 0.3)


def _is_at(piece: Piece, other: Piece) -> bool:
    return max(map(abs, other.local(piece.center))) < 0.1


def _basin(draft: Draft, toilet: Piece, wish: int) -> Piece | None:
    """The widest that leaves a hand's breadth at its sides."""
    widest = (0.42 + draft.area * draft.rng.uniform(0.02, 0.11)) * draft.scale
    assets = draft.up_to("basin", max(widest, 0.62 if draft.area > 1.7 else 0))
    assets = [asset for asset in assets if asset.size[0] >= FULL_BASIN or wish == SQUEEZED]
    if draft.chance(0.85):
        assets.sort(key=lambda asset: "pedestal" in asset.tags or asset.size[0] < FULL_BASIN)

    def options(n: int, asset: Asset) -> Options:
        for stretch in draft.stretches(asset):
            if (spare := stretch.length - asset.size[0]) > 0.01:
                for x in [stretch.middle] if spare < 0.5 else ends(stretch, asset, 0.14):
                    piece = against(asset, stretch.wall, x)
                    across, ahead = toilet.local(piece.center)
                    in_line = abs(piece.yaw - toilet.yaw) < 0.1 and abs(ahead) < 0.5
                    if in_line or wish != IN_LINE:
                        yield 2.5 * in_line - 0.5 * abs(across) + 5 * min(spare, 0.2) - 0.9 * n, piece

    rules = clear(0.7, 1.5), *[ELBOWS] * (wish != SQUEEZED)
    return draft.add_best((o for n, asset in enumerate(assets) for o in options(n, asset)), rules, noise=0.15)


def washing_machine(draft: Draft) -> Piece | None:
    def options(asset: Asset, stretch: Stretch) -> Options:
        return ((0.0, against(asset, stretch.wall, x)) for x in ends(stretch, asset, 0.0))

    rules = clear(0.8), in_a_corner(HARD), OUT_OF_THE_WAY
    return draft.add_at_wall(draft.any("washing_machine")[:1], options, rules)
