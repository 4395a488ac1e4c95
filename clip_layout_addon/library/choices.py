"""Which assets a room may use. Standard library only."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from pathlib import Path

from ..domain.errors import ClipLayoutError
from ..domain.limits import LIST_FILE

_HEADING = re.compile(r'\s*"?(?:asset|id)"?\s*([,;])', re.IGNORECASE)


@dataclass(frozen=True)
class Choices:
    """Each entry but a tag is a pattern for `Matcher`."""

    use: Sequence[str] = ()
    never: Sequence[str] = ()
    tags: Sequence[str] = ()  # an asset needs one of them
    only: Sequence[str] = ()
    remembered: bool = False  # `use` and `never` were saved with a scene, so their library may be off now


class Matcher:
    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = dict.fromkeys(ids)

    def __call__(self, pattern: str) -> list[str]:
        """An id; a folder of ids, or the end of one such as its file name; or either with wildcards."""
        pattern = pattern.strip().replace("\\", "/").rstrip("/")
        if pattern in self._ids:
            return [pattern]
        folded = pattern.casefold()
        near = min((self._with_part.get(part, []) for part in folded.split("/")), key=len)
        return (
            [name for name in near if name.startswith(f"{pattern}/")]
            or [name for name in near if f"/{folded}/" in f"/{name.casefold()}/"]
            or self._like(folded)
        )

    @cached_property
    def _with_part(self) -> dict[str, list[str]]:
        """The ids by each folder and file name in them, so that a long list does not search all for every line."""
        ids = defaultdict(list)
        for name in self._ids:
            for part in set(name.casefold().split("/")):
                ids[part].append(name)
        return ids

    def _like(self, folded: str) -> list[str]:
        matches = re.compile(translate(f"*/{folded}")).match
        return [name for name in self._ids if matches(f"/{name.casefold()}")]

    def all(self, patterns: Iterable[str]) -> set[str]:
        """A pattern that matches nothing is taken for a slip of the pen."""
        matched: set[str] = set()
        for pattern in dict.fromkeys(patterns):
            if not (found := self(pattern)):
                raise ClipLayoutError(f"No asset matches {pattern!r}. `clip-layout library list` shows the ids")
            matched.update(found)
        return matched


def parse_tags(typed: str | Iterable[str]) -> list[str]:
    parts = re.split(r"[,;]", typed if isinstance(typed, str) else ",".join(typed))
    return list(dict.fromkeys(filter(None, map(str.strip, parts))))


def read_lines(path: Path) -> list[str]:
    try:
        return LIST_FILE.read(path).decode("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise ClipLayoutError(f"{path} is not UTF-8 text. Save it as that") from error
    except OSError as error:
        raise ClipLayoutError(f"Cannot read the list {path}: {error.strerror}") from error


def read_list(path: Path) -> list[str]:
    """One pattern a line. A spreadsheet's quotes, empty cells, heading and further columns are dropped."""
    lines = [line for line in read_lines(path) if not line.lower().startswith("sep=")]
    # An id may hold a comma, so only a heading shows that there are columns.
    if heading := next(filter(None, map(_HEADING.match, lines)), None):
        try:
            lines = [row[0] for row in csv.reader(lines, delimiter=heading[1]) if row]
        except csv.Error as error:
            raise ClipLayoutError(f"{path} is not a valid table: {error}") from error
    cells = (line.partition("\t")[0].strip(" \xa0,;").strip('"') for line in lines)
    if patterns := [cell for cell in cells if cell.lower() not in ("", "asset", "id") and not cell.startswith("#")]:
        return patterns
    raise ClipLayoutError(f"The list {path} is empty. It needs one id a line")
