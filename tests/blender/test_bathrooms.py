"""The fixtures of bathrooms and halls, their finishes, the shell round them and the views of small rooms."""

from dataclasses import replace
from random import Random

import bpy
import numpy as np
import pytest
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from clip_layout_addon.blender.build.shell import Shell
from clip_layout_addon.blender.build.starter import assemble
from clip_layout_addon.blender.render import cutaway
from clip_layout_addon.domain.colours import distance
from clip_layout_addon.domain.finish import ROLES, Finish, Scheme
from clip_layout_addon.domain.materials import MATERIALS
from clip_layout_addon.domain.room import Opening, Piece, Room
from clip_layout_addon.finishes.dealing import dealt, sources
from clip_layout_addon.finishes.palettes import PALETTES, PLAIN
from clip_layout_addon.finishes.parts import granted
from clip_layout_addon.finishes.schemes import drawn, with_loose_wishes, with_wish
from clip_layout_addon.finishes.styles import STYLES
from clip_layout_addon.finishes.wishes import FinishWish
from clip_layout_addon.library.models.bathroom import SHAPES
from clip_layout_addon.library.starter import DESIGNS, FAMILIES

MODELS = [f"{kind}-{name}" for kind, shapes in SHAPES.items() for models in shapes.values() for name in models]
NORTH, EAST, WEST, UP, DOWN = (0, 1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)
GREEN = "#2f6b45"
DOOR = Opening("door", (0.1, 0), (0.8, 0), 0, 2.05)
TOILET = Piece("toilet", (0.45, 1.03, 0.4), (0.38, 0.64, 0.8))
WC = Room([(0, 0), (0.9, 0), (0.9, 1.35), (0, 1.35)], room_type="bathroom", openings=[DOOR], objects=[TOILET])
SHOWER = Piece("shower", (0.453, 1.947, 1.025), (0.9, 0.9, 2.05))
BATHROOM = replace(WC, floor=[(0, 0), (2.6, 0), (2.6, 2.4), (0, 2.4)], objects=[SHOWER])
KITCHEN = replace(BATHROOM, room_type="kitchen", objects=[Piece("counter", (1.3, 2.098, 0.45), (2.0, 0.6, 0.9))])


def design(model, family="nordic"):
    return DESIGNS[f"starter/{family}/{PLAIN}/{model}"]


def caster(mesh, names):
    """The name of the material that a ray meets, and where."""
    tree = BVHTree.FromPolygons([v.co for v in mesh.vertices], [face.vertices for face in mesh.polygons])

    def cast(start, direction):
        at, _, face, _ = tree.ray_cast(Vector(start), Vector(direction))
        return (None, None) if face is None else (names[mesh.polygons[face].material_index], at)

    return cast


def fixture(model, family="nordic", size=None):
    size = size or design(model).asset.size
    parts = assemble(design(model, family), size)
    return caster(parts.to_mesh(model, size), parts.roles)


def walls(room):
    bpy.ops.wm.read_homefile(use_empty=True)
    mesh = Shell(room).add_walls(bpy.context.scene.collection)[-1].data
    return caster(mesh, [material.name for material in mesh.materials])


@pytest.mark.parametrize("family", FAMILIES)
def test_every_model_builds_at_its_size(family):
    for model in MODELS:
        size = design(model).asset.size
        parts = assemble(design(model, family), size)
        assert np.ptp(parts.bounds(), axis=0) == pytest.approx(size, abs=0.011), model
        assert {role.split()[0] for role in parts.roles} <= ROLES.keys()
        assert (parts.bulb is not None) == model.startswith("wall_lamp")


@pytest.mark.parametrize("family", FAMILIES)
def test_bowls_are_hollow_and_vanities_have_a_top(family):
    for model, floor in (("basin-80", 0.87), ("basin-pedestal", 0.76), ("bathtub-170", 0.2), ("bathtub-free", 0.22)):
        role, at = fixture(model, family)((0.05, -0.04, 2), DOWN)
        assert role == "sanitary" and at.z < floor, model
    assert fixture("basin-80", family)((0.32, 0, 2), DOWN)[1].z == pytest.approx(0.85, abs=0.004)


def test_glass_is_on_the_sides_that_have_no_wall():
    for model, sides in (("left-90", [None, "glass"]), ("right-90", ["glass", None]), ("alcove", [None, None])):
        cast = fixture(f"shower-{model}", size=(1.1, 0.8, 2.05))
        assert [cast((0, -0.1, 1), way)[0] for way in (WEST, EAST)] == sides
        assert cast((0.3, -1, 0.6), NORTH)[0] == "glass"
    cast = fixture("shower-left-120")  # wide enough to walk into
    assert [cast((x, -1, 0.6), NORTH)[0] for x in (-0.3, 0.3)] == ["glass", None]
    cast = fixture("bathtub-left", size=(1.55, 0.72, 2.0))
    assert [cast((x, -1, 1.3), NORTH)[0] for x in (-0.3, 0.3)] == ["glass", None]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_light_of_a_sconce_gets_out(family):
    bulb = assemble(design("wall_lamp-sconce", family), design("wall_lamp-sconce").asset.size).bulb
    cast = fixture("wall_lamp-sconce", family)
    assert any(cast((0, -0.024, bulb), way)[0] is None for way in (UP, DOWN))


