"""One small flat, modelled in the ways that people model them."""

import math
from itertools import pairwise

import bpy
import numpy as np
import shapely
from mathutils import Matrix
from scenes import add_box, select

from clip_layout_addon.blender.read.reading import read_rooms
from clip_layout_addon.process.client import finish

HEIGHT, THICK = 2.6, 0.16
# Between the middles of the walls.
ROOMS = {"living": (0, 0, 5.2, 6), "bedroom": (5.2, 2.4, 9, 6), "corridor": (5.2, 1, 9, 2.4), "bath": (9, 1, 11, 3.4)}
# From, to, and each opening's kind, start and width.
WALLS = [
    ((0, 0), (5.2, 0), [("door", 1, 0.9)]),
    ((0, 0), (0, 6), [("window", 2, 2)]),
    ((0, 6), (9, 6), [("window", 1.5, 1.8), ("window", 6.4, 1.3)]),
    ((5.2, 0), (5.2, 6), [("door", 1.25, 0.85)]),
    ((5.2, 1), (11, 1), []),
    ((5.2, 2.4), (9, 2.4), [("door", 0.4, 0.8)]),
    ((9, 1), (9, 6), [("door", 0.3, 0.8)]),
    ((9, 3.4), (11, 3.4), []),
    ((11, 1), (11, 3.4), [("window", 0.8, 0.7)]),
]
SPANS = {"door": (0, 2.05), "window": (0.9, 2.1)}
OPENINGS = {"living": (2, 2), "bedroom": (1, 1), "corridor": (3, 0), "bath": (1, 1)}  # doors, windows


def add_mesh(name, faces):
    mesh = bpy.data.meshes.new(name)
    corners = list(dict.fromkeys(corner for face in faces for corner in face))
    mesh.from_pydata(corners, [], [[corners.index(corner) for corner in face] for face in faces])
    bpy.context.scene.collection.objects.link(obj := bpy.data.objects.new(name, mesh))
    return obj


def level(left, near, right, far, z=0):
    return [(left, near, z), (right, near, z), (right, far, z), (left, far, z)]


def block(name, a, b, along, heights, thick=THICK, base=0):
    """A stretch of the wall from a to b. Without thickness it is one face."""
    way = np.subtract(b, a) / math.dist(a, b)
    ends = [tuple(a + way * at) for at in along]
    if not thick:
        (low, high), (p, q) = np.add(heights, base), ends
        return add_mesh(name, [[(*p, low), (*q, low), (*q, high), (*p, high)]])
    size = np.abs(way) * (along[1] - along[0]) + np.abs(way[::-1]) * thick
    return add_box(name, (*np.mean(ends, axis=0), base + np.mean(heights)), (*size, heights[1] - heights[0]))


def slab(base=0):
    return add_box("Cube", (5.5, 3, base - 0.1), (11.4, 6.4, 0.2))


def cut_walls(base=0):
    for a, b, openings in WALLS:
        wall = block("Cube", a, b, (-THICK / 2, math.dist(a, b) + THICK / 2), (0, HEIGHT), base=base)
        for kind, start, width in openings:
            low, high = SPANS[kind]
            cutter = block("Cube", a, b, (start, start + width), (low - 0.05 * (not low), high), 0.5, base)
            wall.modifiers.new("Hole", "BOOLEAN").object = cutter
            cutter.hide_set(True)


def pieced_walls(thick=THICK, lintels=True):
    for a, b, openings in WALLS:
        stops = [-thick / 2, *(at for _, start, width in openings for at in (start, start + width))]
        for n, along in enumerate(pairwise([*stops, math.dist(a, b) + thick / 2])):
            low, high = SPANS[kind := openings[n // 2][0]] if n % 2 else (HEIGHT, HEIGHT)
            for heights in [(0, low)] * (low > 0) + [(high, HEIGHT)] * (high < HEIGHT and (lintels or kind != "door")):
                block("Cube", a, b, along, heights, thick)


def with_leaves():
    """Closed doors and glazed windows without names, and a wardrobe and a bed."""
    for a, b, openings in WALLS:
        for kind, start, width in openings:
            block("Cube", a, b, (start, start + width), SPANS[kind], 0.04)
    add_box("Cube", (8.6, 4.2, 1.1), (0.6, 1.6, 2.2))
    add_box("Cube", (6.3, 4.9, 0.25), (2, 2, 0.5))


def scanned():
    """As RoomPlan gives it: whole walls, doors and windows laid into them, and the floor not at height 0."""
    for n, (a, b, openings) in enumerate(WALLS):
        block(f"Wall{n}", a, b, (0, math.dist(a, b)), (0, HEIGHT), base=-1.3)
        for kind, start, width in openings:
            block(f"{kind.title()}{n}", a, b, (start, start + width), SPANS[kind], 0.08, base=-1.3)
    add_mesh("Floor0", [level(*box, -1.3) for box in ROOMS.values()])


def join():
    bpy.context.view_layer.update()
    meshes = [obj for obj in bpy.context.view_layer.objects if obj.type == "MESH" and obj.visible_get()]
    select(*meshes)
    bpy.ops.object.convert(target="MESH")
    if len(meshes) > 1:
        bpy.ops.object.join()
    bpy.data.batch_remove([obj for obj in bpy.data.objects if obj != bpy.context.object])
    for block in (*bpy.data.objects, *bpy.data.meshes, *bpy.data.materials):
        block.name = "X"
    return bpy.context.object


def stair(left, near, rise, steps=14):
    """Along +Y, as one mesh."""
    faces = []
    for n in range(steps):
        y, low, high = near + 0.25 * n, rise * n / steps, rise * (n + 1) / steps
        faces += [level(left, y, left + 0.9, y + 0.25, high)]
        faces += [[(left, y, low), (left + 0.9, y, low), (left + 0.9, y, high), (left, y, high)]]
    return add_mesh("Cube", faces)


STYLES = {
    "boolean": lambda: (slab(), cut_walls()),
    "blocks": lambda: (slab(), pieced_walls()),
    "planes": lambda: (add_mesh("Plane", [level(*box) for box in ROOMS.values()]), pieced_walls(thick=0)),
    "no lintels": lambda: (slab(), pieced_walls(lintels=False)),
    "no floor": cut_walls,
    "on the ground": lambda: (add_mesh("Plane", [level(-80, -80, 80, 80)]), cut_walls()),
    "joined": lambda: (slab(), cut_walls(), with_leaves(), slab(HEIGHT + 0.2), join()),
    "joined blocks": lambda: (slab(), pieced_walls(), with_leaves(), join()),
    "scanned": scanned,
}


def transform(matrix):
    bpy.context.view_layer.update()
    for obj in bpy.data.objects:
        if not obj.parent:
            obj.matrix_world = Matrix(matrix) @ obj.matrix_world


def found_rooms():
    return [found.room for found in finish(read_rooms(bpy.context, purpose=""))[0]]


def plan(room):
    return shapely.Polygon(room.floor, room.holes)


def likeness(a, b):
    return (a & b).area / (a | b).area


def opening_counts(room):
    return tuple(sum(opening.kind == kind for opening in room.openings) for kind in SPANS)
