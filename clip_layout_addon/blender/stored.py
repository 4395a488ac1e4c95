"""Values that are kept as JSON in a custom property. One that is damaged counts as absent."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from bpy.types import ID

from ..domain.errors import ClipLayoutError
from ..domain.finish import Finishes, Scheme
from ..domain.finish_schema import finishes_from_json, scheme_from_json
from ..domain.schema import to_json
from .properties import FINISHES, SCHEME


def store(block: ID, key: str, value: object) -> None:
    if value:
        block[key] = json.dumps(to_json(value), sort_keys=True)
    else:
        block.pop(key, None)


def stored(block: ID | None, key: str, parse: Callable[[Any], Any]) -> Any:
    text = block.get(key) if block else None
    return _parsed(text, parse) if isinstance(text, str) else None


@lru_cache(maxsize=256)  # the panel asks for each swatch in each drawing
def _parsed(text: str, parse: Callable[[Any], Any]) -> Any:
    try:
        return parse(json.loads(text))
    except (ClipLayoutError, ValueError, TypeError, LookupError, RecursionError):
        return None


def finishes_on(root: ID) -> Finishes:
    return dict(stored(root, FINISHES, finishes_from_json) or {})


def scheme_on(home: ID | None) -> Scheme | None:
    return stored(home, SCHEME, scheme_from_json)
