"""Keeping paths, and so user names, out of a library, which is made to be passed on. Standard library only.

The library holds a token in place of a path, and the path itself stays in a folder of this user's.
"""

import hmac
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from ..domain.files import atomic

_TOKEN = re.compile(r"private:([0-9a-f]{32})")
# From the start of a path to its last slash. Folders may hold spaces, so this errs towards taking too much.
_FOLDERS = re.compile(r"(?<![\w.])(?:[A-Za-z]:|\.\.|~)?[\\/](?=\S)(?:[^\n\"]*[\\/])?")


def hide(path: str) -> str:
    """Where the user's folder cannot be written, the path is forgotten, as it is on any other computer."""
    if _TOKEN.fullmatch(path):
        return path
    name = hmac.new(_secret(), os.fsencode(path), "sha256").hexdigest()[:32]
    if _read(name) is None:
        _write(name, os.fsencode(path))
    return f"private:{name}"


def reveal(stored: str) -> str | None:
    """None for what another user or computer has hidden."""
    if not (token := _TOKEN.fullmatch(stored)):
        return stored
    path = _read(token[1])
    return None if path is None else os.fsdecode(path)


def without_folders(message: str) -> str:
    """Each path in it is cut down to its file name."""
    return _FOLDERS.sub("", message)


def _secret() -> bytes:
    """Without one, a token would confirm a guess at its path."""
    if not (secret := _read("secret")):
        _write("secret", secret := secrets.token_bytes(32))
    return secret


def _state(*names: str) -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".local/state"
    return Path(state, "clip-layout", *names)


def art_copy(name: str) -> Path:
    """Of one of the user's images, by the name that a room file has for it."""
    return _state("art", f"{name}.jpg")


def _read(name: str) -> bytes | None:
    with suppress(OSError):
        return _state("paths", name).read_bytes()
    return None


def _write(name: str, content: bytes) -> None:
    with suppress(OSError), atomic(_state("paths", name)) as partial:
        partial.write_bytes(content)
