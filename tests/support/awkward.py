"""Seeded buildings with slopes, voids, half walls, cavities and curves, with their true rooms and openings."""

import math
import random
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.affinity import affine_transform
from solids import TOP, Model, blocks, box, columns, joined, plan_of, prism, read, welded

from clip_layout_addon.domain.room import edges

FORMS = ("flat", "attic", "gallery", "curve", "hollow", "cut off")
LEAST_SIDE, SLAB = 2.4, 0.2
LIKENESS, COVER = 0.9, 0.8  # of a room that is found, and of an opening


@dataclass
class Hole:
    kind: str
    line: LineString  # on the wall's face
    bottom: float
    top: float
    sill: float | None = None


@dataclass
class TrueRoom:
    plan: Polygon
    level: float
    holes: list[Hole] = field(default_factory=list)
    void: Polygon = field(default_factory=Polygon)


def _strip(line, near, far):
    """To the left of a line on a room's outline is its wall."""
    ways = np.diff(line.coords, axis=0)
    ways = ways[:, ::-1] * (-1, 1) / np.linalg.norm(ways, axis=1)[:, None]
    outwards = (np.vstack([ways[:1], ways]) + np.vstack([ways, ways[-1:]])) / 2
    return Polygon([*(line.coords + near * outwards), *(line.coords + far * outwards)[::-1]]).buffer(0)


def _along(line, start, end):
    inner = [p for p in line.coords if start + 0.01 < line.project(Point(p)) < end - 0.01]
    return LineString([line.interpolate(start), *inner, line.interpolate(end)])


