"""A Blender in which `clip-layout bench` presses buttons, and notes how long each step would keep a window frozen.

It may be given another release of the add-on, so it imports nothing of the add-on's that it times.
"""

import importlib
import importlib.util
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from typing import Any
from unittest.mock import patch

import bpy

from ..domain.errors import ClipLayoutError
from ..process.client import Job
from ..process.pipes import Json, serve

ADDON = "timed_addon"
TICK = 0.01  # seconds between two looks at the timers


class Steps:
    """A window is frozen while a step runs, and while Blender evaluates what that step has changed."""

    def __init__(self) -> None:
        self._taken: list[tuple[float, float, str]] = [(0.0, 0.0, "")]  # processor seconds, seconds, where
        self.status = "the start"

    @contextmanager
    def step(self) -> Iterator[None]:
        before, computed, began = self.status, time.thread_time(), time.perf_counter()
        try:
            yield
        finally:
            bpy.context.view_layer.update()
            self._taken.append(
                (time.thread_time() - computed, time.perf_counter() - began, f"{before} → {self.status}")
            )

    def through(self, start: Callable[[], Job[list[str]]]) -> Job[list[str]]:
        with self.step():
            job = start()
        while True:
            with self.step():
                try:
                    self.status = next(job)
                except StopIteration as done:
                    self.status = "the end"
                    return done.value
            yield self.status

    def longest(self) -> Json:
        computed, _, where = max(self._taken)
        return {
            "freeze": max(step[1] for step in self._taken),
            "freeze_processor_seconds": computed,
            "frozen_at": where,
        }


def register(package: str) -> Json:
    spec = importlib.util.spec_from_file_location(ADDON, Path(package, "__init__.py"))
    assert spec and spec.loader
    addon = sys.modules[ADDON] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(addon)
    addon.register()
    bpy.ops.wm.read_homefile(use_empty=True)
    return {"blender": bpy.app.version_string}


def operate(operator: str, options: Json) -> Json:
    """Any operator, by a name such as wm.obj_import."""
    try:
        attrgetter(operator)(bpy.ops)(**options)
    except RuntimeError as error:
        raise ClipLayoutError(str(error).strip().removeprefix("Error: ")) from error
    return {}


def select(name: str) -> Json:
    """Only the object of that name, or else the first piece of that kind."""
    objects = bpy.context.view_layer.objects
    chosen = objects.get(name) or next((obj for obj in objects if obj.get("clip_layout_kind") == name), None)
    if not chosen:
        raise ClipLayoutError(f"The scene has no {name}")
    for obj in list(objects.selected):
        obj.select_set(False)
    chosen.select_set(True)
    objects.active = chosen
    return {}


def press(operator: str, options: Json) -> Json:
    """One of the add-on's operators, by a name such as furnish_room."""
    button, steps = bpy.types.Operator.bl_rna_get_subclass_py(f"CLIP_LAYOUT_OT_{operator}"), Steps()
    job = button.job
    with patch.object(button, "job", lambda self, context: steps.through(lambda: job(self, context))):
        operate(f"clip_layout.{operator}", options)
    return steps.longest()


def open_tab(seconds: float) -> Json:
    """What drawing the panel sets off. Without a window Blender fires no timers, so they are run here."""
    due: dict[Callable[[], float | None], float] = {importlib.import_module(f"{ADDON}.blender.ui.warming").warm: 0.0}
    end, steps = time.monotonic() + seconds, Steps()

    def add_timer(timer: Callable[[], float | None], first_interval: float = 0.0, persistent: bool = False) -> None:
        due[timer] = time.monotonic() + first_interval

    with patch.multiple(bpy.app.timers, register=add_timer, is_registered=due.__contains__, unregister=due.pop):
        while time.monotonic() < end:
            for timer in [timer for timer, moment in due.items() if moment <= time.monotonic()]:
                with steps.step():
                    interval = timer()
                if interval is None:
                    due.pop(timer, None)
                else:
                    add_timer(timer, interval)
            time.sleep(TICK)
    return steps.longest()


def main() -> None:
    methods: dict[str, Callable[..., Any]] = {m.__name__: m for m in (register, operate, select, press, open_tab)}
    serve(lambda method, **arguments: methods[method](**arguments))
