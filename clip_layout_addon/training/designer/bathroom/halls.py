"""Halls and corridors. The rules keep the way through, so a narrow one gets little but what hangs on its walls."""

from ....domain.asset import Asset
from ....domain.room import Piece
from ....domain.rule import HARD, Rule
from ....rules.stretches import Stretch
from .. import dressing, walls
from ..draft import DOORS, FURNITURE, Draft, Options
from ..poses import against, clear, ends, relative
from .lights import ceiling_lamps, middle_before

HOOKS = 1.8
PASSING_BY = clear(0.9, share=0.9)
_ON_OPEN_FLOOR = (
    Rule("", "beside", ("wall", "open_side"), 0.1, HARD, never=True),
    Rule("", "beside", FURNITURE, 0.02, HARD, never=True),
)


def _along_a_wall(
    draft: Draft, assets: list[Asset], top: float | None = None, near_a_door: float = 0.0
) -> Piece | None:
    """The first that finds a place, best in the middle of a stretch that it nearly fills."""

    def options(asset: Asset, stretch: Stretch) -> Options:
        spare, bottom = stretch.length - asset.size[0], top - asset.size[2] if top else 0.0
        if spare > 0.06:
            yield 0.5 + 2 * min(spare, 0.3), against(asset, stretch.wall, stretch.middle, bottom)
        if spare > 0.9:
            yield from ((0.8, against(asset, stretch.wall, x, bottom)) for x in ends(stretch, asset, 0.15))

    scored = (
        (score - 3 * n, piece)
        for n, asset in enumerate(assets)
        for stretch in draft.stretches(asset, top - asset.size[2] if top else 0.0)
        for score, piece in options(asset, stretch)
    )
    return draft.add_best(scored, [] if top else [PASSING_BY], {DOORS: -near_a_door, FURNITURE: 0.5}, 0.3)


def _wardrobe(draft: Draft) -> Piece | None:
    """Built into a niche, or in a corner of a large hall."""
    for asset in draft.any("wardrobe", shapes=("built-in",))[:1]:
        niches = (s for s in draft.stretches(asset) if 0.9 < s.wall.size[0] < min(3, s.length + 0.1))
        if placed := draft.add_best(((-s.length, against(asset, s.wall, s.middle)) for s in niches), [PASSING_BY]):
            return placed
    if draft.wants((draft.area - 7) / 8):
        return walls.storage(draft, draft.up_to("wardrobe", 0.4 + draft.area / 12))
    return None


def hall(draft: Draft) -> bool:
    """Somewhere for coats, with a bench beneath them, and for shoes."""
    wardrobe = _wardrobe(draft) if draft.area > 3.5 and draft.chance(0.75) else None
    rack = None if wardrobe and draft.chance(0.5) else _along_a_wall(draft, draft.up_to("coat_rack", 1), HOOKS, 0.5)
    for shape in draft.rng.sample(("shoe", "console"), 2)[: 1 + draft.wants((draft.area - 5) / 6)]:
        _along_a_wall(draft, draft.up_to("sideboard", 0.7 + draft.area / 12, shapes=(shape,)))
    if not draft.pieces("sideboard"):
        _along_a_wall(draft, draft.up_to("sideboard", 0.9, shapes=("shoe",)))
    benches = draft.any("stool", shapes=("shoe bench",))[:1] if draft.wants(0.75) else []
    if rack:
        draft.add_first((relative(a, rack, 0, (rack.size[1] - a.size[1]) / 2 - 0.03) for a in benches), [PASSING_BY])
    if not draft.pieces("stool") and draft.area > 6:
        _along_a_wall(draft, benches)
    return True


def corridor(draft: Draft) -> bool:
    if draft.wants(0.9):
        _along_a_wall(draft, draft.up_to("sideboard", 0.7 + draft.area / 12, shapes=("console",)))
    if draft.area > 4 and draft.chance(0.5):
        _wardrobe(draft)
    if draft.wants((draft.area - 8) / 10):
        _along_a_wall(draft, draft.up_to("bookcase", 1.0))
    return True


def further_pieces(draft: Draft) -> list[Piece]:
    if draft.wants((draft.area - 13) / 10):
        walls.reading_corner(draft)
    if draft.wants((draft.area - 3) / 8):
        walls.corner_piece(draft, draft.up_to("plant", 0.42 + draft.area / 65))
    if draft.wants(0.2):
        walls.corner_piece(draft, draft.any("other"))
    return []


def finish(draft: Draft, _: list[Piece]) -> None:
    dressing.curtains(draft)
    if draft.wants(1.1):
        _runners(draft)
    ceiling_lamps(draft, pendants=draft.chance(0.4))
    _mirror(draft)
    dressing.table_lamps(draft)
    if draft.wants(draft.area / 25):
        _sconces(draft)
    dressing.pictures(draft)
    for _spot in range(min(3, draft.count(0.8 + draft.area / 6) - len(draft.pieces("wall_art")))):
        _along_a_wall(draft, draft.unused_first(draft.up_to("wall_art", 0.75))[:2], 1.92)
    dressing.ornaments(draft)


def _runners(draft: Draft) -> None:
    """Along the way, as long as they can be; a mat inside a door where none fits."""
    runners = draft.shaped("rug", "runner")
    for _ in range(1 + (draft.area > 9)):
        options = (
            (rug.size[0] - abs(shift) - abs(aside), relative(rug, wall, shift, y + aside))
            for wall in draft.site.walls[:4]
            for shift in (0.0, *(way * wall.size[0] / 4 for way in (-1, 1) if wall.size[0] > 3))
            for y in [middle_before(draft, wall, shift)]
            for aside in (0.0, -0.15, 0.15)
            for rug in runners
            if rug.size[0] < wall.size[0] + 0.6
        )
        draft.add_best(options, [*_ON_OPEN_FLOOR, Rule("", "beside", ("rug",), 0.4, HARD, never=True)], noise=0.05)
    doors = sorted(
        (o for o in draft.site.openings if o.kind == "door" and not o.extra.get("open")), key=lambda o: -o.size[0]
    )
    for mat in draft.any("rug", shapes=("mat",))[:1] if not draft.pieces("rug") else ():
        draft.add_first((relative(mat, door, 0, -mat.size[1] / 2 - 0.12) for door in doors), _ON_OPEN_FLOOR)


def _mirror(draft: Draft) -> None:
    """Over a cabinet, or else one of full length."""
    for host in draft.pieces("sideboard") if draft.wants(0.8) else ():
        assets = draft.up_to("mirror", host.size[0], lambda asset: asset.size[2] < dressing.TALL_MIRROR)
        if draft.add_first(relative(a, host, 0, host.size[1] / 2, bottom=max(host.top + 0.2, 1.2)) for a in assets):
            return
    if draft.wants(0.8):
        _along_a_wall(draft, draft.any("mirror", lambda asset: asset.size[2] >= dressing.TALL_MIRROR)[:1], 1.85)


def _sconces(draft: Draft) -> None:
    """A pair on the longest bare wall, with space for a picture between."""
    for lamp in draft.any("wall_lamp", shapes=("sconce",))[:1]:
        bare = max(draft.stretches(lamp, 1.6), key=lambda stretch: stretch.length, default=None)
        if bare and bare.length > 2:
            reach = max(0.75, bare.length / 4)
            draft.add_each([against(lamp, bare.wall, bare.middle + way * reach, 1.6) for way in (-1, 1)])
