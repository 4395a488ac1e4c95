"""A child's side of the pipe: one JSON request a line in; progress, then a result or an error, out."""

import json
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, NoReturn, TextIO

from ..domain.causes import explained
from ..domain.errors import ClipLayoutError
from ..domain.notices import take_notices

Json = dict[str, Any]
REPLY = "clip-layout:"  # Blender prints on the same pipe before our code runs

_requests: queue.Queue[str] = queue.Queue()
_waiting: TextIO | None = None  # the pipe to the parent, if that waits for a reply


def serve(function: Callable[..., object]) -> NoReturn:
    """Call it with the fields of each request, until the parent ends."""
    global _waiting
    # The pipes get descriptors of their own, so that a library that prints or reads cannot corrupt them.
    replies, incoming = os.fdopen(os.dup(1), "w"), os.fdopen(os.dup(0))
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        for line in incoming:
            _requests.put(line)
        os._exit(0)  # the pipe closes however the parent ends, and this works in mid-job too

    threading.Thread(target=listen, daemon=True).start()
    while True:
        request = json.loads(_requests.get())
        _waiting = None if request.pop("unanswered", False) else replies
        outcome = _outcome(function, request)
        if _waiting:
            _send(**outcome, notices=take_notices())


def report(status: str) -> None:
    """Tell the parent how far its request is."""
    _send(progress=status)


def is_wanted() -> bool:
    """Whether another request is waiting."""
    return not _requests.empty()


def _send(**reply: Any) -> None:
    if _waiting:
        print(REPLY + json.dumps(reply), file=_waiting, flush=True)


def _outcome(function: Callable[..., object], request: Json) -> Json:
    try:
        return {"result": function(**request)}
    except ClipLayoutError as error:
        return {"error": str(error), "type": type(error).__name__}
    except ImportError as error:
        return {"error": f"{sys.executable} cannot run CLIP-Layout: {explained(error)}"}
    except (OSError, MemoryError) as error:
        return {"error": explained(error)}
    except Exception as error:
        traceback.print_exc()
        return {"error": f"The worker failed with {type(error).__name__}: {explained(error)}"}
