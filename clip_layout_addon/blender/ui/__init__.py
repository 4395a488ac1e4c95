"""The panel, the operators and their registration."""

import atexit

import bpy

from ..backend import stop_worker
from .asset_operators import ChooseAsset, CorrectAsset, FindAssets, Found
from .jobs import CancelJob, stop_job
from .library_operators import AddLibrary, EnableLibrary, ListCredits, RemoveLibrary, ShowContactSheet, UpdateLibrary
from .library_panels import Choose, Libraries
from .operators import AddShell, FurnishRoom, RenderPreview, ReplaceWithPrompt
from .panel import Sidebar, draw_context_menu
from .settings import ChosenAsset, Preferences, Search, Settings

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (
        *(Preferences, ChosenAsset, Settings, Search),
        *(FurnishRoom, ReplaceWithPrompt, RenderPreview, AddShell, CancelJob, FindAssets, ChooseAsset, CorrectAsset),
        *(AddLibrary, UpdateLibrary, EnableLibrary, RemoveLibrary, ShowContactSheet, ListCredits),
        *(Sidebar, Libraries, Choose),
    )
)


def register() -> None:
    _register_classes()
    bpy.types.Scene.clip_layout = bpy.props.PointerProperty(type=Settings)
    bpy.types.WindowManager.clip_layout_search = bpy.props.PointerProperty(type=Search)
    bpy.types.VIEW3D_MT_object_context_menu.prepend(draw_context_menu)
    if not bpy.app.binary_path:  # the bpy module hangs at exit while classes are registered
        atexit.register(unregister)


def unregister() -> None:
    if not Sidebar.is_registered:  # at exit, Blender disables its add-ons after the hook above has run
        return
    atexit.unregister(unregister)
    stop_job()
    stop_worker()
    bpy.types.VIEW3D_MT_object_context_menu.remove(draw_context_menu)
    Found.clear()
    del bpy.types.Scene.clip_layout, bpy.types.WindowManager.clip_layout_search
    _unregister_classes()
