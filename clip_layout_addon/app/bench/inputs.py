"""Generated inputs for the table of waits. A `scale` of 1 is the usual size, and 10 is ten times that."""

import math
from pathlib import Path
from random import Random

import ezdxf
import shapely
import trimesh

from ...domain.room import Opening, Room
from ...domain.roomfile import write_rooms

WALL, DOOR, WINDOW = 0.2, 0.9, 1.4  # metres
FLATS_IN_A_ROW, PLOT = 5, (12.0, 10.0)
MODELS = 4  # at the usual size
# The width, depth and height of the seat or top, and the height of the back.
FURNITURE = {
    "table": (1.4, 0.8, 0.75, 0.0),
    "chair": (0.45, 0.45, 0.45, 0.9),
    "bed": (1.6, 2.0, 0.45, 1.0),
    "sofa": (2.0, 0.9, 0.42, 0.8),
}


def write_room(path: Path, scale: int) -> None:
    """A living room of 20 m² at the usual size."""
    width, depth = 5 * math.sqrt(scale), 4 * math.sqrt(scale)
    windows = [Opening("window", (x, depth), (x + WINDOW, depth), 0.9, 2.2) for x in range(2, int(width) - 1, 3)]
    openings = [Opening("door", (0.3, 0), (0.3 + DOOR, 0), 0, 2.05), *windows]
    floor = [(0, 0), (width, 0), (width, depth), (0, depth)]
    write_rooms(path, [Room(id="living", room_type="living_room", floor=floor, openings=openings)])


def write_drawing(path: Path, scale: int) -> None:
    """So many flats of four rooms, no two of the same size."""
    drawing = ezdxf.new(units=ezdxf.units.M)
    for n in range(scale):
        _draw_flat(drawing.modelspace(), n % FLATS_IN_A_ROW * PLOT[0], n // FLATS_IN_A_ROW * PLOT[1], Random(n))
    drawing.saveas(path)


def _draw_flat(sheet: "ezdxf.layouts.Modelspace", left: float, near: float, rng: Random) -> None:
    """The hall and the bathroom lie before the living room and the bedroom."""
    middle, between = left + round(rng.uniform(5.0, 6.2), 2), near + round(rng.uniform(2.0, 2.4), 2)
    right, far = middle + round(rng.uniform(3.4, 4.2), 2), between + round(rng.uniform(4.2, 5.2), 2)
    parting = middle + 1.2
    rooms = {
        "Hall": shapely.box(left, near, parting, between),
        "Bathroom": shapely.box(parting + WALL, near, right, between),
        "Living Kitchen": shapely.box(left, between + WALL, middle - WALL, far),
        "Bedroom": shapely.box(middle, between + WALL, right, far),
    }
    # The hinge of each door, and the direction in degrees of its wall from there.
    doors = [
        ((left + 0.5, near), 0),
        ((left + 2.5, between + WALL), 0),
        ((middle + 0.15, between + WALL), 0),
        ((parting, near + 0.3), 90),
    ]
    gaps = []
    for (x, y), angle in doors:
        gaps.append(shapely.affinity.rotate(shapely.box(x, y - WALL, x + DOOR, y), angle, origin=(x, y)))
        sheet.add_arc((x, y), DOOR, angle, angle + 90, dxfattribs={"layer": "Doors"})
    for x in (left + 0.8, left + 2.8, middle + 1.0):
        gaps.append(shapely.box(x, far, x + WINDOW, far + WALL))
        for y in (far, far + WALL / 2, far + WALL):
            sheet.add_line((x, y), (x + WINDOW, y), dxfattribs={"layer": "Windows"})
    outside = shapely.box(left - WALL, near - WALL, right + WALL, far + WALL)
    walls = shapely.difference(outside, shapely.union_all([*rooms.values(), *gaps], grid_size=1e-3), grid_size=1e-3)
    for ring in shapely.get_rings(shapely.get_parts(walls)):
        sheet.add_lwpolyline(ring.coords[:-1], close=True, dxfattribs={"layer": "Walls"})
    for name, room in rooms.items():
        sheet.add_text(name, height=0.15, dxfattribs={"layer": "Names", "insert": room.centroid.coords[0]})


def write_models(folder: Path, scale: int) -> None:
    """Plain furniture as glTF, each of its own size and colour."""
    folder.mkdir()
    for n in range(MODELS * scale):
        rng, (name, size) = Random(n), list(FURNITURE.items())[n % len(FURNITURE)]
        width, depth, height, back = (length * rng.uniform(0.9, 1.1) for length in size)
        parts = [trimesh.creation.box(bounds=((0, 0.85 * height, 0), (width, height, depth)))]  # Y is up
        if back:
            parts.append(trimesh.creation.box(bounds=((0, height, 0), (width, back, 0.1 * depth))))
        for x in (0.04, width - 0.04):
            for z in (0.04, depth - 0.04):
                parts.append(trimesh.creation.cylinder(0.03, segment=((x, 0, z), (x, 0.85 * height, z))))
        model = sum(parts[1:], parts[0])
        paint = trimesh.visual.material.PBRMaterial(baseColorFactor=[*(rng.random() for _ in "rgb"), 1.0])
        model.visual = trimesh.visual.TextureVisuals(material=paint)
        model.export(folder / f"{name}-{n}.glb")


# By input: the name of its file, and what writes it.
WRITERS = {
    "room": ("room.jsonl", write_room),
    "drawing": ("flats.dxf", write_drawing),
    "models": ("models", write_models),
}
