"""The commands on room files: furnish, replace and rooms. torch is imported only after the input has been checked."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from .arguments import add_choice_options, add_device_option, add_furnish_options, choices_of, positive
from .errors import ClipLayoutError
from .geometry.outline import check_outlines
from .models.clip_weights import find_clip_weights
from .scene.kinds import parse_room_type
from .scene.room import Room
from .scene.roomfile import iter_rooms, read_rooms, write_rooms
from .synthesis.result import Result
from .worker.crowd import Task, chunks, furnish_in, local_pool
from .worker.pool import CHUNK, MOST_WORKERS, usual_workers
from .worker.scenes import rooms_of_scene

if TYPE_CHECKING:
    from .synthesis.engine import Engine


def add_commands(commands: Any) -> None:
    furnish = commands.add_parser("furnish", help="furnish the rooms of a room file")
    swap = commands.add_parser("replace", help="replace one object in each room with the closest match to a prompt")
    for command, run in ((furnish, _furnish), (swap, _replace)):
        command.set_defaults(run=run)
        command.add_argument("rooms", type=Path, metavar="ROOMS", help="a room file: .jsonl or .json")
        command.add_argument("--out", type=Path, required=True, metavar="FILE", help="the file to write")
        add_device_option(command)
        add_choice_options(command)
    add_furnish_options(furnish)
    furnish.add_argument("--raw", action="store_true", help="turn off every veto, to show what the network knows")
    furnish.add_argument("--workers", type=positive, metavar="N", help=f"default: one a core, up to {MOST_WORKERS}")
    swap.add_argument("--object", type=int, required=True, metavar="INDEX", help="its place in `objects`, from 0")
    swap.add_argument("--prompt", required=True, metavar="TEXT", help='such as "a blue sofa"')
    swap.add_argument("--seed", type=int, default=0)
    rooms = commands.add_parser("rooms", help="find the rooms of a scene")
    rooms.set_defaults(run=_rooms)
    rooms.add_argument("scene", type=Path, metavar="SCENE", help="a .blend, .glb, .gltf, .obj, .fbx or .usd file")
    rooms.add_argument("--out", type=Path, required=True, metavar="FILE", help="the room file to write")


def _engine(args: argparse.Namespace) -> "Engine":
    choices = choices_of(args)
    from .synthesis.engine import Engine

    engine = Engine(args.model, args.library, args.device)
    engine.choose(choices)
    engine.prepare(args.prompt, getattr(args, "picture", ""), getattr(args, "describe", ""))
    return engine


def _checked(path: Path) -> tuple[int, Iterator[Room]]:
    """How many rooms there are, and the rooms. A file is read twice so as not to hold it; a pipe cannot be."""
    held, count = None if path.is_file() else read_rooms(path), 0
    for room in held or iter_rooms(path):
        check_outlines([room])
        count += 1
    return count, iter(held or iter_rooms(path))


def _furnish(args: argparse.Namespace) -> int:
    room_type = parse_room_type(args.room_type) if args.room_type is not None else None
    count, rooms = _checked(args.rooms)
    typed = (replace(room, room_type=room_type or room.room_type) for room in rooms)
    tasks, given = tee((room, variant) for room in typed for variant in range(args.count))
    brief = {name: getattr(args, name) for name in ("prompt", "seed", "raw", "fullness", "picture")}
    brief["description"], workers, total = args.describe, args.workers or usual_workers(), count * args.count
    if workers == 1 or total <= CHUNK:
        engine = _engine(args)
        results = (result for chunk in chunks(tasks) for result in engine.furnish_many(chunk, **brief))
        return _write(args.out, total, zip(given, results, strict=True))
    supply = {"libraries": args.library, "choices": asdict(choices_of(args)), "model": args.model}
    if args.prompt.strip() or args.picture:
        find_clip_weights()  # here a download shows its progress
    with local_pool(workers) as pool:
        answers = furnish_in(pool, tasks, brief, supply | {"device": args.device})
        return _write(args.out, total, zip(given, answers, strict=True))


def _replace(args: argparse.Namespace) -> int:
    count, rooms = _checked(args.rooms)
    engine = _engine(args)

    def replaced(room: Room) -> Result | ClipLayoutError:
        try:
            return engine.replace(room, args.object, args.prompt, args.seed)
        except ClipLayoutError as error:
            return error

    return _write(args.out, count, (((room, 0), replaced(room)) for room in rooms))


def _write(out: Path, total: int, outcomes: Iterable[tuple[Task, Result | ClipLayoutError]]) -> int:
    """A room that fails is named and written as it came, so that it does not cost the others."""
    failures: list[str] = []
    said: set[str] = set()

    def report() -> ClipLayoutError:
        return ClipLayoutError("\nerror: ".join(dict.fromkeys(failures)))

    def layouts() -> Iterator[Room]:
        for (room, variant), result in tqdm(outcomes, total=total, unit="room", disable=None, leave=False, smoothing=0):
            if variant == 0:
                said.clear()
            if isinstance(result, ClipLayoutError):
                failures.append(f"{room.id}: {result}")
                result = Result(room)
            for note in (note for note in result.notes if note not in said):
                said.add(note)
                tqdm.write(f"note: {room.id}: {note}", file=sys.stderr)
            yield result.room
        if len(failures) == total:
            raise report()

    write_rooms(out, layouts())
    print(f"Wrote {out}: {total - len(failures)} of {total} layouts done", file=sys.stderr)
    if failures:
        raise report()
    return 0


def _rooms(args: argparse.Namespace) -> int:
    if args.out.resolve() == args.scene.resolve():
        raise ClipLayoutError("--out names the scene itself. Name a room file, such as rooms.jsonl")
    rooms, notes = rooms_of_scene(args.scene)
    if not rooms:
        raise ClipLayoutError(f"No room was found in {args.scene}. A room needs a level floor, or walls around it")
    write_rooms(args.out, rooms)
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
    print(f"Wrote {args.out}: {', '.join(str(room.id) for room in rooms)}", file=sys.stderr)
    return 0
