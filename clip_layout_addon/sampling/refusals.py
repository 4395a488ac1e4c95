"""Why a piece has found no place. A want of space is the last reason, not the first."""

from collections.abc import Iterator, Sequence

from ..domain.asset import Asset
from ..domain.kinds import KINDS, kinds_with, spoken
from ..domain.rule import HABIT
from ..library.index import Library
from ..rules.layouts import Layout
from ..rules.mounting import mount_of

_WITH = {"faces": "facing", "beside": "beside", "before": "before"}  # by the tests that need another piece
MOST_NAMED = 3
OVERSIZED = 1.15  # times the usual area of its kind


def why_no_place(layout: Layout, library: Library, kind: str) -> str:
    """Empty if there is no other reason than that the room is full."""
    assets = [library.assets[row] for row in library.of_kind[kind]]
    return next(_reasons(layout, assets, kind), "")


def _reasons(layout: Layout, assets: Sequence[Asset], kind: str) -> Iterator[str]:
    row, name, mounts = KINDS[kind], spoken(kind), set(map(mount_of, assets))
    if mounts == {"opening"} and not layout.site.window_spans:
        yield f"A {name} needs a window, and this room has none"
    if mounts == {"surface"} and not layout.of_kind(*kinds_with("carrier")):
        yield f"There is nothing in this room to put the {name} on. Add a {_either(row.carried_by)} first"
    if mounts == {"wall"} and kind in kinds_with("fitted") and not layout.of_kind(*kinds_with("unit")):
        yield f"A {name} hangs over kitchen units, and this room has none"
    for rule in row.rules:
        is_a_need = rule.test in _WITH and rule.weight >= HABIT and not (rule.never or rule.given or rule.unless)
        if is_a_need and not layout.of_kind(*(others := kinds_with(*rule.of))):
            yield f"A {name} goes {_WITH[rule.test]} a {_either(others)}, and this room has none. Add that first"
    if mounts == {"floor"} and (lowest := min(asset.size[2] for asset in assets)) > layout.site.height:
        yield f"The library's lowest {name} is {lowest:.2f} m high, and the room only {layout.site.height:.2f} m"
    width, depth, _ = min((asset.size for asset in assets), key=lambda size: size[0] * size[1])
    if mounts == {"floor"} and width * depth > OVERSIZED * row.size[0] * row.size[1]:
        yield f"The library's smallest {name} is {width:.2f} × {depth:.2f} m, and finds no place in this room"


def _either(kinds: Sequence[str]) -> str:
    *others, last = map(spoken, kinds[:MOST_NAMED])
    return f"{', '.join(others)} or {last}" if others else last
