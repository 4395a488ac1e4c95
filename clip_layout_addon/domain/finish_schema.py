"""Finishes and schemes from plain JSON values."""

import re
from functools import partial
from typing import Any

from .colours import colour_named
from .fields import Fields, Parser
from .finish import DETAILS, MOST_VARIANTS, ROLES, SLOTS, Finish, Finishes, Scheme
from .kinds import spoken
from .materials import MATERIAL_NAMES, MATERIALS, PATTERNS, PRINT_NAMES
from .parsers import a_mapping, a_text, expect, field_names, list_of, one_of

_role, _slot, _detail = (one_of({spoken(name): name for name in names}) for names in (ROLES, SLOTS, DETAILS))
_material, _pattern = one_of(MATERIAL_NAMES), one_of({name: name for name in PATTERNS} | PRINT_NAMES)


def _colour(value: Any, name: str) -> str:
    colour = colour_named(a_text(value, name)[:60])
    expect(colour is not None, name, 'the name of a colour, or a code such as "#9caf88"', value)
    return str(colour)


def _variant(value: Any, name: str) -> int:
    expect(type(value) is int and 0 <= value < MOST_VARIANTS, name, "a whole number from 0 to 999,999", value)
    return value


def _image(value: Any, name: str) -> str:
    expect(bool(re.fullmatch(r"[0-9a-f]{16}", a_text(value, name))), name, "16 hexadecimal digits", value)
    return value


def _finish(value: Any, name: str) -> Finish:
    fields = Fields(a_mapping(value, name), name, field_names(Finish), [])
    material, inks = fields.required("material", _material), fields.optional("inks", list_of(_colour, 4))
    colour = fields.optional("colour", _colour, MATERIALS[material].colour)
    pattern, variant = fields.optional("pattern", _pattern), fields.optional("variant", _variant)
    images = fields.optional("images", list_of(_image, 9))
    expect(not fields.rest, name, "a material, colour, pattern, inks, variant and images", fields.rest)
    return Finish(material, colour, pattern, tuple(inks) if inks else None, variant, tuple(images) if images else None)


def _finishes(key: Parser[str], value: Any, name: str) -> Finishes:
    return {key(n, f"a key of {name}"): _finish(item, f"{name}.{n}") for n, item in a_mapping(value, name).items()}


def finishes_from_json(value: Any, name: str = "finishes") -> Finishes:
    """Of a piece."""
    return _finishes(_role, value, name)


def scheme_from_json(value: Any, name: str = "scheme") -> Scheme:
    fields = Fields(a_mapping(value, name), name, field_names(Scheme), [])
    finishes, style = fields.optional("finishes", partial(_finishes, _slot), {}), fields.optional("style", a_text)
    details, kept = fields.optional("details", list_of(_detail, 99)), fields.optional("kept", list_of(_slot, 99))
    expect(not fields.rest, name, "finishes, a style, details and kept slots", fields.rest)
    return Scheme(finishes, style, None if details is None else tuple(details), tuple(kept) if kept else None)
