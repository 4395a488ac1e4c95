"""Finding rooms, and telling the add-on what it got wrong."""

from contextlib import suppress

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, Event, Object
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d
from mathutils import Vector
from mathutils.geometry import intersect_line_plane

from ...domain.errors import ClipLayoutError
from ...domain.kinds import spoken
from ...domain.survey import MARKS
from ...process.client import Job
from .. import actions
from ..keep.hierarchy import piece_root
from ..read.roles import mark_of, set_mark
from . import overlay
from .jobs import JobOperator

MEANINGS = {
    "floor": "A room's floor, even without walls",
    "wall": "It bounds the room, and furniture may stand against it",
    "door": "The floor before it stays clear",
    "window": "Nothing tall stands before it, and it may get curtains",
    "obstacle": "Furniture keeps out of it, whatever its name or shape",
    "keep_clear": "Nothing stands on the floor under it",
    "ignore": "As if it were not there",
}


class FindRooms(JobOperator):
    """List the scene's rooms, and show their outlines, doors, windows and obstacles"""

    bl_idname = "clip_layout.find_rooms"
    bl_label = "Find Rooms"

    def job(self, context: Context) -> Job[list[str]]:
        messages = yield from actions.find_rooms(context)
        context.scene.clip_layout.show_rooms = True
        return messages


def _refreshed(context: Context, summary: str) -> Job[list[str]]:
    """Finds the rooms again, if they are listed."""
    notes = (yield from actions.find_rooms(context))[:-1] if context.scene.clip_layout.rooms else []
    return [*notes, summary]


class Mark(JobOperator):
    """Say what the selected objects are to the room"""

    bl_idname = "clip_layout.mark"
    bl_label = "Mark As"

    role: EnumProperty(
        name="Mark As",
        items=[
            *((role.upper(), spoken(role).title(), MEANINGS[role]) for role in MARKS),
            ("NONE", "Unmark", "Go by its name and shape again"),
        ],
    )

    def job(self, context: Context) -> Job[list[str]]:
        before = {obj: mark_of(obj) for obj in context.view_layer.objects.selected if not piece_root(obj)}
        if not before:
            raise ClipLayoutError("Select the objects to mark. Placed furniture cannot be marked")
        role = self.role.lower() if self.role != "NONE" else ""
        for obj in before:
            set_mark(obj, role)
        try:
            count = actions.counted(len(before), "object")
            return (yield from _refreshed(context, f"Marked {count}: {spoken(role)}" if role else f"Unmarked {count}"))
        except BaseException:
            for obj, mark in before.items():
                with suppress(ReferenceError):
                    set_mark(obj, mark)
            raise


class DrawKeepClear(bpy.types.Operator):
    """Click the corners of an area that is to stay free of furniture, then press Enter"""

    bl_idname = "clip_layout.draw_keep_clear"
    bl_label = "Draw Keep-Clear Area"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.mode == "OBJECT" and context.area is not None and context.area.type == "VIEW_3D"

    def invoke(self, context: Context, event: Event) -> set[str]:
        self.corners: list[Vector] = []
        context.window_manager.modal_handler_add(self)
        context.workspace.status_text_set("Click each corner on the floor. Enter ends, Esc cancels")
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        pressed = event.type if event.value == "PRESS" else ""
        if pressed in ("ESC", "RIGHTMOUSE", "RET", "NUMPAD_ENTER"):
            self.cancel(context)
            if pressed in ("ESC", "RIGHTMOUSE") or len(self.corners) < 3:
                return {"CANCELLED"}
            _add_area(context, self.corners)
            return {"FINISHED"}
        if event.type not in ("LEFTMOUSE", "MOUSEMOVE"):
            return {"PASS_THROUGH" if "MOUSE" in event.type or "TRACKPAD" in event.type else "RUNNING_MODAL"}
        if point := self._under_the_pointer(context, event):
            if pressed == "LEFTMOUSE":
                self.corners.append(point)
            overlay.sketch[:] = [*self.corners, point]
            context.area.tag_redraw()
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context) -> None:
        overlay.sketch.clear()
        context.workspace.status_text_set(None)
        if context.area:
            context.area.tag_redraw()

    def _under_the_pointer(self, context: Context, event: Event) -> Vector | None:
        """At the height of the first corner, which lies on the floor that was clicked."""
        region = next(region for region in context.area.regions if region.type == "WINDOW")
        pointer = (region, region.data, (event.mouse_x - region.x, event.mouse_y - region.y))
        origin, direction = region_2d_to_origin_3d(*pointer), region_2d_to_vector_3d(*pointer)
        level = self.corners[0] if self.corners else overlay.floor_along(context, origin, direction)
        return intersect_line_plane(origin, origin + direction, level, (0, 0, 1))


def _add_area(context: Context, corners: list[Vector]) -> Object:
    mesh = bpy.data.meshes.new("Keep Clear")
    mesh.from_pydata([corner - corners[0] for corner in corners], [], [range(len(corners))])
    area = bpy.data.objects.new("Keep Clear", mesh)
    area.location, area.display_type, area.show_in_front, area.hide_render = corners[0], "WIRE", True, True
    set_mark(area, "keep_clear")
    context.scene.collection.objects.link(area)
    return area
