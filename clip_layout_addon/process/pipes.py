"""A child's side of the pipe: one JSON request a line in; progress, then a result or an error, out."""

import json
import os
import queue
import threading
from collections.abc import Callable
from typing import Any, NoReturn

Json = dict[str, Any]
Send = Callable[..., None]
REPLY = "clip-layout:"  # Blender prints on the same pipe before our code runs


def serve(answer: Callable[[Json, Send], None]) -> NoReturn:
    # The pipes get descriptors of their own, so that a library that prints or reads cannot corrupt them.
    replies, incoming = os.fdopen(os.dup(1), "w"), os.fdopen(os.dup(0))
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: queue.Queue[str] = queue.Queue()

    def listen() -> None:
        for line in incoming:
            requests.put(line)
        os._exit(0)  # the pipe closes however the parent ends, and this works in mid-job too

    def send(**reply: Any) -> None:
        print(REPLY + json.dumps(reply), file=replies, flush=True)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        answer(json.loads(requests.get()), send)
