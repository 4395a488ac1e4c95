"""A room in metres and radians, from one in any mix of units. What makes sense as it stands is never converted."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from .drawing import UNITS
from .errors import ClipLayoutError
from .kinds import KINDS, OTHER
from .names import unit_name
from .room import MAX_SIDE, CeilingZone, Opening, Piece, Point, Room, Vector, bounds, distance_to

METRE, CENTIMETRE, MILLIMETRE, INCH = (UNITS[name] for name in ("m", "cm", "mm", "in"))
GUESSED = (CENTIMETRE, MILLIMETRE, INCH)  # feet are too like metres to be guessed
ON_THE_OUTLINE = 0.5  # a door may be drawn on the far side of its wall

# In metres. Most span less than a factor of ten, so that centimetres and millimetres cannot both fit.
Range = tuple[float, float]
FLOOR_SIDES, ANY_SIDE = (0.6, 30.0), (0.05, 6.0)
LONGEST_SIDES = {name: kind.longest for name, kind in KINDS.items() if name != OTHER}
CEILINGS, LOW_CEILINGS, WALKWAYS = (1.9, 4.6), (0.31, 3.0), (0.3, 2.0)
TOPS, SILLS, SILL_DEPTHS = (0.5, 4.6), (0.25, 2.4), (0.08, 0.79)
WIDTHS, USUAL_DOORS = {"door": (0.5, 4.5), "window": (0.35, 3.4)}, (0.6, 1.3)
TALLEST = 30.0  # a height above this is not in metres


def in_metres(room: Room, stated: float | None, notes: list[str]) -> Room:
    """`stated` is the unit that the room names itself. A height that is NaN stays so."""
    unit = _floor_unit(room, stated, notes)
    if _side(room.floor) * unit > math.sqrt(2) * MAX_SIDE:  # it is refused for its floor
        return room
    conversion = _Conversion(room, unit)
    converted = conversion.converted()
    for other, names in conversion.done.items():
        if other != stated:
            some = ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
            notes.append(f"Taken to be in {unit_name(other)}: {some}")
    return _in_radians(converted, notes)


def _scaled(value: Any, unit: float) -> Any:
    """Rounded, so that 440 cm is the very 4.4 that a file in metres has."""
    if unit == METRE or value is None:
        return value
    if isinstance(value, list | tuple):
        return type(value)(_scaled(item, unit) for item in value)
    return round(value * unit, 7)


def _within(value: float, limits: Range) -> bool:
    return limits[0] <= value <= limits[1]


def _side(ring: list[Point]) -> float:
    left, near, right, far = bounds(ring)
    return max(right - left, far - near)


def _only(units: Iterable[float]) -> float | None:
    """The one that fits. Inches count only where nothing metric does."""
    fitting = list(units)
    fitting = [unit for unit in fitting if unit != INCH] or fitting
    return fitting[0] if len(fitting) == 1 else None


def is_on_the_outline(opening: Opening, rings: Sequence[list[Point]], unit: float = METRE) -> bool:
    ends = _scaled((opening.a, opening.b), unit)
    return all(any(distance_to(ring, end) <= ON_THE_OUTLINE for ring in rings) for end in ends)


def _floor_unit(room: Room, stated: float | None, notes: list[str]) -> float:
    side = _side(room.floor)
    if stated and (stated == METRE or _within(side * stated, (FLOOR_SIDES[0], MAX_SIDE))):
        return stated
    if stated:
        notes.append(f"The room says {unit_name(stated)}, but a floor that is {side:g} across cannot be in those")
    if side <= MAX_SIDE:
        return METRE
    support = {unit: _support(room, unit) for unit in GUESSED if _within(side * unit, FLOOR_SIDES)}
    if list(support) == [MILLIMETRE]:
        return MILLIMETRE
    # 300 across is a room in centimetres or in inches, or a hall in metres. Its other lengths must tell.
    support[METRE] = _support(room, METRE)
    best = [unit for unit in support if support[unit] == max(support.values())]
    return best[0] if len(best) == 1 else METRE


def _support(room: Room, unit: float) -> int:
    """How many of the room's other lengths make sense if the floor has this unit."""
    rings, count = [_scaled(room.floor, unit)], 0
    for opening in room.openings:
        usual, width = USUAL_DOORS if opening.kind == "door" else WIDTHS["window"], math.dist(opening.a, opening.b)
        fitting = [u for u in (METRE, *GUESSED) if _within(width * u, usual) and is_on_the_outline(opening, rings, u)]
        count += 2 if unit in fitting or METRE in fitting else len(fitting[:1])
    if unit != METRE:
        count += _within(room.ceiling_height * unit, CEILINGS)
        count += sum(
            _within(max(p.size) * unit, LONGEST_SIDES[p.kind]) for p in room.objects if p.kind in LONGEST_SIDES
        )
    return count


