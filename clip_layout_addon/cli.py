"""The clip-layout command. torch is imported only after the input has been checked."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from .arguments import add_choice_options, add_device_option, add_furnish_options, choices_of
from .errors import ClipLayoutError
from .evaluation import commands as evaluation_commands
from .geometry.outline import check_outlines
from .library import commands as library_commands
from .preflight import check_inputs
from .scene.kinds import parse_room_type
from .scene.room import Room
from .scene.roomfile import read_rooms, write_rooms
from .training import commands as training_commands
from .worker.scenes import rooms_of_scene

if TYPE_CHECKING:
    from .synthesis.engine import Engine, Result


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="clip-layout", description="Furnish rooms with CLIP-Layout.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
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
    swap.add_argument("--object", type=int, required=True, metavar="INDEX", help="its place in `objects`, from 0")
    swap.add_argument("--prompt", required=True, metavar="TEXT", help='such as "a blue sofa"')
    swap.add_argument("--seed", type=int, default=0)
    rooms = commands.add_parser("rooms", help="find the rooms of a scene")
    rooms.set_defaults(run=_rooms)
    rooms.add_argument("scene", type=Path, metavar="SCENE", help="a .blend, .glb, .gltf, .obj, .fbx or .usd file")
    rooms.add_argument("--out", type=Path, required=True, metavar="FILE", help="the room file to write")
    for module in (library_commands, training_commands, evaluation_commands):
        module.add_commands(commands)
    return parser


def _furnish(args: argparse.Namespace) -> int:
    room_type = parse_room_type(args.room_type) if args.room_type is not None else None
    rooms = [replace(room, room_type=room_type or room.room_type) for room in read_rooms(args.rooms)]
    options = {"raw": args.raw, "fullness": args.fullness, "picture": args.picture, "description": args.describe}
    return _each_room(args, rooms, args.count, lambda e, room, n: e.furnish(room, args.prompt, args.seed, n, **options))


def _replace(args: argparse.Namespace) -> int:
    rooms = read_rooms(args.rooms)
    return _each_room(args, rooms, 1, lambda e, room, _: e.replace(room, args.object, args.prompt, args.seed))


def _each_room(
    args: argparse.Namespace, rooms: list[Room], count: int, work: "Callable[[Engine, Room, int], Result]"
) -> int:
    """A room that fails is named and written as it came, so that it does not cost the others."""
    check_outlines(rooms)
    choices = choices_of(args)
    from .synthesis.engine import Engine

    engine = Engine(args.model, args.library, args.device)
    engine.choose(choices)
    engine.prepare(args.prompt, getattr(args, "picture", ""), getattr(args, "describe", ""))
    results, failures = [], []
    for room in tqdm(rooms, unit="room", disable=None, leave=False):
        notes: list[str] = []
        for variant in range(count):
            try:
                result = work(engine, room, variant)
                results.append(result.room)
                notes += result.notes
            except ClipLayoutError as error:
                results.append(room)
                failures.append(f"{room.id}: {error}")
        for note in dict.fromkeys(notes):
            tqdm.write(f"note: {room.id}: {note}", file=sys.stderr)
    if len(failures) < len(results):
        write_rooms(args.out, results)
        print(f"Wrote {args.out}: {len(results) - len(failures)} of {len(results)} layouts done", file=sys.stderr)
    if failures:
        raise ClipLayoutError("\nerror: ".join(dict.fromkeys(failures)))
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


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # asset names may be in any script, and a pipe in any encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    words: list[str] = []
    for word in sys.argv[1:] if argv is None else argv:
        # argparse would take the -Y of `--front -Y` for an option.
        words += [f"{words.pop()}={word}" if words[-1:] in (["--front"], ["--up"]) else word]
    args = _parser().parse_args(words)
    try:
        if "out" in args and args.out.is_dir():
            raise ClipLayoutError(f"--out needs a file, and {args.out} is a folder")
        check_inputs(vars(args))
        return args.run(args)
    except (ClipLayoutError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
