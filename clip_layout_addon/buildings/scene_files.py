"""The rooms of a scene file, read by a Blender of its own."""

import sys
from pathlib import Path

from ..domain.room import Room
from ..domain.schema import room_from_json
from ..library.importer import importer_for
from ..library.weighing import check_scene

SCENE_SECONDS = 3600.0


def rooms_of_scene(scene: Path) -> tuple[list[Room], list[str]]:
    if scene.is_file():
        check_scene(scene)
    with importer_for(scene, [sys.executable], SCENE_SECONDS) as importer:
        reply = importer.ask("rooms", path=str(scene.resolve()), scratch=str(importer.scratch))
    return [room_from_json(room) for room in reply["rooms"]], reply["notes"]
