"""The frames of a starter piece: where a picture of any motif, or one of the user's images, can go."""

from collections.abc import Iterable, Iterator
from functools import cache

from .starter import Design
from .things.parts import Part, Picture

PANELS = {"series": 3}  # by shape, where there are several
SNAPSHOT = 0.3  # the height of a frame up to which it holds one


def _pictures(parts: Iterable[Part]) -> Iterator[Picture]:
    for part in parts:
        if isinstance(part, Picture):
            yield part
        for _ in range(getattr(part, "count", 1)):
            yield from _pictures(getattr(part, "parts", ()))


@cache
def frames_of(design: Design) -> tuple[float, ...]:
    """The aspect of each, for a piece that has a picture. A screen, a cover or a collage keeps its own motifs."""
    if design.thing:
        first, *others = _pictures(design.thing.parts)
        return () if others or first.motif else (first.size[0] / first.size[1],)
    (width, _, height), count = design.asset.size, PANELS.get(design.shape, 1)
    return (width / count / height,) * count


def holds_a_snapshot(design: Design) -> bool:
    return design.asset.size[2] <= SNAPSHOT and not (design.thing and design.thing.hangs)