class Awkward:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.form = form = FORMS[seed % len(FORMS)]
        self.width, self.depth, self.height = rng.uniform(6, 12), rng.uniform(5.5, 9), rng.uniform(2.4, 3.1)
        self.outer = rng.uniform(0.7, 0.95) if form == "hollow" else rng.uniform(0.15, 0.45)
        self.inner, self.knee, self.ridge = rng.uniform(0.08, 0.24), rng.uniform(0.5, 1.3), rng.uniform(2.9, 4.2)
        self.in_blocks = form not in ("hollow", "cut off") and rng.random() < 0.4
        self.spaces = form == "gallery" or (form in ("flat", "curve") and rng.random() < 0.2)
        self.panes = "" if form == "cut off" else rng.choice(("", "glass", "opaque"))
        self.models, self.rooms = [], []
        self._storey(0.0)
        if form == "gallery":
            self._storey(self.height + SLAB)
        if form == "attic":
            self._roof()
        elif form != "cut off" and rng.random() < 0.6:
            top = self.rooms[-1].level + self.height
            self.models.append(Model("Ceiling", [prism(self.footprint, top, top + SLAB)]))
        self.is_joined = rng.random() < 0.5
        if self.is_joined:
            self.models = joined(self.models)
        turn, self.scale = (
            rng.choice((0, rng.uniform(0, math.tau))),
            rng.choice((1, 1, 1000 if form == "cut off" else 100)),
        )
        self.motion = np.eye(4)
        self.motion[:2, :2] = [[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]]
        self.motion[:3, 3] = [rng.uniform(-50, 50) for _ in range(3)]

    def __str__(self):
        traits = {"blocks": self.in_blocks, "spaces": self.spaces, "joined": self.is_joined, self.panes: self.panes}
        return ", ".join([self.form, *(name for name, has in traits.items() if has), f"scale {self.scale}"])

    def _headroom(self, x, y):
        if self.form != "attic":
            return 1.0 if self.form == "cut off" else self.height
        return self.ridge - (self.ridge - self.knee) * abs(2 * y / self.depth - 1)

    def _divided(self, bounds, splits):
        rng, (left, near, right, far) = self.rng, bounds
        axis = 0 if self.form == "attic" or right - left > far - near else 1
        low, high = bounds[axis], bounds[axis + 2]
        if not splits or high - low < 2 * LEAST_SIDE + self.inner:
            return [shapely.box(*bounds)]
        at, first, second = rng.uniform(low + LEAST_SIDE, high - LEAST_SIDE - self.inner), list(bounds), list(bounds)
        first[axis + 2], second[axis] = at, at + self.inner
        return [plan for half in (first, second) for plan in self._divided(half, rng.randint(0, splits - 1))]

    def _storey(self, level):
        rng = self.rng
        plans = self._divided((0, 0, self.width, self.depth), 1 if level else 3)
        inside = shapely.box(0, 0, self.width, self.depth)
        if self.form == "curve":
            n = max(range(len(plans)), key=lambda n: (plans[n].bounds[2], plans[n].area))
            _, near, right, far = plans[n].bounds
            sweep, steps = rng.uniform(0.7, math.pi / 2), rng.choice((8, 12, 24, 48))
            radius, angles = (far - near) / 2 / math.sin(sweep), np.linspace(-sweep, sweep, steps + 1)
            xs, ys = right + radius * (np.cos(angles) - math.cos(sweep)), (near + far) / 2 + radius * np.sin(angles)
            bow = [(right, near), *zip(xs[1:-1], ys[1:-1], strict=True), (right, far)]
            plans[n], inside, self.bow = plans[n] | Polygon(bow), inside | Polygon(bow), LineString(bow[::-1])
        self.footprint = inside.buffer(self.outer, join_style="mitre")
        rooms = [TrueRoom(shapely.orient_polygons(plan.simplify(1e-6), exterior_cw=True), level) for plan in plans]
        self.solids, self.cutters, self.fillings = [(self.footprint - shapely.union_all(plans), 0, TOP)], [], []
        self._doors(rooms)
        for room in rooms:
            self._windows(room, inside)
        loose = self._void(max(rooms, key=lambda room: room.plan.area)) if level else []
        if self.form not in ("cut off", "gallery"):
            loose += [shell for room in rooms if rng.random() < 0.5 for shell in self._low_thing(room)]
        ridge = [LineString([(-9, self.depth / 2), (99, self.depth / 2)])] if self.form == "attic" else []
        cells = columns(self.solids, self.cutters, ridge)
        if self.in_blocks:
            shells = blocks(cells, self._headroom)
        else:
            has_furniture = len(self.solids) > 1
            tops = self.form != "cut off" and (self.form != "hollow" or has_furniture or rng.random() < 0.3)
            shells = welded(cells, self._headroom, tops, bottoms=self.form not in ("hollow", "cut off"))
        slab = self.footprint - shapely.union_all([room.void for room in rooms])
        models = [
            Model("Wall", shells + loose, "wall"),
            Model("Floor", [prism(slab, -SLAB, 0)], "floor"),
            *self.fillings,
        ]
        if self.spaces:
            models += [Model("IfcSpace/1", [prism(r.plan, 0, self.height - 0.1)], "space") for r in rooms]
        self.models += [Model(m.name, [np.add(s, (0, 0, level)) for s in m.shells], m.role, m.glass) for m in models]
        self.rooms += rooms

    def _place(self, room, wall, width, top):
        """A stretch of the wall that is free and high enough."""
        for _ in range(12 if wall.length > width + 0.7 else 0):
            line = _along(wall, start := self.rng.uniform(0.3, wall.length - width - 0.3), start + width)
            fits = self.form == "cut off" or all(self._headroom(*end) > top + 0.1 for end in line.coords)
            if fits and all(line.distance(hole.line) > 0.45 for hole in room.holes):
                return line
        return None

    def _cut(self, room, kind, line, bottom, top, thickness):
        """Its leaf or pane is set back from the wall's face."""
        self.cutters.append(
            (_strip(line, -0.03, thickness + 0.03), bottom or -1, TOP if self.form == "cut off" else top)
        )
        back = min(thickness - 0.06, self.rng.uniform(0.08, 0.25))
        if self.panes:
            shell = prism(_strip(line, back, back + self.rng.choice((0.02, 0.04, 0.055))), bottom, top)
            self.fillings.append(
                Model("Cube", [shell], glass=self.panes == "glass" and (kind == "window" or bottom > 0))
            )
        straight = len(line.coords) == 2 and kind == "window" and self.form not in ("cut off", "curve")
        sill = (back if self.panes else min(thickness, 0.8)) if straight else None
        room.holes.append(Hole(kind, line, bottom, top, sill))

    def _doors(self, rooms):
        for n, room in enumerate(rooms):
            for other in rooms[:n]:
                shared = room.plan.exterior & other.plan.buffer(self.inner + 1e-4, join_style="mitre")
                if shared.length < 1.7:
                    continue
                wall = max(shapely.get_parts(shared), key=lambda part: part.length)
                top = self.rng.uniform(2.0, 2.15)
                line = self._place(room, wall, self.rng.uniform(0.7, 1.0), top)
                if line and all(line.distance(hole.line) > 0.6 for hole in other.holes):
                    self._cut(room, "door", line, 0, top, self.inner)
                    other.holes.append(Hole("door", line.offset_curve(self.inner), 0, top))

    def _windows(self, room, inside):
        rng = self.rng
        walls = [LineString(edge) for edge in edges(room.plan.exterior.coords[:-1])]
        walls = [wall for wall in walls if inside.exterior.distance(wall.centroid) < 1e-4]
        if self.form == "curve" and room.plan.distance(self.bow.centroid) < 1e-4:
            walls = [self.bow, *(wall for wall in walls if wall.distance(self.bow.centroid) > 1.2)]
        for n, wall in enumerate(walls):
            kind = "door" if not room.holes and rng.random() < 0.7 else "window" if not n or rng.random() < 0.5 else ""
            top = rng.uniform(2.0, 2.15) if kind == "door" else rng.uniform(2.0, min(2.5, self.height - 0.15))
            door, width = rng.uniform(0.7, 1.0), rng.uniform(0.6, 2.0)
            sill = rng.uniform(0.3, 0.6) if self.form == "cut off" else rng.uniform(0.6, 1.1)
            with_a_door = kind == "window" and self.form != "cut off" and rng.random() < 0.25
            line = kind and self._place(room, wall, door if kind == "door" else width + door * with_a_door, top)
            if line and with_a_door:
                self._cut(room, "door", _along(line, 0, door), rng.choice((0, 0.1, 0.2)), top, self.outer)
                self._cut(room, kind, _along(line, door, line.length), sill, top, self.outer)
            elif line:
                self._cut(room, kind, line, sill * (kind == "window"), top, self.outer)

    def _low_thing(self, room):
        """A half wall, or a cupboard or a bed that is welded on."""
        rng = self.rng
        width, depth, height = rng.choice(((0.15, 1.3, 1.0), (0.1, 1.1, 1.3), (1.6, 0.6, 0.9), (1.4, 1.4, 0.5)))
        wall = rng.choice([LineString(edge) for edge in edges(room.plan.exterior.coords[:-1])])
        if not (line := self._place(room, wall, width, height)):
            return []
        plan = line.buffer(-depth, single_sided=True)
        if any(plan.distance(hole.line) < 0.4 for hole in room.holes):
            return []
        if self.in_blocks:
            return [prism(plan, 0, height)]
        self.solids.append((plan.buffer(0.01, join_style="mitre"), 0, height))
        return []

    def _void(self, room):
        """Along a wall, in a corner or in the middle, perhaps with a parapet."""
        rng, (left, near, right, far) = self.rng, room.plan.bounds
        for _ in range(30):
            width, depth = (rng.uniform(0.3, 0.55) * side for side in (right - left, far - near))
            x, y = (
                rng.choice((left, right - width, (left + right - width) / 2)),
                rng.choice((near, far - depth, (near + far - depth) / 2)),
            )
            void = shapely.box(x, y, x + width, y + depth)
            clear = all(void.distance(hole.line) > 0.5 for hole in room.holes)
            if clear and all(not 1e-6 < gap < 0.9 for gap in (x - left, right - x - width, y - near, far - y - depth)):
                room.void = void
                parapet = (void.buffer(0.1, join_style="mitre") - void) & room.plan
                return [prism(parapet, 0, 1.0)] if rng.random() < 0.5 else []
        return []

    def _roof(self):
        rng, middle, over = self.rng, self.depth / 2, self.outer + 0.3
        halves, deep = ((-over, middle), (middle, self.depth + over)), rng.uniform(0.1, 0.22)

        def under(by):
            return lambda x, y: self._headroom(x, y) - by

        roof = [box(-over, near, self.width + over, far, under(0), under(-0.2)) for near, far in halves]
        self.models.append(Model("Roof", roof))
        xs = np.arange(0.15, self.width - 0.2, rng.uniform(0.6, 1.0))
        timber = [box(x, near, x + 0.08, far, under(deep), under(0)) for x in xs for near, far in halves]
        if rng.random() < 0.5:  # collar ties on purlins
            reach = middle * (self.ridge - 2.6) / (self.ridge - self.knee)
            timber += [box(x + 0.08, middle - reach, x + 0.14, middle + reach, 2.45, 2.6) for x in xs]
            timber += [box(0, y - 0.07, self.width, y + 0.07, 2.27, 2.45) for y in (middle - reach, middle + reach)]
        self.models += [Model(f"IfcMember/{n}", [shell]) for n, shell in enumerate(timber)]

    def read(self):
        return read(self.models, np.diag([self.scale] * 3 + [1]) @ self.motion)

    def moved(self, shape):
        return affine_transform(shape, [*self.motion[:2, :2].ravel(), *self.motion[:2, 3]])

    def score(self):
        """How many rooms, openings and sills there are, and a line for each fault, which starts with its sort."""
        rooms, counts, faults = self.read()[1], Counter(), []
        spare = list(rooms)
        for true in self.rooms:
            counts.update(rooms=1, openings=len(true.holes), sills=sum(h.sill is not None for h in true.holes))
            plan, level = self.moved(true.plan - true.void), true.level + self.motion[2, 3]
            storey = [room for room in rooms if abs(room.to_world[2][3] / self.scale - level) < 0.02]
            scores = [(plan_of(room) & plan).area / (plan_of(room) | plan).area for room in storey]
            if max(scores, default=0) < LIKENESS:
                faults += [f"room: IoU {max(scores, default=0):.2f}", *(["opening: of that room"] * len(true.holes))]
                continue
            spare.remove(room := storey[np.argmax(scores)])
            faults += self._faults(true, room)
        return counts, faults + [f"phantom room: {plan_of(room).area:.1f} m²" for room in spare]

    def _faults(self, true, room):
        lines = [(opening, LineString([opening.a, opening.b])) for opening in room.openings]
        for hole in true.holes:
            line = self.moved(hole.line)
            at = [(o, band) for o, own in lines if (line & (band := own.buffer(0.2, cap_style="flat"))).length > 0.2]
            at = [(o, band) for o, band in at if o.kind == hole.kind and "interior" not in o.extra]
            if (line & shapely.union_all([band for _, band in at])).length < COVER * line.length:
                yield f"opening: {hole.kind} of {line.length:.2f} m from {hole.bottom:.2f} to {hole.top:.2f}"
            elif hole.sill is not None:
                depth, bottom = at[0][0].extra["sill_depth"], at[0][0].bottom
                if abs(depth - hole.sill) > 0.005 or abs(bottom - hole.bottom) > 0.003:
                    yield f"sill: {depth} at {bottom} for {hole.sill:.3f} at {hole.bottom:.3f}"
        real = self.moved(shapely.union_all([hole.line.buffer(0.25) for hole in true.holes]))
        for opening, line in lines:
            if "interior" not in opening.extra and (line & real).length < 0.5 * line.length:
                yield f"phantom opening: {opening.kind} of {line.length:.2f} m from {opening.bottom} to {opening.top}"
        if (plan_of(room) & self.moved(true.void)).area > 0.05:
            yield "floor over a void"
        if self.form == "attic":
            yield from self._headroom_faults(true, room)

    def _headroom_faults(self, true, room):
        """A wardrobe's height is free well under the roof, and nothing is free above it."""
        ceilings = [(Polygon(zone.polygon), zone.height) for zone in room.ceiling_zones or []]
        hanging = (piece for piece in (*room.objects, *(room.fittings or [])) if piece.top > 1.5)
        ceilings += [(Polygon(piece.outline or piece.corners()), piece.bottom) for piece in hanging]
        for y in np.arange(0.1, self.depth, 0.3):
            x = true.plan.centroid.x
            free = min([room.ceiling_height, *(z for plan, z in ceilings if plan.contains(self.moved(Point(x, y))))])
            if not min(self._headroom(x, y) - 0.5, 2.2) < free < self._headroom(x, y) + 0.01:
                yield f"headroom: {free:.2f} m under a roof at {self._headroom(x, y):.2f}"
                return
