"""The furniture of each room as a table for a spreadsheet. Standard library only."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from ..domain.drawing import UNITS
from ..domain.files import atomic
from ..domain.finish import ROLES, Finish
from ..domain.kinds import KINDS, OTHER, spoken
from ..domain.room import UNKNOWN_RANK, Piece, Room
from ..finishes.palettes import PLAIN
from ..library.credits import Credit, credit
from ..library.starter import DESIGNS, label_of
from .files import COLUMNS, check_schedule
from .naming import printable, title_of

LONGEST_CELL = 1000
# What a spreadsheet would take for a formula, also behind a separator of another locale, or for a number or a date.
FORMULA, NUMBER = re.compile(r"(?:^|(?<=;))\s*(?=[=+\-@])"), re.compile(r"[\d\s.,:/%eE-]*\d[\d\s.,:/%-]*")


def write_schedule(
    path: Path, rooms: Iterable[Room], credits: Mapping[str, Credit], feet: bool = False, overwrite: bool = False
) -> int:
    """Returns the number of pieces. Sizes are whole millimetres or inches, as locales differ in their decimal mark."""
    check_schedule(path, overwrite)
    unit, total = "in" if feet else "mm", 0
    with atomic(path) as partial, partial.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(COLUMNS)
        for room in rooms:
            pieces = sorted(room.objects, key=lambda p: KINDS[p.kind].rank if p.kind in KINDS else UNKNOWN_RANK)
            rows = Counter(_row(piece, credits, UNITS[unit]) for piece in pieces)
            for (item, size, *texts), count in rows.items():
                table.writerow([_text(title_of(room)), _text(item), count, *size, unit, *map(_text, texts)])
            total += len(pieces)
    return total


def _row(piece: Piece, credits: Mapping[str, Credit], unit: float) -> tuple[str, tuple[int, ...], str, str, str, str]:
    made = credits.get(piece.asset or "") or credit(piece.asset or "")
    label = label if isinstance(label := piece.extra.get("label"), str) else ""
    own_name = piece.id if piece.kind == OTHER and not piece.asset else ""
    item = label or label_of(piece.asset) or made["name"] or own_name or spoken(piece.kind)
    unknown = "unknown" if piece.asset else ""
    size = tuple(max(1, round(length / unit)) for length in piece.size)
    return item, size, _finishes(piece), made["asset"], made["author"] or unknown, made["licence"] or unknown


@lru_cache(maxsize=1024)
def _spoken(finish: Finish) -> str:
    """Naming a colour takes a search, and the pieces of a room share theirs."""
    return str(finish)


def _finishes(piece: Piece) -> str:
    if piece.finishes:
        return ", ".join(
            f"{ROLES.get(role, role)}: {_spoken(finish)}" for role, finish in sorted(piece.finishes.items())
        )
    palette = DESIGNS[piece.asset].palette if piece.asset in DESIGNS else PLAIN
    return "" if palette == PLAIN else f"Palette: {palette}"


def _text(cell: str) -> str:
    """An apostrophe before a cell keeps it text."""
    cell = printable(cell[:LONGEST_CELL])
    return f"'{cell}" if NUMBER.fullmatch(cell) else FORMULA.sub("'", cell)
