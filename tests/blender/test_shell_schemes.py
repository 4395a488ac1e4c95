"""A shell follows its room's scheme, and every pattern is drawn."""

import math
from dataclasses import replace
from itertools import pairwise

import bpy
import numpy as np
import pytest
import shapely
from flats import found_rooms, likeness, plan
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from PIL import Image

from clip_layout_addon.blender.build.materials import new_material
from clip_layout_addon.blender.build.patterns import PAINTERS, draw
from clip_layout_addon.blender.build.shell import Shell
from clip_layout_addon.blender.properties import SLOT
from clip_layout_addon.domain.colours import to_srgb
from clip_layout_addon.domain.finish import DETAILS, Finish, Scheme
from clip_layout_addon.domain.materials import PATTERNS, PRINTS
from clip_layout_addon.domain.notices import take_notices
from clip_layout_addon.domain.room import Opening, Piece, Room, bounds
from clip_layout_addon.finishes.styles import MOTIFS_OF
from clip_layout_addon.library.private import art_copy

INKS = ("#22362a", "#4c7355", "#c9785f", "#d9d3bd")
BED = Piece("bed", (2.5, 2.93, 0.5), (1.6, 2.1, 1.0))
PICTURE = Piece("wall_art", (2.5, 3.9765, 1.6), (0.9, 0.035, 0.6))
CURTAIN = Piece("curtain", (2.5, 0.061, 1.3), (2.2, 0.11, 2.56), math.pi)
LAMP = Piece("ceiling_lamp", (2.0, 2.0, 2.4), (0.5, 0.5, 0.4))
OPENINGS = [Opening("door", (0, 1), (0, 1.9), 0, 2.05), Opening("window", (1.7, 0), (3.3, 0), 0.9, 2.2)]
BEDROOM = Room([(0, 0), (5, 0), (5, 4), (0, 4)], openings=OPENINGS, objects=[BED, PICTURE, CURTAIN, LAMP])
BOW = [(6 + 1.5 * math.sin(n * math.pi / 40), 1.5 - 1.5 * math.cos(n * math.pi / 40)) for n in range(41)]
ODD = Room([(0, 0), *BOW, (4, 3), (4, 5), (1, 5), (0, 3.5)], holes=[[(2.5, 2.3), (2.9, 2.3), (2.9, 2.7), (2.5, 2.7)]])
NORTH, SOUTH, EAST, WEST = (0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0)
RELEASED = {  # a weighted mean of each
    "hills": 0.40293, "landscape": 0.38263, "shapes": 0.40974, "skyline": 0.36165, "fields": 0.32961,
    "rainbow": 0.41664, "diamonds": 0.40994, "medallion": 0.37688, "arcs": 0.40449, "worn": 0.38569,
    "lines": 0.39834, "dots": 0.41654,
}  # fmt: skip


class Built:
    def __init__(self, room, *details, **finishes):
        bpy.ops.wm.read_homefile(use_empty=True)
        self.shell = shell = Shell(replace(room, scheme=Scheme(finishes, details=details)))
        collection = bpy.context.scene.collection
        self.floor, self.ceiling = shell.add_floor(collection).data, shell.add_ceiling(collection).data
        self.walls = shell.add_walls(collection)[-1].data

    def seen(self, start, direction):
        """The material that a ray meets, and how far away."""
        mesh = self.walls
        tree = BVHTree.FromPolygons([v.co for v in mesh.vertices], [face.vertices for face in mesh.polygons])
        _, _, face, far = tree.ray_cast(Vector(start), Vector(direction))
        return None if face is None else (mesh.materials[mesh.polygons[face].material_index].name, round(far, 3))

    def beams(self):
        mesh = self.ceiling
        undersides = (face for face in mesh.polygons if face.material_index == 1 and face.normal.z < -0.9)
        return shapely.union_all([shapely.Polygon([mesh.vertices[n].co.xy for n in f.vertices]) for f in undersides])


