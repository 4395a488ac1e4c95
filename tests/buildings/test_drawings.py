import json
import math
import sys

import ezdxf
import pytest
import shapely
from drawn import AREAS, LAYERS, ONE_LAYER, draw_flat, flat_file
from ezdxf.math import Matrix44
from helpers import ROOT, SHARED
from shapely import Polygon

from clip_layout_addon import ClipLayoutError, read_rooms
from clip_layout_addon.app.cli import main
from clip_layout_addon.buildings.drawings.layers import role_named
from clip_layout_addon.buildings.drawings.reading import read_drawing

FRENCH = {"walls": "Murs", "doors": "Portes", "windows": "Fenêtres", "names": "Textes", "furniture": "Mobilier"}
NUMBERED = {role: f"Layer{n}" for n, role in enumerate(LAYERS)}
WAYS = {
    "lines and mirrored, nested blocks": {},
    "hatched walls and bulges, in millimetres": {"walls": "hatch", "doors": "bulges", "unit": 0.001, "stated": 4},
    "walls without jambs": {"walls": "open ends"},
    "only the rooms' outlines": {"walls": "outlines", "layers": LAYERS | {"walls": "A-AREA"}},
    "inches, stated as metres": {"unit": 0.0254},
    "feet, unstated": {"unit": 0.3048, "stated": 0},
    "turned, mirrored and in map coordinates": {
        "matrix": Matrix44.scale(-1, 1, 1) @ Matrix44.z_rotate(0.5) @ Matrix44.translate(2.6e6, 1.2e6, 400)
    },
    "R12 in a code page": {"version": "R12", "encoding": "cp1251", "names": ("Гостиная", "Спальня", "Ванная")},
    "binary, in French": {"fmt": "bin", "layers": FRENCH, "names": ("Séjour", "Chambre", "Salle de bains")},
    "in paper space, with attributes": {"paper": True, "stamps": True},
    "formatted texts": {"names": (r"{\fArial|b1;Wohnen}\P30,0 m\S2^;", r"\A1;\LSchlafen\l", r"{\C1;Bad}\P9.2 m²")},
    "numbered layers": {"layers": NUMBERED},
    "all on layer 0, in centimetres": {"layers": ONE_LAYER, "unit": 0.01, "stated": 0},
    "all on layer 0, with bulges": {"layers": ONE_LAYER, "doors": "bulges"},
}


def areas(rooms):
    return {room.room_type: Polygon(room.floor).area for room in rooms}


def openings(room):
    widths = ((o.kind, round(math.dist(o.a, o.b), 1), o.extra.get("swing")) for o in room.openings)
    return sorted(widths, key=lambda each: each[:2])


@pytest.mark.parametrize("way", WAYS)
def test_one_flat_however_it_is_drawn(tmp_path, way):
    rooms = read_drawing(flat_file(tmp_path / "flat.dxf", **WAYS[way])).rooms
    assert len(rooms) == 3 and areas(rooms) == pytest.approx(AREAS, rel=0.01)
    assert [openings(room) for room in rooms] == [
        [("door", 0.8, "out"), ("door", 0.9, "out"), ("door", 1.0, "in"), ("window", 2.0, None)],
        [("door", 0.9, "in"), ("window", 1.5, None)],
        [("door", 0.8, "in")],
    ]
    assert max(abs(value) for room in rooms for corner in room.floor for value in corner) < 20


def test_names_hinges_and_notes(tmp_path):
    drawing = read_drawing(flat_file(tmp_path / "flat.dxf", unit=0.01, stated=4, names=("Küche 30,0 m²", "Büro")))
    assert [(room.id, room.room_type) for room in drawing.rooms[:2]] == [("Küche", "kitchen"), ("Büro", "library")]
    door = next(opening for opening in drawing.rooms[1].openings if opening.kind == "door")
    assert getattr(door, door.extra["hinge"]) == pytest.approx((5.12, 0.4), abs=0.01)
    assert drawing.notes == ["The file states millimetres. It was read in centimetres, by the widths of its doors"]


def test_bare_doorways_and_single_lines_part_rooms(tmp_path):
    rooms = read_drawing(flat_file(tmp_path / "bare.dxf", doors="none")).rooms
    assert areas(rooms) == pytest.approx(AREAS, rel=0.01)
    assert [opening.extra for opening in rooms[2].openings] == [{"open": True}]
    rooms = read_drawing(flat_file(tmp_path / "axes.dxf", walls="axes")).rooms
    assert areas(rooms) == pytest.approx(AREAS, rel=0.05) and openings(rooms[2]) == [("door", 0.8, "in")]


def test_storeys_side_by_side_in_a_frame(tmp_path):
    document = ezdxf.new()
    draw_flat(document.blocks.new("Storey"))
    for x in (0, 15):
        document.modelspace().add_blockref("Storey", (x, 0))
    document.modelspace().add_lwpolyline([(-5, -5), (30, -5), (30, 12), (-5, 12)], close=True)
    document.saveas(path := tmp_path / "two.dxf")
    assert [room.id for room in read_drawing(path).rooms] == [
        f"{name} {n}" for name in ("Living", "Bedroom", "Bath") for n in (1, 2)
    ]


