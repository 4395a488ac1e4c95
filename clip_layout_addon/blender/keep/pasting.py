"""A piece points to its floor, so Paste and Append bring a copy of that along. It is taken out again."""

from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Object, Scene

from ..properties import FLOOR, WITHOUT_FLOOR

CLIPBOARD = "copybuffer.blend"


@persistent
def note_selection(scene: Scene, depsgraph: Depsgraph) -> None:
    """The clipboard does not say which of its objects were selected, so a piece notes whether its floor was."""
    selected = set(depsgraph.view_layer.objects.selected)
    for piece in (obj for obj in selected if obj and FLOOR in obj and not obj.library):
        if piece[FLOOR] in selected:
            piece.pop(WITHOUT_FLOOR, None)
        elif WITHOUT_FLOOR not in piece:
            piece[WITHOUT_FLOOR] = True


@persistent
def leave_floors_behind(imported: Any, *_: object) -> None:
    """Unless the user has asked for the floor too, or anything else that came has a use for it."""
    blocks = {item.id: item for item in imported.import_items if item.id and not item.id.library}
    pieces = [block for block in blocks if isinstance(block, Object) and isinstance(block.get(FLOOR), Object)]
    floors = blocks.keys() & {piece[FLOOR] for piece in pieces}
    for floor, users in (bpy.data.user_map(subset=floors) if floors else {}).items():
        own, item = [piece for piece in pieces if piece.get(FLOOR) == floor], blocks[floor]
        is_pasted = item.source_library and item.source_library.filepath.endswith(CLIPBOARD)
        unasked = all(WITHOUT_FLOOR in piece for piece in own) if is_pasted else "INDIRECT_USAGE" in item.import_info
        needed = users.intersection(blocks).difference(own) or any(piece.parent == floor for piece in own)
        if unasked and not needed:
            for piece in own:
                del piece[FLOOR]
            for collection in floor.users_collection:
                collection.objects.unlink(floor)
