"""Trying things in a furnished room."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context

from ...domain.brief import Brief
from ...domain.errors import ClipLayoutError
from ...domain.kinds import SHOWN_KINDS
from ...process.client import Job
from .. import actions
from ..build.pieces import title
from ..keep import ownership
from ..properties import LOCKED
from ..read.reading import Target
from ..read.targets import selected_pieces
from . import claims
from .jobs import InstantOperator, JobOperator
from .operators import Briefed, InARoom, given
from .settings import SEED


class NextSeed(Briefed, InARoom):
    """Without a seed it takes the panel's next one, so that each press gives something new."""

    def job(self: Any, context: Context) -> Job[list[str]]:
        settings = context.scene.clip_layout
        if follows_the_panel := not self.properties.is_property_set("seed"):
            self.seed = settings.seed + 1
        messages = yield from self.action(context, self.target(context), settings.supply(), self.brief(context))
        if follows_the_panel:
            settings.seed = self.seed
        return messages


class Shuffle(NextSeed, JobOperator):
    """Other pieces in another layout. Your own and those that you have locked or changed stay"""

    bl_idname = "clip_layout.shuffle"
    bl_label = "Shuffle"
    action = staticmethod(actions.furnish)


class Rearrange(NextSeed, JobOperator):
    """The same pieces in another layout"""

    bl_idname = "clip_layout.rearrange"
    bl_label = "Rearrange"
    action = staticmethod(actions.rearrange)


class Restyle(NextSeed, JobOperator):
    """The same layout in the style under Describe. If that is empty, in any other style"""

    bl_idname = "clip_layout.restyle"
    bl_label = "Restyle"
    action = staticmethod(actions.restyle)


class Revise(InARoom, JobOperator):
    """Change the room as the words beside this button say, and keep all else"""

    bl_idname = "clip_layout.revise"
    bl_label = "Revise"

    prompt: StringProperty(name="Change", description='Such as "the bed on the other wall"', options={"SKIP_SAVE"})
    seed: IntProperty(**SEED, options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        settings = context.scene.clip_layout
        text = self.prompt if self.properties.is_property_set("prompt") else settings.revision
        brief = Brief(description=text, fullness=round(settings.fullness, 4), seed=given(self, context, "seed"))
        return (yield from actions.revise(context, self.target(context), settings.supply(), brief))


class Clear(InARoom, JobOperator):
    """Remove the placed furniture, except what you have locked or changed"""

    bl_idname = "clip_layout.clear"
    bl_label = "Clear"

    everywhere: BoolProperty(name="All Rooms", options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        return (yield from actions.clear(context, None if self.everywhere else self.target(context)))


class AddPiece(Briefed, InARoom, JobOperator):
    bl_idname = "clip_layout.add_piece"
    bl_label = "Add One Piece"

    kind: EnumProperty(
        name="Kind",
        items=[("ANY", "Any", ""), *((kind, title(kind), "") for kind in SHOWN_KINDS)],
        options={"SKIP_SAVE"},
    )
    at_cursor: BoolProperty(name="At 3D Cursor", options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: bpy.types.OperatorProperties) -> str:
        return "Add one piece at the 3D cursor" if properties.at_cursor else "Add one piece where it suits the room"

    def job(self, context: Context) -> Job[list[str]]:
        settings, at = context.scene.clip_layout, context.scene.cursor.location.copy() if self.at_cursor else None
        try:
            target = self.target(context)
        except ClipLayoutError:
            if at is None or self.room:
                raise
            target = Target(None)
        if at is not None:
            target = Target(target.floor, [at], target.faces, exact=not target.faces)
        kind = None if self.kind == "ANY" else self.kind
        return (
            yield from actions.add_piece(
                context, target, settings.supply(), self.brief(context), settings.room_type, kind, at
            )
        )


class Lock(InstantOperator):
    bl_idname = "clip_layout.lock"
    bl_label = "Lock"
    bl_options = {"UNDO"}

    lock: BoolProperty(name="Lock", default=True, options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: bpy.types.OperatorProperties) -> str:
        if properties.lock:
            return "Keep the selected furniture as it is"
        return "Let Shuffle and the others change or remove the selected furniture, even if you have moved or edited it"

    def act(self, context: Context) -> None:
        if not (roots := [root for root in selected_pieces(context) if not root.library]):
            raise ClipLayoutError("No placed furniture of this file is selected")
        context.view_layer.update()
        for root in roots:
            root[LOCKED] = self.lock
            if not self.lock:
                ownership.hand_back(root)
        claims.outdate()
        audit = ownership.Audit()
        if not self.lock and (stuck := next((root for root in roots if audit.claim(root)), None)):
            self.report({"WARNING"}, f"{stuck.name} stays yours while it is {audit.claim(stuck)}")
