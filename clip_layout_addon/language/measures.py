"""Lengths as they are typed, such as "160x200", "55 inch" and "80 cm deep", and the sizes that they allow."""

import math
import re
from collections.abc import Sequence

from ..domain.drawing import UNITS
from ..domain.kinds import kinds_with

Range = tuple[float, float]

ANY_LENGTH = (0.0, math.inf)
AXES = {"wide": 0, "long": 0, "deep": 1, "high": 2, "tall": 2}
TOLERANCE, BED_FRAME, SCREEN_WIDTH = 0.03, 0.1, 0.88  # the last is a share of the diagonal
_METRES = UNITS | {"met": UNITS["m"], "inc": UNITS["in"], '"': UNITS["in"], "fee": UNITS["ft"], "foo": UNITS["ft"]}
MEASURE = re.compile(
    r"(?!\d+$)(\d+(?:[.,]\d+)?)(?:\s*[x×]\s*(\d+(?:\.\d+)?))?"
    rf'[\s-]*(mm|cm|m|met(?:er|re)s?|inch(?:es)?|"|ft|feet|foot|)(?:[ -]({"|".join(AXES)}))?'
)


def breadth(kind: str, size: Sequence[float]) -> float:
    """What words such as "double" measure. A daybed has its long side to the front."""
    return min(size[:2]) if kind in kinds_with("slept_in") else size[0]


def ranges_of(text: str, kind: str) -> dict[int, Range]:
    """By axis, in metres. One number is the width, or a screen's diagonal. Two are the width and the depth."""
    if not (match := MEASURE.fullmatch(text)):
        return {}
    first, second, unit, side = match.groups()
    numbers = [float(number.replace(",", ".")) for number in (first, second) if number]
    metres, is_a_bed = _METRES.get(unit[:3], 0.01 if numbers[0] > 10 else 1), kind in kinds_with("slept_in")
    if kind in kinds_with("screen") and not (second or side):
        metres *= SCREEN_WIDTH
    start = 0 if second or not side else 1 if is_a_bed and side == "long" else AXES[side]
    return {
        axis: (number * metres * (1 - TOLERANCE), number * metres * (1 + TOLERANCE) + BED_FRAME * is_a_bed)
        for axis, number in enumerate(numbers, start)
    }
