"""Small things as objects."""

import math
from dataclasses import replace
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from helpers import rectangle, room, starter
from scenes import add_floor, placed, room_on

from clip_layout_addon.blender.build.shell import Shell
from clip_layout_addon.blender.build.starter import assemble
from clip_layout_addon.blender.keep.ownership import Audit
from clip_layout_addon.blender.properties import LABEL
from clip_layout_addon.blender.render.cutaway import standing
from clip_layout_addon.domain.room import Piece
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


def test_a_cutaway_leaves_out_the_stacks_and_sills_of_a_wall_that_is_gone():
    shelf = Piece("wall_shelf", (4.3, 3.0, 1.45), (0.8, 0.2, 0.1), -math.pi / 2)
    books, dish = (Piece("decor", (4.3, 3.0, z), (0.15, 0.15, 0.1), -math.pi / 2) for z in (1.55, 1.65))
    plant = Piece("decor", (4.48, 1.5, 1.0), (0.12, 0.12, 0.2), -math.pi / 2)
    objects = [dish, books, shelf, plant, starter("bed-160", 2.2, 2.73)]
    shell = Shell(furnished := replace(room(), objects=objects))
    pieces = {n: [n] for n in range(len(objects))}
    staged = SimpleNamespace(shell=shell, room=furnished, movable=objects, pieces=pieces, furniture=list(pieces))
    assert standing(staged, SimpleNamespace(walls=[], top=2.6)) == [0, 1, 2, 3, 4]
    assert standing(staged, SimpleNamespace(walls=[shell.wall_behind(shelf)], top=2.6)) == [4]
