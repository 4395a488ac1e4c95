"""What the user sets: the panel's fields, saved with the scene, and the add-on's preferences."""

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from ...scene.kinds import ROOM_TYPES
from ..backend import ADDON

# Files store an enum's number, so new room types go at the end of ROOM_TYPES.
ROOM_TYPE = {"name": "Room", "items": [(name, room.label, "") for name, room in ROOM_TYPES.items()]}
PROMPT = {"name": "Style", "description": 'Colours or materials, such as "dark wood". May be empty'}
SEED = {"name": "Seed", "description": "Each seed gives another layout"}


class Settings(bpy.types.PropertyGroup):
    room_type: EnumProperty(**ROOM_TYPE)
    prompt: StringProperty(**PROMPT)
    seed: IntProperty(**SEED)


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON

    python: StringProperty(
        name="Python",
        description="A Python executable that has torch and the other dependencies. Empty uses the bundled ones",
        subtype="FILE_PATH",
    )

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "python")
