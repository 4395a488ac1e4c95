"""The commands plan and schedule."""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ...domain.errors import ClipLayoutError
from ...domain.limits import PLAN_ROOMS
from ...domain.room import Room
from ...domain.roomfile import iter_rooms
from ...process.loading import for_good
from .. import api
from ..arguments import add_library_option
from ..overwriting import FileKind, add_overwrite_option, check_output

ANY = FileKind("a plan or a schedule", lambda path: True)  # their writers tell their own files


def add_commands(commands: Any) -> None:
    plan = commands.add_parser("plan")
    schedule = commands.add_parser("schedule")
    for command, run, formats in ((plan, _plan, ".pdf, .svg or .png"), (schedule, _schedule, ".csv")):
        command.set_defaults(run=run)
        command.add_argument("layouts", type=Path, metavar="LAYOUTS", help="a room file: .jsonl or .json")
        command.add_argument("--out", type=Path, required=True, metavar="FILE", help=f"the {formats} file to write")
        command.add_argument("--room", action="append", default=[], metavar="ID", help="only this one; may be repeated")
        command.add_argument("--feet", action="store_true", help="in feet and inches")
        add_overwrite_option(command)
    plan.add_argument("--title", default="", metavar="TEXT", help="such as the address")
    add_library_option(schedule)


def _rooms(args: argparse.Namespace) -> Iterator[Room]:
    check_output(args.out, args.overwrite, ANY, [args.layouts])
    missing = set(args.room)
    for room in iter_rooms(args.layouts, lambda note: print(f"note: {note}", file=sys.stderr)):
        if not args.room or str(room.id) in args.room:
            missing.discard(str(room.id))
            yield room
    if missing:
        raise ClipLayoutError(f"{args.layouts} has no room {min(missing)!r}")


def _plan(args: argparse.Namespace) -> int:
    rooms = list(islice(_rooms(args), PLAN_ROOMS.most + 1))
    with for_good():
        from ...handover.plan import write_plan

    paths = write_plan(args.out, rooms, args.feet, args.title, args.overwrite)
    print(f"Wrote {paths[0]}" + (f" and {len(paths) - 1} more" if paths[1:] else ""), file=sys.stderr)
    return 0


def _schedule(args: argparse.Namespace) -> int:
    count = api.write_schedule(args.out, _rooms(args), args.library, args.feet, args.overwrite)
    print(f"Wrote {args.out}: {count} pieces", file=sys.stderr)
    return 0