def test_a_room_without_a_scheme_keeps_its_draw():
    drawn = [Shell(BEDROOM, seed).decoration for seed in range(3)]
    found = [(*(d.finishes[name].colour for name in ("Wall", "Tint", "Floor")), d.details) for d in drawn]
    assert found == [
        ("#ebe3d8", "#bcc3b3", "#cdb99c", ()),
        ("#ece9e3", "#b9c3c8", "#c2a582", ("feature wall",)),
        ("#e9e4da", "#c3bab0", "#997b5f", ("feature wall",)),
    ]


def test_a_scheme_fills_its_slots_and_the_seed_the_rest():
    brick, brass = Finish("brick", "#96543f"), Finish("brass", "#d6b06a")
    shell = Built(BEDROOM, "beams", "bare ceiling", wall=brick, metal=brass).shell
    drawn = Shell(BEDROOM).decoration.finishes
    assert shell.decoration.finishes == drawn | {"Wall": brick, "Ceiling": brick, "Handle": brass}
    assert {name: material.get(SLOT) for name, material in shell.materials.items()} == {
        "Floor": "floor", "Wall": "wall", "Ceiling": "wall", "Trim": "trim", "Beam": "wood", "Handle": "metal",
        "Section": None, "Glass": None, "Felt": None, "Fittings": None,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("objects", "details", "north", "east"),
    [
        ([BED], (), "Wall", "Wall"),
        ([BED], ("feature wall",), "Tint", "Wall"),
        ([], ("feature wall",), "Tint", "Wall"),
        ([Piece("wardrobe", (2.5, 3.68, 1), (2, 0.6, 2))], ("feature wall",), "Wall", "Tint"),
        ([BED], ("all walls",), "Tint", "Tint"),
    ],
)
def test_the_feature_is_behind_the_focal_piece_or_on_the_longest_blank_wall(objects, details, north, east):
    built = Built(replace(BEDROOM, objects=objects), *details)
    assert [built.seen((2, 2, 1.5), way) for way in (NORTH, EAST)] == [(north, 2), (east, 3)]


def test_grooves_are_sunk_into_the_wall():
    shiplap = Built(BEDROOM, "shiplap")
    assert [shiplap.seen((2, 2, z), NORTH) for z in (1.6, 1.697)] == [("Tint", 2), ("Felt", 2.011)]
    slats = Built(BEDROOM, "slats")
    behind, beside = ({slats.seen((x + n / 100, 2, 1.5), NORTH) for n in range(20)} for x in (2.4031, 4.2))
    assert (behind, beside) == ({("Tint", 2), ("Felt", 2.021)}, {("Wall", 2)})


def test_a_picture_gets_a_panel_of_its_own_and_the_cornice_stops_at_a_curtain():
    built = Built(BEDROOM, "mouldings")
    stiles = [n / 100 for n in range(150, 350) if built.seen((n / 100 + 0.005, 2, 1.6), NORTH) == ("Trim", 1.989)]
    assert [x for x in stiles if 1.85 < x < 3.15] == [1.92, 1.93, 3.06, 3.07]
    assert [built.seen((x, 2, 2.57), SOUTH) for x in (0.7, 2.5)] == [("Trim", 1.945), ("Wall", 2)]


@pytest.mark.parametrize("details", [("mouldings", "wainscot", "beams"), ("shiplap", "all walls", "slats"), DETAILS])
def test_details_leave_openings_and_pieces_free(details):
    built = Built(BEDROOM, *details)
    assert not any(built.seen((2, y, z), WEST) for y in (1.02, 1.45, 1.88) for z in (0.05, 0.28, 0.86, 0.97, 2.0))
    assert not any(built.seen((x, 2, z), SOUTH) for x in (1.72, 2.5, 3.28) for z in (0.92, 0.97, 2.18))
    for mesh in (built.walls, built.ceiling):
        corners = [np.array([mesh.vertices[n].co for n in face.vertices]) for face in mesh.polygons]
        low, high = (np.array([end(points, axis=0) for points in corners]) for end in (np.min, np.max))
        for piece in BEDROOM.objects:
            bottom = max(piece.bottom, 0.17) if piece is CURTAIN else piece.bottom  # its hem brushes the skirting
            left, near, right, far = bounds(piece.corners())
            within = (high - 1e-4 > (left, near, bottom)) & (low + 1e-4 < (right, far, piece.top))
            assert not within.all(axis=1).any(), piece.kind


