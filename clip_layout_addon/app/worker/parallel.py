"""Furnishing many rooms from the command line, in a pool of workers."""

from collections.abc import Iterable, Iterator

from ...batch.crews import new_worker
from ...batch.tasks import CHUNK
from ...domain.errors import ClipLayoutError
from ...domain.room import Room
from ...domain.schema import room_from_json, room_to_json
from ...process.pipes import Json
from ...process.pool import Pool, batched
from ...sampling.result import Result

Task = tuple[Room, int]  # with its variant


def local_pool(size: int) -> Pool:
    return Pool(new_worker, size)


def request(method: str, **arguments: object) -> Json:
    return {"method": method, "arguments": arguments, "downloads": {"online": True, "folder": None}}


def chunks(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    return batched(tasks, CHUNK)


def furnish_in(pool: Pool, tasks: Iterable[Task], brief: Json, supply: Json) -> Iterator[Result | ClipLayoutError]:
    def requests() -> Iterator[Json]:
        for chunk in chunks(tasks):
            rooms, variants = [room_to_json(room) for room, _ in chunk], [variant for _, variant in chunk]
            yield request("furnish_many", rooms=rooms, variants=variants, brief=brief, supply=supply)

    for layout in (layout for answer in pool.answers(requests()) for layout in answer["layouts"]):
        yield (
            ClipLayoutError(layout["error"])
            if "error" in layout
            else Result(room_from_json(layout["room"]), layout["notes"])
        )
