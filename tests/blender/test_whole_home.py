"""Kitchens, bathrooms and halls in the add-on."""

import bpy
import pytest
from helpers import rectangle
from scenes import add_floor, placed, room_on

from clip_layout_addon.blender.build.changes import place_all
from clip_layout_addon.blender.build.pieces import name_for
from clip_layout_addon.blender.build.shell.openings import with_openings
from clip_layout_addon.blender.stored import scheme_on
from clip_layout_addon.domain.room import Piece, Room
from clip_layout_addon.domain.room_types import ROOM_TYPES
from clip_layout_addon.process.client import finish

pytestmark = pytest.mark.usefixtures("empty_file")
ops = bpy.ops.clip_layout


def built(kind, model, size, **extra):
    floor = add_floor(rectangle(4, 3))
    piece = Piece(kind, (2, 1.5, size[2] / 2), size, asset=f"starter/nordic/oak/{kind}-{model}", extra=extra)
    (root,) = finish(place_all(floor, Room(rectangle(4, 3)), [piece], {}))
    return root, room_on(floor).objects[0]


@pytest.mark.parametrize(
    ("label", "name", "kept"),
    [("child's TV bench", "Child's TV Bench", "child's TV bench"), (7, "Corner Sofa", "corner sofa")],
)
def test_a_piece_is_named_by_its_label_and_keeps_it(label, name, kept):
    root, piece = built("sofa", "left-250", (2.5, 1.55, 0.84), label=label)
    assert (root.name, piece.extra) == (name, {"label": kept})


@pytest.mark.parametrize(
    ("kind", "model", "name"),
    [("bed", "160", "Bed"), ("nightstand", "48", "Nightstand"), ("decor", "books", "Books"), ("sofa", "145", "Sofa")],
)
def test_a_released_model_keeps_its_name(kind, model, name):
    root, _ = built(kind, model, (1, 1, 1))
    assert root.name == name_for(root) == name


@pytest.mark.parametrize(
    ("kind", "model", "size"), [("counter", "filler", (0.02, 0.6, 0.9)), ("other", "splashback", (2.7, 0.012, 0.5))]
)
def test_thin_pieces_are_built_at_their_size_and_not_stretched(kind, model, size):
    root, piece = built(kind, model, size)
    assert root.scale[:] == pytest.approx((1, 1, 1)) and piece.size == pytest.approx(size, abs=1e-4)


def test_the_menus_offer_the_new_kinds_and_types():
    kinds = ops.add_piece.get_rna_type().properties["kind"].enum_items.keys()
    assert {"toilet", "fridge", "coat_rack"} <= set(kinds) and "kitchen_run" not in kinds
    settings = bpy.context.scene.clip_layout
    for room_type in ("bathroom", "living_kitchen", "kids_room", "bedroom"):
        settings.furnish_as = room_type
        assert (settings.furnish_as, settings.chosen_type()) == (room_type, room_type)
    entry = settings.rooms.add()
    entry["room_type"] = 101
    assert entry.room_type == "bathroom"


def floors(**sizes):
    for n, (name, size) in enumerate(sizes.items()):
        add_floor([(10 * n + x, y) for x, y in rectangle(*size)], f"{name} floor")


def test_a_flat_is_furnished_in_every_room_in_one_scheme_and_its_largest_bedroom_is_for_two():
    floors(Nursery=(5, 5), Kitchen=(3.2, 2.6), Bathroom=(2.4, 2.2), Hall=(3, 1.8), Bedroom=(3.3, 3.1))
    ops.furnish_flat()
    assert all(placed(kind) for kind in ("sink", "stove", "fridge", "toilet", "basin"))
    schemes = [scheme_on(collection) for collection in bpy.data.collections]
    assert len(schemes) == 5 and all(scheme.finishes == schemes[0].finishes for scheme in schemes)
    assert schemes[0].style != ROOM_TYPES["kids_room"].style
    (bed,) = (bed for bed in placed("bed") if bed.location.x > 35)
    assert bed.dimensions.x > 1.35


@pytest.mark.parametrize(("name", "essential"), [("Kitchen", "sink"), ("Bathroom", "toilet")])
def test_the_buttons_work_in_a_fitted_room(name, essential):
    floors(**{name: (3.4, 2.8)})
    for button in (ops.furnish_room, ops.shuffle, ops.rearrange, ops.restyle, ops.add_piece):
        assert button() == {"FINISHED"} and len(placed(essential)) == 1
        assert all(root.name.startswith(name_for(root)) for root in placed())
    ops.clear()
    assert not placed()


@pytest.mark.parametrize(("depth", "swing"), [(1.7, None), (1.2, "out")])
def test_a_made_up_door_opens_outwards_where_a_fixture_is_in_its_way(depth, swing):
    bath = Piece("bathtub", (0.85, 0.35, 0.3), (1.7, 0.7, 0.6))
    door = with_openings(Room(rectangle(1.7, depth), objects=[bath])).openings[0]
    assert (door.kind, door.extra.get("swing")) == ("door", swing)
