"""Which files a plan or a schedule may replace. Standard library only."""

from pathlib import Path

from ..domain.errors import ClipLayoutError

PLAN_SUFFIXES, SCHEDULE_SUFFIX = (".pdf", ".svg", ".png"), ".csv"
MARK = "CLIP-Layout plan 1"  # in the metadata of each
COLUMNS = ("Room", "Item", "Count", "Width", "Depth", "Height", "Unit", "Finishes", "Asset", "Author", "Licence")
AT_THE_ENDS = 200_000  # bytes in which the mark is looked for


def check_plan(path: Path, overwrite: bool) -> None:
    if path.suffix.lower() not in PLAN_SUFFIXES:
        raise ClipLayoutError(f"A plan's name ends in .pdf, .svg or .png, and {path.name} does not")
    if _would_lose(path, overwrite):
        with path.open("rb") as file:
            start = file.read(AT_THE_ENDS)
            file.seek(max(0, path.stat().st_size - AT_THE_ENDS))
            if MARK.encode() not in start + file.read():
                raise _in_the_way(path, "plan")


def check_schedule(path: Path, overwrite: bool) -> None:
    """One that has been given a column of prices is the user's."""
    if path.suffix.lower() not in (SCHEDULE_SUFFIX, ""):
        raise ClipLayoutError(f"A schedule's name ends in .csv, which any spreadsheet opens, and {path.name} does not")
    if _would_lose(path, overwrite):
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if file.readline(1000).strip() != ",".join(COLUMNS):
                raise _in_the_way(path, "schedule")


def _would_lose(path: Path, overwrite: bool) -> bool:
    if path.is_dir():
        raise ClipLayoutError(f"{path} is a folder. Name a file")
    return not overwrite and path.is_file() and path.stat().st_size > 0


def _in_the_way(path: Path, what: str) -> ClipLayoutError:
    return ClipLayoutError(
        f"{path} exists already, and is not a {what} of CLIP-Layout's. Name another, or overwrite it"
    )
