"""The button that hands the scene to an engine or a simulator."""

from pathlib import Path

from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from ...app.exporting import FORMATS, TRIANGLES
from ...process.client import Job
from ..exporting import export_scene
from ..handover import SUFFIXES, hand_over
from .files import Browses, beside_the_blend, typed_path
from .jobs import JobOperator
from .operators import InARoom
from .settings import RELATIVE

FORMS = [
    (".glb", "glTF", "A .glb file, for game engines and the web"),
    (".usdz", "USD", "A .usdz file with physics and semantic labels"),
    (".xml", "MJCF", "For MuJoCo, with a folder of meshes beside it"),
]
SCOPES = [("FLAT", "Everything", "All that the scene renders"), ("ROOM", "This Room", "The selected room")]


class Export(InARoom, Browses, JobOperator):
    """Save the scene as it stands for an engine or a simulator: in metres, with its materials and lights"""

    bl_idname = "clip_layout.export"
    bl_label = "Export"
    bl_options = set()

    filepath: StringProperty(subtype="FILE_PATH", options=RELATIVE)
    filter_glob: StringProperty(default=";".join(f"*{suffix}" for suffix in FORMATS), options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    form: EnumProperty(name="Format", description="For the file browser. A script goes by the name", items=FORMS)
    scope: EnumProperty(name="Export", items=SCOPES, options={"SKIP_SAVE"})
    colliders: BoolProperty(name="Colliders", description="As Godot reads them from glTF", options={"SKIP_SAVE"})
    triangles: IntProperty(
        name="Triangles", description="At most. 0 keeps all", min=0, max=TRIANGLES[1], options={"SKIP_SAVE"}
    )
    overwrite: BoolProperty(name="Replace Any File", description="Not only an earlier export", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        self.filepath = self.filepath or beside_the_blend(self.form)
        return Browses.invoke(self, context, event)

    def check(self, context: Context) -> bool:
        """The browser calls it after each change. The name follows the format."""
        path, typed = Path(self.filepath), FORMATS.get(Path(self.filepath).suffix.lower())
        if not path.name or typed == FORMATS[self.form]:
            return False
        self.filepath = str(path.with_suffix(self.form)) if typed else self.filepath + self.form
        return True

    def draw(self, context: Context) -> None:
        for name in ("form", "scope"):
            self.layout.row().prop(self, name, expand=True)
        self.layout.prop(self, "triangles")
        if self.form == FORMS[0][0]:
            self.layout.prop(self, "colliders")
        self.layout.prop(self, "overwrite")

    def job(self, context: Context) -> Job[list[str]]:
        path, is_one_room = typed_path(self.filepath, "Choose a file to export to"), self.scope == "ROOM" or self.room
        if path.suffix.lower() in SUFFIXES:  # a plan or a schedule
            return (yield from hand_over(context, path, not is_one_room, overwrite=self.overwrite, room=self.room))
        target = self.target(context) if is_one_room else None
        return (yield from export_scene(context, path, target, self.colliders, self.triangles or None, self.overwrite))
