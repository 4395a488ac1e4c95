"""What sums a job up: rooms.jsonl, coco.json, the contact sheets and the manifest. They depend on no one run."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from ..process.pipes import Json
from ..process.pool import batched
from .coco import write_coco
from .folder import COCO, LAYOUTS, MANIFEST, Folder
from .outputs import Outputs
from .tasks import rooms_in
from .truncation import is_truncated, is_whole

FORMAT = {"format": "batch manifest", "version": 2}
TILES = 36  # on a contact sheet
Draw = Callable[..., Json]  # the step `sheet`


def write_summary(folder: Folder, outputs: Outputs, draw: Draw | None) -> None:
    """The manifest comes last, and everything is streamed. A run that was interrupted leaves out the slow parts."""
    whole = all(is_whole(folder.path / name) for name in (LAYOUTS, MANIFEST, *([COCO] if outputs.coco else [])))
    if folder.finished and whole and not any(map(is_truncated, folder.path.glob("contact-sheet-*.png"))):
        return
    counts, laid_out, failures = Counter[str](), 0, []
    with folder.partial(LAYOUTS).open("w", encoding="utf-8", newline="\n") as file:
        for entry, rooms in _entries(folder, outputs):
            counts[entry["status"]] += 1
            failures += [{key: entry[key] for key in ("name", "id", "error")}] if "error" in entry else []
            laid_out += len(rooms)
            file.writelines(json.dumps(room) + "\n" for room in rooms)
    if laid_out:
        folder.publish_summary(LAYOUTS)
    if outputs.coco and draw:
        with folder.partial(COCO).open("w", encoding="utf-8", newline="\n") as file:
            write_coco(file, folder.path, lambda: _views(folder, outputs))
        folder.publish_summary(COCO)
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


def _entries(folder: Folder, outputs: Outputs) -> Iterator[tuple[Json, list[Json]]]:
    """The manifest's entry for each task that has been begun, and its rooms."""
    for index, record in folder.layouts(range(folder.job["total"])):
        name, rooms = record["name"], rooms_in(record)
        record = {key: value for key, value in record.items() if key not in ("room", "rooms")}
        outcome = folder.outcome(index, outputs.names(name, len(rooms))) if rooms and outputs else {}
        if outcome is None:
            yield record | {"status": "pending"}, rooms
        elif error := record.get("error") or outcome.get("error"):
            yield record | {"status": "failed", "error": error}, rooms
        else:
            notes = record["notes"] + outcome.get("notes", [])
            yield record | {"status": "done", "notes": notes, "files": outputs.files(name, len(rooms))}, rooms


def _views(folder: Folder, outputs: Outputs) -> Iterator[Json]:
    """The files of each picture that is done."""
    done = (entry for entry, _ in _entries(folder, outputs) if entry["status"] == "done")
    return (files for entry in done for files in entry["files"]["views"].values())


def _sheets(folder: Folder, outputs: Outputs, draw: Draw) -> Iterator[str]:
    """Every picture of the job. One that has none gets a single sheet, with the plans of its first layouts."""
    done = ((entry, rooms) for entry, rooms in _entries(folder, outputs) if entry["status"] == "done")
    plans = ({"name": entry["name"], "room": room} for entry, rooms in done for room in rooms)
    tiles = _views(folder, outputs) if outputs.views else islice(plans, TILES)
    for page, shown in enumerate(batched(tiles, TILES), start=1):
        name = f"contact-sheet-{page:03}.png"
        if draw(tiles=shown, out=str(folder.path), name=name, partial=str(folder.partial(name)))["drawn"]:
            folder.publish_summary(name)
        yield name
