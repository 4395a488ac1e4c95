"""What the user sets: the panel's fields, saved with the scene, and the add-on's preferences."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ...library.choices import Choices, parse_tags, read_list
from ...scene.kinds import ROOM_TYPES, USUAL_FULLNESS
from ..backend import ADDON, Supply
from ..libraries import enabled_folders
from ..previews import VIEWS

# Files store an enum's number, so new room types go at the end of ROOM_TYPES.
ROOM_TYPE = {"name": "Room", "items": [(name, room.label, "") for name, room in ROOM_TYPES.items()]}
PROMPT = {"name": "Style", "description": 'Colours or materials, such as "dark wood". May be empty'}
SEED = {"name": "Seed", "description": "Each seed gives another layout"}
VIEW = {"name": "View", "items": [(name.upper(), label, "") for name, label in VIEWS.items()]}


# From Blender 4.5, a path that starts with // has to be allowed.
RELATIVE = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
PICTURE = {"name": "Picture", "description": "A picture whose style the room follows", "subtype": "FILE_PATH"}
FULLNESS = {
    "name": "Fullness", "description": "From sparse to lived-in", "default": USUAL_FULLNESS, "min": 0.0, "max": 1.0,
    "subtype": "FACTOR",
}  # fmt: skip


class ChosenAsset(bpy.types.PropertyGroup):
    """Its name is the asset's id."""


class Settings(bpy.types.PropertyGroup):
    room_type: EnumProperty(**ROOM_TYPE)
    prompt: StringProperty(**PROMPT)
    picture: StringProperty(**PICTURE, options=RELATIVE)
    fullness: FloatProperty(**FULLNESS)
    seed: IntProperty(**SEED)
    view: EnumProperty(**VIEW)
    use: CollectionProperty(type=ChosenAsset)
    never: CollectionProperty(type=ChosenAsset)
    tags: StringProperty(name="Tags", description="Only assets with one of these tags, separated by commas")
    only: StringProperty(
        name="List",
        description="Only the assets in this text file, one id a line",
        subtype="FILE_PATH",
        options=RELATIVE,
    )

    def supply(self) -> Supply:
        only = read_list(Path(bpy.path.abspath(self.only))) if self.only.strip() else []
        choices = Choices(self.use.keys(), self.never.keys(), parse_tags(self.tags), only, remembered=True)
        return Supply(enabled_folders(), choices)


class Search(bpy.types.PropertyGroup):
    text: StringProperty(name="Find", description="A description, a name or a tag. Empty lists everything")
    left_out: BoolProperty(name="Left Out", description="Search what is no furniture or could not be read")


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON

    python: StringProperty(
        name="Python",
        description="A Python executable that has torch and the other dependencies. Empty uses the bundled ones",
        subtype="FILE_PATH",
    )

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "python")
