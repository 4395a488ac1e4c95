"""The requests that the Blender which renders answers. It keeps its scene from one to the next."""

from pathlib import Path
from typing import Any

import bpy

from ...process.pipes import serve
from .camera import Camera
from .scene import PhotoScene, Shot
from .staging import write_stage


class Service:
    def open(self, **arguments: Any) -> None:
        self._photos, self._shots = PhotoScene(**arguments), list[Shot]()

    def compose(self, view: str, rooms: list[int], whole_flat: bool, camera: dict[str, Any], count: int) -> None:
        self._photos.storey(rooms)
        self._shots = self._photos.shots(view, [Camera(**camera)] * count, None if whole_flat else rooms[0])

    def render(self, shot: int, path: str, quality: str | None = None, width: int | None = None) -> None:
        self._photos.render(self._shots[shot], Path(path), quality, width)

    def stage(self, names: list[str], camera: dict[str, Any], count: int, path: str) -> None:
        write_stage(self._photos, names, [Camera(**camera)] * count, Path(path))

    def close(self) -> None:
        """Gives back the memory."""
        vars(self).clear()
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def main() -> None:
    service = Service()
    serve(lambda method, arguments: getattr(service, method)(**arguments))
