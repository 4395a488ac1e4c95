"""What the user should know of the machine, such as a GPU that goes unused. Standard library only.

A notice belongs to no room, so it is not part of any result. A worker passes its own on with its next reply.
"""

import sys

_printed: set[str] = set()
_unread: list[str] = []


def notify(text: str) -> None:
    """A pool's workers all meet the same fault, so each text is printed only once."""
    if text not in _unread:
        _unread.append(text)
    if text not in _printed:
        _printed.add(text)
        print(f"note: {text}", file=sys.stderr, flush=True)


def take_notices() -> list[str]:
    """Those since the last call, for a reply or a report."""
    taken = _unread.copy()
    del _unread[: len(taken)]
    return taken
