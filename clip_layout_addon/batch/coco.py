"""COCO's run-length masks, and a job's coco.json, which is put together from the boxes of its views."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

import numpy as np

from ..domain.errors import ClipLayoutError
from ..domain.kinds import SHOWN_KINDS, spoken
from ..library.shapes import shape_of
from ..library.starter import MODELS, THING_DESIGNS
from ..process.pipes import Json

INFO = {"description": "Rooms furnished by CLIP-Layout", "format": "batch coco", "version": 1}
BUILDING = ("floor", "ceiling", "wall", "door", "window")


def segments(mask: np.ndarray) -> dict[int, Json]:
    """For each id but 0: its `bbox`, `area` and `segmentation`."""
    height, pixels = len(mask), mask.ravel(order="F")  # runs go down the columns
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
    stops, ids, found = np.r_[starts[1:], pixels.size], pixels[starts], {}
    for number in np.unique(ids[ids > 0]).tolist():
        start, stop = starts[ids == number], stops[ids == number]
        (left, top), (right, bottom) = np.divmod(start, height), np.divmod(stop - 1, height)
        top, bottom = (0, height - 1) if (left != right).any() else (top.min(), bottom.max())
        counts = np.trim_zeros(np.diff(np.r_[0, np.column_stack([start, stop]).ravel(), pixels.size]), "b")
        found[number] = {
            "bbox": [int(left[0]), int(top), int(right[-1] - left[0] + 1), int(bottom - top + 1)],
            "area": int((stop - start).sum()),
            "segmentation": {"size": list(mask.shape), "counts": _packed(counts)},
        }
    return found


def _packed(counts: np.ndarray) -> str:
    """From the fourth on, a count is stored as its difference from the last but one, in signed groups of five bits."""
    letters = []
    for value in np.r_[counts[:3], counts[3:] - counts[1:-2]].tolist():
        while not -16 <= value < 16:
            letters.append(48 + 32 + (value & 31))
            value >>= 5
        letters.append(48 + (value & 31))
    return bytes(letters).decode()


def _usual_categories() -> dict[str, str]:
    """The kind of each label. They come first, so that a label has the same number in every job."""
    labels = {design.about.label: design.asset.kind for design, *_ in THING_DESIGNS.values()}
    labels |= {shape_of(model.kind, shape).label: model.kind for model, shape in MODELS.items()}
    labels |= {spoken(kind): kind for kind in SHOWN_KINDS}
    return dict.fromkeys(BUILDING, "building") | {label: labels[label] for label in sorted(labels.keys() - BUILDING)}


def write_coco(file: IO[str], folder: Path, views: Callable[[], Iterable[Json]]) -> None:
    """Streamed, as a job may have a million pictures. `views` gives the names of each one's files."""
    kinds = _usual_categories()
    numbers, count = {label: n for n, label in enumerate(kinds, start=1)}, 0
    file.write(f'{{"info": {json.dumps(INFO)}, "licenses": [],\n "images": [')
    for image, view in enumerate(views(), start=1):
        width, height = _read(folder / view["camera"], "width", "height")
        row = {"id": image, "file_name": view["rgb"], "width": width, "height": height}
        file.write(f"{',' if image > 1 else ''}\n  {json.dumps(row)}")
    file.write('\n ],\n "annotations": [')
    for image, view in enumerate(views(), start=1):
        for box in _read(folder / view["boxes"], "boxes")[0]:
            kinds.setdefault(box["label"], box["kind"])
            category = numbers.setdefault(box["label"], len(kinds))
            row = {"id": (count := count + 1), "image_id": image, "category_id": category, "iscrowd": 0}
            row |= {key: box[key] for key in ("bbox", "area", "segmentation")} | {"mask_id": box["id"]}
            file.write(f"{',' if count > 1 else ''}\n  {json.dumps(row)}")
    categories = (json.dumps({"id": numbers[name], "name": name, "supercategory": kinds[name]}) for name in kinds)
    file.write('\n ],\n "categories": [\n  ' + ",\n  ".join(categories) + "\n ]\n}\n")


def _read(path: Path, *keys: str) -> list:
    try:
        content = json.loads(path.read_bytes())
        return [content[key] for key in keys]
    except (ValueError, KeyError, TypeError) as error:
        raise ClipLayoutError(f"{path.name} is damaged. Delete it, and the same command makes it again") from error
