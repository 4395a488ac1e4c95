"""The panel, the operators and their registration."""

import atexit

import bpy

from ..backend import stop_worker
from .jobs import stop_job
from .operators import FurnishRoom, RenderPreview, ReplaceWithPrompt
from .panel import Sidebar, draw_context_menu
from .settings import Preferences, Settings

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (Preferences, Settings, FurnishRoom, ReplaceWithPrompt, RenderPreview, Sidebar)
)


def register() -> None:
    _register_classes()
    bpy.types.Scene.clip_layout = bpy.props.PointerProperty(type=Settings)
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
    del bpy.types.Scene.clip_layout
    _unregister_classes()
