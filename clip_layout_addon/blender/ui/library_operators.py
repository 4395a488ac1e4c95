"""Adding, enabling, updating and removing libraries."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ...domain.errors import ClipLayoutError
from ...library.credits import credits_text
from ...library.starter import STARTER
from ...process.client import Job
from .. import libraries
from ..build.pieces import credits_of
from .files import Browses, typed_path
from .jobs import BackgroundOperator, InstantOperator

NAME = {"name": "Library", "description": "Its name in the panel"}


class AddLibrary(Browses, BackgroundOperator):
    """Index a folder of models, a Blender asset library, 3D-FUTURE or a .sh3f file, or open an index"""

    bl_idname = "clip_layout.add_library"
    bl_label = "Add Library…"

    filepath: StringProperty(description="A folder or a file", subtype="FILE_PATH", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.start(context) if self.filepath else Browses.invoke(self, context, event)

    def job(self, context: Context) -> Job[list[str]]:
        path = typed_path(self.filepath, "Name a folder or a file").resolve()
        # The file browser keeps the name of a file that was clicked in another folder.
        return libraries.add(path.parent if self.from_dialog and not path.exists() else path)


class UpdateLibrary(BackgroundOperator):
    """Take in the files that are new, changed or gone, and make a damaged index again"""

    bl_idname = "clip_layout.update_library"
    bl_label = "Update Library"

    name: StringProperty(**NAME)

    def job(self, context: Context) -> Job[list[str]]:
        return libraries.update(libraries.named(self.name))


class EnableLibrary(InstantOperator):
    """Furnish from this library, or stop doing so"""

    bl_idname = "clip_layout.enable_library"
    bl_label = "Enable Library"

    name: StringProperty(**NAME)
    enable: BoolProperty(default=True, options={"SKIP_SAVE"})

    def act(self, context: Context) -> None:
        entry = libraries.named(self.name)
        entry.enabled = self.enable
        libraries.save(entry)


class RemoveLibrary(InstantOperator):
    """Take the library off the list. No file is deleted, and placed furniture stays"""

    bl_idname = "clip_layout.remove_library"
    bl_label = "Remove Library"

    name: StringProperty(**NAME)

    def act(self, context: Context) -> None:
        if (entry := libraries.named(self.name)).folder == STARTER:
            raise ClipLayoutError("The starter library cannot be removed. Untick it instead")
        entry.listed = False
        libraries.save(entry)
        self.report({"INFO"}, f"Removed {entry.name}. Its index and corrections are still in {entry.folder}")


class ShowContactSheet(InstantOperator):
    """Open the picture of how each asset was understood"""

    bl_idname = "clip_layout.show_contact_sheet"
    bl_label = "Contact Sheet"

    name: StringProperty(**NAME)

    def act(self, context: Context) -> None:
        folder = Path(libraries.named(self.name).folder)
        if not (sheets := list(folder.glob("contact-sheet-*.png"))):
            raise ClipLayoutError(f"{self.name} has no contact sheet")
        bpy.ops.wm.path_open(filepath=str(sheets[0] if len(sheets) == 1 else folder))


class ListCredits(InstantOperator):
    """Write the authors and licences of this scene's furniture into a new text"""

    bl_idname = "clip_layout.list_credits"
    bl_label = "List Credits"
    bl_options = {"UNDO"}

    def act(self, context: Context) -> None:
        if not (credits := credits_of(context.scene.objects)):
            raise ClipLayoutError("The scene has no placed furniture")
        text = bpy.data.texts.new("Furniture Credits")
        text.write(credits_text(credits))
        self.report({"INFO"}, f'See "{text.name}" in the Text Editor')
