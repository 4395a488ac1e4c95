"""Sweet Home 3D furniture libraries: a zip of OBJ files with a catalogue in Java's .properties format."""

import math
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ...domain.errors import ClipLayoutError
from ...domain.limits import CATALOGUE_FILE
from ..companions import find_companion
from .archive import Unpacker
from .entry import SWEET_HOME, Entry, Skipped

CATALOGUE = "PluginFurnitureCatalog.properties"
_LINE = re.compile(r"^[ \t]*((?:[^#!\s=:])(?:\\.|[^\s=:])*)[ \t]*[=:]?[ \t]*(.*?)[ \t]*$", re.MULTILINE)


def read_properties(path: Path) -> dict[str, str]:
    """Keys are in lower case."""

    def unescaped(text: str) -> str:
        plain = re.sub(r"\\u([0-9a-fA-F]{4})|\\(.)", lambda m: chr(int(m[1], 16)) if m[1] else m[2], text)
        return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    CATALOGUE_FILE.check(path)
    try:  # Java's own rule for these files
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        text = path.read_text(encoding="latin-1")
    text = re.sub(r"\\\n[ \t]*", "", text)
    return {unescaped(key).lower(): unescaped(value) for key, value in _LINE.findall(text)}


def entries(folder: Path, file: Path, prefix: str, unpacker: Unpacker) -> Iterator[Entry | Skipped]:
    """`folder` holds the contents of `file`."""
    properties = read_properties(folder / CATALOGUE)
    pieces: dict[str, dict[str, str]] = defaultdict(dict)
    for key, value in properties.items():
        field, _, number = key.partition("#")
        if number and value:
            pieces[number][field] = value
    defaults = {"license": properties.get("license", ""), "creator": properties.get("provider", "")}
    taken = set()
    for number, piece in pieces.items():
        name = piece.get("id", "").rpartition("#")[2] or PurePosixPath(piece.get("model", number)).stem
        key = prefix + (f"{name}-{number}" if name in taken else name)
        taken.add(name)
        try:
            yield replace(_entry(defaults | piece, key, folder, file, unpacker), pack=prefix.rstrip("/"))
        except ClipLayoutError as error:
            yield Skipped(key, file, str(error))


def _entry(piece: dict[str, str], key: str, folder: Path, file: Path, unpacker: Unpacker) -> Entry:
    model = find_companion(piece.get("model", "").lstrip("/"), folder, folder)
    if model is None:
        raise ClipLayoutError(f"its model {piece.get('model', '')} is not in the archive")
    if zipfile.is_zipfile(model):
        folder = unpacker.unpack(model)
        model = min((path for path in folder.rglob("*") if path.suffix.lower() == ".obj"), default=model)
    width, depth, height = (_numbers(piece, field, 1)[0] / 100 for field in ("width", "depth", "height"))
    if min(width, depth, height) <= 0:
        raise ClipLayoutError("its width, depth and height must be above zero")
    places = tuple(filter(None, [piece.get("category")]))
    return Entry(
        key,
        model,
        root=folder,
        file=file,
        name=piece.get("name", model.stem),
        tags=tuple(filter(None, map(str.strip, piece.get("tags", "").split(",")))),
        places=places,
        kinds=("",) if piece.get("doororwindow", "").lower() == "true" else (),
        author=piece["creator"],
        licence=piece["license"],
        dialect=SWEET_HOME,
        size=(width, depth, height),
        rotation=_numbers(piece, "modelrotation", 9) if "modelrotation" in piece else None,
        elevation=_numbers(piece, "elevation", 1)[0] / 100 if "elevation" in piece else 0.0,
    )


def _numbers(piece: dict[str, str], field: str, count: int) -> tuple[float, ...]:
    try:
        numbers = tuple(float(word.replace(",", ".")) for word in piece.get(field, "").split())
    except ValueError:
        numbers = ()
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        raise ClipLayoutError(f"its {field} is {piece.get(field, 'missing')!r} in the catalogue")
    return numbers
