"""Small things as objects."""

import bpy
import numpy as np
import pytest
from helpers import rectangle
from scenes import add_floor, placed, room_on

from clip_layout_addon.blender.build.starter import assemble
from clip_layout_addon.blender.keep.ownership import Audit
from clip_layout_addon.blender.properties import LABEL
from clip_layout_addon.library.starter import THING_DESIGNS

pytestmark = pytest.mark.usefixtures("empty_file")


def test_the_parts_of_each_thing_are_as_large_as_its_row_says():
    for name, (design, *_) in THING_DESIGNS.items():
        measured = np.ptp(assemble(design, design.asset.size).bounds(), axis=0)
        np.testing.assert_allclose(measured, design.asset.size, rtol=0.15, atol=0.002, err_msg=name)


def test_each_thing_is_a_labelled_object_that_is_read_back_and_moves_with_its_carrier():
    floor = add_floor(rectangle(6.5, 4.6))
    bpy.ops.clip_layout.furnish_room(room_type="living_dining", fullness=1.0)
    roots, pieces = placed(), room_on(floor).objects
    assert len(roots) == len(pieces) > 80 and all(root[LABEL] for root in roots)

    upper, lower, host = next(
        [bpy.data.objects[piece.id] for piece in (upper, lower, host)]
        for lower in pieces
        for upper in pieces
        if lower.kind == "decor" and upper.rests_on(lower)
        for host in pieces
        if host.kind != "decor" and lower.rests_on(host)
    )
    before = [obj.matrix_world.translation.copy() for obj in (upper, lower)]
    host.location.x += 0.5
    for _ in range(3):
        bpy.context.view_layer.update()
    moves = [obj.matrix_world.translation - was for obj, was in zip((upper, lower), before, strict=True)]
    np.testing.assert_allclose(moves, [(0.5, 0, 0)] * 2, atol=1e-5)
    assert [Audit().claim(obj) for obj in (host, lower, upper)] == ["moved", "", ""]
    host.location.x -= 0.5
    upper["mine"] = True
    bpy.ops.clip_layout.clear()
    assert set(placed()) == {host, lower, upper}