def test_a_bathroom_is_tiled_and_a_shower_to_the_ceiling():
    cast = walls(replace(BATHROOM, scheme=Scheme(details=("wainscot", "slats", "mouldings"))))
    assert [cast((2, 1, z), NORTH)[0] for z in (0.05, 0.86, 1.19, 1.3)] == ["Tiles", "Tiles", "Tiles", "Wall"]
    assert [cast((0.5, 2, 2.2), way)[0] for way in (NORTH, WEST, EAST)] == ["Tiles", "Tiles", "Wall"]
    assert "Tiles" not in Shell(replace(BATHROOM, room_type="bedroom")).decoration.finishes


@pytest.mark.parametrize("details", [("wainscot",), ("all walls",), ("all walls", "shiplap"), ("slats",)])
def test_the_wall_behind_kitchen_units_is_plain(details):
    paper = Finish("emulsion", "#efe6cc", "floral", ("#22362a",) * 4)
    cast = walls(replace(KITCHEN, scheme=Scheme({"feature": paper}, details=details)))
    assert {cast((1.3, 1, z), NORTH)[0] for z in (0.5, 1.2, 2)} == {"Wall"}


@pytest.mark.parametrize("style", STYLES)
def test_a_bathroom_has_the_tiles_and_wet_floor_of_its_style(style):
    scheme = drawn(style, Random(0))
    finishes = Shell(replace(BATHROOM, scheme=scheme)).decoration.finishes
    assert (finishes["Tiles"], finishes["Floor"]) == (scheme.finishes["tiles"], scheme.finishes["wet_floor"])
    assert MATERIALS[finishes["Floor"].material].sort in ("stone", "masonry", "paint")


def test_a_floor_that_is_asked_for_is_laid_in_a_bathroom_too():
    scheme = with_wish(drawn("modern", Random(0)), "floor", FinishWish(material="oak"))
    assert Shell(replace(BATHROOM, scheme=scheme)).decoration.finishes["Floor"].material == "floorboards"


def test_units_match_and_sanitary_ware_is_left_white():
    finishes, roles = sources(drawn("modern", Random(0))), ("body", "front", "worktop", "sanitary")
    expected = {"body": finishes["units"], "front": finishes["units"], "worktop": finishes["worktop"]}
    for seed, kind in enumerate(("counter", "sink", "tall_cabinet", "wall_cabinet", "basin") * 3):
        assert dealt(kind, roles, finishes, Random(seed)) == expected
    islands = {dealt("counter", roles, finishes, Random(seed), ["island"])["front"] for seed in range(20)}
    assert islands == {finishes[slot] for slot in ("units", "wood", "second_wood")}


@pytest.mark.parametrize(
    ("kind", "wish", "part", "roles"),
    [
        ("bathtub", FinishWish(GREEN), None, {"sanitary", "front", "body"}),
        ("basin", FinishWish(GREEN), None, {"front", "body"}),
        ("basin", FinishWish("#111111"), "taps", {"metal"}),
        ("counter", FinishWish(material="marble"), "worktop", {"worktop"}),
        ("counter", FinishWish(material="marble"), None, {"worktop"}),
    ],
)
def test_wishes_reach_their_roles(kind, wish, part, roles):
    shares = {"front": 0.35, "body": 0.2, "worktop": 0.2, "sanitary": 0.2, "metal": 0.05}
    assert granted([(wish, part)], kind, shares, PALETTES[PLAIN])[0].keys() == roles


def test_a_colour_for_the_room_reaches_its_units_and_tiles():
    scheme = drawn("scandinavian", Random(0))
    assert with_loose_wishes(scheme, [FinishWish(GREEN)]).finishes["units"].colour == GREEN
    tiles = with_wish(scheme, "tiles", FinishWish(GREEN)).finishes["tiles"]
    assert tiles.material == "tiles" and distance(tiles.colour, GREEN) < 1


def test_what_hangs_goes_with_its_wall():
    assert cutaway.hangs(design("towel_rail-bar").asset.at(0, 0, 0.8, 0))
    assert cutaway.hangs(Piece("other", (0, 0, 1.15), (1.2, 0.012, 0.5), asset=design("other-splashback").asset.id))
    assert not cutaway.hangs(TOILET)
