"""Which rooms are for training, validation and testing."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from ...domain.errors import ClipLayoutError
from ...library.choices import read_lines

SPLITS = ("train", "val", "test")
_SPELLINGS = {"training": "train", "valid": "val", "validation": "val", "testing": "test"}


def split_by_name(name: str) -> str:
    """A tenth each for validation and testing, whatever else the data set holds."""
    return {0: "val", 1: "test"}.get(hashlib.sha256(name.encode()).digest()[0] * 10 // 256, "train")


def read_splits(paths: Sequence[Path]) -> dict[str, str]:
    """By room id in lower case. A room that any of the files holds out stays held out."""
    splits: dict[str, str] = {}
    for path in paths:
        rows = [[c.strip("\"'").lower() for c in re.findall(r"[^\s,;|]+", line)] for line in read_lines(path)]
        rows_read = 0
        for n, row in ((n, row) for n, row in enumerate(rows, 1) if any(row) and not row[0].startswith(("#", "sep="))):
            named = [_SPELLINGS.get(cell, cell) for cell in row if _SPELLINGS.get(cell, cell) in SPLITS]
            if len(named) == 1 and (ids := [cell for cell in row if re.fullmatch(r"[\w-]*[^\W\d][\w-]*\d", cell)]):
                splits[ids[0]] = max(named[0], splits.get(ids[0], "train"), key=SPLITS.index)
                rows_read += 1
            elif rows_read or any(map(str.isdigit, row[0])):  # else it is a heading
                raise ClipLayoutError(f"{path}, line {n}: expected a room id and then train, val or test")
        if not rows_read:
            raise ClipLayoutError(f"{path} names no room. It needs lines such as Bedroom-123,train")
    return splits
