"""Small pictures for the panel."""

from pathlib import Path
from typing import Any

import bpy
import bpy.utils.previews

from ...domain.errors import ClipLayoutError
from ...library.starter import DESIGNS
from ...process.client import Job
from ...process.headless import scratch_folder
from ..render.renderer import in_another_blender
from ..render.thumbnails import thumbnail_path
from .jobs import BACKGROUND_TICK, redraw

Item = dict[str, Any]  # its "picture" is a file


class Gallery:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self._previews: Any = None
        self._rendering: Job[None] | None = None

    def clear(self) -> None:
        if self._previews is not None:
            bpy.utils.previews.remove(self._previews)
        if self._rendering:
            self._rendering.close()
        self.items, self._previews, self._rendering = [], None, None

    def show(self, assets: list[Item]) -> None:
        """Starter furniture comes without a picture. It is rendered meanwhile, and no button waits for that."""
        self.clear()
        folder, self.items = scratch_folder(), [dict(asset) for asset in assets]
        starters = [item for item in self.items if not item["picture"] and item["asset"] in DESIGNS]
        for item in starters:
            item["picture"] = str(thumbnail_path(folder, item))
        if (missing := [item for item in starters if not Path(item["picture"]).exists()]) and not bpy.app.background:
            job = self._rendering = in_another_blender("blender.render.thumbnails", folder=str(folder), matches=missing)
            bpy.app.timers.register(lambda: _step(job), first_interval=BACKGROUND_TICK)

    def icon(self, item: Item) -> int:
        """0 until its picture is there."""
        if self._previews is None:
            self._previews = bpy.utils.previews.new()
        if (path := item["picture"]) not in self._previews and Path(path).is_file():
            self._previews.load(path, path, "IMAGE")
        return self._previews[path].icon_id if path in self._previews else 0


def _step(job: Job[None]) -> float | None:
    try:
        if next(job, None) is not None:
            return 0.2
    except ClipLayoutError as error:  # the buttons still work without their pictures
        print(f"CLIP Layout: {error}")
    redraw()
    return None
