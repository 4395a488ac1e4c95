"""The base of every operator: running a job, progress, Esc, undo and error reports."""

import time
from typing import Any, ClassVar

import bpy
from bpy.props import BoolProperty
from bpy.types import Context, Event

from ...domain.errors import ClipLayoutError
from ...domain.notices import take_notices
from ...process.client import Exclusive, Job, finish
from ...process.loading import short_collections

TICK, BACKGROUND_TICK = 0.01, 0.03  # seconds; a click waits for each tick, and indexing does not
UNDO_KEYS = {"Z", "Y"}
# The starts of the types of event that at most move the view.
LOOKING = ("TIMER", "MOUSEMOVE", "INBETWEEN_MOUSEMOVE", "MIDDLEMOUSE", "WHEEL", "TRACKPAD", "NDOF_MOTION", "WINDOW")


class JobOperator(bpy.types.Operator):
    """Invoked, it runs its job a step at a time. Executed, as scripts and `blender -b` do, it runs it to the end."""

    bl_options = {"UNDO"}  # with REGISTER, Adjust Last Operation would run the job again in a frozen window
    running: ClassVar["Job[list[str]] | None"] = None
    status: ClassVar[str] = ""
    in_background: ClassVar[bool] = False
    outcome: ClassVar[list[str]] = []  # the last job's messages, for the panel
    failed: ClassVar[bool] = False
    modes: ClassVar[tuple[str, ...]] = ("OBJECT",)
    _timer: bpy.types.Timer | None = None

    def job(self, context: Context) -> Job[list[str]]:
        """The work. It returns messages for the user, the summary last."""
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Context) -> bool:
        # Not false while busy: Blender would keep the button under the pointer disabled after the job.
        cls.poll_message_set("Switch to Object Mode")
        return context.mode in cls.modes

    def execute(self, context: Context) -> set[str]:
        if JobOperator.running:
            return self._busy()
        _note([])
        JobOperator.in_background = isinstance(self, BackgroundOperator)
        try:
            return self._succeed(finish(_smoothly(self.job(context))))
        except ClipLayoutError as error:
            return self._fail(str(error))

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.start(context)

    def start(self, context: Context) -> set[str]:
        return self._busy() if JobOperator.running else self._begin(context)

    def _begin(self, context: Context) -> set[str]:
        _note([])
        self._job, self._exclusive = _smoothly(self.job(context)), False
        JobOperator.running, JobOperator.in_background = self._job, False
        self._timer = context.window_manager.event_timer_add(TICK, window=context.window)
        self._last_step = 0.0
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        is_stopped = JobOperator.running is not self._job
        if self._exclusive and not is_stopped and event.value != "RELEASE" and not event.type.startswith(LOOKING):
            return {"RUNNING_MODAL"}
        if is_stopped or (event.type == "ESC" and event.value == "PRESS"):
            self.cancel(context)
            if not is_stopped:
                _note(["Cancelled"])
            self.report({"INFO"}, "Cancelled")
            return {"CANCELLED"}
        if event.type in UNDO_KEYS and (event.ctrl or event.oskey):
            return {"RUNNING_MODAL"}  # an undo now would pull the scene from under the job
        if event.type != "TIMER" or time.monotonic() - self._last_step < TICK / 2:
            return {"PASS_THROUGH"}
        self._last_step = time.monotonic()
        try:
            _show(context, status := next(self._job))
            self._exclusive = isinstance(status, Exclusive)
            return {"PASS_THROUGH"}
        except BaseException as outcome:
            self.cancel(context)
            if isinstance(outcome, StopIteration):
                return self._succeed(outcome.value)
            if isinstance(outcome, ClipLayoutError):
                return self._fail(str(outcome))
            if isinstance(outcome, ReferenceError):
                return self._fail("Stopped, because an object that the job needs was removed")
            raise

    def cancel(self, context: Context) -> None:
        """Blender calls this too, when the window closes, another file opens or a dialog is dismissed."""
        if self._timer is None:
            return
        if JobOperator.running is self._job:
            stop_job()
        context.window_manager.event_timer_remove(self._timer)
        self._timer = None
        _show(context, "")

    def _succeed(self, messages: list[str]) -> set[str]:
        *notes, summary = messages
        notes += take_notices()
        _note([*notes, summary])
        for area in bpy.context.screen.areas if bpy.context.screen else ():  # for the overlay
            area.tag_redraw()
        self.report({"WARNING" if notes else "INFO"}, ". ".join([summary, *notes]))
        return {"FINISHED"}

    def _busy(self) -> set[str]:
        self.report({"WARNING"}, f"CLIP Layout is busy: {JobOperator.status or 'starting'}")
        return {"CANCELLED"}

    def _fail(self, message: str) -> set[str]:
        _note([message], failed=True)
        self.report({"ERROR"}, message)
        return {"CANCELLED"}


