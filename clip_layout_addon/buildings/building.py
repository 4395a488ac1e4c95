"""The rooms of one surveyed scene. Each is worked out when it is first asked for."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString, Polygon

from ..domain.room import CeilingZone, Opening, Piece, Point, Room
from ..domain.schema import MAX_OPENINGS
from ..domain.sills import DEEPEST_SILL, is_on_a_sill
from .cavities import is_narrow, only_passed_through
from .ceilings import ceiling_height, low_zones
from .dents import cut_openings
from .dwellings import dwellings, links_of
from .kitchens import with_insets
from .naming import Sight, identify, in_context, second_looks
from .openings import VOID, holes, with_named
from .parts import Lids, find_blocks, find_stairs, find_volumes, prisms
from .plans import grown, polygons, shadow, sides, without_holes
from .purposes import guess_types
from .sills import with_sill
from .soup import Soup, placed
from .spaces import Space, find_spaces
from .swings import with_swing
from .things import FITTING, SKIRTING_TOP, Thing, find_things, landings
from .walls import HEADROOM

STANDS_CLEAR = 0.015  # furniture is placed at least this far from a wall, so thinner skirting is no matter


class Building:
    def __init__(self, soup: Soup) -> None:
        self.soup = soup
        volumes = find_volumes(soup, plans := prisms(soup))
        blocks = np.isin(np.arange(len(volumes)), find_blocks(soup, plans))
        soup.role = np.where(volumes, "space", np.where(blocks, "obstacle", soup.role))
        soup.solid &= ~volumes
        cutters = cut_openings(soup)
        soup.role[list(cutters)] = list(cutters.values())
        self.stairs = find_stairs(soup)
        self.lids = Lids(soup, self.stairs)
        self._to_metres = soup.unit * np.linalg.inv(soup.from_world)
        self._heights: dict[Space, float] = {}
        self._holes: dict[Space, list[Opening]] = {}
        self._openings: dict[Space, list[Opening]] = {}
        self._identified: dict[tuple[Thing, Sight | None], Piece] = {}
        self._things: dict[Space, list[Thing]] = {}

    @cached_property
    def spaces(self) -> list[Space]:
        """By storey, the largest first. A shaft or a loft that nothing leads into is no room."""
        found = sorted(self._found, key=lambda space: (round(space.level / 1.5), -round(space.plan.area, 2)))
        return [space for space in found if not self._is_doubtful(space) or self.openings(space)] or found

    @cached_property
    def _found(self) -> list[Space]:
        found = find_spaces(self.soup, self.lids, self.stairs)
        cavities = [space for space in found if is_narrow(space) and only_passed_through(self._cut_into(space, found))]
        return [space for space in found if space not in cavities] or found

    def _cut_into(self, space: Space, others: list[Space]) -> list[Opening]:
        height = self.height(space)
        found = holes(
            space, height, [other for other in others if other is not space and other.level == space.level], []
        )
        return with_named(space, height, [hole for hole in found if hole.kind != VOID], [])

    def _is_doubtful(self, space: Space) -> bool:
        below = (other.plan for other in self._found if other.level < space.level - 1)
        return space.enclosed and not space.declared and (space.plan.area < 4 or any(map(space.plan.intersects, below)))

    def at(self, spaces: Sequence[Space], point: Sequence[float]) -> Space | None:
        """The one that holds a point in the scene's own units."""
        points = placed(np.array([point]), self.soup.from_world)
        return max((s for s in spaces if self._holds(s, points)[0]), key=lambda space: space.level, default=None)

    def housed(self, spaces: Sequence[Space], points: Sequence[Sequence[float]]) -> list[bool]:
        """Whether any of them holds each point."""
        spots, found = placed(np.reshape(points, (-1, 3)), self.soup.from_world), np.zeros(len(points), bool)
        for sills in (False, True):  # few are left for the sills, which need a room's openings
            for space in dict.fromkeys(spaces):
                found[~found] = self._holds(space, spots[~found], sills)
        return found.tolist()

    def _holds(self, space: Space, points: np.ndarray, sills: bool = True) -> np.ndarray:
        """Over its floor, or its `sills`."""
        points, (low, high) = points - (0, 0, space.level), np.reshape(space.plan.bounds, (2, 2))
        near = ((points > (*low - DEEPEST_SILL, -0.3)) & (points < (*high + DEEPEST_SILL, math.inf))).all(axis=1)
        if near.any():
            near &= points[:, 2] < self.height(space)
        held = near.copy()
        held[near] = shapely.contains_xy(space.plan, points[near, :2])
        for n in np.flatnonzero(near & ~held) if sills else ():
            held[n] = is_on_a_sill(self.openings(space), points[n])
        return held

    def height(self, space: Space) -> float:
        if space not in self._heights:
            self._heights[space] = ceiling_height(space)
        return self._heights[space]

    def things(self, space: Space) -> list[Thing]:
        if space not in self._things:
            self._things[space] = find_things(space, self.height(space), self.stairs, self.openings(space))
        return self._things[space]

    def _neighbours(self, space: Space) -> list[Space]:
        return [
            s
            for s in self._found
            if s is not space and abs(s.level - space.level) < 0.7 and s.plan.distance(space.plan) < 0.7
        ]

    def _holes_of(self, space: Space) -> list[Opening]:
        if space not in self._holes:
            below = [s for s in self._found if 1 < space.level - s.level < 4 and s.plan.distance(space.plan) < 0.7]
            self._holes[space] = holes(space, self.height(space), self._neighbours(space), below)
        return self._holes[space]

    def openings(self, space: Space) -> list[Opening]:
        if space not in self._openings:
            nearby = [hole for other in self._neighbours(space) for hole in self._holes_of(other)]
            openings = with_named(space, self.height(space), self._holes_of(space), nearby)
            self._openings[space] = [with_sill(space, with_swing(space, o, openings + nearby)) for o in openings]
        return self._openings[space]

    def types(self, spaces: Sequence[Space], sights: Mapping[Thing, Sight]) -> list[str]:
        return guess_types(spaces, [self._room(space, sights) for space in spaces])

    def dwellings(self, spaces: Sequence[Space]) -> list[int]:
        """A number for each, which the rooms of one home share. Rooms that no door joins count as one home."""
        links, _ = links_of(spaces, [self.openings(space) for space in spaces])
        homes, _ = dwellings(links, np.array([space.plan.area for space in spaces]))
        numbers = {n: 1 + number for number, home in enumerate(homes) if len(home) > 1 for n in home}
        return [numbers.get(n, 0) for n in range(len(spaces))]

    def in_world(self, point: Sequence[float]) -> list[float]:
        return (placed(np.array(point), self._to_metres) / self.soup.unit).tolist()

    def room(self, space: Space, sights: Mapping[Thing, Sight]) -> Room:
        """In the scene's axes and in metres, with its floor at height 0."""
        room, units = self._room(space, sights), 1 / self.soup.unit
        turn = math.atan2(self._to_metres[1, 0], self._to_metres[0, 0])

        def point(at: Sequence[float]) -> Point:
            x, y, _ = placed(np.array([at[0], at[1], 0]), self._to_metres)
            return round(float(x), 4), round(float(y), 4)

        def ring(points: Sequence[Point]) -> list[Point]:
            return [point(at) for at in points]

        def piece(p: Piece) -> Piece:
            width, depth, height, z, yaw = (
                round(float(value), 4) for value in (*p.size, p.center[2], math.remainder(p.yaw + turn, math.tau))
            )
            return replace(
                p,
                center=(*point(p.center), z),
                size=(width, depth, height),
                yaw=yaw,
                outline=p.outline and ring(p.outline),
            )

        return replace(
            room,
            floor=ring(room.floor),
            holes=[ring(hole) for hole in room.holes],
            openings=[
                replace(o, a=point(o.a), b=point(o.b), bottom=round(o.bottom, 3), top=round(o.top, 3))
                for o in room.openings
            ],
            objects=[piece(p) for p in room.objects],
            fittings=[piece(p) for p in room.fittings or []] or None,
            ceiling_zones=[
                CeilingZone(ring(zone.exterior.coords[:-1]), z) for zone, z in low_zones(space, room.ceiling_height)
            ]
            or None,
            keep_clear=[ring(area) for area in room.keep_clear or []] or None,
            to_world=[[units, 0, 0, 0], [0, units, 0, 0], [0, 0, units, space.level * units], [0, 0, 0, 1.0]],
        )

    def _room(self, space: Space, sights: Mapping[Thing, Sight]) -> Room:
        things, openings = self.things(space), self.openings(space)
        pieces = in_context(with_insets(self.pieces(space, sights), things, space))
        skirting = [t for t in things if t.label == FITTING and t.top < SKIRTING_TOP and not len(t.faces)]
        thickness = max((sides(thing.plan)[0] for thing in skirting if thing.plan.length > 3), default=0)
        plan = polygons(grown(space.plan, -thickness))[0] if STANDS_CLEAR < thickness < 0.06 else space.plan
        outline, *columns = (ring.coords[:-1] for ring in shapely.get_rings(plan))
        voids = [LineString([o.a, o.b]).buffer(0.3, cap_style="flat") & plan for o in openings if o.kind == VOID]
        clear = [
            part
            for area in (*voids, *landings(space, self.stairs), *self._kept_clear(space))
            for part in without_holes(area)
        ]
        return Room(
            outline,
            ceiling_height=self.height(space),
            holes=columns,
            openings=[opening for opening in openings if opening.kind != VOID][:MAX_OPENINGS],
            objects=[piece for piece in pieces if piece.extra.get("label") != FITTING],
            fittings=[piece for piece in pieces if piece.extra.get("label") == FITTING],
            keep_clear=[area.exterior.coords[:-1] for area in clear[:MAX_OPENINGS]],
        )

    def _kept_clear(self, space: Space) -> list[Polygon]:
        soup = self.soup
        parts = np.flatnonzero(
            soup.near(space.plan, 0, space.level - 0.3, space.level + HEADROOM) & (soup.role == "keep_clear")
        )
        return [shadow(soup.triangles[soup.faces(parts)]).simplify(0.003) & space.plan] if len(parts) else []

    def pieces(self, space: Space, sights: Mapping[Thing, Sight]) -> list[Piece]:
        """One for each of `things`, in the frame of the soup."""
        counts, pieces, things = Counter[str](), [], self.things(space)
        keys = [(thing, sights.get(thing)) for thing in things]
        self._identified |= {key: self._piece(space, *key) for key in keys if key not in self._identified}
        again = second_looks([self._identified[key] for key in keys], things, sights)
        for thing, key in zip(things, keys, strict=True):
            piece = self._piece(space, thing, again[thing]) if thing in again else self._identified[key]
            counts[name := str(piece.id)] += 1
            numbered = counts[name] > 1 or "objects" not in piece.extra
            pieces.append(replace(piece, id=f"{name} #{counts[name]}") if numbered else piece)
        return pieces

    def _piece(self, space: Space, thing: Thing, sight: Sight | None) -> Piece:
        """One that is made of whole objects has the name of the largest as its id, and lists them in `objects`."""
        soup = self.soup
        parts = np.unique(soup.part[thing.faces])
        parts = parts[np.argsort(-soup.extent[parts], kind="stable")]
        if not (names := list(dict.fromkeys(soup.names[parts].tolist()))):
            return replace(identify(thing, space, "", sight), id=space.floor)
        whole = np.isin(soup.names, names).sum() == len(parts)
        parents = soup.items[soup.item[parts[0]]]["parents"][:1] if whole and len(names) > 1 else []
        # A joined mesh's name says nothing of one thing in it.
        its_own = whole or soup.extent[soup.copy == soup.copy[parts[0]]].max() <= soup.extent[parts[0]]
        piece = identify(thing, space, [*parents, *names][0] if its_own else "", sight)
        return replace(piece, id=names[0], extra=piece.extra | ({"objects": names} if whole else {}))
