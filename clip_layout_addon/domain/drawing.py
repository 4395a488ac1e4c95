"""What Blender and the command line need to know of a drawing before the worker reads it."""

from collections.abc import Iterable
from pathlib import Path

from .errors import ClipLayoutError
from .limits import DRAWING_FILE
from .names import UNIT_NAMES

# What a layer can hold. Files store these names.
LAYER_ROLES = {
    "walls": "Walls and columns",
    "doors": "Doors and their swings",
    "windows": "Windows and glazing",
    "rooms": "An outline or a hatch for each room",
    "names": "Texts that name the rooms",
    "kitchen": "Kitchen units",
    "sanitary": "Baths, basins and toilets",
    "fixtures": "Both of those",
    "stairs": "Stairs and lifts",
    "railings": "The edges of balconies",
    "mixed": "Anything: its lines are told apart by their shapes",
    "ignore": "Nothing that is needed",
}
# By suffix: how such a file begins, and how it becomes a DXF.
OTHER_FORMATS = {
    ".dwg": (b"AC10", "Save it as DXF in your CAD program, or convert it with the ODA File Converter or dwg2dxf"),
    ".pdf": (b"%PDF", "Ask for the DXF, or open it in Inkscape and save it as DXF. A scan has no lines, so trace it"),
}
DRAWING_SUFFIXES = (".dxf", *OTHER_FORMATS)
UNITS = {names.rpartition(", ")[2]: metres for metres, names in UNIT_NAMES.items()}  # by their symbols
HEIGHTS = (2.2, 10.0)  # of the ceiling, which a plan does not show
NO_ROOM = "No room was found in {}. It needs walls that enclose one, or its outline, on layers that are read as such"


def check_drawing(path: Path) -> None:
    if not path.is_file():
        raise ClipLayoutError(f"There is no file {path}")
    with path.open("rb") as file:
        start = file.read(4)
    for suffix, (mark, advice) in OTHER_FORMATS.items():
        if start == mark or path.suffix.lower() == suffix:
            raise ClipLayoutError(f"{path} is a {suffix[1:].upper()} file, and only DXF is read. {advice}")
    DRAWING_FILE.check(path)


def parse_layers(typed: Iterable[str]) -> dict[str, str]:
    """From texts such as "A-WALL=walls"."""
    roles = {}
    for text in filter(str.strip, typed):
        layer, _, role = (part.strip() for part in text.rpartition("="))
        if not layer or role.lower() not in LAYER_ROLES:
            raise ClipLayoutError(f"{text!r} is not LAYER=ROLE. The roles are {', '.join(LAYER_ROLES)}")
        roles[layer] = role.lower()
    return roles
