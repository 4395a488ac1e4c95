"""What the user sets: the panel's fields, saved with the scene."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ...domain.errors import ClipLayoutError
from ...domain.room_types import ALL_ROOM_TYPES, ROOM_TYPES, USUAL_FULLNESS, USUAL_WALKWAY
from ...domain.room_types.numbers import TYPE_NUMBERS
from ...domain.schema import WALKWAY_RANGE
from ...library.choices import Choices, parse_tags, read_list
from ...networks.names import DEFAULT
from ..backend import Supply
from ..libraries import enabled_folders
from ..read import roomlist
from ..render import MOST_VIEWS, PIXELS, VIEWS
from ..render.camera import Camera
from ..render.lights import LIGHTS
from ..render.quality import QUALITIES, USUAL_QUALITY
from .listed import current_index

TYPES = {name: (name, row.label, "", TYPE_NUMBERS[name]) for name, row in ALL_ROOM_TYPES.items()}
ROOM_TYPE = {"name": "Room", "items": [TYPES[name] for name in ROOM_TYPES]}
OWN_TYPE = ("AUTO", "Automatic", "The room's own type. A room that has none gets the one that was chosen last")
PROMPT = {"name": "Style", "description": 'Colours or materials, such as "dark wood". May be empty'}
DESCRIBE = {
    "name": "Describe",
    "description": 'The look and what stands in the room, in your own words: "japandi, a double bed, no wardrobe"',
}
FILE = "FILE"
MODELS = [
    (DEFAULT, "CLIP-Layout", "The default model"),
    ("sceneformer", "SceneFormer", "A small SceneFormer, for comparison. It is slower, and its rooms are plainer"),
    (FILE, "Checkpoint", "Weights from clip-layout train"),
]
SEED = {"name": "Seed", "description": "Each seed gives another layout"}
# Each is named by its length in metres.
UNITS = [
    ("0", "Automatic", "The scene's unit scale, unless the heights of the walls say otherwise"),
    *(
        (length, name, "")
        for length, name in (
            ("1", "Metres"),
            ("0.01", "Centimetres"),
            ("0.001", "Millimetres"),
            ("0.0254", "Inches"),
            ("0.3048", "Feet"),
        )
    ),
]
VIEW = {
    "name": "View",
    "description": "How Render Preview and Variations show the room",
    "items": [(name.upper(), label, "") for name, label in VIEWS.items()],
}
LIGHT = {"name": "Light", "items": [(name.upper(), row.label, row.description) for name, row in LIGHTS.items()]}
QUALITY = {
    "name": "Quality",
    "items": [(name.upper(), row.label, row.description) for name, row in QUALITIES.items()],
    "default": USUAL_QUALITY.upper(),
}
WIDTH = {"name": "Width", "default": Camera.width, "min": PIXELS[0], "max": PIXELS[1], "subtype": "PIXEL"}
HEIGHT = WIDTH | {"name": "Height", "default": Camera().resolution[1], "min": PIXELS[0] // 2}
VIEWS_OF_A_ROOM = {
    "name": "Views of a Room", "description": "How many cameras each room gets", "default": 2, "min": 1,
    "max": MOST_VIEWS, "soft_max": 8,
}  # fmt: skip

# From Blender 4.5, a path that starts with // has to be allowed.
RELATIVE = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
PICTURE = {"name": "Picture", "description": "A picture whose style the room follows", "subtype": "FILE_PATH"}
ART = {"name": "Art", "description": "A folder of your own images, which fill the frames", "subtype": "DIR_PATH"}
FULLNESS = {
    "name": "Fullness", "description": "From sparse to lived-in", "default": USUAL_FULLNESS, "min": 0.0, "max": 1.0,
    "subtype": "FACTOR",
}  # fmt: skip


class ChosenAsset(bpy.types.PropertyGroup):
    """Its name is the asset's id."""


class LinkedMark(bpy.types.PropertyGroup):
    """Its name is the object's, with its library."""

    role: StringProperty()


def _retyped(entry: Any, context: bpy.types.Context) -> None:
    entry.chosen = True
    roomlist.rename_for_its_type(entry)
    if entry == roomlist.active_entry():
        context.scene.clip_layout.type_is_chosen = False


def _picked(settings: Any, context: bpy.types.Context) -> None:
    """A selection would win over the room that is picked in the list."""
    if roomlist.active_entry():
        for obj in list(context.view_layer.objects.selected):
            obj.select_set(False)


def _type_chosen(settings: Any, context: bpy.types.Context) -> None:
    settings.type_is_chosen = True


def _shown_type(settings: Any) -> int:
    return 1 + list(ROOM_TYPES).index(settings.room_type) if settings.type_is_chosen else 0


