"""The worker's side of the pipe: one JSON request a line in; progress, then a result or an error, out."""

import json
import os
import queue
import sys
import threading
import traceback
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from ..errors import ClipLayoutError
from ..scene.schema import room_from_json, room_to_json
from ..scene.survey import Survey

if TYPE_CHECKING:
    from ..synthesis.engine import Engine

Json = dict[str, Any]


class Service:
    """Heavy imports wait for the request that needs them, so a bad floor is reported before torch loads."""

    def __init__(self, replies: TextIO) -> None:
        self._replies = replies
        self._downloads: Json = {}

    def serve(self, request: Json) -> None:
        self._downloads = request["downloads"]
        try:
            self._send(result=getattr(self, request["method"])(**request["arguments"]))
        except ClipLayoutError as error:
            self._send(error=str(error))
        except ImportError as error:
            self._send(
                error=f"{sys.executable} cannot run CLIP-Layout: {error}. Install the build with wheels, or name a "
                "Python that has the dependencies in the add-on's preferences or in CLIP_LAYOUT_PYTHON"
            )
        except Exception as error:
            traceback.print_exc()
            self._send(error=f"The worker failed with {type(error).__name__}: {error}")

    def find_room(self, survey: Survey) -> Json:
        from ..geometry.rooms import find_room

        room, notes = find_room(survey)
        return {"room": room_to_json(room), "notes": notes}

    def check(self, rooms: list[Json], prompt: str) -> Json:
        from ..geometry.outline import check_outlines

        check_outlines([room_from_json(room) for room in rooms])
        self._engine.prepare(prompt)
        return {}

    def furnish(self, room: Json, prompt: str, seed: int, variant: int) -> Json:
        result = self._engine.furnish(room_from_json(room), prompt, seed, variant)
        return {"room": room_to_json(result.room), "notes": result.notes}

    def replace(self, room: Json, index: int, prompt: str) -> Json:
        result = self._engine.replace(room_from_json(room), index, prompt)
        return {"room": room_to_json(result.room), "notes": result.notes}

    @cached_property
    def _engine(self) -> "Engine":
        self._send(progress="Loading the model")
        from ..synthesis.engine import Engine

        return Engine(clip_weights=self._clip_weights)

    def _clip_weights(self) -> Path:
        from ..models.clip_weights import find_clip_weights

        path = find_clip_weights(**self._downloads, progress=lambda text: self._send(progress=text))
        self._send(progress="Loading CLIP")
        return path

    def _send(self, **reply: Any) -> None:
        print(json.dumps(reply), file=self._replies, flush=True)


def main() -> None:
    # The pipes get descriptors of their own, so that a library that prints or reads cannot corrupt them.
    replies, incoming = os.fdopen(os.dup(1), "w"), os.fdopen(os.dup(0))
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: queue.Queue[str] = queue.Queue()

    def listen() -> None:
        for line in incoming:
            requests.put(line)
        os._exit(0)  # the pipe closes however Blender ends, and this works in mid-job too

    threading.Thread(target=listen, daemon=True).start()
    service = Service(replies)
    while True:
        service.serve(json.loads(requests.get()))
