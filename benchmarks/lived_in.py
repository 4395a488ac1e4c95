"""Build the layouts of a room file, and count on their meshes what cuts, what floats, and the triangles.

Two objects cut if their faces cross when each is shrunk by 2 mm. Furniture that sinks into a rug's pile does not.
An object floats if it is over 5 mm from everything that could hold it: another object, the floor, the ceiling, a wall
or a sill.
"""

import argparse
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import mean

import bpy
import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from clip_layout_addon.blender.build.pieces import place
from clip_layout_addon.blender.build.stock import Stock
from clip_layout_addon.blender.meshes import transformed, vertices
from clip_layout_addon.domain.asset import is_a_thing
from clip_layout_addon.domain.kinds import mounted
from clip_layout_addon.domain.room import Piece, Room, distance_to
from clip_layout_addon.domain.roomfile import read_rooms
from clip_layout_addon.domain.sills import is_on_a_sill

CUT, FLOAT = 0.002, 0.005


class Body:
    def __init__(self, piece: Piece, obj: bpy.types.Object) -> None:
        self.piece, self.name = piece, piece.extra.get("label", piece.kind)
        self.points = transformed(vertices(obj.data), obj.matrix_basis)
        self.faces = np.zeros((len(obj.data.loop_triangles), 3), np.int32)
        obj.data.loop_triangles.foreach_get("vertices", self.faces.ravel())
        self.low, self.high = self.points.min(axis=0), self.points.max(axis=0)
        self._trees: dict[float, BVHTree] = {}

    def tree(self, shrunk: float = 0.0) -> BVHTree:
        if shrunk not in self._trees:
            middle, half = (self.low + self.high) / 2, (self.high - self.low) / 2
            points = middle + (self.points - middle) * (1 - shrunk / half.clip(2 * shrunk + 1e-9))
            self._trees[shrunk] = BVHTree.FromPolygons(points.tolist(), self.faces.tolist())
        return self._trees[shrunk]

    def is_near(self, other: "Body", within: float) -> bool:
        return bool((self.low < other.high + within).all() and (other.low < self.high + within).all())

    def touches(self, other: "Body") -> bool:
        near = ((self.points > other.low - FLOAT) & (self.points < other.high + FLOAT)).all(axis=1)
        points = self.points[near][np.argsort(self.points[near, 2])[:400]]
        is_close = any(other.tree().find_nearest(Vector(point), FLOAT)[0] for point in points)
        return is_close or bool(self.tree().overlap(other.tree()))


def _is_held(body: Body, others: list[Body], room: Room) -> bool:
    if body.low[2] < FLOAT or body.high[2] > room.ceiling_height - FLOAT:
        return True
    if is_on_a_sill(room.openings, body.piece.center) and any(
        abs(body.low[2] - o.bottom) < FLOAT for o in room.openings
    ):
        return True
    to_a_wall = min(distance_to(ring, corner) for ring in (room.floor, *room.holes) for corner in body.piece.corners())
    if to_a_wall < FLOAT + 1e-4 and not body.piece.on:
        return True
    return any(body.touches(o) or o.touches(body) for o in others if o is not body and body.is_near(o, FLOAT))


def faults_in(room: Room) -> tuple[list[tuple[Body, Body]], list[Body], int]:
    """The pairs that cut, what floats, and the room's triangles."""
    stock = Stock({})
    bodies = [Body(piece, place(piece, room, None, [], stock)) for piece in room.objects]
    pairs = (sorted(pair, key=lambda body: len(body.faces)) for pair in combinations(bodies, 2))
    cutting = [
        (a, b)
        for a, b in pairs
        if a.is_near(b, -CUT)
        and not any(p.piece.kind in mounted("under") and not is_a_thing(q.piece) for p, q in ((a, b), (b, a)))
        and a.tree(CUT).overlap(b.tree(CUT))
    ]
    floating = [body for body in bodies if not _is_held(body, bodies, room)]
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.data.orphans_purge(do_recursive=True)
    return cutting, floating, sum(len(body.faces) for body in bodies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", type=Path)
    parser.add_argument("--every", type=int, default=1, help="build only every so many")
    args = parser.parse_args()
    rooms = read_rooms(args.layouts)
    sorts = {piece.extra["label"] for room in rooms for piece in room.objects if is_a_thing(piece)}
    print(f"{mean(len(room.objects) for room in rooms):.1f} objects a room; {len(sorts)} sorts of things")
    built = rooms[:: args.every]
    cuts, floats, triangles = zip(*map(faults_in, built), strict=True)
    objects, cutting = sum(len(room.objects) for room in built), {body for own in cuts for pair in own for body in pair}
    print(f"Of {objects} objects in {len(built)} rooms, {len(cutting) / objects:.2%} cut another:")
    print(Counter(f"{a.name} and {b.name}" for own in cuts for a, b in own).most_common(30))
    print(f"{sum(map(len, floats))} float:", Counter(body.name for own in floats for body in own).most_common(30))
    print(f"Triangles: {mean(triangles):,.0f} a room, and {max(triangles):,} at most")


if __name__ == "__main__":
    main()
