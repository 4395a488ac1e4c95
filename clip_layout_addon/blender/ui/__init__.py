"""The panel, the operators and their registration."""

import atexit

import bpy

from ...process.client import stop_kept
from ..keep import whole
from . import claims, drawing_operators, overlay, preferences, warming
from .asset_operators import ChooseAsset, CorrectAsset, FindAssets, results
from .export_operator import Export
from .iteration_operators import AddPiece, Clear, Lock, Rearrange, Restyle, Revise, Shuffle
from .jobs import CancelJob, stop_before_the_scene_goes, stop_job
from .library_operators import AddLibrary, EnableLibrary, ListCredits, RemoveLibrary, ShowContactSheet, UpdateLibrary
from .library_panels import Choose, Libraries
from .operators import AddShell, FurnishFlat, FurnishRoom
from .panel import RoomList, Sidebar, draw_context_menu
from .picture_operators import FinishWalls, RenderFlat, RenderPreview, Stage
from .pictures import KeepVariation, ShowVariations, matches, variations
from .preferences import CheckAgain, Preferences
from .replace_operator import ReplaceWithPrompt
from .room_operators import DrawKeepClear, FindRooms, Mark
from .sections import CorrectRooms, PictureOptions, SchemeAndWalls, SelectedPiece, TryThings
from .settings import ChosenAsset, LinkedMark, RoomEntry, Search, Settings
from .swatches import PieceSwatches, SchemeSwatches, SetFinish, SetScheme

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (
        *(Preferences, CheckAgain, ChosenAsset, LinkedMark, RoomEntry, Settings, Search),
        *(FurnishRoom, ReplaceWithPrompt, AddShell, CancelJob, FindAssets, ChooseAsset, CorrectAsset),
        *(AddLibrary, UpdateLibrary, EnableLibrary, RemoveLibrary, ShowContactSheet, ListCredits),
        *(Revise, Shuffle, Rearrange, Restyle, Clear, AddPiece, Lock, ShowVariations, KeepVariation),
        *(RenderPreview, RenderFlat, Stage, FinishWalls, Export),
        *(FindRooms, FurnishFlat, Mark, DrawKeepClear),
        *(PieceSwatches, SchemeSwatches, SetFinish, SetScheme),
        *(RoomList, Sidebar, SelectedPiece, TryThings, SchemeAndWalls, PictureOptions, CorrectRooms, Libraries, Choose),
    )
)
_WITH_THEIR_OWN = (drawing_operators, overlay, whole, claims)  # modules that register something themselves
_BEFORE_THE_SCENE_GOES = (bpy.app.handlers.undo_pre, bpy.app.handlers.redo_pre, bpy.app.handlers.load_pre)


@bpy.app.handlers.persistent
def _forget_pictures(*_: object) -> None:
    matches.clear()
    variations.clear()


def register_if_absent() -> None:
    """For scripts, which read the scene's settings whether or not the add-on is installed."""
    if not hasattr(bpy.types.Scene, "clip_layout"):
        register()


def register() -> None:
    _register_classes()
    bpy.types.Scene.clip_layout = bpy.props.PointerProperty(type=Settings)
    bpy.types.Object.clip_layout = bpy.props.PointerProperty(type=PieceSwatches)
    bpy.types.Collection.clip_layout = bpy.props.PointerProperty(type=SchemeSwatches)
    bpy.types.WindowManager.clip_layout_search = bpy.props.PointerProperty(type=Search)
    bpy.types.VIEW3D_MT_object_context_menu.prepend(draw_context_menu)
    for handlers in _BEFORE_THE_SCENE_GOES:
        handlers.append(stop_before_the_scene_goes)
    bpy.app.handlers.load_pre.append(_forget_pictures)
    for module in _WITH_THEIR_OWN:
        module.register()
    if not bpy.app.binary_path:  # the bpy module hangs at exit while classes are registered
        atexit.register(unregister)


def unregister() -> None:
    if not Sidebar.is_registered:  # at exit, Blender disables its add-ons after the hook above has run
        return
    atexit.unregister(unregister)
    stop_job()
    warming.forget()
    preferences.forget()
    stop_kept()
    bpy.types.VIEW3D_MT_object_context_menu.remove(draw_context_menu)
    for handlers in _BEFORE_THE_SCENE_GOES:
        handlers.remove(stop_before_the_scene_goes)
    bpy.app.handlers.load_pre.remove(_forget_pictures)
    for module in _WITH_THEIR_OWN:
        module.unregister()
    results.clear()
    _forget_pictures()
    del bpy.types.Scene.clip_layout, bpy.types.WindowManager.clip_layout_search
    del bpy.types.Object.clip_layout, bpy.types.Collection.clip_layout
    _unregister_classes()