def test_beams_span_the_short_way_inside_the_outline():
    beams = Built(BEDROOM, "beams").beams()
    assert sorted(round(beam.bounds[3] - beam.bounds[1], 2) for beam in beams.geoms) == [3.86, 4, 4]
    built = Built(ODD, "beams")
    assert plan(ODD).buffer(0.003).contains(built.beams())
    assert built.beams().area == pytest.approx(plan(ODD).area * 0.13 / 0.95, rel=0.12)
    assert [what for obj, what in built.shell.built if obj.data == built.ceiling] == ["ceiling"]


@pytest.mark.parametrize("room", [BEDROOM, ODD])
def test_uvs_are_in_metres(room):
    built = Built(room, "mouldings", "slats", "beams", floor=Finish("parquet", "#b08f6d"))
    for obj, _ in built.shell.built:
        mesh, uvs = obj.data, obj.data.uv_layers[0].uv
        assert not mesh.validate()
        for face in mesh.polygons:
            loops = [(mesh.vertices[mesh.loops[n].vertex_index].co, uvs[n].vector) for n in face.loop_indices]
            sides = [((a - b).length, (u - v).length) for (a, u), (b, v) in pairwise(loops)]
            slanted = obj.data == built.ceiling or room is ODD  # the sides of a trapezium are not parallel
            assert all(uv == pytest.approx(true, abs=0.005 if slanted else 1e-4) for true, uv in sides)


def test_wallpaper_runs_on_round_the_corners():
    walls = Built(ODD).walls
    at_corners = {}
    for face in walls.polygons[:][4::6]:  # the faces towards the room
        for n in face.loop_indices if walls.materials[face.material_index].name == "Wall" else ():
            corner, (u, v) = walls.vertices[walls.loops[n].vertex_index].co, walls.uv_layers[0].uv[n].vector
            at_corners.setdefault(corner.xy.to_tuple(3), []).append(u)
            assert v == pytest.approx(corner.z)
    assert sum(np.ptp(us) > 1e-3 for us in at_corners.values()) == 2  # one seam in each ring


@pytest.mark.usefixtures("empty_file")
@pytest.mark.parametrize("details", [("mouldings", "wainscot", "beams"), ("slats", "beams"), DETAILS])
def test_a_shell_with_details_is_read_back_as_its_room(details):
    beams = Built(replace(BEDROOM, objects=[]), *details).beams()
    (room,) = found_rooms()
    assert likeness(plan(room), plan(BEDROOM)) > 0.99 and room.ceiling_height == pytest.approx(2.6, abs=0.01)
    assert sorted(opening.kind for opening in room.openings) == ["door", "window"]
    again = Built(room, *details)
    assert again.beams().area == pytest.approx(beams.area, rel=0.02)
    middle = Vector((1.5, 2, 2.57)) - again.shell.origin
    assert (again.seen(middle, NORTH)[0] == "Trim") == ("mouldings" in details)


def test_the_tables_name_every_painter():
    assert set(PAINTERS) == set(PATTERNS)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_shows_with_any_number_of_inks(pattern):
    for inks, aspect in ((INKS, 0.3), (INKS[:2], 4.0), (INKS[:1], 1.0), (None, 1.5)):
        drawn = draw(Finish("wool", "#d8c8ab", pattern, inks), aspect, variant=round(10 * aspect))
        assert drawn.shape == ((256, 256, 3) if pattern in PRINTS else (384, 384, 3))
        assert drawn.min() >= 0 and drawn.max() < 1.1 and drawn.std(axis=(0, 1)).max() > 0.02


@pytest.mark.parametrize("pattern", PRINTS)
def test_a_print_has_no_seam(pattern):
    drawn = draw(Finish("cotton", "#f1ebdf", pattern, INKS), 1.0, 0)
    for axis in (0, 1):
        steps = np.abs(drawn - np.roll(drawn, 1, axis)).mean(axis=(1 - axis, 2))
        assert steps[0] <= 1.05 * steps[1:].max()


