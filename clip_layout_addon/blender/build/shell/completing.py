"""The shell around a floor of the user's, which stays as it is."""

import bpy
from bpy.types import Collection, Object, Scene

from ..materials import has_finish
from . import Shell


def complete(scene: Scene, shell: Shell, floor: Object, framed: bool) -> Collection:
    """Not `framed` if the user's own doors and windows stand in the holes."""
    scene.collection.children.link(collection := bpy.data.collections.new("Room Shell"))
    shell.add_walls(collection, framed=framed)
    shell.add_ceiling(collection)
    if not has_finish(floor):
        shell.add_floor(collection, "Parquet", height=0.001).hide_select = True
    return collection
