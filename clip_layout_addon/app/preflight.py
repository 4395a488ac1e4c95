"""Refusing what is past a limit before torch loads, for the command line and the worker alike."""

from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ..domain.limits import CHECKPOINT_FILE, PROMPT_TEXT, SEARCH_TEXT, check_library
from ..domain.room_types import ROOM_TYPES
from ..domain.roomfile import iter_rooms

ROOMS_AHEAD = 1000  # about a second's worth


def check_inputs(given: Mapping[str, Any]) -> None:
    """A command's options, or a request's arguments with those of its brief and supply."""
    for name, value in given.items():
        if name in ("brief", "supply"):
            check_inputs(value if isinstance(value, Mapping) else {})
        elif name in _CHECKS and value:
            for each in value if isinstance(value, list) else [value]:
                _CHECKS[name](each)


def _description(text: str) -> None:
    from ..language.parser import read_description

    read_description(text, next(iter(ROOM_TYPES)))


def _picture(name: str) -> None:
    from ..language.retrieval.reference import check_picture

    check_picture(Path(name).expanduser())


def _art(name: str) -> None:
    from ..library.art import art_folder

    art_folder(name)


def _checkpoint(name: str | int) -> None:
    """A search has a `start` too, which is a number."""
    if isinstance(name, str):
        CHECKPOINT_FILE.check(Path(name).expanduser())


def _source(name: str | Path) -> None:
    from ..library.sources import check_source

    check_source(Path(name).expanduser())


def _furnished_rooms(path: Path) -> None:
    """Training and evaluating read them only once they have a library."""
    from ..library.weighing import check_scene
    from ..rules.outline import check_outlines

    if path.is_file() and path.suffix.lower() in (".jsonl", ".json"):
        check_outlines(list(islice(iter_rooms(path), ROOMS_AHEAD)))
    elif path.is_file():
        check_scene(path)


_CHECKS: dict[str, Callable[[Any], None]] = {
    "prompt": PROMPT_TEXT.check,
    "text": SEARCH_TEXT.check,
    "picture": _picture,
    "art": _art,
    "source": _source,
    **dict.fromkeys(("describe", "description"), _description),
    **dict.fromkeys(("model", "start"), _checkpoint),
    **dict.fromkeys(("library", "libraries", "folder"), check_library),
    **dict.fromkeys(("own", "validation", "test", "training"), _furnished_rooms),
}
