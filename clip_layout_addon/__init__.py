"""CLIP-Layout for Blender. The worker and the command line import this package too, so bpy is loaded late."""


def register() -> None:
    from .blender import ui

    ui.register()


def unregister() -> None:
    from .blender import ui

    ui.unregister()
