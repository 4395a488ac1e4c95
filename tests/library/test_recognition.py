import numpy as np
import pytest
import shapely
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from recogniser_mockups import Mockup

from clip_layout_addon.library.corrections import parse_lengths
from clip_layout_addon.library.recognition import plan
from clip_layout_addon.library.recognition.axes import UPS, turn, upright
from clip_layout_addon.library.recognition.names import kinds_named
from clip_layout_addon.library.recognition.recogniser import load_recogniser
from clip_layout_addon.library.recognition.shape import Surface, askew
from clip_layout_addon.library.recognition.surfaces import shelves


def boxes(*bounds):
    return trimesh.util.concatenate([trimesh.creation.box(bounds=pair) for pair in bounds]).triangles


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("SM_BedsideTable_02", "nightstand"),
        ("lamp_standing", "floor_lamp"),
        ("coffeetable", "coffee_table"),
        ("Table with lamp", "dining_table"),
        ("Table tennis", ""),
        ("Desk chair", "chair"),
        ("BOOKSHELVES", "bookcase"),
        ("Étagère", "bookcase"),
        ("Benches", "stool"),
    ],
)
def test_names(name, kind):
    assert kind in kinds_named(name, []) and len(kinds_named(name, []) - {""}) <= 1


@pytest.mark.parametrize("typed", ["1.6,2,0.9", "1,6 2 0,9", "160x200x90cm", " 1600 × 2000 × 900 MM", "1,6; 2m; 0,9"])
def test_sizes_as_people_type_them(typed):
    assert parse_lengths(typed, 3) == pytest.approx([1.6, 2, 0.9])


def test_each_up_axis_is_turned_to_z():
    for up in UPS:
        axis = np.eye(3)["XYZ".index(up[-1])] * (-1 if "-" in up else 1)
        assert upright(up) @ axis == pytest.approx([0, 0, 1]) and np.linalg.det(upright(up)) == pytest.approx(1)


@given(st.integers(0, 10_000))
def test_an_outline_covers_its_model(seed):
    triangles = trimesh.util.concatenate([mesh for mesh, _ in Mockup(seed).parts]).triangles
    if ring := plan.outline(Surface.of(triangles), triangles.reshape(-1, 3)):
        polygon = shapely.Polygon(ring)
        assert polygon.is_valid and polygon.buffer(0.01).covers(shapely.multipoints(triangles.reshape(-1, 3)[:, :2]))


def test_an_l_keeps_its_nook_and_is_squared_by_its_faces():
    triangles = boxes([(0, 1.5, 0), (2.4, 2.4, 0.8)], [(0, 0, 0), (0.9, 1.5, 0.8)])
    surface = Surface.of(triangles)
    assert shapely.Polygon(plan.outline(surface, triangles.reshape(-1, 3))).area == pytest.approx(3.51, rel=0.06)
    assert askew(surface) == 0
    assert askew(Surface.of(boxes([(0, 0, 0), (2, 1, 1)])).turned(turn(2, 0.4))) == pytest.approx(-0.4, abs=0.01)


def test_shelves_have_headroom_and_an_open_side():
    boards = [[(0, 0, z), (1, 0.4, z + 0.02)] for z in (0, 0.5, 1.0)]
    walls = [[(0, 0, 0), (0.02, 0.4, 1)], [(0.98, 0, 0), (1, 0.4, 1)], [(0, 0.39, 0), (1, 0.4, 1)]]
    found = {round(shelf["height"], 2): shelf for shelf in shelves(boxes(*boards, *walls))}
    assert sorted(found) == [0.02, 0.52, 1.02] and found[1.02]["headroom"] is None
    assert found[0.52]["headroom"] == pytest.approx(0.48, abs=0.01) and found[0.52]["open_to"] == [0]


@pytest.mark.parametrize(("unit", "winding"), [(1, 1), (1000, -1)])
def test_a_surface_keeps_clear_of_a_thin_rail_and_a_hole(unit, winding):
    left, right = [(0, 0, 0.7), (0.3, 0.6, 0.73)], [(0.36, 0, 0.7), (1.4, 0.6, 0.73)]
    rail, leg = [(0.36, 0.5, 0.73), (1.4, 0.503, 0.737)], [(0, 0, 0), (0.05, 0.05, 0.7)]
    found = shelves(unit * boxes(left, right, rail, leg)[:, ::winding])
    top = max(found, key=lambda shelf: shapely.box(*shelf["box"]).area)
    assert top["height"] / unit == pytest.approx(0.73, abs=0.001) and top["headroom"] is None
    assert np.divide(top["box"], unit) == pytest.approx([0.37, 0.01, 1.39, 0.49], abs=0.015)
    assert shapely.box(0.36, 0, 1.4, 0.5).contains(shapely.box(*np.divide(top["box"], unit)))


def test_the_bundled_recogniser_matches_its_table():
    assert load_recogniser().kinds.captions.norm(dim=1) == pytest.approx(1, abs=0.01)