class _Conversion:
    """Each length is tried in the floor's unit, then in metres, and then in the one other unit that fits."""

    def __init__(self, room: Room, unit: float) -> None:
        self.done: dict[float, list[str]] = {}
        self._room, self._unit, self._first = room, unit, list(dict.fromkeys((unit, METRE)))
        self._floor = self._taken(room.floor, unit, "floor")
        self._bounds = left, near, right, far = bounds(self._floor)
        self._diagonal = math.hypot(right - left, far - near)
        self._holes = [self._area(ring, f"holes[{n}]") for n, ring in enumerate(room.holes)]

    def converted(self) -> Room:
        room = self._room

        def each(name: str, convert: Callable[[Any, str], Any]) -> Any:
            entries = getattr(room, name)
            return entries and [convert(entry, f"{name}[{n}]") for n, entry in enumerate(entries)]

        return replace(
            room,
            floor=self._floor,
            holes=self._holes,
            ceiling_height=self._height(room.ceiling_height, CEILINGS, "ceiling_height"),
            openings=each("openings", self._opening),
            objects=each("objects", self._piece),
            fittings=each("fittings", self._piece),
            keep_clear=each("keep_clear", self._area),
            ceiling_zones=each("ceiling_zones", self._zone),
            walkway=room.walkway and self._height(room.walkway, WALKWAYS, "walkway", most=WALKWAYS[1]),
            to_world=room.to_world and [[*_scaled(row[:3], 1 / self._unit), row[3]] for row in room.to_world],
        )

    def _taken(self, value: Any, unit: float, name: str) -> Any:
        if unit != METRE:
            self.done.setdefault(unit, []).append(name)
        return _scaled(value, unit)

    def _likeliest(self, fitting: list[float]) -> float | None:
        """Of two that fit, the one that the room has used already."""
        return _only(fitting) or _only(unit for unit in fitting if unit in self.done)

    def _height(self, value: float, usual: Range, name: str, most: float = TALLEST) -> float:
        """One that fits no unit stays, for the schema to refuse."""
        if self._unit != METRE and _within(value * self._unit, (usual[0] / 2, usual[1] * 2)):
            return self._taken(value, self._unit, name)
        unit = _only(unit for unit in GUESSED if _within(value * unit, usual)) if value >= most else None
        return self._taken(value, unit or METRE, name)

    def _opening(self, opening: Opening, name: str) -> Opening:
        rings, width, name = [self._floor, *self._holes], math.dist(opening.a, opening.b), f"{name} ({opening.kind})"

        def fits(unit: float, widths: Range) -> bool:
            return _within(width * unit, widths) and is_on_the_outline(opening, rings, unit)

        unit = next((unit for unit in self._first if fits(unit, (0.1, math.inf))), None)
        unit = unit or _only(unit for unit in GUESSED if fits(unit, WIDTHS[opening.kind]))
        if not unit and width * self._unit > self._diagonal + 10:
            raise ClipLayoutError(f"{name} is {width:g} wide, and lies on the floor's outline in no unit")
        a, b = self._taken((opening.a, opening.b), unit or self._unit, name)
        top = self._height(opening.top, TOPS, f"the top of {name}")
        sill = f"the bottom of {name}"
        if top != opening.top and opening.bottom >= top:  # which is false if either is NaN
            bottom = self._taken(opening.bottom, round(top / opening.top, 4), sill)
        else:
            bottom = self._height(opening.bottom, SILLS, sill)
        extra = opening.extra
        if isinstance(depth := extra.get("sill_depth"), int | float):
            extra = extra | {"sill_depth": self._height(depth, SILL_DEPTHS, f"the sill of {name}", most=2)}
        return replace(opening, a=a, b=b, bottom=bottom, top=top, extra=extra)

    def _is_near(self, points: Iterable[Sequence[float]], unit: float, margin: float) -> bool:
        left, near, right, far = self._bounds
        return all(
            left - margin <= point[0] * unit <= right + margin and near - margin <= point[1] * unit <= far + margin
            for point in points
        )

    def _area(self, ring: list[Point], name: str) -> list[Point]:
        left, near, right, far = bounds(ring)
        narrow, wide = sorted((right - left, far - near))
        for unit in self._first:
            if self._is_near(ring, unit, 10) and (unit == METRE or wide * unit > 0.12):
                return self._taken(ring, unit, name)
        fitting = [unit for unit in GUESSED if self._is_near(ring, unit, 0.3) and narrow * unit > 0.12]
        if not fitting:
            return self._taken(ring, self._unit, name)
        if not (chosen := _only(fitting) or self._likeliest([u for u in fitting if narrow * wide * u**2 > 0.1])):
            raise ClipLayoutError(f"{name} may be in centimetres or in millimetres. Give it in metres")
        return self._taken(ring, chosen, name)

    def _zone(self, zone: CeilingZone, name: str) -> CeilingZone:
        height = self._height(zone.height, LOW_CEILINGS, f"the height of {name}")
        if height > TALLEST:
            raise ClipLayoutError(f"{name}.height must be a height in metres, not {height:g}")
        return replace(zone, polygon=self._area(zone.polygon, name), height=height)

    def _piece(self, piece: Piece, name: str) -> Piece:
        if self._unit == METRE and not piece.outline and max(piece.size) < 10 and self._is_in_metres(piece.center):
            return piece  # as nearly all are
        name = f"{name} ({piece.kind})"
        scale = self._size_unit(piece, name)
        sized = replace(piece, size=self._taken(piece.size, scale, f"the size of {name}"))
        place = self._place_unit(sized, scale, name)
        center = self._taken(piece.center, place, f"the center of {name}")
        outline = piece.outline
        if outline:
            reach = max(sized.size) + 0.1
            fitting = (
                u for u in (place, scale, METRE, *GUESSED) if math.dist(_scaled(outline[0], u), center[:2]) < reach
            )
            outline = self._taken(outline, next(fitting, place), f"the outline of {name}")
        return replace(sized, center=center, outline=outline, free_top=_scaled(piece.free_top, scale))

    def _size_unit(self, piece: Piece, name: str) -> float:
        _, middle, longest = sorted(piece.size)
        usual = LONGEST_SIDES.get(piece.kind, ANY_SIDE)
        if self._unit != METRE and max(0.05, usual[0] / 3) <= longest * self._unit <= self._diagonal + 2:
            return self._unit
        # Scenes hold rugs, beams and fitted wardrobes as long as the room.
        if longest <= max(self._diagonal + 2, 10 if piece.kind in LONGEST_SIDES else 20) and piece.size[2] < TALLEST:
            return METRE
        fitting = [unit for unit in GUESSED if _within(longest * unit, usual) and middle > longest / 20]
        # A thing of unknown kind may fit in two units, but it lies in the room or rests on the floor in only one.
        placed = [unit for unit in fitting if self._stands(replace(piece, size=_scaled(piece.size, unit)), unit)]
        heights = [piece.center[2] * unit for unit in self._first]
        resting = [unit for unit in fitting if any(abs(z - piece.size[2] * unit / 2) < 0.01 for z in heights)]
        if unit := _only(placed) or _only(resting) or self._likeliest(placed or fitting):
            return unit
        if longest <= MAX_SIDE:
            return METRE
        size = " x ".join(f"{length:g}" for length in piece.size)
        raise ClipLayoutError(f"{name} measures {size}, in a unit that is not clear. Give its size in metres")

    def _stands(self, sized: Piece, unit: float) -> bool:
        """Whether it lies within the room, if its center has this unit."""
        z = sized.center[2] * unit
        above_the_floor = not z or sized.size[2] / 4 < z < CEILINGS[1]
        return above_the_floor and self._is_near([sized.center], unit, 0.15 - min(sized.size[:2]) / 2)

    def _place_unit(self, sized: Piece, scale: float, name: str) -> float:
        likely = list(dict.fromkeys((scale, *self._first)))
        if likely != [METRE] and (unit := next((unit for unit in likely if self._stands(sized, unit)), None)):
            return unit
        if self._unit == METRE and self._is_in_metres(sized.center):
            return METRE
        if unit := self._likeliest(fitting := [unit for unit in GUESSED if self._stands(sized, unit)]):
            return unit
        if fitting:
            raise ClipLayoutError(f"The center of {name} may be in centimetres or in millimetres. Give it in metres")
        return self._unit

    def _is_in_metres(self, center: Vector) -> bool:
        return self._is_near([center], METRE, 10) and center[2] < TALLEST


def _in_radians(room: Room, notes: list[str]) -> Room:
    """Past a full turn, a round number is degrees, and past two turns any is. The room's other round ones follow."""

    def is_round(yaw: float) -> bool:
        return (2 * yaw) % 1 == 0

    def is_degrees(yaw: float) -> bool:
        return abs(yaw) > (math.tau if is_round(yaw) else 2 * math.tau)

    def turned(piece: Piece) -> Piece:
        return replace(piece, yaw=math.radians(piece.yaw)) if is_degrees(piece.yaw) or is_round(piece.yaw) else piece

    if not (degrees := [p.yaw for p in (*room.objects, *(room.fittings or ())) if is_degrees(p.yaw)]):
        return room
    notes.append(f"Taken to be in degrees: yaw, such as {degrees[0]:g}")
    return replace(room, objects=[*map(turned, room.objects)], fittings=room.fittings and [*map(turned, room.fittings)])
