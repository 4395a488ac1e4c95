"""3D-FUTURE: model_info.json, and a folder with raw_model.obj and texture.png for each model."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from ...domain.errors import ClipLayoutError
from ...domain.limits import CATALOGUE_FILE
from .archive import read_members
from .entry import FUTURE, Entry, Skipped

INFO, MODEL = "model_info.json", "raw_model.obj"
LICENCE = "3D-FUTURE terms of use: research only, no redistribution"
PART = re.compile(r"[ _.-]*part[ _.-]*\d+", re.IGNORECASE)
LEVELS_ABOVE = 3  # a part may be unpacked with its name doubled, in a folder that is doubled too

Described = dict[str, dict[str, Any]]

# By a category's first name, because the rest differs between releases. Where there are several, looks decide.
_CATEGORIES = {
    "bed": "king-size bed, double bed, bunk bed, bed frame, single bed, kids bed",
    "bed sofa": "couch bed",
    "nightstand": "nightstand",
    "wardrobe": "wardrobe",
    "wardrobe dresser bookcase nightstand": "children cabinet",
    "dresser": "drawer chest, dressing table",
    "bookcase": "bookcase",
    "bookcase wall_shelf": "shelf",
    "sideboard": "sideboard, shoe cabinet",
    "sideboard bookcase": "wine cabinet, wine cooler",
    "tv_stand": "tv stand",
    "coffee_table": "coffee table, tea table",
    "side_table": "corner, round end table",
    "dining_table": "dining table",
    "desk": "desk",
    "chair": "dining chair, dressing chair, folding chair",
    "chair armchair": "lounge chair, classic chinese chair",
    "armchair": "armchair, lazy sofa, hanging chair",
    "sofa": "three-seat, loveseat sofa, two-seat sofa, l-shaped sofa, u-shaped sofa, chaise longue sofa",
    "stool": "footstool, barstool",
    "ceiling_lamp": "pendant lamp, ceiling lamp",
    "floor_lamp": "floor lamp",
    "wall_lamp": "wall lamp",
    "": "bar",
}
_KINDS = {name: tuple(kinds.split(" ")) for kinds, names in _CATEGORIES.items() for name in names.split(", ")}


def first_name(category: str) -> str:
    return re.sub(r"\s+", " ", category.lower().split("/")[0].strip())


def entries(folder: Path, prefix: str, archive: Path | None = None) -> Iterator[Entry | Skipped]:
    """`folder` may hold the contents of an `archive`."""
    described = _read_info(folder / INFO) if (folder / INFO).is_file() else {}
    if (folder / folder.name).is_dir():  # some archives unpack with the name doubled
        folder = folder / folder.name
        described = _read_info(folder / INFO) if (folder / INFO).is_file() else described
    present = {path.parent.name: path for path in sorted(folder.glob(f"*/{MODEL}"))}
    if not any(PART.search(path.name) for path in (folder, archive or folder)):  # a part lacks most, and rightly
        for model_id in sorted(described.keys() - present.keys()):
            yield Skipped(prefix + model_id, archive or folder / INFO, f"it has no folder with a {MODEL}")
    nearby = _descriptions_near(folder, archive)
    while present and described.keys().isdisjoint(present):
        if (other := next(nearby, None)) is None:
            reason = (
                f"none that lists these {len(present)} models is in, above or beside their folder, so they have no "
                "categories and their kinds are guessed. Put the one from 3D-FUTURE-model there, and add them again"
            )
            yield Skipped(prefix + INFO, archive or folder / INFO, reason)
            break
        described = other
    for model_id, path in present.items():
        about = described.get(model_id, {})
        category, *tags = (str(about.get(field) or "").strip() for field in ("category", "style", "theme", "material"))
        yield Entry(
            prefix + model_id,
            path,
            root=path.parent,
            file=archive or path,
            name=category,
            pack=prefix.rstrip("/"),
            tags=tuple(tag for tag in tags if tag.lower() not in ("", "others")),
            kinds=_KINDS.get(first_name(category), ()),
            author="Alibaba Group",
            licence=LICENCE,
            dialect=FUTURE,
        )


def is_future(folder: Path, files: list[str], folders: list[str]) -> bool:
    doubled = folder.name in folders and INFO in files
    return doubled or any((folder / name / MODEL).is_file() for name in folders[: None if INFO in files else 20])


def _descriptions_near(folder: Path, archive: Path | None) -> Iterator[Described]:
    """The download comes in parts, and only one has the file. What else lies there is not ours to complain of."""
    places = [*folder.parents[:LEVELS_ABOVE], *(archive.parents[:LEVELS_ABOVE] if archive else ())]
    for place in places:
        related = sorted(path for path in place.glob("*") if "future" in path.name.lower() or PART.search(path.name))
        inside = [*sorted(place.glob(f"*/{INFO}")), *(file for path in related for file in path.glob(f"*/{INFO}"))]
        for path in chain([place / INFO], inside, (path for path in related if path.suffix.lower() == ".zip")):
            with suppress(ClipLayoutError, OSError):
                if path.suffix.lower() == ".zip":
                    yield from (_parsed(text, path) for text in read_members(path, INFO, CATALOGUE_FILE))
                elif path.is_file():
                    yield _read_info(path)


def _read_info(path: Path) -> Described:
    return _parsed(CATALOGUE_FILE.read(path), path)


def _parsed(text: bytes, path: Path) -> Described:
    try:
        rows = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ClipLayoutError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(rows, list):
        raise ClipLayoutError(
            f"{path} is the wrong file: 3D-FRONT's toolbox has one of that name. "
            "Use the one from the 3D-FUTURE-model download, which is an array"
        )
    tidy = ({key.lower(): value for key, value in row.items()} for row in rows if isinstance(row, dict))
    return {str(row["model_id"]).strip(): row for row in tidy if row.get("model_id")}
