"""What users have set right. It is kept apart from the index, so that indexing again cannot lose it."""

import math
import re
from collections.abc import Set
from pathlib import Path
from typing import Any

from ..domain.drawing import UNITS
from ..domain.errors import ClipLayoutError
from ..domain.kinds import SHOWN_KINDS, identifier
from .choices import parse_tags
from .documents import Document
from .recognition.axes import FRONTS, UPS

CORRECTIONS = Document("list of corrections", version=1)
CORRECTIONS_FILE = "corrections.json"
NO_FURNITURE = "none"
_UNITS = {"": 1.0, **UNITS}
_LENGTH = re.compile(r"(\d*\.?\d+(?:e-?\d+)?)\s*(mm|cm|m|in|ft|)")
LONGEST_SIDE = 20.0

Fields = dict[str, Any]


class Corrections:
    """Fields by asset id, or by a folder of ids, which covers the files that are added to it later too."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / CORRECTIONS_FILE
        stored = CORRECTIONS.read(self._path).get("corrections", {}) if self._path.exists() else {}
        try:
            self._fields: dict[str, Fields] = {target: checked(fields) for target, fields in stored.items()}
        except (ClipLayoutError, AttributeError, TypeError) as error:
            raise ClipLayoutError(f"{self._path} has a fault: {error}") from error

    def of(self, asset_id: str) -> Fields:
        return {name: value for key in _covering(asset_id) for name, value in self._fields.get(key, {}).items()}

    def concern(self, source: str) -> bool:
        return any(_covering(target)[0] == source for target in self._fields)

    def set(self, changes: dict[str, Fields]) -> None:
        """The newest word counts, also for the assets in a folder."""
        for known, fields in self._fields.items():
            for name in {name for key in _covering(known) for name in changes.get(key, ())}:
                fields.pop(name, None)
                if name == "scale":
                    fields.pop("size", None)
        for target, fields in changes.items():
            self._fields[target] = self._fields.get(target, {}) | fields

    def reset(self, targets: Set[str]) -> None:
        self._fields = {known: fields for known, fields in self._fields.items() if targets.isdisjoint(_covering(known))}

    def save(self) -> None:
        kept = {target: fields for target, fields in sorted(self._fields.items()) if fields}
        CORRECTIONS.write(self._path, {"corrections": kept}, indent=1)


def _covering(asset_id: str) -> list[str]:
    """The folders that an id is in, the outermost first, and the id itself."""
    parts = asset_id.split("/")
    return ["/".join(parts[:n]) for n in range(1, len(parts) + 1)]


def checked(fields: Fields) -> Fields:
    """The fields as they are stored, from the way that people type them."""
    if unknown := fields.keys() - _PARSERS.keys():
        raise ClipLayoutError(f"Unknown field {min(unknown)!r}. Valid fields: {', '.join(_PARSERS)}")
    return {name: _PARSERS[name](value) for name, value in fields.items()}


def parse_kind(typed: str) -> str:
    kind = identifier(typed)
    if known := [name for name in (*SHOWN_KINDS, NO_FURNITURE) if kind in (name, f"{name}s")]:
        return known[0]
    raise ClipLayoutError(f"Unknown kind {typed!r}. Valid kinds: {', '.join(SHOWN_KINDS)}, or {NO_FURNITURE}")


def _axis(typed: str, axes: tuple[str, ...]) -> str:
    for axis in axes:
        if axis.lstrip("+") == typed.strip().upper().replace("−", "-").lstrip("+"):
            return axis
    raise ClipLayoutError(f"Unknown axis {typed!r}. Valid axes: {', '.join(axes)}")


def parse_lengths(typed: object, count: int) -> list[float]:
    """Metres, from "1.6,2,0.9", "1,6 2 0,9" or "160 x 200 x 90 cm"."""
    text = " ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed).strip().lower()
    readings = (re.sub(r"(?<=\d),(?=\d)", mark, text) for mark in (".", " "))
    found = (_LENGTH.findall(each) for each in readings if not _LENGTH.sub("", each).strip(" ,;x×*"))
    if not (numbers := next((each for each in found if len(each) == count), None)):
        example = "1.6,2.1,0.9 or 160x210x90cm" if count == 3 else "0.75 or 75cm"
        raise ClipLayoutError(f"{typed!r} is not {'a size' if count == 3 else 'a length'} such as {example}")
    metres = [float(number) * _UNITS[unit or numbers[-1][1]] for number, unit in numbers]
    if not all(0.0005 <= length <= LONGEST_SIDE for length in metres):
        raise ClipLayoutError(f"{typed!r} is not within 1 mm and {LONGEST_SIDE:g} m. Without a unit, it is metres")
    return metres


def _scale(typed: object) -> float:
    text = str(typed).strip().lower().replace(",", ".")
    try:
        scale = _UNITS[text] if text and text in _UNITS else float(text)
    except ValueError:
        scale = math.nan
    if not 1e-9 < scale < 1e9:
        raise ClipLayoutError(f"{typed!r} is no scale. Give the metres in one unit of the file, or m, cm, mm, in or ft")
    return scale


_PARSERS: dict[str, Any] = {
    "kind": parse_kind,
    "size": lambda typed: parse_lengths(typed, 3),
    "scale": _scale,
    "front": lambda typed: _axis(typed, FRONTS),
    "up": lambda typed: _axis(typed, UPS),
    "tags": parse_tags,
    "author": str.strip,
    "licence": str.strip,
}
