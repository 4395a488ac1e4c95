"""Revise, and the list of what became of each wish."""

import json
import textwrap

from bpy.props import IntProperty, StringProperty
from bpy.types import Context, UILayout

from ...domain.brief import Brief
from ...domain.wish import IN_PART, MET, NOT_MET, Verdict
from ...process.client import Job
from .. import actions
from ..read import roomlist
from .jobs import JobOperator
from .operators import InARoom
from .settings import SEED

ICONS = {MET: "CHECKMARK", IN_PART: "ERROR", NOT_MET: "X"}
LETTER = 7.5  # pixels, at an interface scale of 1


class Revise(InARoom, JobOperator):
    """Change the room as the words say, and keep all else. Your own pieces, and those that you have locked, stay"""

    bl_idname = "clip_layout.revise"
    bl_label = "Revise"
    bl_options = {"UNDO"}

    prompt: StringProperty(name="Change", description='Such as "the bed on the other wall"', options={"SKIP_SAVE"})
    seed: IntProperty(**SEED, options={"SKIP_SAVE"})

    def job(self, context: Context) -> Job[list[str]]:
        settings, is_set = context.scene.clip_layout, self.properties.is_property_set
        text, seed = (
            self.prompt if is_set("prompt") else settings.revision,
            self.seed if is_set("seed") else settings.seed,
        )
        brief = Brief(description=text, fullness=round(settings.fullness, 4), seed=seed)
        return (yield from actions.revise(context, self.target(context), settings.supply(), brief))


def draw_revising(layout: UILayout, context: Context) -> None:
    settings = context.scene.clip_layout
    if entry := roomlist.active_entry():
        layout.prop(entry, "text", text=entry.name, placeholder="this room's own words")
    row = layout.split(factor=0.72, align=True)
    row.prop(settings, "revision", text="", placeholder="lose the armchair")
    row.operator(Revise.bl_idname, text="Revise")
    if not (verdicts := [Verdict(**each) for each in json.loads(settings.verdicts or "[]")]):
        return
    header, body = layout.panel("CLIP_LAYOUT_wishes", default_closed=False)
    header.label(text=f"Wishes: {sum(verdict.state == MET for verdict in verdicts)} of {len(verdicts)} met")
    if body:
        column = body.column(align=True)
        width = max(16, int(context.region.width / (LETTER * context.preferences.system.ui_scale or LETTER)) - 6)
        for verdict in sorted(verdicts, key=lambda verdict: verdict.state == MET):
            for n, line in enumerate(textwrap.wrap(verdict.words, width)):
                column.label(text=line, icon="BLANK1" if n else ICONS[verdict.state], translate=False)
            reason = column.column(align=True)
            reason.active = False
            for line in textwrap.wrap(verdict.why, width):
                reason.label(text=line, icon="BLANK1", translate=False)
