"""One shard's work: first the layouts that it lacks, then their files."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import TypeVar

from ..domain.errors import ClipLayoutError
from ..process.pipes import Json
from ..process.pool import batched
from .crews import Answers, Crew
from .folder import MANIFEST, Folder
from .outputs import Outputs
from .progress import Progress
from .tasks import Task, Tasks, rooms_in
from .truncation import naming_full_disk

T = TypeVar("T")
MOST_NOTES = 20  # that are printed; the manifest has them all


def _answered(team: Answers, items: Iterable[T], request: Callable[[T], Json]) -> Iterator[tuple[T, Json]]:
    asked: deque[T] = deque()

    def requests() -> Iterator[Json]:
        for item in items:
            asked.append(item)
            yield request(item)

    return ((asked.popleft(), reply) for reply in team.answers(requests()))


@dataclass
class Run:
    folder: Folder
    tasks: Tasks
    span: range
    outputs: Outputs
    crew: Crew
    failures: int = 0
    _noted: set[str] = field(default_factory=set)

    def lay_out(self, request: Callable[[list[Task]], Json]) -> None:
        """A chunk always goes through the network whole, even if the shard needs only a part of it."""
        missing = bytearray(b"\1") * len(self.span)
        for index, record in self.folder.layouts(self.span):
            missing[index - self.span.start] = False
            self._report(record)
        if not (to_do := sum(missing)):
            return

        def is_missing(task: Task) -> bool:
            return task.index in self.span and bool(missing[task.index - self.span.start])

        chunks = takewhile(lambda c: c[0].index < self.span.stop, batched(self.tasks, self.folder.job["chunk"]))
        progress = Progress("Layouts", len(self.span) - to_do, len(self.span), self.folder.path)
        with self.crew.furnishers() as team:
            for chunk, reply in _answered(team, (c for c in chunks if any(map(is_missing, c))), request):
                layouts = reply.get("layouts") or _one_by_one(team, chunk, request)
                for wanted, group in groupby(zip(chunk, layouts, strict=True), lambda pair: is_missing(pair[0])):
                    if wanted:
                        pairs = list(group)
                        records = [_record(task, layout) for task, layout in pairs]
                        written = self.folder.store_layouts(pairs[0][0].index, records)
                        for record in records:
                            self._report(record)
                        progress.advance(len(records), 2 * written)  # they will be in rooms.jsonl too

    def build(self, request: Callable[[Json], Json]) -> None:
        """What failed in an earlier run is tried again: the cause may have been the machine's."""
        layouts = [self._is_built(*layout) for layout in self.folder.layouts(self.span) if rooms_in(layout[1])]
        if all(layouts):
            return
        sound = (layout for layout in self.folder.layouts(self.span) if rooms_in(layout[1]))
        pending = (layout for layout, built in zip(sound, layouts, strict=True) if not built)
        progress = Progress("Files", sum(layouts), len(layouts), self.folder.path)
        with self.crew.builders(self.folder.scratch, layouts.count(False)) as team:
            for (index, record), reply in _answered(team, pending, lambda layout: request(layout[1])):
                outcome, written = self._publish(index, record, reply)
                self._report(record | {"notes": []} | outcome)
                self.folder.store_outcome(index, outcome)
                objects = sum(len(room["objects"]) for room in rooms_in(record))
                about = "failed" if "error" in outcome else f"{objects} objects"
                progress.advance(1, written, f"{record['name']}: {about}")

    def _publish(self, index: int, record: Json, reply: Json) -> tuple[Json, int]:
        """The outcome of a builder's work, and the bytes that it adds. What is not published makes space at once."""
        layout = record["name"], len(rooms_in(record))
        names, ids = self.outputs.names(*layout), self.outputs.files(*layout)["ids"]
        try:
            if error := reply.get("crash") or reply.get("failure"):
                return {"error": naming_full_disk(error, self.folder.path)}, 0
            return {"notes": reply["notes"]}, self.folder.publish_files(index, names, ids)
        except ClipLayoutError as taken:
            return {"error": str(taken)}, 0
        finally:
            self.folder.discard(names)

    def _is_built(self, index: int, record: Json) -> bool:
        outcome = self.folder.outcome(index, self.outputs.names(record["name"], len(rooms_in(record))))
        return outcome is not None and "error" not in outcome

    def _report(self, record: Json) -> None:
        if "error" in record:
            self.failures += 1
            print(f"error: {record['id']}: {record['error']}", file=sys.stderr, flush=True)
        for note in record.get("notes", ()):
            if note not in self._noted and len(self._noted) <= MOST_NOTES:
                self._noted.add(note)
                more = len(self._noted) > MOST_NOTES
                print(f"note: There are more in {MANIFEST}" if more else f"note: {record['id']}: {note}", flush=True)


def _one_by_one(team: Answers, chunk: list[Task], request: Callable[[list[Task]], Json]) -> list[Json]:
    """After a crash, to find the room that is to blame."""
    replies = list(team.answers(request([task]) for task in chunk))
    if len(chunk) > 1 and all("crash" in reply for reply in replies):
        raise ClipLayoutError(f"No room of a whole chunk could be furnished. {replies[0]['crash']}")
    return [{"error": reply["crash"]} if "crash" in reply else reply["layouts"][0] for reply in replies]


def _record(task: Task, layout: Json) -> Json:
    names = {"files": task.stem} | ({"flat": task.stem} if "rooms" in layout else {})
    for room in rooms_in(layout):
        room["made_with"] = room.get("made_with", {}) | names
    if notes := task.source.get("notes"):  # they may explain an error too
        layout["notes"] = notes + layout.get("notes", [])
    return {"name": task.stem, "id": task.source["id"]} | layout
