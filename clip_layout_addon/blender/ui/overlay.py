"""Draws what was found over the viewport."""

import json
from functools import lru_cache
from typing import Any

import blf
import bpy
import gpu
from bpy.types import Context
from bpy_extras.view3d_utils import location_3d_to_region_2d
from gpu_extras.batch import batch_for_shader
from mathutils import Vector
from mathutils.geometry import intersect_line_plane

from ...domain.room import encloses
from ..read import roomlist

COLOURS = {
    "outline": (0.2, 0.9, 0.35), "door": (1.0, 0.55, 0.1), "window": (0.2, 0.7, 1.0), "obstacle": (1.0, 0.25, 0.25),
    "keep_clear": (1.0, 0.9, 0.2), "low_ceiling": (0.7, 0.5, 1.0),
}  # fmt: skip

sketch: list[Vector] = []  # the area that is being drawn
_handlers: list[Any] = []


def register() -> None:
    for draw, stage in ((_draw_lines, "POST_VIEW"), (_draw_names, "POST_PIXEL")):
        _handlers.append(bpy.types.SpaceView3D.draw_handler_add(draw, (), "WINDOW", stage))


def unregister() -> None:
    while _handlers:
        bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")


@lru_cache(maxsize=512)
def _lines(plan: str) -> dict[str, list[list[float]]]:
    return json.loads(plan)["lines"] if plan else {}


def _shown() -> list[roomlist.Entry]:
    visible = bpy.context.scene.clip_layout.show_rooms and bpy.context.space_data.overlay.show_overlays
    return (
        [entry for entry in roomlist.entries() if roomlist.is_live(entry) and entry.floor.visible_get()]
        if visible
        else []
    )


def _draw(ends: list[Any], layer: str, width: float, alpha: float = 1.0) -> None:
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width * bpy.context.preferences.system.ui_scale)
    shader.uniform_float("color", (*COLOURS[layer], alpha))
    batch_for_shader(shader, "LINES", {"pos": ends}).draw(shader)


def _draw_lines() -> None:
    gpu.state.blend_set("ALPHA")
    active = roomlist.active_entry()
    for entry in _shown():
        with gpu.matrix.push_pop():
            gpu.matrix.multiply_matrix(entry.floor.matrix_world)
            for layer, ends in _lines(entry.plan).items():
                if ends and layer in COLOURS:
                    _draw(ends, layer, 4 if entry == active else 2, 1 if active in (entry, None) else 0.5)
    if sketch:
        _draw([end for pair in zip(sketch, sketch[1:] + sketch[:1], strict=True) for end in pair], "keep_clear", 3)
    gpu.state.blend_set("NONE")


def _draw_names() -> None:
    context = bpy.context
    blf.size(0, 13 * context.preferences.system.ui_scale)
    for entry in _shown():
        if at := location_3d_to_region_2d(
            context.region, context.region_data, entry.floor.matrix_world @ Vector(entry.spot)
        ):
            for offset, colour in ((1, (0, 0, 0)), (0, (1, 1, 1))):
                blf.color(0, *colour, 1)
                blf.position(0, at.x - blf.dimensions(0, entry.name)[0] / 2 + offset, at.y - offset, 0)
                blf.draw(0, entry.name)


def floor_along(context: Context, origin: Vector, direction: Vector) -> Vector:
    """A point at the height of the floor that a ray meets: of a listed room, else of any surface, else of the grid."""
    active, hits = roomlist.active_entry(), []
    for entry in (entry for entry in roomlist.entries() if roomlist.is_live(entry) and entry.floor.visible_get()):
        outline = [entry.floor.matrix_world @ Vector(end) for end in _lines(entry.plan)["outline"][::2]]
        hit = intersect_line_plane(origin, origin + direction, outline[0], (0, 0, 1))
        if hit and encloses([corner[:2] for corner in outline], hit):
            hits.append((entry != active, (hit - origin).length, hit))
    if hits:
        return min(hits)[2]
    met, point, *_ = context.scene.ray_cast(context.evaluated_depsgraph_get(), origin, direction)
    return point if met else Vector()