def _choose_type(settings: Any, number: int) -> None:
    if number:
        settings.room_type = list(ROOM_TYPES)[number - 1]
    settings.type_is_chosen = bool(number)


def _words(settings: Any) -> str:
    return "; ".join(filter(str.strip, (settings.prompt, settings.describe)))


def _set_words(settings: Any, text: str) -> None:
    if text != _words(settings):
        settings.prompt, settings.describe = "", text


def _pick(settings: Any, index: int) -> None:
    settings.active_room = index


class RoomEntry(bpy.types.PropertyGroup):
    room_type: EnumProperty(
        name="Type", description="What the room is furnished as", items=list(TYPES.values()), update=_retyped
    )
    text: StringProperty(name="This Room", description="This room's own look and furniture, which win over Describe")
    chosen: BoolProperty()  # the type is the user's word, not a guess
    floor: PointerProperty(type=bpy.types.Object)
    spot: FloatVectorProperty()
    area: FloatProperty()
    zone: BoolProperty()  # it is a room only because the user selected it
    faces: StringProperty()  # JSON
    plan: StringProperty()  # JSON


class Settings(bpy.types.PropertyGroup):
    # A choice is for the next room that is furnished. After that it is only for rooms that have no type of their own.
    room_type: EnumProperty(**ROOM_TYPE, update=_type_chosen)
    type_is_chosen: BoolProperty()
    furnish_as: EnumProperty(
        name="Type",
        description="What Furnish Room makes of the selected floor",
        items=[OWN_TYPE, *(TYPES[name][:3] for name in ROOM_TYPES)],
        get=_shown_type,
        set=_choose_type,
    )
    prompt: StringProperty(**PROMPT)
    describe: StringProperty(**DESCRIBE)
    words: StringProperty(**DESCRIBE, get=_words, set=_set_words)  # both of them, in the panel's one field
    revision: StringProperty(name="Change", description='What to change in the room, such as "a larger table"')
    verdicts: StringProperty()  # JSON: what became of each wish of the last text
    model: EnumProperty(name="Model", description="The network that places the furniture", items=MODELS)
    checkpoint: StringProperty(name="File", subtype="FILE_PATH", options=RELATIVE)
    picture: StringProperty(**PICTURE, options=RELATIVE)
    art: StringProperty(**ART, options=RELATIVE)
    fullness: FloatProperty(**FULLNESS)
    seed: IntProperty(**SEED)
    view: EnumProperty(**VIEW)
    camera: IntProperty(
        name="Camera", description="Which of the views at eye level: 1 is the best", default=1, min=1, max=MOST_VIEWS
    )
    light: EnumProperty(**LIGHT)
    quality: EnumProperty(**QUALITY)
    width: IntProperty(**WIDTH)
    height: IntProperty(**HEIGHT)
    views: IntProperty(**VIEWS_OF_A_ROOM)
    rooms: CollectionProperty(type=RoomEntry)
    active_room: IntProperty(name="Room", default=-1, update=_picked)
    # The list's highlight, which follows the selection too.
    current_room: IntProperty(name="Room", get=lambda settings: current_index(), set=_pick, options=set())
    show_rooms: BoolProperty(name="Show Rooms", description="Draw what was found over the viewport")
    linked_marks: CollectionProperty(type=LinkedMark)
    walkway: FloatProperty(
        name="Walkway (m)",
        description="The least width of the way to each door and piece",
        default=USUAL_WALKWAY,
        min=WALKWAY_RANGE[0],
        max=WALKWAY_RANGE[1],
    )
    unit: EnumProperty(name="Unit", description="What one unit of this scene is", items=UNITS)
    use: CollectionProperty(type=ChosenAsset)
    never: CollectionProperty(type=ChosenAsset)
    tags: StringProperty(name="Tags", description="Only assets with one of these tags, separated by commas")
    only: StringProperty(
        name="List",
        description="Only the assets in this text file, one id a line",
        subtype="FILE_PATH",
        options=RELATIVE,
    )

    def chosen_type(self) -> str | None:
        return self.room_type if self.type_is_chosen else None

    def supply(self) -> Supply:
        only = read_list(Path(bpy.path.abspath(self.only))) if self.only.strip() else []
        choices = Choices(self.use.keys(), self.never.keys(), parse_tags(self.tags), only, remembered=True)
        file = bpy.path.abspath(self.checkpoint.strip(' "'))
        if self.model == FILE and not file:
            raise ClipLayoutError("Choose the checkpoint's file, or another Model")
        return Supply(enabled_folders(), choices, file if self.model == FILE else self.model)


class Search(bpy.types.PropertyGroup):
    text: StringProperty(name="Find", description="A description, a name or a tag. Empty lists everything")
    left_out: BoolProperty(name="Left Out", description="Search what is no furniture or could not be read")
