"""The sidebar's swatches, and the same edits for scripts.

A swatch stores nothing: it shows and sets a finish of the piece or the collection that it belongs to. Since those are
in the file, Blender makes one undo step of a whole drag in the colour picker.
"""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty, StringProperty
from bpy.types import ID, Context, UILayout

from ...domain.colours import to_srgb
from ...domain.errors import ClipLayoutError
from ...domain.finish import ROLES, SLOTS, Finishes, Scheme
from ...domain.materials import MATERIALS
from ...process.client import Job, finish
from .. import swatches
from ..actions import counted
from ..build.changes import drop_if_empty, make_home
from ..build.refinishing import shown_finishes
from ..read.reading import read_room
from ..read.targets import selected_pieces
from ..stored import scheme_on
from .jobs import JobOperator
from .operators import InARoom

NAMES = list(MATERIALS)
# With a column for each sort the menu would be too wide, and Blender would make one long list of it.
COLUMNS = {
    "Wood": ("wood", "flooring"),
    "Cloth and Weave": ("textile", "woven"),
    "Stone and Clay": ("stone", "masonry"),
    "Metal and Glass": ("metal", "glass"),
    "Other": ("paint", "natural"),
}
MENU = [
    item
    for heading, sorts in COLUMNS.items()
    for item in (
        ("", heading, "", 0),
        *((name, name.title(), "", n) for n, name in enumerate(NAMES) if MATERIALS[name].sort in sorts),
    )
]
COLOUR = {"description": 'A name such as "sage green", or a code such as "#9caf88"', "options": {"SKIP_SAVE"}}
MATERIAL = {"description": 'Such as "walnut" or "velvet"', "options": {"SKIP_SAVE"}}


def _swatch(key: str, label: str, shown: Callable[[ID], Finishes], edit: Callable[..., object]) -> dict[str, Any]:
    def colour(group: Any) -> tuple[float, ...]:
        return to_srgb(now.colour) if (now := shown(group.id_data).get(key)) else (0, 0, 0)

    def set_colour(group: Any, value: tuple[float, ...]) -> None:
        code = f"#{bytes(round(255 * channel) for channel in value).hex()}"
        if (now := shown(group.id_data).get(key)) and now.colour != code:
            edit(group.id_data, key, colour=code)

    def material(group: Any) -> int:
        return NAMES.index(now.material) if (now := shown(group.id_data).get(key)) else 0

    def set_material(group: Any, number: int) -> None:
        if key in shown(group.id_data):
            edit(group.id_data, key, material=NAMES[number])

    # COLOR_GAMMA is sRGB, as finishes are. COLOR would be scene linear.
    srgb = {"subtype": "COLOR_GAMMA", "min": 0, "max": 1}
    return {
        f"{key}_colour": FloatVectorProperty(name=label, **srgb, get=colour, set=set_colour, options=set()),
        f"{key}_material": EnumProperty(name=label, items=MENU, get=material, set=set_material, options=set()),
    }


def _scheme(home: ID) -> Scheme:
    return scheme_on(home) or Scheme()


def _pin(slot: str) -> Any:
    return BoolProperty(
        name="Keep",
        description="Furnish Room, Shuffle, Restyle and Clear leave this finish as it is",
        get=lambda group: slot in (_scheme(group.id_data).kept or ()),
        set=lambda group, keep: swatches.keep_slot(group.id_data, slot, keep),
        options=set(),
    )


def _edit_slot(home: ID, slot: str, **edit: str) -> None:
    finish(swatches.set_slot(home, slot, swatches.slot_edited(scheme_on(home), slot, **edit)))


def _edit_role(root: ID, role: str, **edit: str) -> None:
    finish(swatches.set_finish([root], role, **edit))


class SchemeSwatches(bpy.types.PropertyGroup):
    __annotations__ = {
        name: prop
        for slot, label in SLOTS.items()
        for name, prop in _swatch(slot, label, lambda home: _scheme(home).finishes, _edit_slot).items()
    } | {f"{slot}_kept": _pin(slot) for slot in SLOTS}


class PieceSwatches(bpy.types.PropertyGroup):
    __annotations__ = {
        name: prop
        for role, label in ROLES.items()
        for name, prop in _swatch(role, label, shown_finishes, _edit_role).items()
    }


def draw_swatches(layout: UILayout, context: Context, owner: ID, labels: dict[str, str]) -> dict[str, UILayout]:
    """Returns each one's row."""
    column, rows = layout.column(align=True), {}
    # A job would overwrite an edit, or stop because of it.
    column.enabled = context.mode == "OBJECT" and not (JobOperator.running and not JobOperator.in_background)
    for key, label in labels.items():
        row = rows[key] = column.row(align=True)
        name, swatch = row.row(align=True), row.row(align=True)
        name.ui_units_x, swatch.ui_units_x = 6.2, 0.9  # the name shrinks along with the menu, whose size is 10
        name.label(text=label.replace("Second ", "2nd "))  # the names of materials need the space
        swatch.prop(owner.clip_layout, f"{key}_colour", text="")
        row.prop(owner.clip_layout, f"{key}_material", text="")
    return rows


class SetFinish(JobOperator):
    """Give a part of the selected furniture another colour or material. The piece is yours from then on"""

    bl_idname = "clip_layout.set_finish"
    bl_label = "Set Finish"

    role: StringProperty(name="Role", description="Empty means the main one", options={"SKIP_SAVE"})
    colour: StringProperty(name="Colour", **COLOUR)
    material: StringProperty(name="Material", **MATERIAL)

    def job(self, context: Context) -> Job[list[str]]:
        if not (roots := selected_pieces(context)):
            raise ClipLayoutError("No placed furniture is selected")
        if not (self.colour.strip() or self.material.strip()):
            raise ClipLayoutError("Give a colour or a material")
        count = yield from swatches.set_finish(roots, self.role, self.colour, self.material)
        return [f"Changed {counted(count)}"]


class SetScheme(InARoom, JobOperator):
    """Set one finish of the room's scheme, on all the furniture that has it and is not yours"""

    bl_idname = "clip_layout.set_scheme"
    bl_label = "Set Scheme"

    slot: StringProperty(name="Slot", description='Such as "wall" or "wood"', options={"SKIP_SAVE"})
    colour: StringProperty(name="Colour", **COLOUR)
    material: StringProperty(name="Material", **MATERIAL)
    keep: BoolProperty(name="Keep", description="It outlasts a new scheme", default=True, options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        slot = swatches.key_named(self.slot, SLOTS, "slot")
        found = yield from read_room(context, self.target(context), purpose="")
        edited = swatches.slot_edited(found.room.scheme, slot, self.colour, self.material)
        count = yield from swatches.set_slot(home := make_home(found), slot, edited)
        if not self.keep:
            swatches.keep_slot(home, slot, False)
            drop_if_empty([home])
        return [f"{SLOTS[slot]}: {edited}" + (f", on {counted(count)}" if count else "")]
