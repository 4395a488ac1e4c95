"""Taking the known fields out of a JSON object, however they are spelt."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeVar

from .errors import ClipLayoutError
from .names import FIELD_NAMES

T = TypeVar("T")
Parser = Callable[[Any, str], T]

_UNIT_AT_THE_END = re.compile(r"[\s_(\[-]+(?i:[cm]?m|(centi|milli)?met(re|er)s)[)\]]?$|(?<=[a-z])([CM]?M|[CM]m)$")


class Likeness(IntEnum):
    SPELLING = 1  # ceilingHeight
    SYNONYM = 2  # room_height
    TYPO = 3  # celing_height
    SIMILAR = 4  # ceiling_hgt, but also ceiling_lights


class Fields:
    """`rest` is what remains. A field that is only like a known one never makes the room unreadable."""

    def __init__(self, value: dict[str, Any], name: str, known: tuple[str, ...], notes: list[str]) -> None:
        self.rest, self._prefix, self._notes = dict(value), f"{name}." if name else "", notes
        self._others: dict[str, list[tuple[Likeness, str]]] = {}
        for typed in value:
            if typed not in known and (match := _closest(typed, known)):
                self._others.setdefault(match[1], []).append((match[0], typed))

    def optional(self, key: str, parse: Parser[Any], default: Any = None) -> Any:
        given = self.rest.pop(key, None)
        value = None if given is None else parse(given, self._prefix + key)
        if key in self._others:
            for likeness, typed in sorted(self._others[key], key=lambda other: other[0]):
                value = self._reconciled(key, value, typed, likeness, parse)
        return default if value is None else value

    def required(self, key: str, parse: Parser[T]) -> T:
        value = self.optional(key, parse)
        if value is None:
            like = f". Is {self._others[key][0][1]} meant to be it?" if key in self._others else ""
            raise ClipLayoutError(f"{self._prefix}{key} is missing{like}")
        return value

    def respell(self, *keys: str) -> None:
        """For fields that stay in `rest`, where other code looks for them by name."""
        for key in keys:
            if key in self._others and (value := self.optional(key, lambda given, _: given)) is not None:
                self.rest[key] = value

    def spellings(self, key: str) -> list[str]:
        """The names in `rest` that plainly mean a field."""
        others = (typed for likeness, typed in self._others.get(key, ()) if likeness <= Likeness.SYNONYM)
        return [typed for typed in (key, *others) if typed in self.rest]

    def offered(self, key: str, parse: Parser[Any]) -> Any:
        """A field whose name users also have for data of their own, such as `doors: 2`. That stays in `rest`."""
        if key not in self.rest and key not in self._others:
            return None
        before = dict(self.rest)
        try:
            return self.optional(key, parse)
        except ClipLayoutError as error:
            self.rest = before
            self._notes.append(f"{self._prefix}{key} is not read: {error}")
            return None

    def _reconciled(self, key: str, value: Any, typed: str, likeness: Likeness, parse: Parser[Any]) -> Any:
        """The field's value, after another name for it is taken into account."""
        given, name, missing = self.rest[typed], self._prefix + typed, value in (None, [])
        if given is None:
            if likeness == Likeness.SPELLING:
                del self.rest[typed]
            return value
        if likeness == Likeness.SIMILAR:
            if missing:
                self._notes.append(f"{name} is no field, and is not read. Is {key} meant?")
            return value
        try:
            other = parse(given, name)
        except ClipLayoutError as error:
            if missing and likeness == Likeness.SPELLING:
                raise
            if missing or likeness == Likeness.SPELLING:
                self._notes.append(f"{name} is not read as {key}: {error}")
            return value
        if missing:
            if likeness == Likeness.TYPO:
                self._notes.append(f"{name} is read as {key}")
            del self.rest[typed]
            return other
        if other != value:
            self._notes.append(f"{name} disagrees with {key}, and is not read")
        return value


def _squashed(name: str) -> str:
    return re.sub(r"[\s_.-]+", "", name.lower())


@lru_cache(maxsize=1024)
def _closest(typed: str, known: tuple[str, ...]) -> tuple[Likeness, str] | None:
    return min(_likenesses(typed, known), default=None) if len(typed) < 40 else None


def _likenesses(typed: str, known: tuple[str, ...]) -> Iterable[tuple[Likeness, str]]:
    whole, bare = _squashed(typed), _squashed(_UNIT_AT_THE_END.sub("", typed))
    for key in known:
        name = _squashed(key)
        if whole == name:
            yield Likeness.SPELLING, key
        elif bare == name or bare in map(_squashed, filter(None, FIELD_NAMES.get(key, "").split(","))):
            yield Likeness.SYNONYM, key
        elif bare[:1] == name[0] and len(name) > 4 and _one_slip_apart(bare, name):
            yield Likeness.TYPO, key
        elif bare[:1] == name[0] and len(name) > 2 and _is_similar(bare, name):
            yield Likeness.SIMILAR, key


def _is_similar(typed: str, name: str) -> bool:
    return _one_slip_apart(typed, name) or SequenceMatcher(None, typed, name).ratio() >= 0.8


def _one_slip_apart(a: str, b: str) -> bool:
    """A letter more, less or other, or two that changed places."""
    same = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b
