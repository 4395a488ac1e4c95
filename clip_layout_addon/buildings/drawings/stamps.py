"""The names and areas that are written in rooms, and the open plans that they part."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Polygon

from ...domain.drawing import UNITS
from ...domain.room_types import TYPE_OF_ROLE
from ..labels import named_type
from ..plans import polygons
from .sketch import Text

AREA = re.compile(r"(\d+(?:[.,]\d+)?)\s*(?:([mм]\s?\^?[2²]|qm|mq|sq\.? ?m)|(sq\.? ?f|sf\b|ft\^?[2²]))", re.IGNORECASE)
OPEN_AIR = re.compile(r"bal[ck][oó]n|terra[sczç]|\btaras|varanda|patio|\bdeck\b|\baltan|parveke|балкон", re.IGNORECASE)
SQUARE_FOOT = UNITS["ft"] ** 2
BESIDE = 1.2  # how far a room's area is written from its name
NECK, AGREES = 2.0, 0.05
LONGEST_NAME, MOST_STAMPS = 40, 8


@dataclass(frozen=True, eq=False)
class Stamp:
    at: np.ndarray
    name: str
    room_type: str  # empty if the name does not tell
    area: float | None


def find_stamps(texts: Sequence[Text]) -> list[Stamp]:
    """Texts that name a type of room, and other words that have an area beside them."""
    areas = [(text.at, found) for text in texts if (found := AREA.search(text.text))]
    tree, stamps = shapely.STRtree([shapely.Point(at) for at, _ in areas]), []
    for text in texts:
        name = AREA.split(text.text)[0].strip(" :=,;-(/+&")
        if len(name) > LONGEST_NAME or not re.search(r"[^\W\d_]{2}", name):
            continue
        own = AREA.search(text.text)
        found = own or next((areas[n][1] for n in tree.query_nearest(shapely.Point(text.at), BESIDE)), None)
        area = float(found[1].replace(",", ".")) * (1 if found[2] else SQUARE_FOOT) if found else None
        if (room_type := named_type([name])) or (area and re.fullmatch(r"[^\d:=]{4,}\d{0,2}", name)):
            stamps.append(Stamp(text.at, name, room_type, area))
    return stamps


def is_outdoors(name: str) -> bool:
    return bool(OPEN_AIR.search(name)) and named_type([name]) in ("", TYPE_OF_ROLE["unusable"])


def within(plan: Polygon, stamps: Sequence[Stamp]) -> list[Stamp]:
    """Those that tell a type, if there are any: a floor's finish is written beside the area too."""
    points = np.reshape([stamp.at for stamp in stamps], (-1, 2))
    inside = [stamps[n] for n in np.flatnonzero(shapely.contains_xy(plan, *points.T))]
    return [stamp for stamp in inside if stamp.room_type] or inside


def parted(plan: Polygon, stamps: Sequence[Stamp]) -> list[Polygon]:
    """An open plan with several stamps is cut where that gives the areas which they state, or else at a neck."""
    if not 1 < len(own := within(plan, stamps)) <= MOST_STAMPS:
        return [plan]
    options, main = [], _direction(shapely.oriented_envelope(plan).exterior)
    for cut in _cuts(plan):
        parts = polygons(plan.difference(cut.buffer(1e-4, cap_style="square")), 0.01)
        shares = [within(part, own) for part in parts]
        if len(parts) != 2 or not all(shares) or parts[1].area < 1.5:
            continue
        stated = [(p, s) for p, s in zip(parts, shares, strict=True) if all(stamp.area for stamp in s)]
        misses = [abs(part.area / sum(stamp.area or 0 for stamp in share) - 1) for part, share in stated]
        if misses and min(misses) < AGREES:
            askew = abs(math.sin(2 * (_direction(cut) - main)))
            options.append((min(misses) + 0.2 * max(misses) + 0.005 * cut.length + 0.05 * askew, parts))
        elif cut.length < min(NECK, 0.6 * math.sqrt(parts[1].area) + 0.4):
            options.append((1 + cut.length, parts))
    if not options:
        return [plan]
    return [room for part in min(options, key=lambda option: option[0])[1] for room in parted(part, own)]


def _direction(line: LineString) -> float:
    (x0, y0), (x1, y1) = line.coords[:2]
    return math.atan2(y1 - y0, x1 - x0)


def _cuts(plan: Polygon) -> Iterator[LineString]:
    """From each corner that juts into the room, in line with either of its walls or square to it."""
    corners = np.array(shapely.orient_polygons(plan.simplify(0.02)).exterior.coords[:-1])
    for before, corner, after in zip(np.roll(corners, 1, axis=0), corners, np.roll(corners, -1, axis=0), strict=True):
        come, go = (complex(*step) / math.hypot(*step) for step in (corner - before, after - corner))
        if (go / come).imag > -0.3:
            continue
        for way in {complex(round(way.real, 4), round(way.imag, 4)) for way in (come, -go, come * 1j, go * 1j)}:
            step = np.array([way.real, way.imag])
            start = shapely.Point(corner + 0.03 * step)
            reach = start.distance(LineString([start, corner + plan.length * step]) & plan.exterior)
            if reach > 0.4 and plan.contains(shapely.Point(corner + (0.03 + reach / 2) * step).buffer(0.01)):
                yield LineString([corner - 0.01 * step, corner + (0.04 + reach) * step])
