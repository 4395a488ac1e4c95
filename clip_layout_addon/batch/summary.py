"""What sums a job up: rooms.jsonl, the contact sheets and the manifest. They depend on its state alone."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from ..process.pipes import Json
from ..process.pool import batched
from .folder import LAYOUTS, MANIFEST, Folder
from .outputs import Outputs
from .truncation import is_truncated, is_whole

FORMAT = {"format": "batch manifest", "version": 2}
TILES = 36  # on a contact sheet
Draw = Callable[..., Json]  # the step `sheet`


def write_summary(folder: Folder, outputs: Outputs, draw: Draw | None) -> None:
    """The manifest comes last, and everything is streamed. A run that was interrupted draws no sheets."""
    whole = all(is_whole(folder.path / name) for name in (LAYOUTS, MANIFEST))
    if folder.finished and whole and not any(map(is_truncated, folder.path.glob("contact-sheet-*.png"))):
        return
    counts, laid_out, failures = Counter[str](), 0, []
    with folder.partial(LAYOUTS).open("w", encoding="utf-8", newline="\n") as file:
        for entry, room in _entries(folder, outputs):
            counts[entry["status"]] += 1
            failures += [{key: entry[key] for key in ("name", "id", "error")}] if "error" in entry else []
            if room:
                laid_out += 1
                file.write(json.dumps(room) + "\n")
    if laid_out:
        folder.publish_summary(LAYOUTS)
    job, tried = folder.job, counts["done"] + counts["failed"]
    head = FORMAT | {key: job[key] for key in ("job", "given", "chunk")} | {"complete": tried == job["total"]}
    head |= {"counts": {"total": job["total"], "done": counts["done"], "failed": counts["failed"]}}
    head |= {"contact_sheets": list(_sheets(folder, outputs, draw)) if draw else [], "failures": failures}
    with folder.partial(MANIFEST).open("w", encoding="utf-8", newline="\n") as file:
        file.write(json.dumps(head, indent=1).removesuffix("\n}") + ',\n "layouts": [')
        for n, (entry, _) in enumerate(_entries(folder, outputs)):
            file.write(f"{',' if n else ''}\n  {json.dumps(entry)}")
        file.write("\n ]\n}\n")
    folder.publish_summary(MANIFEST)
    if head["complete"] and draw:
        folder.finish()


def _entries(folder: Folder, outputs: Outputs) -> Iterator[tuple[Json, Json | None]]:
    """The manifest's entry for each task that has been begun, and its layout."""
    for index, record in folder.layouts(range(folder.job["total"])):
        name, room = record["name"], record.pop("room", None)
        outcome = folder.outcome(index, outputs.names(name)) if room and outputs else {}
        if outcome is None:
            yield record | {"status": "pending"}, room
        elif error := record.get("error") or outcome.get("error"):
            yield record | {"status": "failed", "error": error}, room
        else:
            notes = record["notes"] + outcome.get("notes", [])
            yield record | {"status": "done", "notes": notes, "files": outputs.files(name)}, room


def _sheets(folder: Folder, outputs: Outputs, draw: Draw) -> Iterator[str]:
    """Every picture of the job. One that has none gets a single sheet, with the plans of its first layouts."""
    done = ((entry, room) for entry, room in _entries(folder, outputs) if entry["status"] == "done")
    tiles: Iterator[Json]
    if outputs.views:
        tiles = (files for entry, _ in done for files in entry["files"]["views"].values())
    else:
        tiles = ({"name": entry["name"], "room": room} for entry, room in islice(done, TILES))
    for page, shown in enumerate(batched(tiles, TILES), start=1):
        name = f"contact-sheet-{page:03}.png"
        if draw(tiles=shown, out=str(folder.path), name=name, partial=str(folder.partial(name)))["drawn"]:
            folder.publish_summary(name)
        yield name