def test_drawn_fixtures_tell_the_type(tmp_path):
    document = ezdxf.readfile(path := flat_file(tmp_path / "flat.dxf", names=("Living",)))
    for layer, x, y, width in (("Kitchen", 2.2, 5.4, 2.4), ("P-SANR-FIXT", 7, 0.2, 1.7)):
        corners = [(x, y), (x + width, y), (x + width, y + 0.6), (x, y + 0.6)]
        document.modelspace().add_lwpolyline(corners, close=True, dxfattribs={"layer": layer})
    document.save()
    assert [room.room_type for room in read_drawing(path).rooms[:2]] == ["living_kitchen", "bathroom"]


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("A-WALL-DIMS", "ignore"), ("E41_AUSSENWAENDE", "walls"), ("Innentüren", "doors"), ("Struktur", "mixed"),
        ("site|Muros", "walls"), ("Ściany", "walls"), ("Outdoor", "mixed"), ("Raumstempel", "names"),
        ("Küchenelemente_ Sanitärobjekte", "fixtures"), ("Окна", "windows"), ("ExteriorWalls", "walls"),
    ],
)  # fmt: skip
def test_layers_by_their_names(name, role):
    assert role_named(name) == role


def test_the_command_and_its_corrections(tmp_path, capsys):
    path, out = flat_file(tmp_path / "flat.DXF", layers=LAYERS | {"walls": "Grid"}), tmp_path / "rooms.jsonl"
    command = ["rooms", str(path), "--out", str(out)]
    assert main(command) == 1 and "--layer NAME=walls" in capsys.readouterr().err and not out.exists()
    assert main([*command, "--layer", "Grd=walls"]) == 1 and "has no layer 'Grd'" in capsys.readouterr().err
    assert main([*command, "--layer", "grid=walls", "--ceiling", "3"]) == 0
    assert areas(read_rooms(out)) == pytest.approx(AREAS, rel=0.01)
    assert json.loads(out.read_text().splitlines()[0])["ceiling_height"] == 3


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.dwg", b"AC1032", "Save it as DXF"),
        ("a.dxf", b"AC1032", "is a DWG file"),
        ("a.pdf", b"%PDF-1.7", "Inkscape"),
        ("a.dxf", b"", "no DXF file|no lines"),
        ("a.dxf", b"\x89PNG\r\n" * 50, "no DXF file"),
    ],
)
def test_other_files_get_advice(tmp_path, name, content, said):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(ClipLayoutError, match=said):
        read_drawing(path)


def test_limits(tmp_path):
    document = ezdxf.new()
    document.blocks.new("B0").add_line((0, 0), (1, 0))
    for n in range(1, 9):
        block = document.blocks.new(f"B{n}")
        for x in range(10):
            block.add_blockref(f"B{n - 1}", (x, 0))
    document.modelspace().add_blockref("B8", (0, 0))
    document.saveas(path := tmp_path / "blocks.dxf")
    with pytest.raises(ClipLayoutError, match="over 500,000 lines"):
        read_drawing(path)
    document = ezdxf.new()
    for n in range(200):
        document.modelspace().add_line((n, -1), (n, 200))
        document.modelspace().add_line((-1, n), (200, n))
    document.saveas(path)
    with pytest.raises(ClipLayoutError, match="over 30,000 crossings"):
        read_drawing(path)
    with path.open("wb") as file:
        file.truncate(51 * 10**6)
    with pytest.raises(ClipLayoutError, match="over 50 MB"):
        read_drawing(path)


@pytest.mark.skipif(not (SHARED / "plans").is_dir(), reason="needs the shared drawings")
@pytest.mark.parametrize("name", ["block-of-flats-metres", "two-flats-centimetres"])
@pytest.mark.parametrize(("variant", "share"), [("as saved", 1.0), ("without room polygons", 0.9)])
def test_real_drawings(tmp_path, monkeypatch, name, variant, share):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])
    from benchmarks.drawings import score

    found, rooms, met, symbols, false, _ = score(name, variant, tmp_path)
    assert found >= share * rooms and met == symbols and not false


def test_the_inside_of_a_massive_wall_is_no_room(tmp_path):
    document, room = ezdxf.new(), shapely.box(0, 0, 6, 5).union(shapely.Point(3, 5).buffer(2))
    space = document.modelspace()
    wall = room.buffer(0.8, join_style="mitre").difference(room).difference(shapely.box(2, -1, 3.6, 0.1))
    space.add_lwpolyline(wall.exterior.coords, dxfattribs={"layer": "Walls"})
    for hinge, start in ((2, 0), (3.6, 90)):
        space.add_arc((hinge, 0), 0.8, start, start + 90, dxfattribs={"layer": "Doors"})
    document.saveas(path := tmp_path / "old.dxf")
    (found,) = read_drawing(path).rooms
    assert Polygon(found.floor).area == pytest.approx(room.area, rel=0.005)
    assert openings(found) == [("door", 1.6, "in")]


def test_a_space_that_is_too_long_for_a_room_is_reported(tmp_path):
    document = ezdxf.new(units=ezdxf.units.M)
    for near, length in ((0, 5), (5, 4), (10, 210)):
        ring = shapely.box(0, near, length, near + 4).exterior.coords
        document.modelspace().add_lwpolyline(ring, dxfattribs={"layer": "Rooms"})
    document.saveas(tmp_path / "long.dxf")
    drawing = read_drawing(tmp_path / "long.dxf", unit=1.0)
    assert len(drawing.rooms) == 2 and drawing.notes[0].endswith("are left out: 1")
