"""Kitchens, bathrooms and halls in the add-on."""

import bpy
import pytest
from helpers import rectangle
from scenes import add_floor, room_on

from clip_layout_addon.blender.build.changes import place_all
from clip_layout_addon.domain.room import Piece, Room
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
