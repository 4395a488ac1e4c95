import math
from dataclasses import replace

import pytest
from helpers import rectangle, room, starter

from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.rules.habits import belongs
from clip_layout_addon.rules.mounting import mount
from clip_layout_addon.rules.site import Site

BED = starter("bed-160", 2.2, 2.73)
TABLE = starter("dining_table-130", 2.5, 2)


def site(*pieces, **changes):
    return Site(replace(room(**changes), objects=list(pieces)))


@pytest.mark.parametrize(
    ("present", "piece", "reason"),
    [
        ([], BED, None),
        ([], starter("bed-160", 2.2, 2.8), "outside"),
        ([], starter("plant-45", 0.6, 0.5), "blocks a door"),
        ([], starter("wardrobe-120", 4.09, 1.7, -math.pi / 2), "blocks a window"),
        ([], starter("desk-100", 4.1, 1.7, -math.pi / 2), None),
        ([], starter("dresser-80", 2.5, 0.3), "faces a wall"),
        ([], starter("ceiling_lamp-long", 2.5, 2), "hangs too low"),
        ([TABLE], starter("ceiling_lamp-long", 2.5, 2), None),
        ([BED], starter("nightstand-48", 3.1, 3.5), "collides"),
        ([BED], starter("rug-240", 2.2, 2), None),
        ([BED], starter("wardrobe-120", 2.6, 1.2, math.pi), "blocks a front"),
        ([TABLE], starter("chair-45", 2.5, 1.47, math.pi), None),
        ([TABLE], starter("chair-45", 2.5, 1.8, math.pi), "collides"),
        ([TABLE], starter("chair-45", 2.95, 1.47, math.pi), "collides"),
    ],
)
def test_vetoes(present, piece, reason):
    assert site(*present).veto(piece) == reason


def test_a_piece_may_not_cut_a_door_off():
    doors = [{"kind": "door", "a": [0.3, y], "b": [1.1, y]} for y in (0, 6)]
    corridor = site(floor=rectangle(1.4, 6), openings=doors)
    assert corridor.veto(starter("coffee_table-115", 0.7, 3)) == "blocks the way"
    assert corridor.veto(starter("coffee_table-115", 0.32, 3, math.pi / 2)) is None


def test_holes_low_ceilings_and_marked_areas_are_honoured():
    square = [[2, 2], [2.4, 2], [2.4, 2.4], [2, 2.4]]
    lamp = starter("floor_lamp-40", 2.2, 2.2)
    assert site(holes=[square]).veto(lamp) == "outside"
    assert site(keep_clear=[square]).veto(lamp) is not None
    assert site(ceiling_zones=[{"polygon": square, "height": 1.2}]).veto(lamp) == "too tall"


def dressed(model, x, y, bottom, *pieces, yaw=0.0):
    there = Site(replace(room(), objects=list(pieces)), {name: design.asset for name, design in DESIGNS.items()})
    piece = mount(there, DESIGNS[f"starter/nordic/oak/{model}"].asset, x, y, yaw, bottom)
    return piece, there.veto(piece) or (None if belongs(there, piece) else "senseless")


def test_ornaments_settle_on_a_surface_and_nowhere_else():
    bowl, fault = dressed("decor-bowl", 2.5, 2, 0.8, replace(TABLE, id="table"))
    assert (bowl.bottom, bowl.on, fault) == (pytest.approx(0.75), "table", None)
    assert dressed("decor-bowl", 3.1, 2, 0.75, TABLE)[1] == "floats"
    assert dressed("decor-books", 2.6, 2, 0.75, TABLE, bowl)[1] == "collides"
    assert dressed("decor-bowl", 2.5, 2, 0.75, replace(TABLE, asset=None))[1] == "floats"


def test_pictures_hang_flat_on_a_free_wall():
    picture, fault = dressed("wall_art-90", 2.2, 3.74, 1.3, BED)
    assert fault is None and picture.center[1] + picture.size[1] / 2 == pytest.approx(3.8, abs=0.01)
    assert dressed("wall_art-90", 2.2, 3, 1.3)[1] == "floats"
    assert dressed("wall_art-90", 0.7, 0.03, 1.3, yaw=math.pi)[1] == "blocks a door"
    assert dressed("wall_art-90", 4.37, 1.7, 1.3, yaw=-math.pi / 2)[1] == "blocks a window"
    assert dressed("wall_art-90", 2.2, 3.77, 1.3, starter("plant-80", 2.2, 3.3))[1] == "blocks a front"


def test_curtains_and_cords_are_cut_to_fit():
    at_window, desk = (
        {"x": 4.33, "y": 1.5, "yaw": -math.pi / 2, "bottom": 0},
        starter("desk-100", 4.1, 1.7, -math.pi / 2),
    )
    curtain, fault = dressed("curtain-pair", **at_window)
    assert fault is None and (curtain.center[1], curtain.size[0], curtain.top) == pytest.approx((1.7, 2.0, 2.42))
    assert [dressed(model, 4.35, 1.5, 0, desk, yaw=-math.pi / 2)[1] for model in ("curtain-pair", "curtain-blind")] == [
        "collides",
        None,
    ]
    assert dressed("curtain-pair", 2.2, 3.73, 0)[1] == "senseless"
    pendant, fault = dressed("ceiling_lamp-long", 2.5, 2, 1.55, TABLE)
    assert fault is None and (pendant.bottom, pendant.top) == pytest.approx((1.55, 2.6))


def test_companions_need_their_host():
    nightstand, chair = starter("nightstand-48", 3.32, 3.58), starter("chair-45", 2.5, 1.47, math.pi)
    assert belongs(site(BED), nightstand) and not belongs(site(), nightstand)
    assert belongs(site(TABLE), chair) and not belongs(site(TABLE), replace(chair, yaw=0))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"floor": [[0, 0], [4, 4], [4, 0], [0, 4]]}, "crosses itself"),
        ({"floor": [[0, 0], [2, 0], [4, 0]]}, "no area"),
        ({"floor": rectangle(400, 350)}, "centimetres"),
        ({"holes": [[[9, 9], [10, 9], [10, 10]]]}, "hole"),
    ],
)
def test_bad_outlines(change, message):
    with pytest.raises(ClipLayoutError, match=message):
        site(**change)
