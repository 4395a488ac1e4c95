"""The clip-layout command. torch is imported only after the input has been checked."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from .arguments import add_choice_options, add_furnish_options, choices_of, positive
from .errors import ClipLayoutError
from .geometry.outline import check_outlines
from .library.commands import add_commands
from .library.importer import importer_for
from .library.starter import FAMILIES
from .scene.kinds import parse_room_type
from .scene.room import Room
from .scene.roomfile import read_rooms, write_rooms
from .scene.schema import room_from_json

if TYPE_CHECKING:
    from .synthesis.engine import Engine, Result

SCENE_SECONDS = 3600.0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="clip-layout", description="Furnish rooms with CLIP-Layout.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    furnish = commands.add_parser("furnish", help="furnish the rooms of a room file")
    swap = commands.add_parser("replace", help="replace one object in each room with the closest match to a prompt")
    train = commands.add_parser("train", help="train the model on generated rooms; run it again to resume")
    for command, run in ((furnish, _furnish), (swap, _replace), (train, _train)):
        command.set_defaults(run=run)
        command.add_argument("--out", type=Path, required=True, metavar="FILE", help="the file to write")
        command.add_argument("--device", help="cpu, cuda or mps (default: the fastest present)")
    for command in (furnish, swap):
        command.add_argument("rooms", type=Path, metavar="ROOMS", help="a room file: .jsonl or .json")
        command.add_argument("--model", default="default", metavar="NAME|FILE", help="default, or a checkpoint")
        add_choice_options(command)
    add_furnish_options(furnish)
    furnish.add_argument("--raw", action="store_true", help="turn off every veto, to show what the network knows")
    swap.add_argument("--object", type=int, required=True, metavar="INDEX", help="its place in `objects`, from 0")
    swap.add_argument("--prompt", required=True, metavar="TEXT", help='such as "a blue sofa"')
    train.add_argument("--rooms", type=positive, default=100_000, help="rooms to generate (default: %(default)s)")
    train.add_argument(
        "--steps", type=positive, default=12_000, help="batches of about 32 rooms (default: %(default)s)"
    )
    train.add_argument("--start", metavar="NAME|FILE", help="go on from these weights: default, or a checkpoint")
    train.add_argument("--varied", action="store_true", help="with furniture of any size and look")
    train.add_argument("--hold-out", choices=FAMILIES, help="a starter family to keep unseen, for testing")
    train.add_argument("--library", action="append", default=[], metavar="DIR", help="mix this library's assets in")
    for command in (swap, train):
        command.add_argument("--seed", type=int, default=0)
    rooms = commands.add_parser("rooms", help="find the rooms of a scene")
    rooms.set_defaults(run=_rooms)
    rooms.add_argument("scene", type=Path, metavar="SCENE", help="a .blend, .glb, .gltf, .obj, .fbx or .usd file")
    rooms.add_argument("--out", type=Path, required=True, metavar="FILE", help="the room file to write")
    add_commands(commands)
    return parser


def _furnish(args: argparse.Namespace) -> int:
    room_type = parse_room_type(args.room_type) if args.room_type is not None else None
    rooms = [replace(room, room_type=room_type or room.room_type) for room in read_rooms(args.rooms)]
    options = {"raw": args.raw, "fullness": args.fullness, "picture": args.picture}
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
    engine.prepare(args.prompt, getattr(args, "picture", ""))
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
    with importer_for(args.scene, [sys.executable], SCENE_SECONDS) as importer:
        reply = importer.ask("rooms", path=str(args.scene.resolve()), scratch=str(importer.scratch))
    if not (rooms := [room_from_json(room) for room in reply["rooms"]]):
        raise ClipLayoutError(f"No room was found in {args.scene}. A room needs a level floor, or walls around it")
    write_rooms(args.out, rooms)
    for note in reply["notes"]:
        print(f"note: {note}", file=sys.stderr)
    print(f"Wrote {args.out}: {', '.join(str(room.id) for room in rooms)}", file=sys.stderr)
    return 0


def _train(args: argparse.Namespace) -> int:
    if args.out.exists():
        raise ClipLayoutError(f"{args.out} exists already. Name another file, or delete that one")
    from .models.checkpoint import checkpoint_path, pick_device
    from .training.trainer import Run, train

    run = Run(args.rooms, args.steps, abs(args.seed), args.varied, hold_out=args.hold_out)
    train(args.out, run, pick_device(args.device), checkpoint_path(args.start) if args.start else None, args.library)
    print(f"Wrote {args.out}")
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
        return args.run(args)
    except (ClipLayoutError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
