"""Why the selected piece is the user's, for the panel. Finding that out takes too long to do in every drawing."""

import bpy
from bpy.types import Object

from ..keep.ownership import Audit
from ..properties import LOCKED
from .jobs import redraw

PAUSE = 0.1  # seconds

_known: dict[int, str] = {}  # by session_uid
_wanted: set[int] = set()
_current: set[int] = set()


def claim_on(root: Object) -> str:
    """As last found. If the scene has changed since, the panel is drawn again shortly."""
    if root.get(LOCKED):
        return "locked"
    if root.session_uid not in _current:
        _wanted.add(root.session_uid)
        if not bpy.app.timers.is_registered(_look):
            bpy.app.timers.register(_look, first_interval=PAUSE)
    return _known.get(root.session_uid, "")


def _look() -> None:
    audit = Audit()
    for root in (obj for obj in bpy.context.scene.objects if obj.session_uid in _wanted):
        _known[root.session_uid] = audit.claim(root)
    _current.update(_wanted)
    _wanted.clear()
    redraw()


@bpy.app.handlers.persistent
def outdate(*_: object) -> None:
    _current.clear()


def register() -> None:
    bpy.app.handlers.depsgraph_update_post.append(outdate)


def unregister() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(outdate)
    if bpy.app.timers.is_registered(_look):
        bpy.app.timers.unregister(_look)
