"""The commands furnish, revise and replace. torch is imported only after the input has been checked."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from ...batch.tasks import CHUNK
from ...domain.brief import Brief
from ...domain.errors import ClipLayoutError
from ...domain.limits import BRIEF_FILE
from ...domain.names import parse_room_type, room_types_named
from ...domain.room import Room, signed_area
from ...domain.roomfile import (
    check_growth,
    iter_rooms,
    read_rooms,
    room_line,
    write_room_lines,
)
from ...networks.clip_weights import find_clip_weights
from ...process.loading import for_good
from ...process.pool import MOST_WORKERS, usual_workers
from ...rules.outline import check_outlines
from ...sampling.result import Result
from ..arguments import add_choice_options, add_device_option, add_furnish_options, brief_of, choices_of, positive
from ..overwriting import A_ROOM_FILE, add_overwrite_option, check_output
from ..preflight import check_inputs
from ..worker.parallel import Task, chunks, furnish_in, local_pool

if TYPE_CHECKING:
    from ...sampling.engine import Engine

# Characters that furnishing adds to a room, measured on real flats at full fullness.
ADDED_AT_LEAST, ADDED_PER_SQUARE_METRE, ADDED_AT_MOST, ADDED_PER_PIECE = 8000, 650, 60_000, 400
ADDED_PER_LETTER = 8  # of a description: itself, and the verdicts on its wishes


def add_commands(commands: Any) -> None:
    furnish = commands.add_parser("furnish")
    swap = commands.add_parser("replace")
    revise = commands.add_parser("revise")
    for command, run in ((furnish, _furnish), (revise, _revise), (swap, _replace)):
        command.set_defaults(run=run)
        command.add_argument("rooms", type=Path, metavar="ROOMS", help="a room file: .jsonl or .json")
        command.add_argument("--out", type=Path, required=True, metavar="FILE", help="the file to write")
        add_overwrite_option(command)
        add_device_option(command)
        add_choice_options(command)
    add_furnish_options(furnish)
    furnish.add_argument("--raw", action="store_true", help="turn off every veto, to show what the network knows")
    furnish.add_argument("--workers", type=positive, metavar="N", help=f"default: one a core, up to {MOST_WORKERS}")
    revise.add_argument("--prompt", default="", metavar="TEXT", help='such as "the bed on the other wall"')
    revise.add_argument("--seed", type=int, default=0)
    for command in (furnish, revise):
        command.add_argument("--brief", type=Path, metavar="FILE", help="a brief as JSON, which wins over the options")
        command.add_argument("--explain", action="store_true", help="print what became of each wish")
    swap.add_argument("--object", type=int, required=True, metavar="INDEX", help="its place in `objects`, from 0")
    swap.add_argument("--prompt", required=True, metavar="TEXT", help='such as "a blue sofa"')
    swap.add_argument("--seed", type=int, default=0)


def _engine(args: argparse.Namespace, brief: Brief) -> "Engine":
    choices = choices_of(args)
    with for_good():
        from ...sampling.engine import Engine

        engine = Engine(args.model, args.library, args.device)
    engine.choose(choices)
    engine.prepare(brief)
    return engine


def _note(text: str) -> None:
    tqdm.write(f"note: {text}", file=sys.stderr)


def _checked(args: argparse.Namespace, copies: int, added: Callable[[Room], int]) -> tuple[int, Iterator[Room]]:
    """How many rooms there are, and the rooms. A file is read twice so as not to hold it; a pipe cannot be."""
    inputs = [
        args.rooms,
        args.model,
        args.only,
        getattr(args, "picture", ""),
        getattr(args, "brief", None),
        *args.library,
    ]
    check_output(args.out, args.overwrite, A_ROOM_FILE, inputs)
    held, count, size = None if args.rooms.is_file() else read_rooms(args.rooms, _note), 0, 0
    for room in held or iter_rooms(args.rooms, _note):
        check_outlines([room])
        count, size = count + 1, check_growth(args.out, size, room, added(room), copies)
    return count, iter(held or iter_rooms(args.rooms))


def _added_by_furnishing(room: Room) -> int:
    whole = min(ADDED_AT_MOST, ADDED_AT_LEAST + ADDED_PER_SQUARE_METRE * abs(signed_area(room.floor)))
    return max(ADDED_AT_LEAST // 3, round(whole) - ADDED_PER_PIECE * len(room.objects))


def _added_by_words(room: Room, brief: Brief) -> int:
    return ADDED_PER_LETTER * len(room.description or brief.description) + ADDED_PER_PIECE * len(brief.wishes)


def _with_its_file(brief: Brief, path: Path | None) -> Brief:
    if path is None:
        return brief
    try:
        given = json.loads(BRIEF_FILE.read(path))
        brief = Brief.from_json(brief.to_json() | given if isinstance(given, dict) else given)
        check_inputs(brief.to_json())
    except (ValueError, RecursionError) as error:
        raise ClipLayoutError(f"{path} is not JSON: {error}") from error
    except ClipLayoutError as error:
        raise ClipLayoutError(str(error) if str(path) in str(error) else f"{path}: {error}") from error
    return brief


def _furnish(args: argparse.Namespace) -> int:
    room_type = parse_room_type(args.room_type) if args.room_type is not None else None
    if room_type and len(room_types_named(args.room_type)) > 1:
        _note(f"--room-type {args.room_type!r} names several types of room, and is read as {room_type}")
    brief = _with_its_file(replace(brief_of(args), raw=args.raw), args.brief)
    count, rooms = _checked(args, args.count, lambda room: _added_by_furnishing(room) + _added_by_words(room, brief))
    typed = (replace(room, room_type=room_type or room.room_type) for room in rooms)
    tasks, given = tee((room, variant) for room in typed for variant in range(args.count))
    workers, total = args.workers or usual_workers(), count * args.count
    if workers == 1 or total <= CHUNK:
        engine = _engine(args, brief)
        results = (result for chunk in chunks(tasks) for result in engine.furnish_many(chunk, brief))
        return _write(args.out, total, zip(given, results, strict=True), args.explain)
    supply = {"libraries": args.library, "choices": asdict(choices_of(args)), "model": args.model}
    if brief.prompt.strip() or brief.picture:
        find_clip_weights()  # here a download shows its progress
    with local_pool(workers) as pool:
        answers = furnish_in(pool, tasks, brief.to_json(), supply | {"device": args.device})
        return _write(args.out, total, zip(given, answers, strict=True), args.explain)


def _replace(args: argparse.Namespace) -> int:
    count, rooms = _checked(args, 1, lambda _: ADDED_PER_PIECE)
    engine = _engine(args, Brief(args.prompt))
    return _write(args.out, count, _each(rooms, lambda room: engine.replace(room, args.object, args.prompt, args.seed)))


def _revise(args: argparse.Namespace) -> int:
    brief = _with_its_file(Brief(description=args.prompt, seed=args.seed), args.brief)
    if not (brief.description.strip() or brief.prompt.strip() or brief.wishes):
        raise ClipLayoutError('Say what is to change, such as --prompt "the bed on the other wall"')
    count, rooms = _checked(args, 1, lambda room: ADDED_AT_LEAST + _added_by_words(room, brief))
    engine = _engine(args, Brief())
    return _write(args.out, count, _each(rooms, lambda room: engine.revise(room, brief)), args.explain)


def _each(rooms: Iterable[Room], change: Callable[[Room], Result]) -> Iterator[tuple[Task, Result | ClipLayoutError]]:
    for room in rooms:
        try:
            yield (room, 0), change(room)
        except ClipLayoutError as error:
            yield (room, 0), error


def _write(
    out: Path, total: int, outcomes: Iterable[tuple[Task, Result | ClipLayoutError]], explain: bool = False
) -> int:
    """A room that fails is named and written as it came, so that it does not cost the others."""
    failures: list[str] = []
    said: set[str] = set()

    def report() -> ClipLayoutError:
        return ClipLayoutError("\nerror: ".join(dict.fromkeys(failures)))

    def lines() -> Iterator[str]:
        for (room, variant), result in tqdm(outcomes, total=total, unit="room", disable=None, leave=False, smoothing=0):
            if variant == 0:
                said.clear()
            try:
                if isinstance(result, ClipLayoutError):
                    raise result
                line, notes = room_line(result.room), result.notes
                for wish in result.wishes if explain else ():
                    tqdm.write(
                        f"{room.id}: {wish.state}: {wish.words}" + (f" ({wish.why})" if wish.why else ""), sys.stderr
                    )
            except ClipLayoutError as error:
                failures.append(f"{room.id}: {error}")
                line, notes = room_line(room), []
            for note in (note for note in notes if note not in said):
                said.add(note)
                _note(f"{room.id}: {note}")
            yield line
        if len(failures) == total:
            raise report()

    write_room_lines(out, lines())
    print(f"Wrote {out}: {total - len(failures)} of {total} layouts done", file=sys.stderr)
    if failures:
        raise report()
    return 0
