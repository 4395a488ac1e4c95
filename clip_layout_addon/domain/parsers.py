"""Parsers of plain JSON values. Each takes a value and its field's name, which an error gives."""

import dataclasses
import reprlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from .errors import ClipLayoutError
from .fields import Parser, T
from .kinds import identifier, spoken

MAX_NUMBER = 1e8


@cache
def field_names(record: type, *more: str) -> tuple[str, ...]:
    return (*(field.name for field in dataclasses.fields(record) if field.name != "extra"), *more)


def expect(holds: bool, name: str, wanted: str, value: Any) -> None:
    if not holds:
        raise ClipLayoutError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def a_number(value: Any, name: str) -> float:
    if isinstance(value, str):  # spreadsheets export numbers in quotes
        with suppress(ValueError):
            value = float(value)
    expect(type(value) in (int, float) and abs(value) < MAX_NUMBER, name, "a number below 100 million", value)
    return value


def as_it_is(value: Any, name: str) -> Any:
    return value


def a_text(value: Any, name: str) -> str:
    expect(isinstance(value, str), name, "text", value)
    return value


def a_flag(value: Any, name: str) -> bool:
    expect(value in (True, False), name, "true or false", value)
    return bool(value)


def a_mapping(value: Any, name: str) -> dict[str, Any]:
    expect(isinstance(value, dict), name, "a JSON object", value)
    return value


@cache
def numbers(count: int) -> Parser[Any]:
    def parse(value: Any, name: str) -> tuple[float, ...]:
        expect(isinstance(value, list | tuple) and len(value) == count, name, f"a list of {count} numbers", value)
        return tuple(a_number(item, name) for item in value)

    return parse


def list_of(item: Parser[T], most: int) -> Parser[list[T]]:
    def parse(value: Any, name: str) -> list[T]:
        expect(isinstance(value, list), name, "a list", value)
        if len(value) > most:
            raise ClipLayoutError(f"{name} has {len(value)} entries; the limit is {most}")
        return [item(entry, f"{name}[{n}]") for n, entry in enumerate(value)]

    return parse


def one_of(names: Mapping[str, str]) -> Parser[str]:
    choices = f"one of {', '.join(dict.fromkeys(names.values()))}"

    def parse(value: Any, name: str) -> str:
        found = names.get(a_text(value, name)) or names.get(spoken(identifier(value)))
        expect(found is not None, name, choices, value)
        return str(found)

    return parse
