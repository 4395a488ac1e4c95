"""One small flat as a DXF, drawn in the several ways that architects draw."""

import math
from itertools import pairwise

import ezdxf
import shapely
from ezdxf.math import Matrix44

# Inner faces, in metres. Partitions are 0.12 thick and outer walls 0.3.
ROOMS = {
    "Living": shapely.box(0, 0, 5, 6),
    "Bedroom": shapely.box(5.12, 0, 9, 3.5),
    "Bath": shapely.box(5.12, 3.62, 9, 6),
}
AREAS = {"living_room": 30.0, "bedroom": 13.58, "bathroom": 9.23}
# The hinge, the way to the other jamb in degrees, the width, the side that it swings to, and the wall behind it.
DOORS = [((5.12, 0.4), 90, 0.9, -1, 0.12), ((5.12, 5.4), -90, 0.8, 1, 0.12), ((1.0, 6.0), 0, 1.0, -1, 0.3)]
WINDOWS = [(1.0, 3.0), (6.0, 7.5)]  # along the wall at y = 0
LAYERS = {"walls": "A-WALL", "doors": "A-DOOR", "windows": "A-GLAZ", "names": "A-AREA-IDEN", "furniture": "A-FURN"}
ONE_LAYER = dict.fromkeys(LAYERS, "0")


def doorway(hinge, turn, width, side, depth):
    box = shapely.box(0, -side * (depth + 0.01), width, side * 0.01)
    return shapely.affinity.translate(shapely.affinity.rotate(box, turn, origin=(0, 0)), *hinge)


def masonry():
    solid = shapely.box(-0.3, -0.3, 9.3, 6.3).difference(shapely.union_all(list(ROOMS.values())))
    holes = [*(doorway(*door) for door in DOORS), *(shapely.box(a, -0.4, b, 0.1) for a, b in WINDOWS)]
    return solid.difference(shapely.union_all(holes))


def draw_flat(space, layers=LAYERS, walls="lines", doors="blocks", names=tuple(ROOMS), stamps=False, furnished=True):
    document = space.doc
    on = {role: {"layer": name} for role, name in layers.items()}
    rings = [ring.coords[:] for part in shapely.get_parts(masonry()) for ring in shapely.get_rings(part)]
    if walls == "hatch":
        hatch = space.add_hatch(dxfattribs=on["walls"])
        for ring in rings:
            hatch.paths.add_polyline_path(ring)
    elif walls == "axes":
        for a, b in ((0, 0), (9, 0)), ((9, 0), (9, 6)), ((9, 6), (0, 6)), ((0, 6), (0, 0)), ((5.06, 0), (5.06, 6)):
            space.add_line(a, b, on["walls"])
        space.add_line((5.06, 3.56), (9, 3.56), on["walls"])
    elif walls == "outlines":
        for plan in ROOMS.values():
            space.add_polyline2d(plan.exterior.coords[:-1], close=True, dxfattribs=on["walls"])
    else:
        for ring in rings:
            for a, b in pairwise(ring):
                if walls == "lines" or math.dist(a, b) > 0.31 or not _is_a_jamb(a, b):
                    space.add_line(a, b, on["walls"])
    if "T1" not in document.blocks:
        leaf = document.blocks.new("Leaf")
        leaf.add_line((0, 0), (0, 1))
        leaf.add_arc((0, 0), 1, 0, 90)
        document.blocks.new("T1").add_blockref("Leaf", (0, 0))
        document.blocks.new("Stamp").add_attdef("NAME", (0, 0))
        document.blocks.new("B1").add_polyline2d([(0, 0), (1.6, 0), (1.6, 2), (0, 2)], close=True)
    for hinge, turn, width, side, _ in DOORS:
        shut, wide = (complex(*hinge) + width * 1j ** ((turn + more) / 90) for more in (0, 90 * side))
        if doors == "blocks":
            scales = {"xscale": width, "yscale": width * side, "rotation": turn}
            space.add_blockref("T1", hinge, on["doors"] | scales)
        elif doors == "bulges":
            corners = [(*hinge, 0), (wide.real, wide.imag, -side * math.tan(math.pi / 8)), (shut.real, shut.imag, 0)]
            space.add_lwpolyline(corners, "xyb", dxfattribs=on["doors"])
    for a, b in WINDOWS:
        for y in (0, -0.12, -0.18, -0.3):
            space.add_line((a, y), (b, y), on["windows"])
    for name, plan in zip(names, ROOMS.values(), strict=False):
        at = plan.centroid.coords[0]
        if stamps:
            space.add_blockref("Stamp", at, on["names"]).add_attrib("NAME", name, at, {"height": 0.15})
        elif "\\" in name:
            space.add_mtext(name, on["names"] | {"insert": at, "char_height": 0.15})
        else:
            space.add_text(name, height=0.15, dxfattribs=on["names"] | {"insert": at})
    if furnished:
        space.add_blockref("B1", (7.0, 1.5), on["furniture"])
        space.add_polyline2d([(0, 2), (0.9, 2), (0.9, 4), (0, 4)], close=True, dxfattribs=on["furniture"])


def _is_a_jamb(a, b):
    return any(doorway(*door).buffer(0.01).contains(shapely.LineString([a, b])) for door in DOORS)


def flat_file(path, unit=1.0, stated=6, version="R2010", matrix=None, fmt="asc", paper=False, encoding=None, **how):
    document = ezdxf.new(version)
    document.header["$INSUNITS"] = stated
    if encoding:
        document.encoding = encoding
    space = document.paperspace() if paper else document.modelspace()
    draw_flat(space, **how)
    for entity in (entity for entity in space if entity.dxftype() != "VIEWPORT"):
        entity.transform((matrix or Matrix44()) @ Matrix44.scale(1 / unit))
    document.saveas(path, fmt=fmt)
    return path
