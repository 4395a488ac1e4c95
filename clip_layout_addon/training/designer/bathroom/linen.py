"""What a bathroom has besides its fixtures: mirror and light, towels, a mat and small things."""

from ....domain.asset import Asset
from ....domain.room import Piece
from ....domain.rule import HARD, Rule
from ....rules.mounting import SHORTEST_CURTAIN
from ....rules.stretches import Stretch
from ..draft import DOORS, Draft, Options
from ..poses import QUARTER, against, ends, in_a_corner, relative
from .fixtures import OUT_OF_THE_WAY, washing_machine
from .lights import ceiling_lamps

MIRROR_FROM, RAIL_TOPS = 1.12, {"ladder": 1.7, "bar": 1.25}
OFF_THE_FIXTURES = Rule("", "beside", ("sanitary", "washing_machine"), 0.01, HARD, never=True)
OFF_THE_WALLS = Rule("", "beside", ("wall",), 0.04, HARD, never=True)


def further_pieces(draft: Draft) -> list[Piece]:
    _mirror_and_light(draft, draft.pieces("basin")[0])
    if draft.wants((draft.area - 3.5) / 4):
        washing_machine(draft)
    if draft.wants((draft.area - 6) / 6):
        _in_a_spare_corner(draft, draft.up_to("stool", 0.5))
    return draft.pieces("bathtub", "shower", "basin")[:1] if draft.area > 2.2 and draft.wants(1.0) else []


def finish(draft: Draft, with_mats: list[Piece]) -> None:
    (basin,), (toilet,) = draft.pieces("basin"), draft.pieces("toilet")
    blinds = draft.any("curtain", lambda asset: asset.size[2] < SHORTEST_CURTAIN)[:1]
    for wall, _, left, right in draft.site.window_spans if draft.wants(0.7) else ():
        draft.add_first(relative(asset, wall, (left + right) / 2, -asset.size[1] / 2) for asset in blinds)
    _towel_rail(draft, basin)
    if draft.wants((draft.area - 3) / 5):
        _in_a_spare_corner(draft, draft.any("other"))
    if draft.wants((draft.area - 4) / 5):
        _in_a_spare_corner(draft, draft.up_to("plant", 0.5))
    for host in with_mats:
        _mat(draft, host, basin)
    ceiling_lamps(draft)
    if draft.wants(0.95):
        assets = draft.up_to("wall_shelf", 0.6) if draft.chance(0.75) else draft.up_to("wall_art", 0.55)
        draft.add_first(_over(asset, toilet, max(toilet.top + 0.2, 1.45 - asset.size[2] / 2)) for asset in assets[:1])
    _small_things(draft)


def _in_a_spare_corner(draft: Draft, assets: list[Asset]) -> None:
    def options(asset: Asset, stretch: Stretch) -> Options:
        return ((0.0, against(asset, stretch.wall, x)) for x in ends(stretch, asset))

    away = Rule("", "beside", ("toilet", "basin", "towel_rail"), 0.25, HARD, never=True)
    draft.add_at_wall(assets[:1], options, [in_a_corner(HARD), away, OUT_OF_THE_WAY], {DOORS: 0.3})


def _over(asset: Asset, host: Piece, bottom: float) -> Piece:
    return relative(asset, host, 0, (host.size[1] - asset.size[1]) / 2, bottom=bottom)


def _mirror_and_light(draft: Draft, basin: Piece) -> None:
    width = basin.size[0] + 0.02
    cabinets = [asset for asset in draft.shaped("mirror", "cabinet") if asset.size[0] < width < 0.9]
    assets = cabinets * draft.chance(0.4) + draft.up_to("mirror", width, shapes=("basin",))
    assets += draft.up_to("mirror", width, lambda asset: asset.size[2] < 1)
    if not (mirror := draft.add_first(_over(asset, basin, MIRROR_FROM) for asset in assets)):
        return
    lights = draft.up_to("wall_lamp", width, shapes=("bar",)) + draft.any("wall_lamp")
    draft.add_first(_over(asset, basin, mirror.top + 0.04) for asset in lights)


def _towel_rail(draft: Draft, basin: Piece) -> None:
    """Within reach of the bath, or else of the basin."""
    wet = (draft.pieces("bathtub", "shower") or [basin])[0]
    shapes = ["ladder", "bar"] if wet is not basin and draft.chance(0.75) else ["bar"]
    for shape in shapes:
        for rail in (draft.any("towel_rail", shapes=(shape,)) or draft.any("towel_rail"))[:1]:
            bottom = RAIL_TOPS[shape] - rail.size[2]
            pieces = [
                against(rail, stretch.wall, x, bottom)
                for stretch in draft.stretches(rail, bottom)
                if (spare := stretch.length - rail.size[0]) > 0.06
                for x in ([stretch.middle] if spare < 0.5 else ends(stretch, rail, 0.18))
            ]
            if draft.add_best((-sum(map(abs, wet.local(piece.center))), piece) for piece in pieces):
                return


def _mat(draft: Draft, *hosts: Piece) -> None:
    pieces = (
        relative(mat, host, x, -(host.size[1] + mat.size[1]) / 2 - 0.05)
        for mat in draft.any("rug", shapes=("mat",))[:1]
        for host in hosts
        for x in (0.0, 0.15, -0.15, 0.3, -0.3)
        if abs(x) <= max(0, host.size[0] - mat.size[0]) / 2
    )
    draft.add_first(pieces, [OFF_THE_FIXTURES, OFF_THE_WALLS])


def _small_things(draft: Draft) -> None:
    for kind, shape, chance in (("basin", "toiletries", 1.1), ("washing_machine", "towels", 0.9)):
        for host in draft.pieces(kind) if draft.wants(chance) else ():
            levels = draft.assets[str(host.asset)].surfaces
            draft.add_first(
                relative(asset, host, (left + right) / 2, (near + 2 * far) / 3, turn, level["height"])
                for asset in draft.any("decor", shapes=(shape,))[:1]
                for level in draft.rng.sample(levels, len(levels))
                for left, near, right, far in [level["box"]]
                for turn in (0.0, QUARTER)
            )