def _smoothly(job: Job[list[str]]) -> Job[list[str]]:
    with short_collections():
        return (yield from job)


class Dialog:
    """For a JobOperator whose `invoke` opens a dialog. Blender inherits properties only from plain classes."""

    from_dialog: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    def execute(self: Any, context: Context) -> set[str]:
        # A dialog confirms through execute, and the window must stay live during the job.
        return self.start(context) if self.from_dialog else JobOperator.execute(self, context)


class BackgroundOperator(JobOperator):
    """For long work that leaves the scene alone. It runs from a timer: Blender does not auto-save during a modal one.

    The job outlives the operator, so it must not refer to it.
    """

    bl_options = set()

    def _begin(self, context: Context) -> set[str]:
        try:
            job = JobOperator.running = self.job(context)
        except ClipLayoutError as error:
            return self._fail(str(error))
        _note([])
        JobOperator.in_background = True
        bpy.app.timers.register(lambda: _step_in_background(job), persistent=True)
        return {"FINISHED"}


def _step_in_background(job: Job[list[str]]) -> float | None:
    try:
        if JobOperator.running is job:
            _show_in_panel(next(job))
            return BACKGROUND_TICK
        _note(["Cancelled. What is done is kept for the next time"])
    except StopIteration as done:
        _note(done.value)
    except Exception as error:  # a timer has no operator to report through
        _note([str(error)], failed=True)
    if JobOperator.running is job:
        stop_job()
    _show_in_panel(JobOperator.status)
    return None


class InstantOperator(bpy.types.Operator):
    def act(self, context: Context) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> set[str]:
        try:
            self.act(context)
        except ClipLayoutError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        _show_in_panel(JobOperator.status, again=True)
        return {"FINISHED"}


class CancelJob(InstantOperator):
    """Stop what CLIP Layout is doing"""

    bl_idname = "clip_layout.cancel"
    bl_label = "Cancel"

    def act(self, context: Context) -> None:
        stop_job()
        _note(["Cancelled"])


def stop_job() -> None:
    job, JobOperator.running, JobOperator.status = JobOperator.running, None, ""
    if job:
        job.close()


@bpy.app.handlers.persistent
def stop_before_the_scene_goes(*_: object) -> None:
    """Undo and loading a file free the objects that a job holds. It can still take back its work before that."""
    if not (JobOperator.running and JobOperator.in_background):
        stop_job()
        _note([])


def _note(outcome: list[str], failed: bool = False) -> None:
    JobOperator.outcome, JobOperator.failed = outcome, failed


def _show(context: Context, status: str) -> None:
    if context.workspace and (not status or status != JobOperator.status):
        hint = "" if isinstance(status, Exclusive) else " Esc cancels"
        context.workspace.status_text_set(f"CLIP Layout: {status}…{hint}" if status else None)
    _show_in_panel(status)


def _show_in_panel(status: str, again: bool = False) -> None:
    if status and status == JobOperator.status and not again:
        return
    JobOperator.status = status
    redraw()


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "UI":  # a heavy scene takes long to draw
                    region.tag_redraw()