def test_stripes_are_four_of_the_first_ink():
    drawn = draw(Finish("cotton", "#f1ede4", "stripes", ("#b72f2c",)), 1.0, 0)
    assert np.allclose(drawn, np.where(np.arange(256)[None, :, None] // 32 % 2, to_srgb("#b72f2c"), to_srgb("#f1ede4")))


def test_the_pictures_of_released_assets_keep_their_look():
    weights = np.linspace(0, 1, 384 * 384 * 3).reshape(384, 384, 3)
    means = {name: (draw(Finish("wool", "#f1ebdf", name, INKS), 1.4, 2) * weights).mean() for name in RELEASED}
    assert means == pytest.approx(RELEASED, abs=2e-5)


@pytest.mark.parametrize("motif", sorted({motif for motifs in MOTIFS_OF.values() for motif in motifs}))
def test_the_variants_of_a_motif_differ(motif):
    first, second = (draw(Finish("paint", "#f1ebdf", motif, INKS, n), 0.75, 0, 128) for n in (240, 481))
    assert (np.abs(first - second).max(axis=2) > 0.1).mean() > 0.07


def test_an_image_is_packed_and_cropped_and_a_missing_one_leaves_the_motif():
    art_copy("0" * 16).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (200, 100)).save(art_copy("0" * 16))
    own, missing = (new_material("Art", Finish("paint", "#ffffff", "map", images=(n * 16,)), 0.5) for n in "01")
    texture = own.node_tree.nodes.active
    mapping = texture.inputs["Vector"].links[0].from_node
    assert [mapping.inputs[name].default_value[:2] for name in ("Scale", "Location")] == [(0.25, 1), (0.375, 0)]
    assert texture.image.packed_file and texture.image.filepath_raw == f"//textures/art-{'0' * 16}.jpg"
    assert missing.node_tree.nodes.active.image.name.startswith("map")
    assert "own images are not on this computer" in take_notices()[-1]
    art_copy("0" * 16).unlink()
    again = new_material("Art", Finish("paint", "#ffffff", "map", images=("0" * 16,)), 0.5)
    assert again.node_tree.nodes.active.image == texture.image and not take_notices(), "the open file has it"


def test_a_sill_is_level_and_free_over_the_windows_width():
    built = Built(BEDROOM, "mouldings")
    points = np.concatenate([[v.co for v in obj.data.vertices] for obj, _ in built.shell.built])
    assert not ((points > (1.701, -0.16, 0.9001)) & (points < (3.299, 0, 2.19))).all(axis=1).any()
    (built.walls,) = (obj.data for obj, what in built.shell.built if what == OPENINGS[1])
    assert {built.seen((x, y, 1), (0, 0, -1)) for x in (1.702, 2.5, 3.298) for y in (0, -0.16)} == {("Trim", 0.1)}


def test_a_radiator_is_under_the_window_and_a_switch_by_the_door():
    built = Built(BEDROOM)
    assert {built.seen((2.3 + n / 100, 2, 0.5), SOUTH) for n in range(10)} == {("Fittings", 2.006), ("Wall", 2.088)}
    assert [built.seen((2, y, 1.15), WEST)[0] for y in (0.915, 1.985)] == ["Fittings", "Wall"]
    mirror = Piece("mirror", (0.02, 0.7, 1.3), (0.5, 0.03, 0.8), math.pi / 2)
    built = Built(replace(BEDROOM, objects=[mirror]))
    assert [built.seen((2, y, 1.15), WEST)[0] for y in (0.915, 1.985)] == ["Wall", "Fittings"]


@pytest.mark.parametrize(("gap", "proud"), [(0.003, 0.0035), (0.035, 0.013)])
def test_a_window_frame_lies_flush_where_a_cupboard_is_fitted_against_it(gap, proud):
    cupboard = Piece("wardrobe", (3.83, 0.3 + gap, 1.0), (1.0, 0.6, 2.0), math.pi)
    built = Built(replace(BEDROOM, objects=[cupboard]))
    (frame,) = (obj for obj, what in built.shell.built if what is OPENINGS[1])
    assert max(vertex.co.y for vertex in frame.data.vertices) == pytest.approx(proud, abs=1e-4)
