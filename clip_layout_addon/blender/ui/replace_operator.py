from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ...process.client import Job
from ..replacing import replace_objects, replaceable
from .jobs import Dialog, JobOperator
from .pictures import matches


class ReplaceWithPrompt(Dialog, JobOperator):
    """Swap the selected furniture for the closest match to a description"""

    bl_idname = "clip_layout.replace_with_prompt"
    bl_label = "Replace with prompt…"
    bl_property = "prompt"

    prompt: StringProperty(name="Prompt", description='The new piece, such as "a blue sofa"')
    whole_set: BoolProperty(name="Chairs as a Set", description="Replace the chairs that are like it too", default=True)
    asset: StringProperty(description="This very asset, in place of a prompt", options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        if self.asset:
            return self.start(context)
        self.from_dialog = True
        return context.window_manager.invoke_props_dialog(self, width=360, confirm_text="Replace")

    def job(self, context: Context) -> Job[list[str]]:
        supply = context.scene.clip_layout.supply()
        done = yield from replace_objects(
            context, replaceable(context), supply, self.prompt, self.asset, self.whole_set
        )
        if not self.asset:
            matches.show(done.matches)
        matches.pieces = done.names
        return done.messages
