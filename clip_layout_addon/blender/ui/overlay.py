"""Draws what was found over the viewport."""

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

from ..read import roomlist
from .listed import current_entry, is_over, lines_of, outline_of, visible_entries

COLOURS = {
    "outline": (0.2, 0.9, 0.35), "door": (1.0, 0.55, 0.1), "window": (0.2, 0.7, 1.0), "obstacle": (1.0, 0.25, 0.25),
    "keep_clear": (1.0, 0.9, 0.2), "low_ceiling": (0.7, 0.5, 1.0),
}  # fmt: skip
SHADER = "POLYLINE_UNIFORM_COLOR"

sketch: list[Vector] = []  # the area that is being drawn
_handlers: list[Any] = []


def register() -> None:
    for draw, stage in ((_draw_lines, "POST_VIEW"), (_draw_names, "POST_PIXEL")):
        _handlers.append(bpy.types.SpaceView3D.draw_handler_add(draw, (), "WINDOW", stage))


def unregister() -> None:
    while _handlers:
        bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")
    _batches.cache_clear()


def _shown() -> list[roomlist.Entry]:
    is_on = bpy.context.scene.clip_layout.show_rooms and bpy.context.space_data.overlay.show_overlays
    return visible_entries() if is_on else []


def _batch(ends: list[Any]) -> gpu.types.GPUBatch:
    return batch_for_shader(gpu.shader.from_builtin(SHADER), "LINES", {"pos": ends})


@lru_cache(maxsize=1024)
def _batches(plan: str) -> dict[str, gpu.types.GPUBatch]:
    return {layer: _batch(ends) for layer, ends in lines_of(plan).items() if ends and layer in COLOURS}


def _draw(batches: dict[str, gpu.types.GPUBatch], width: float, alpha: float = 1.0) -> None:
    shader = gpu.shader.from_builtin(SHADER)
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width * bpy.context.preferences.system.ui_scale)
    for layer, batch in batches.items():
        shader.uniform_float("color", (*COLOURS[layer], alpha))
        batch.draw(shader)


def _draw_lines() -> None:
    gpu.state.blend_set("ALPHA")
    shown = _shown()
    current = current_entry() if shown else None
    for entry in shown:
        with gpu.matrix.push_pop():
            gpu.matrix.multiply_matrix(entry.floor.matrix_world)
            _draw(_batches(entry.plan), 4 if entry == current else 2, 1 if current in (entry, None) else 0.5)
    if sketch:
        sides = zip(sketch, sketch[1:] + sketch[:1], strict=True)
        _draw({"keep_clear": _batch([end for side in sides for end in side])}, 3)
    gpu.state.blend_set("NONE")


def _draw_names() -> None:
    """A name that would run into another is left out. The current room's always shows."""
    context, shown = bpy.context, _shown()
    current, taken = current_entry() if shown else None, list[tuple[float, float, float]]()
    blf.size(0, size := 13 * context.preferences.system.ui_scale)
    for entry in sorted(shown, key=lambda entry: entry != current):
        at = location_3d_to_region_2d(
            context.region, context.region_data, entry.floor.matrix_world @ Vector(entry.spot)
        )
        half = blf.dimensions(0, entry.name)[0] / 2
        if not at or any(abs(at.y - y) < size and abs(at.x - x) < half + other + size / 2 for x, y, other in taken):
            continue
        taken.append((at.x, at.y, half))
        for offset, colour in ((1, (0, 0, 0)), (0, (1, 1, 1))):
            blf.color(0, *colour, 1)
            blf.position(0, at.x - half + offset, at.y - offset, 0)
            blf.draw(0, entry.name)


def floor_along(context: Context, origin: Vector, direction: Vector) -> Vector:
    """A point at the height of the floor that a ray meets: of a listed room, else of any surface, else of the grid."""
    current, hits = current_entry(), []
    for entry in visible_entries():
        outline = outline_of(entry)
        hit = intersect_line_plane(origin, origin + direction, outline[0], (0, 0, 1))
        if hit and is_over(outline, hit):
            hits.append((entry != current, (hit - origin).length, hit))
    if hits:
        return min(hits, key=lambda each: each[:2])[2]
    met, point, *_ = context.scene.ray_cast(context.evaluated_depsgraph_get(), origin, direction)
    return point if met else Vector()
